#!/usr/bin/env bash
# How far compressing the noise moves a dissolve's edge: the table in docs/embedding.md.
# Usage: scripts/measure_astc.sh [ACTORFX]. Needs astcenc and ImageMagick.
set -euo pipefail
actorfx=$(realpath "${1:-build/bin/actorfx}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# cut NOISE OUTPUT: hard cuts of a 256x256 sprite at three amounts, side by side in black and white.
cut() {
  for amount in 0.25 0.5 0.75; do
    "$actorfx" render white.png --set dissolve.noise="$1" --set dissolve.edge_width=0 \
      --set dissolve.amount=$amount --time 0 --padding 0 -o "cut-$amount.png" >/dev/null 2>&1
  done
  convert cut-*.png -alpha extract +append "$2"
}
count_white() { convert "$@" -format '%[fx:round(mean*w*h)]' info:; }

convert -size 256x256 xc:white white.png
"$actorfx" noise --kind perlin --size 256 --cells 5 --octaves 3 --seed 0 -o noise.png >/dev/null
cut noise.png exact.png
edge=$(count_white exact.png -crop 256x256 +repage -morphology EdgeIn Diamond +append)

echo "block, bits a texel, worst error in levels, % of pixels changed, mean shift in texels"
for side in 4 6 8 12; do
  astcenc -tl noise.png packed.png ${side}x$side -medium -silent >/dev/null
  cut packed.png moved.png
  changed=$(count_white exact.png moved.png -compose difference -composite)
  worst=$(convert noise.png packed.png -alpha off -compose difference -composite \
    -format '%[fx:round(maxima.r*255)]' info:)
  awk "BEGIN { printf \"${side}x$side, %.1f, $worst, %.2f, %.2f\\n\",
    128 / $side ^ 2, 100 * $changed / (3 * 256 ^ 2), $changed / $edge }"
done
