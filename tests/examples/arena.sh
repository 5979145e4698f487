#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=tests/examples/screen.sh
source "$(dirname "$0")/screen.sh"
start "$1" arena

titled() { xdotool search --name "$1" >/dev/null; }
eventually titled "0 burnt, 1 draw"
xdotool search --name "actorfx arena" windowfocus --sync

# Two green slimes stand at 300 and 820, 0.7 times their picture's size. Beside the mouth, the
# picture changes slowly enough for a texel of it to stand for the pixel.
green=$(slime_color 60 134)
eventually shows 795 387 "$green" 12
eventually shows 325 387 "$green" 12

# Paused, a hit stays at its first instant.
xdotool key space mousemove 300 350 click 1
eventually shows 300 378 "255 255 255"
eventually shows 795 387 "$green" 12

xdotool click 1 click 1 key space
eventually titled "1 burnt, 1 draw"
