#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=tests/examples/screen.sh
source "$(dirname "$0")/screen.sh"
start "$1" SFML
expect_one_slime_to_flash
