#!/usr/bin/env bash
# Compiles the runtime for Windows, without exceptions or RTTI. Then builds the command line with
# libc++ and no GL, and runs it.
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

# As on macOS: libc++, and neither EGL nor, until the user installs it, GLFW.
cmake --preset release -B build/libc++ --log-level=ERROR -DCMAKE_CXX_COMPILER=clang++ \
  -DCMAKE_CXX_FLAGS_RELEASE=-stdlib=libc++ -DACTORFX_WERROR=ON \
  -DCMAKE_DISABLE_FIND_PACKAGE_OpenGL=ON -DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON
cmake --build build/libc++ --target actorfx
program=build/libc++/bin/actorfx
rm -rf build/libc++/out
$program export cocos presets/burn.fx.toml -o build/libc++/out
$program noise -o build/libc++/out/noise.png
$program effects | grep -F dissolve
refusal=$($program render demo/art/slime.png -o build/libc++/out/a.png 2>&1) && exit 1
grep -F "built without" <<<"$refusal"
