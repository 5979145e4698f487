# shellcheck shell=bash
# The Debian 12 packages that each job needs, and the installing of those that are missing.

declare -A packages=(
  [runtime]="g++ cmake ninja-build libtomlplusplus-dev"
  [headers]="nlohmann-json3-dev libtinygltf-dev"
  [tools]="@runtime @headers pkgconf libcli11-dev libspng-dev libturbojpeg0-dev libwebp-dev libgif-dev
    libpugixml-dev libegl-dev libegl-mesa0 libgl1-mesa-dri"
  [examples]="libsdl2-dev libsfml-dev libglfw3-dev libgl-dev libgles-dev libglx-mesa0"
  [bench]="libsfml-dev libgl-dev libgles-dev libglx-mesa0 xvfb xauth"
  [native]="@tools @examples @bench libgtest-dev libgmock-dev glslang-tools astcenc imagemagick webp xdotool
    python3-pil python3-numpy @node"
  [sanitize]="@native clang libclang-rt-dev"
  [lint]="@native git jq clang-format clang-tidy shellcheck @node"
  [package]="@tools git clang dpkg-dev file"
  [portable]="@runtime g++-mingw-w64-x86-64-posix"
  [node]="nodejs npm"
  [web]="@runtime @headers @node emscripten"
  [browser]="chromium"
)

# Prints the packages of these groups that are not installed.
missing_packages() {
  local group name
  for group; do
    for name in ${packages[$group]}; do
      case $name in
        @*) missing_packages "${name#@}" ;;
        # Node.js is often installed from elsewhere.
        nodejs | npm) command -v "${name%js}" >/dev/null || echo "$name" ;;
        *) [[ $(dpkg-query -W -f '${db:Status-Status} ' "$name" 2>/dev/null) =~ (^| )installed ]] ||
          echo "$name" ;;
      esac
    done
  done
}

need() {
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@" | sort -u)
  ((${#missing[@]})) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get here, so going on as if the equivalents of these were installed: ${missing[*]}"
    return 0
  fi
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_npm() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}
