#pragma once

#include <vector>

#include "actorfx/core/image.hpp"

namespace actorfx::detail {

/// Texels from each texel's centre to the edge of a frame's body, negative inside it. It covers
/// the upright, untrimmed frame and `reach` texels around it.
struct DistanceField {
  int width = 0;
  int height = 0;
  std::vector<float> distances;  ///< Two a texel: round (Euclidean), then square (Chebyshev).
};

/// `frame` is complete (see complete_frame) and lies inside `image`.
DistanceField make_distance_field(const Image& image, const Frame& frame, int reach);

}  // namespace actorfx::detail
