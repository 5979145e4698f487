#!/usr/bin/env bash
# Renders every scene of this folder to OUT_DIR/NAME.gif.
set -euo pipefail

if [ $# -ne 2 ]; then
  echo "Usage: $0 ACTORFX_BINARY OUT_DIR" >&2
  exit 2
fi
actorfx=$1
out=$2

mkdir -p "$out"
for scene in "$(dirname "$0")"/*.scene.toml; do
  picture=$out/$(basename "$scene" .scene.toml).gif
  "$actorfx" render "$scene" -o "$picture"
  printf '%s\n    %s\n' "$picture" "$(sed -n '1s/^# //p' "$scene")"
done
