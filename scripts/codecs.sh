#!/usr/bin/env bash
# Builds the image codecs for another system from Debian's source packages, into
# build/codecs/SYSTEM/: scripts/codecs.sh windows|wasm
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

case ${1:-} in
  windows) toolchain=$PWD/cmake/mingw.cmake ;;
  wasm)
    toolchain=/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake
    # Debian's Emscripten runs on Debian's Node.js modules and Python, whatever comes first in PATH.
    export NODE_PATH=/usr/share/nodejs:${NODE_PATH:-} EMSDK_PYTHON=/usr/bin/python3
    ;;
  *)
    echo "Usage: $0 windows|wasm" >&2
    exit 2
    ;;
esac
codecs=$PWD/build/codecs

# Apt gets lists of its own here, so the machine's need not name source packages.
fetch_sources() (
  mirror=$(debian_mirror)
  # shellcheck source=/dev/null
  release=$(source /etc/os-release && echo "$VERSION_CODENAME")
  rm -rf "$codecs/download"
  mkdir -p "$codecs/download/"{lists/partial,unpacked}
  cd "$codecs/download"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" \
    >sources.list
  apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  for package in zlib libspng libjpeg-turbo libwebp giflib pugixml glfw3; do
    "${apt[@]}" source --download-only $package >/dev/null
    # Apt has checked the files against the signed list.
    dpkg-source -q --no-check --extract "$package"_*.dsc unpacked/$package
  done
  mv unpacked "$codecs/sources"
  rm -rf "$codecs/download"
)

[[ -d $codecs/sources ]] || fetch_sources
cmake -S cmake/codecs -B "$codecs/$1-build" -G Ninja --log-level=WARNING --toolchain "$toolchain" \
  -DSOURCES="$codecs/sources" -DCMAKE_INSTALL_PREFIX="$codecs/$1" -DCMAKE_INSTALL_MESSAGE=NEVER \
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG -w"
cmake --build "$codecs/$1-build" --target install
