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

# The knight's parts have one outline: it runs under his feet, and not across his chest, where
# his helmet lies on his body.
outline="255 226 122"
xdotool key space mousemove 560 400
eventually shows 578 445 "$outline" 12
if shows 566 390 "$outline" 60; then exit 1; fi

# So have the nine slices of the button, whose face shows where four of them meet.
xdotool mousemove 1000 650
eventually shows 1008 621 "$outline" 12
eventually shows 938 642 "216 50 75" 4

# Paused, a hit stays at its first instant. The other slime keeps its colour, which depends on how
# far its entrance had come at the pause.
bystander=$(color_of 795 387)
xdotool mousemove 300 350 click 1
eventually shows 300 378 "255 255 255"
eventually shows 795 387 "$bystander"

xdotool click 1 click 1 key space
eventually titled "1 burnt, 1 draw"

# The whole button flashes when it is pressed.
xdotool key space mousemove 1000 650 click 1
eventually shows 938 642 "255 255 255"
