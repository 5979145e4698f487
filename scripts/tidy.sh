#!/usr/bin/env bash
# Runs clang-tidy on the unity files of the check preset, which reads each library's headers once
# instead of once for each source.
# With arguments, only on the files whose paths match one of them.
set -euo pipefail
cd "$(dirname "$0")/.."

cmake --preset check -B build/lint --log-level=WARNING
mapfile -t units < <(jq -r '.[].file' build/lint/compile_commands.json | sort -u)

reached=$(printf '%s\n' "${units[@]}" && grep -h '^#include' "${units[@]}")
while read -r source; do
  if ! grep -qF "/$source" <<<"$reached"; then
    echo "$source is in no target of the check preset, so clang-tidy would miss it" >&2
    exit 1
  fi
done < <(git ls-files '*.cpp')

printf '%s\n' "${units[@]}" | grep -F "$(printf '%s\n' "$@")" |
  xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy -p build/lint --quiet --config-file=.clang-tidy \
    --extra-arg=-fno-caret-diagnostics
