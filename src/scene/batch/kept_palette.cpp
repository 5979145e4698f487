#include "scene/batch/kept_palette.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "actorfx/core/result.hpp"
#include "core/geometry/frame.hpp"
#include "core/srgb.hpp"

namespace actorfx::detail {
namespace {

constexpr std::size_t max_kept_colors = 4096;

std::uint32_t rgb_at(const std::uint8_t* pixel) {
  return std::uint32_t{pixel[0]} << 16U | std::uint32_t{pixel[1]} << 8U | pixel[2];
}

/// Björn Ottosson's Oklab, in which distance is close to the difference that the eye sees.
std::array<float, 3> to_oklab(std::uint32_t rgb) {
  const auto channel = [rgb](unsigned shift) {
    return srgb_to_linear(static_cast<float>(rgb >> shift & 0xffU) / 255);
  };
  const float r = channel(16);
  const float g = channel(8);
  const float b = channel(0);
  const float l = std::cbrt(0.41222147F * r + 0.53633254F * g + 0.05144599F * b);
  const float m = std::cbrt(0.21190350F * r + 0.68069955F * g + 0.10739696F * b);
  const float s = std::cbrt(0.08830246F * r + 0.28171884F * g + 0.62997870F * b);
  return {0.21045426F * l + 0.79361779F * m - 0.00407205F * s,
          1.97799850F * l - 2.42859221F * m + 0.45059371F * s,
          0.02590404F * l + 0.78277177F * m - 0.80867577F * s};
}

/// From 0 to 1, by a 2x2 Bayer matrix, whose three patterns a pixel artist would draw. It is fixed
/// to the body, so it does not crawl.
float alpha_threshold(int x, int y) {
  constexpr std::array<float, 4> matrix = {0.125F, 0.625F, 0.875F, 0.375F};
  return matrix[(static_cast<unsigned>(y) & 1U) * 2 + (static_cast<unsigned>(x) & 1U)];
}

}  // namespace

Result<KeptPalette> KeptPalette::of(const Atlas& atlas, const Image& image) {
  std::set<std::uint32_t> colors;
  std::set<int> alphas{0};
  for (const AtlasFrame& item : atlas.frames) {
    for (int v = 0; v < item.frame.rect.height; ++v) {
      for (int u = 0; u < item.frame.rect.width; ++u) {
        const std::uint8_t* pixel = &image.pixels[texel_offset(image, item.frame, u, v)];
        if (pixel[3] > 0) {
          colors.insert(rgb_at(pixel));
          alphas.insert(pixel[3]);
        }
      }
      if (colors.size() > max_kept_colors) {
        return Error{atlas.name, 0, "it has more than 4,096 colours, too many to keep as a palette",
                     "Bake it without --keep-palette"};
      }
    }
  }
  KeptPalette palette;
  palette.alphas_.assign(alphas.begin(), alphas.end());
  for (const std::uint32_t rgb : colors) {
    palette.entries_.push_back({rgb, to_oklab(rgb)});
    palette.nearest_[rgb] = rgb;
  }
  return palette;
}

std::uint32_t KeptPalette::nearest_to(std::uint32_t rgb) {
  const auto [known, is_new] = nearest_.try_emplace(rgb);
  if (is_new) {
    const std::array<float, 3> lab = to_oklab(rgb);
    float least = INFINITY;
    for (const Entry& entry : entries_) {
      float distance = 0;
      for (std::size_t axis = 0; axis < lab.size(); ++axis) {
        distance += (entry.lab[axis] - lab[axis]) * (entry.lab[axis] - lab[axis]);
      }
      if (distance < least) {
        least = distance;
        known->second = entry.rgb;
      }
    }
  }
  return known->second;
}

void KeptPalette::apply(Patch& patch) {
  std::uint8_t* pixel = patch.image.pixels.data();
  for (int y = 0; y < patch.image.height; ++y) {
    for (int x = 0; x < patch.image.width; ++x, pixel += 4) {
      if (pixel[3] == 0) {
        continue;
      }
      const int drawn = std::min<int>(pixel[3], alphas_.back());
      const auto above = std::lower_bound(alphas_.begin(), alphas_.end(), drawn);
      int alpha = *above;
      if (alpha != drawn) {
        const int below = *(above - 1);
        const float share = static_cast<float>(drawn - below) / static_cast<float>(alpha - below);
        alpha = share > alpha_threshold(patch.x + x, patch.y + y) ? alpha : below;
      }
      const std::uint32_t rgb = alpha > 0 ? nearest_to(rgb_at(pixel)) : 0;
      pixel[0] = static_cast<std::uint8_t>(rgb >> 16U);
      pixel[1] = static_cast<std::uint8_t>(rgb >> 8U);
      pixel[2] = static_cast<std::uint8_t>(rgb);
      pixel[3] = static_cast<std::uint8_t>(alpha);
    }
  }
}

}  // namespace actorfx::detail
