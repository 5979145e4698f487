#!/usr/bin/env bash
# Runs the Windows build's tests under Wine, on a virtual screen. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "$0")/../.."
if [[ ! -v ACTORFX_LINUX ]]; then
  ACTORFX_LINUX=$PWD/build/bin/actorfx exec xvfb-run --auto-servernum \
    --server-args "-noreset -screen 0 640x480x24" tests/wine/run.sh "$@"
fi

# Wine reads file names in the locale's encoding, and would offer to download .NET and a browser.
export WINEPREFIX=$PWD/build/wine LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill; wineserver --wait' EXIT
# Its background programs start here, or they would hold a test's output open.
wine wineboot >build/wine.log 2>&1

echo "-- The zip, unpacked alone into a folder with a Chinese name"
unpacked="build/windows/解压 zip"
rm -rf "$unpacked"
mkdir "$unpacked"
cmake -E chdir "$unpacked" cmake -E tar xf ../actorfx-windows-x64.zip
wine "$unpacked/actorfx/actorfx.exe" render demo/art/slime.png --play die -o "$unpacked/die.webp" --stats
test -s "$unpacked/die.webp"

ctest --preset wine "$@"
