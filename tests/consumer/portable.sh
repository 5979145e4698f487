#!/usr/bin/env bash
# Compiles the runtime for Windows, without exceptions or RTTI. Nothing is run.
set -euo pipefail
cd "$(dirname "$0")/../.."
compiler=x86_64-w64-mingw32-g++-posix

cmake --preset release -B build/mingw --log-level=WARNING -DCMAKE_SYSTEM_NAME=Windows \
  -DCMAKE_CXX_COMPILER=$compiler -DCMAKE_CXX_FLAGS_RELEASE="-fno-exceptions -fno-rtti" \
  -DACTORFX_TOOLS=OFF -DACTORFX_WERROR=ON
cmake --build build/mingw

# A DLL may leave no symbol undefined, so this shows that the runtime needs no other library.
$compiler -shared -o build/mingw/runtime.dll \
  -Wl,--whole-archive build/mingw/src/*/*.a -Wl,--no-whole-archive
