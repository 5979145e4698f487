#!/usr/bin/env bash
# Compiles the runtime with the newest GCC of conda-forge. Needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."
toolchain=$PWD/build/newest-gcc/toolchain

if ! command -v micromamba >/dev/null; then
  echo "This stage gets its compiler with micromamba, which is not installed." >&2
  exit 1
fi
[[ -d $toolchain/conda-meta ]] ||
  micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge gxx
"$toolchain/bin/g++" --version

# Naming the system makes it a cross build, which keeps this machine's C library out of sight.
cmake --preset release -B build/newest-gcc/runtime --log-level=WARNING -DCMAKE_SYSTEM_NAME=Linux \
  -DCMAKE_CXX_COMPILER="$toolchain/bin/g++" -DACTORFX_TOOLS=OFF -DACTORFX_WERROR=ON
cmake --build build/newest-gcc/runtime
