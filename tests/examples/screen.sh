# shellcheck shell=bash
# Starts a program on the current X display and waits for what it should show.

# start PROGRAM TITLE
start() {
  env -u WAYLAND_DISPLAY "$1" &
  program=$!
  trap 'kill "$program"' EXIT
  eventually xdotool search --onlyvisible --name "$2" windowmove 0 0
}

# Repeats a command until it succeeds. The limit is only there to end a test that has failed.
eventually() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    if ((SECONDS > deadline)) || ! kill -0 "$program"; then
      echo "Never true: $*${seen:+ (saw $seen)}" >&2
      exit 1
    fi
    sleep 0.1
  done
}

# color_of X Y [IMAGE]: "R G B" on the screen, or in an image.
color_of() {
  convert "${3:-x:root}" -crop "1x1+$1+$2" -depth 8 rgb:- | od -An -tu1 | xargs
}

# shows X Y "R G B" [TOLERANCE]
shows() {
  local found expected channel
  seen=$(color_of "$1" "$2")
  read -ra found <<<"$seen"
  read -ra expected <<<"$3"
  for channel in 0 1 2; do
    (((found[channel] - expected[channel]) ** 2 <= ${4:-1} ** 2)) || return 1
  done
}

slime_png=$(dirname "${BASH_SOURCE[0]}")/../../demo/art/slime.png
# The colour of the slime's picture at a texel.
slime_color() { color_of "$1" "$2" "$slime_png"; }

# Of two slimes at (140, 240) and (360, 240), the left one is white while the mouse is down on it.
expect_one_slime_to_flash() {
  local green
  green=$(slime_color 96 80)
  eventually shows 140 240 "$green"

  xdotool mousemove 140 240 mousedown 1
  eventually shows 140 240 "255 255 255"
  eventually shows 360 240 "$green"
  # The framework's own drawing, behind the white slime and in front of it.
  eventually shows 140 20 "120 190 240"
  eventually shows 100 298 "150 100 60"

  xdotool mouseup 1
  eventually shows 140 240 "$green"
}
