#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=tests/examples/screen.sh
source "$(dirname "$0")/screen.sh"
start "$1" GLSL

# The slimes' centres, at 140 and 360, show the centre of the picture.
green=$(slime_color 96 80)
eventually shows 140 190 "$green"

xdotool mousemove 140 190 mousedown 1
eventually shows 140 190 "255 255 255"
eventually shows 360 190 "$green"
xdotool mouseup 1
eventually shows 140 190 "$green"

xdotool mousemove 360 190 mousedown 3
eventually shows 360 190 "51 51 102"
eventually shows 140 190 "$green"
