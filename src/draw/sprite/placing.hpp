#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "draw/sprite/sprite_records.hpp"

namespace actorfx::detail {

inline Vec2 turn(const Affine& map, Vec2 step) {
  return {map.right.x * step.x + map.down.x * step.y, map.right.y * step.x + map.down.y * step.y};
}
inline Vec2 apply(const Affine& map, Vec2 point) {
  const Vec2 step = turn(map, point);
  return {map.origin.x + step.x, map.origin.y + step.y};
}
/// `inner`, and then `outer`.
inline Affine combine(const Affine& outer, const Affine& inner) {
  return {turn(outer, inner.right), turn(outer, inner.down), apply(outer, inner.origin)};
}

/// From texels of a frame of `size` to positions. `y_sign` is -1 where positions have y up.
inline Affine place_frame(const Placement& placement, Vec2 size, Vec2 frame_pivot, float y_sign) {
  // Products, not branches: half of a crowd faces each way.
  const float across = placement.scale.x * static_cast<float>(1 - 2 * int{placement.flip_x});
  const float along = placement.scale.y * static_cast<float>(1 - 2 * int{placement.flip_y});
  Affine map{{across, 0}, {0, along * y_sign}};
  if (placement.rotation != 0) {
    const float radians = placement.rotation * (std::numbers::pi_v<float> / 180);
    const float cosine = std::cos(radians);
    const float sine = std::sin(radians);
    map = {{across * cosine, across * sine * y_sign}, {-along * sine, along * cosine * y_sign}};
  }
  const Vec2 share = placement.pivot.value_or(frame_pivot);
  const Vec2 pivot{share.x * size.x, share.y * size.y};
  map.origin = {placement.position.x - map.right.x * pivot.x - map.down.x * pivot.y,
                placement.position.y - map.right.y * pivot.x - map.down.y * pivot.y};
  return map;
}

/// NaN or infinity anywhere in a placement's geometry reaches the origin of its `map`.
inline bool is_finite(const Placement& placement, const Affine& map) {
  const Color& tint = placement.tint;
  return std::isfinite((map.origin.x + map.origin.y) + (placement.opacity + placement.z) +
                       ((tint.r + tint.g) + (tint.b + tint.a)));
}

/// What a sprite with this tint, opacity and z asks of its program.
inline std::uint32_t style_features(const Color& tint, float opacity, float z) {
  // By their bits, which takes no branches: tinted and plain sprites come in no order.
  constexpr std::uint64_t ones = std::bit_cast<std::uint64_t>(Vec2{1, 1});
  const auto bits = std::bit_cast<std::array<std::uint64_t, 2>>(tint);
  const std::uint64_t colored = (bits[0] ^ ones) | (bits[1] ^ ones);
  const std::uint32_t faded_or_raised =
      (std::bit_cast<std::uint32_t>(opacity) ^ static_cast<std::uint32_t>(ones)) |
      std::bit_cast<std::uint32_t>(z);
  return feature_recolored * std::uint32_t{colored != 0} |
         feature_styled * std::uint32_t{(colored | faded_or_raised) != 0};
}

/// The smallest rectangle that holds both.
inline Rect enclose(const Rect& a, const Rect& b) {
  const int left = std::min(a.x, b.x);
  const int top = std::min(a.y, b.y);
  return {left, top, std::max(a.x + a.width, b.x + b.width) - left,
          std::max(a.y + a.height, b.y + b.height) - top};
}

/// The box around some points, in an actor's frame.
struct PointBox {
  Vec2 low{INFINITY, INFINITY};
  Vec2 high{-INFINITY, -INFINITY};

  void include(Vec2 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  void include(const Rect& rect, const Affine& map) {
    for (const int y : {rect.y, rect.y + rect.height}) {
      for (const int x : {rect.x, rect.x + rect.width}) {
        include(apply(map, {static_cast<float>(x), static_cast<float>(y)}));
      }
    }
  }
  [[nodiscard]] bool is_within(float reach) const {
    return std::max({-low.x, -low.y, high.x, high.y}) <= reach;
  }
  /// All texels that it touches, less a hair for a turned part's rounding. At least one.
  [[nodiscard]] Rect texels() const {
    constexpr float hair = 0.01F;
    const auto left = static_cast<int>(std::floor(low.x + hair));
    const auto top = static_cast<int>(std::floor(low.y + hair));
    return {left, top, std::max(static_cast<int>(std::ceil(high.x - hair)) - left, 1),
            std::max(static_cast<int>(std::ceil(high.y - hair)) - top, 1)};
  }
};

inline TintTexel tint_texel(const Color& tint, float opacity) {
  const auto share = [](float level) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lround is a call.
    return static_cast<int>(std::min(std::max(level, 0.0F), 1.0F) * 65535 + 0.5F);
  };
  return {tint.r, tint.g, tint.b, pack_pair(share(tint.a), share(opacity))};
}

}  // namespace actorfx::detail
