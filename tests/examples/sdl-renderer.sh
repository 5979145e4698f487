#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=tests/examples/screen.sh
source "$(dirname "$0")/screen.sh"

for driver in opengl opengles2; do
  (
    SDL_RENDER_DRIVER=$driver start "$1" SDL_Renderer
    expect_one_slime_to_flash
    trap - EXIT
    kill "$program"
    wait "$program"
  )
done

refusal=$(SDL_RENDER_DRIVER=software "$1" 2>&1) && exit 1
grep -F 'driver is "software"' <<<"$refusal"
