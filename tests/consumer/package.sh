#!/usr/bin/env bash
# Builds game/ outside the checkout, from the packages and from a git URL, and runs it.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --preset release --log-level=WARNING
cmake --build build --target actorfx
cpack --config build/CPackConfig.cmake -B "$work/packages" >/dev/null
cp -r tests/consumer/game tests/consumer/additions "$work"
cd "$work"

build_game() {
  cmake -S game -B "$1" -G Ninja --log-level=WARNING "${@:2}"
  cmake --build "$1"
  "$1/game"
}

echo "-- The .deb"
dpkg-deb --extract packages/actorfx_*.deb deb
dpkg-deb --field packages/actorfx_*.deb Depends | grep libspng
deb/usr/bin/actorfx render "$checkout/demo/art/slime.png" --play hit --time 0 --padding 0 -o hit.png

echo "-- The tarball, in a folder with a space in its name"
mkdir "un packed"
tar -xf packages/actorfx-*.tar.gz -C "un packed" --strip-components=1
diff -r "un packed/include" "$checkout/include"
diff -r "un packed/include" deb/usr/include
if grep -rF -e "$checkout" -e /usr/ "un packed"/lib*/cmake; then
  echo "The CMake package holds paths of the machine that built it." >&2
  exit 1
fi
build_game installed -DCMAKE_PREFIX_PATH="$work/un packed"
[[ $(installed/loader hit.png) == 192x160 ]]
cmake -S additions -B added -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$work/un packed"
cmake --build added

echo "-- FetchContent of the last commit: Clang, no exceptions, no RTTI"
build_game fetched -DGIT_URL="file://$checkout" -DGIT_TAG="$(git -C "$checkout" rev-parse HEAD)" \
  -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS="-fno-exceptions -fno-rtti" \
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DACTORFX_WERROR=ON
