#!/usr/bin/env bash
# Runs libFuzzer on one reader: scripts/fuzz.sh READER [SECONDS [MORE SEED FILES...]]
# Findings land in build/fuzz/. Once fixed, keep each in tests/fixtures/findings/.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

reader=${1:-}
case $reader in
  material) seeds=(presets/* demo/*.fx.toml tests/fixtures/format?/*.fx.toml) ;;
  effect) seeds=(effects/* tests/fixtures/format?/*.glsl) ;;
  scene) seeds=(demo/*.scene.toml tests/fixtures/format?/*.scene.toml) ;;
  atlas) seeds=(demo/art/*.json tests/fixtures/formats/*.{json,plist,xml,atlas}) ;;
  image) seeds=(tests/fixtures/formats/*.{gif,png,webp}) ;;
  gltf) seeds=(tests/fixtures/formats/*.gltf) ;;
  state) seeds=(tests/fixtures/format?/*.state) ;;
  *)
    echo "Usage: $0 material|effect|scene|atlas|image|gltf|state [SECONDS [SEED FILES...]]" >&2
    exit 2
    ;;
esac

need sanitize
cmake --preset fuzz --log-level=WARNING
cmake --build build/fuzz --target actorfx-fuzz
corpus=build/fuzz/corpus/$reader
mkdir -p "$corpus"
# Named by their contents, as seeds from two folders may share a name.
for seed in "${seeds[@]}" "${@:3}"; do
  hash=$(sha1sum <"$seed")
  cp -f "$seed" "$corpus/${hash%% *}"
done
ACTORFX_FUZZ=$reader exec build/fuzz/bin/actorfx-fuzz -max_total_time="${2:-300}" -max_len=16384 \
  -timeout=60 -artifact_prefix="build/fuzz/$reader-" "$corpus"
