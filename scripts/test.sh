#!/usr/bin/env bash
# The stages of `./dev test`. Every stage runs even if an earlier one fails.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL

build_and_test() {
  cmake --preset "$1" --log-level=WARNING
  cmake --build --preset "$1"
  ctest --preset "$1"
}

stage_lint() {
  git ls-files -z '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
  git ls-files -z dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources
  scripts/check_layers.sh
  need_npm
  npm run lint
  cmake --preset check --log-level=WARNING
  scripts/tidy.sh
}

stage_native() {
  need_npm
  build_and_test check
}

stage_sanitize() { build_and_test sanitize; }
stage_package() { tests/consumer/package.sh; }
stage_portable() { tests/consumer/portable.sh; }

stage_web() {
  need browser tools
  need_npm
  # The tests compare with the command line, which the stage "native" has usually built.
  if [[ ! -v ACTORFX ]]; then
    cmake --preset release --log-level=WARNING
    cmake --build build --target actorfx
  fi
  npm run build --workspace web
  npm test --workspace web
}

all_stages=(native sanitize package portable web lint)
stages=("$@")
(($#)) || stages=("${all_stages[@]}")
for stage in "${stages[@]}"; do
  if ! declare -F "stage_$stage" >/dev/null; then
    echo "There is no stage \"$stage\". The stages are: ${all_stages[*]}" >&2
    exit 2
  fi
done

need "${stages[@]}"
summary=$(printf '%-9s %4d s' install $SECONDS)
failed=0
for stage in "${stages[@]}"; do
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
  if ((status == 0)); then verdict=passed; else verdict=FAILED failed=$((failed + 1)); fi
  summary+=$(printf '\n%-9s %4d s  %s' "$stage" $((SECONDS - start)) $verdict)
done
printf '====\n%s\n%-9s %4d s\n' "$summary" total $SECONDS
echo "stages: $((${#stages[@]} - failed)) passed, $failed failed"
((failed == 0))
