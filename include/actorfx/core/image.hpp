#pragma once

#include <cstdint>
#include <vector>

#include "actorfx/core/value.hpp"

namespace actorfx {

/// RGBA, 8 bits a channel, straight alpha, top row first, no padding between rows.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;
};

/// Whole texels, from the top left.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  bool operator==(const Rect&) const = default;
};

/// Where one picture lies in an image. The default is the whole image.
struct Frame {
  /// The stored texels. `width` and `height` are those of the upright picture, also when rotated.
  Rect rect;
  /// Stored turned clockwise: upright (u, v) lies at (x + height - 1 - v, y + u).
  bool rotated = false;
  /// Transparent texels that were trimmed from the left and from the top.
  int trim_x = 0;
  int trim_y = 0;
  /// The size before trimming. Zero means that of `rect`.
  Size size;
  /// The point that a sprite's position places, as shares of the untrimmed size.
  Vec2 pivot{0.5F, 0.5F};
  bool operator==(const Frame&) const = default;
};

enum class Filter { linear, nearest };

/// What a shader writes.
enum class Encoding {
  srgb,   ///< Encoded by the shader, so that it blends as in a 2D engine.
  linear  ///< The numbers as they are, for sRGB framebuffers and float targets.
};

}  // namespace actorfx
