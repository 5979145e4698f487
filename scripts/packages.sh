# shellcheck shell=bash
# The Debian packages that each job needs, and the installing of those that are missing.
# ./dev runs this on macOS too, whose bash is version 3.2.

packages_of() {
  case $1 in
    runtime) echo g++ cmake ninja-build libtomlplusplus-dev ;;
    headers) echo nlohmann-json3-dev libtinygltf-dev ;;
    tools)
      echo @runtime @headers pkgconf libcli11-dev libspng-dev libturbojpeg0-dev libwebp-dev \
        libgif-dev libpugixml-dev libegl-dev libegl-mesa0 libgl1-mesa-dri libglfw3-dev
      ;;
    examples) echo libsdl2-dev libsfml-dev libglfw3-dev libgl-dev libgles-dev libglx-mesa0 ;;
    screen) echo libgl1 libglx-mesa0 xvfb xauth ;;
    bench) echo @screen libsfml-dev libgl-dev libgles-dev ;;
    python) echo python3-pil python3-numpy ;;
    native)
      echo @tools @examples @bench @python @node libgtest-dev libgmock-dev glslang-tools astcenc \
        imagemagick webp xdotool
      ;;
    sanitize) echo @native clang libclang-rt-dev ;;
    lint) echo @node git clang-format shellcheck ;;
    tidy) echo @native git jq clang-tidy ;;
    package) echo @tools git clang dpkg-dev file ;;
    mingw) echo g++-mingw-w64-x86-64-posix ;;
    portable) echo @tools @mingw clang libc++-dev libc++abi-dev ;;
    codecs) echo @runtime @headers libcli11-dev dpkg-dev ;;
    windows) echo @codecs @mingw ;;
    wine) echo @windows @tools @screen @python wine wine64 googletest libgles-dev ;;
    newest-gcc) echo @runtime ;;
    debian13) echo @node debootstrap git ;;
    node) echo nodejs npm ;;
    web) echo @runtime @headers @node emscripten ;;
    conformance) echo @native @web @browser ;;
    npx) echo @web @codecs ;;
    browser) echo chromium ;;
    firefox) echo @screen firefox-esr ;;
  esac
}

# Prints the packages of these groups that are not installed.
missing_packages() {
  local group name
  for group; do
    for name in $(packages_of "$group"); do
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

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Without apt-get it does nothing, and CMake says how to get what it misses.
need() {
  command -v apt-get >/dev/null || return 0
  local missing
  missing=$(missing_packages "$@" | sort -u | xargs)
  [[ $missing ]] || return 0
  echo "Installing $missing"
  as_root apt-get update -qq
  # shellcheck disable=SC2086 # One word for each package.
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends $missing >/dev/null
}

need_npm() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

# The address from which this machine gets Debian.
debian_mirror() {
  # shellcheck disable=SC2016 # The field is apt's to expand.
  local list=(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian')
  [[ $("${list[@]}") ]] || as_root apt-get update -qq >&2
  "${list[@]}" | sed -n 1p | grep . || {
    echo "This needs Debian's packages, and apt lists no Debian mirror here." >&2
    return 1
  }
}
