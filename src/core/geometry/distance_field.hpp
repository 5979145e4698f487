#pragma once

#include <vector>

#include "actorfx/core/image.hpp"

namespace actorfx::detail {

/// Texels from each texel's centre to the edge of a frame's body, negative inside it. It covers
/// the upright, untrimmed frame and `reach` texels around it. Distances are exact up to the
/// most that can be packed, 128 times packed_distance_step, and stay there.
struct DistanceField {
  int width = 0;
  int height = 0;
  std::vector<float> distances;  ///< Two a texel: round (Euclidean), then square (Chebyshev).
};

/// `frame` is complete (see complete_frame) and lies inside `image`.
DistanceField make_distance_field(const Image& image, const Frame& frame, int reach);

/// In distance_image, a distance is two bytes: this many texels times (high - 128 + low / 256).
inline float packed_distance_step(int reach) {
  float step = 1.0F / 32;
  while (step * 127 < static_cast<float>(reach + 2)) {
    step *= 2;
  }
  return step;
}

}  // namespace actorfx::detail
