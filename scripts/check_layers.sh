#!/usr/bin/env bash
# Fails on an #include that the table of layers in docs/architecture.md does not allow.
set -euo pipefail
cd "$(dirname "$0")/.."

# What each layer may include besides itself and the C++ standard library.
declare -A allowed=(
  [core]=""
  [material]="core toml++"
  [shader]="core"
  [draw]="core shader"
  [gl]="core shader draw"
  [assets]="core nlohmann tiny_gltf.h"
  [scene]="core material shader draw gl assets toml++"
  [exporters]="core shader nlohmann"
  [io]="core material assets"
)

failed=0
refuse() {
  echo "$1: $2" >&2
  failed=1
}

while IFS=: read -r file line directive; do
  [[ $file =~ ^(src|include/actorfx)/([^/]+)/ ]] || continue
  layer=${BASH_REMATCH[2]}
  [[ $directive =~ ([\<\"])([^\>\"]+) ]] || continue
  bracket=${BASH_REMATCH[1]} header=${BASH_REMATCH[2]}
  owner=${header#actorfx/}
  owner=${owner%%/*}

  if [[ $bracket == "<" && $header =~ ^[a-z_]+$ || $header == *.inc ]]; then
    continue # The standard library, or text that the build embeds.
  elif [[ $file == include/* && $header != actorfx/* ]]; then
    refuse "$file:$line" "a public header includes only public headers, not $header"
  elif [[ $layer == io && $bracket == "<" ]]; then
    continue # Codecs and the operating system are this layer's job.
  elif [[ " $layer ${allowed[$layer]?is not a known layer} " != *" $owner "* ]]; then
    refuse "$file:$line" "the layer $layer may not include $header"
  fi
done < <(grep -rnE --include='*.[ch]pp' '^\s*#\s*include' include src)
exit $failed
