#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=tests/examples/screen.sh
source "$(dirname "$0")/screen.sh"

# The slimes' centres, at 140 and 360, show the centre of the picture.
green=$(slime_color 96 80)
for driver in opengl opengles2; do
  (
    SDL_RENDER_DRIVER=$driver start "$1" SDL_Renderer
    eventually shows 140 240 "$green"

    xdotool mousemove 140 240 mousedown 1
    eventually shows 140 240 "255 255 255"
    eventually shows 360 240 "$green"
    # SDL's own drawing, behind the white slime and in front of it.
    eventually shows 140 20 "120 190 240"
    eventually shows 100 298 "150 100 60"

    xdotool mouseup 1
    eventually shows 140 240 "$green"
    trap - EXIT
    kill "$program"
    wait "$program"
  )
done

refusal=$(SDL_RENDER_DRIVER=software "$1" 2>&1) && exit 1
grep -F 'driver is "software"' <<<"$refusal"
