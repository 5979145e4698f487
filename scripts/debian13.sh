#!/usr/bin/env bash
# Runs a command on this checkout inside a Debian 13 root, which debootstrap makes on first use:
#   scripts/debian13.sh ./dev bench
# ACTORFX_DEBIAN13 says where the root is kept. Its build/ is build/debian13/ outside.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

root=$(realpath -m "${ACTORFX_DEBIAN13:-build/debian13-root}")
(($#)) || set -- bash
mkdir -p build/debian13/wasm web/build
((EUID == 0)) || exec sudo env ACTORFX_DEBIAN13="$root" scripts/debian13.sh "$@"

# debootstrap removes its own folder last, so a run that was cut short is made again.
if [[ ! -e $root/etc/debian_version || -d $root/debootstrap ]]; then
  need debian13
  mirror=$(debian_mirror)
  echo "Making a Debian 13 root in $root" >&2
  debootstrap --variant=minbase trixie "$root" "$mirror" >/dev/null
fi

enter() {
  local root=$1 folder
  # The second is elsewhere when the checkout is a git worktree.
  for folder in "$PWD" "$(git rev-parse --path-format=absolute --git-common-dir)"; do
    mount --mkdir --bind "$folder" "$root$folder"
  done
  mount --bind build/debian13 "$root$PWD/build"
  mount --bind build/debian13/wasm "$root$PWD/web/build"
  for folder in /dev /proc /sys; do
    mount --rbind $folder "$root$folder"
  done
  cp /etc/hosts /etc/resolv.conf "$root/etc/"
  # This machine's variables may name programs and folders that the root lacks.
  exec chroot "$root" env --ignore-environment --chdir="$PWD" HOME=/root LC_ALL=C.UTF-8 \
    PATH=/usr/sbin:/usr/bin TERM="${TERM:-dumb}" ${http_proxy:+"http_proxy=$http_proxy"} "${@:2}"
}
# The mounts are private to this namespace, and end with the command.
exec unshare --mount bash -euc "$(declare -f enter); enter \"\$@\"" enter "$root" "$@"
