#!/usr/bin/env bash
# The stages of `./dev test`. Every stage runs even if an earlier one fails.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

if ! command -v apt-get >/dev/null; then
  echo "The stages need Debian. Elsewhere, use CMake's preset \"check\": see docs/contributing.md." >&2
  exit 2
fi

CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL

build_and_test() {
  cmake --preset "$1" --log-level=WARNING
  cmake --build --preset "$1"
  ctest --preset "$1"
}

build_program() {
  cmake --preset release --log-level=WARNING
  cmake --build build --target actorfx
}

stage_lint() {
  # Other versions break lines otherwise.
  if [[ $(clang-format --version) == *"version 14."* ]]; then
    git ls-files -z '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
  else
    echo "Formatting is not checked, as that takes clang-format 14."
  fi
  git ls-files -z dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources
  scripts/check_layers.sh
  need_npm
  npm run lint
}

stage_tidy() { scripts/tidy.sh; }

stage_native() {
  need_npm
  build_and_test check
}

stage_sanitize() { build_and_test sanitize; }
stage_package() { tests/consumer/package.sh; }
stage_portable() { tests/consumer/portable.sh; }

stage_web() {
  need browser firefox tools
  need_npm
  # The tests compare with the command line, which the stage "native" has usually built.
  [[ -v ACTORFX ]] || build_program
  npm run build --workspace web
  npm test --workspace web
}

stage_conformance() {
  need_npm
  cmake --preset check --log-level=WARNING
  cmake --build build --target actorfx conformance-draw
  npm run build:wasm --workspace web
  npm run build:package --workspace web
  npx vitest run --root tests/conformance
}

stage_npx() {
  need tools python
  build_program
  ./dev npm
  tests/npx/run.sh
}

stage_wine() {
  build_program
  scripts/windows.sh wine
  cmake --build --preset wine
  tests/wine/run.sh
}

stage_debian13() {
  need_npm
  # The demo goes first, to find only its own packages. The tests' flag lets both share a build.
  scripts/debian13.sh bash -ec '
    source scripts/packages.sh
    need tools
    cmake --preset release --log-level=WARNING -DACTORFX_WERROR=ON
    ./dev demo
    ./dev test native'
}

stage_newest-gcc() { tests/consumer/newest_gcc.sh; }

# Runs these stages in turn, and adds a line for each to the file $times.
run_stages() {
  local stage start status verdict
  for stage; do
    echo "==== $stage"
    start=$SECONDS
    # Not `if stage`: bash ignores `set -e` inside a command whose status is being tested.
    set +e
    (
      set -e
      "stage_$stage"
    )
    status=$?
    set -e
    if ((status == 0)); then verdict=passed; else verdict=FAILED; fi
    printf '%-11s %4d s  %s\n' "$stage" $((SECONDS - start)) $verdict >>"$times"
  done
}

# A side stage has a build folder of its own and waits for no window, so it can run in the time that
# the main ones leave idle.
quick_main=(native web)
quick_side=(lint)
slow_main=(conformance package sanitize npx wine debian13)
slow_side=(portable newest-gcc tidy)
all_stages=("${quick_main[@]}" "${quick_side[@]}" "${slow_main[@]}" "${slow_side[@]}")
case $* in
  "") main_stages=("${quick_main[@]}") side_stages=("${quick_side[@]}") ;;
  slow) main_stages=("${slow_main[@]}") side_stages=("${slow_side[@]}") ;;
  *) main_stages=("$@") side_stages=() ;;
esac
stages=("${main_stages[@]}" "${side_stages[@]}")
for stage in "${stages[@]}"; do
  if ! declare -F "stage_$stage" >/dev/null; then
    echo "There is no stage \"$stage\". The stages are: ${all_stages[*]}" >&2
    exit 2
  fi
done

need "${stages[@]}"
(($#)) || need_npm
mkdir -p build
times=build/stage-times.txt
printf '%-11s %4d s\n' install $SECONDS >"$times"
# Unlike a job started with &, a process substitution is stopped by Ctrl-C.
: < <(
  exec >build/side-stages.log 2>&1
  renice -n 19 -p $BASHPID >/dev/null
  run_stages "${side_stages[@]}"
)
side=$!
run_stages "${main_stages[@]}"
wait $side
cat build/side-stages.log
printf '====\n%s\n%-11s %4d s\n' "$(<"$times")" total $SECONDS
passed=$(grep -c ' passed$' "$times" || true)
echo "stages: $passed passed, $((${#stages[@]} - passed)) failed"
((passed == ${#stages[@]}))
