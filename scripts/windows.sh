#!/usr/bin/env bash
# Cross-builds build/windows/bin/actorfx.exe, and zips it with the licences that it must carry.
# The argument is the CMake preset.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/codecs.sh windows
cmake --preset "${1:-windows}" --log-level=WARNING
cmake --build build/windows --target actorfx

zipped=build/windows/zip/actorfx
rm -rf $zipped
mkdir -p $zipped
cp -r build/windows/bin/actorfx.exe LICENSE build/codecs/windows/licences $zipped
x86_64-w64-mingw32-strip $zipped/actorfx.exe
cmake -E chdir $zipped/.. cmake -E tar cf ../actorfx-windows-x64.zip --format=zip actorfx
echo "Wrote build/windows/actorfx-windows-x64.zip"
