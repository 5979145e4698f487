#include "core/geometry/distance_field.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/geometry/frame.hpp"

namespace actorfx::detail {
namespace {

/// The best edge texel found so far, as seen from one texel.
struct NearestEdge {
  std::int16_t dx = 0;
  std::int16_t dy = 0;
  float inset = 0;  ///< From that texel's centre to the edge, which its alpha places.
  float distance = 16384;
};

/// Coverage from 0 to 1, upright and padded.
struct CoverageGrid {
  int width = 0;
  int height = 0;
  std::vector<float> cells;

  [[nodiscard]] float at(int x, int y) const {
    return cells[static_cast<std::size_t>(std::clamp(y, 0, height - 1)) * width +
                 std::clamp(x, 0, width - 1)];
  }
};

CoverageGrid read_coverage(const Image& image, const Frame& frame, int reach) {
  CoverageGrid grid{frame.size.width + 2 * reach, frame.size.height + 2 * reach, {}};
  grid.cells.resize(static_cast<std::size_t>(grid.width) * grid.height);
  const Rect& rect = frame.rect;
  float highest = 0;
  for (int v = 0; v < rect.height; ++v) {
    for (int u = 0; u < rect.width; ++u) {
      const float alpha = image.pixels[texel_offset(image, frame, u, v) + 3];
      const std::size_t row = v + frame.trim_y + reach;
      grid.cells[row * grid.width + u + frame.trim_x + reach] = alpha;
      highest = std::max(highest, alpha);
    }
  }
  // A ghost that is translucent all over still has a body.
  for (float& cell : grid.cells) {
    cell /= std::max(highest, 1.0F);
  }
  return grid;
}

/// Hands each texel's nearest edge on to its neighbours, down the grid and up again.
void spread(std::vector<NearestEdge>& edges, int width, int height, bool square) {
  const auto offer = [&](int x, int y, int step_x, int step_y) {
    if (x + step_x < 0 || x + step_x >= width || y + step_y < 0 || y + step_y >= height) {
      return;
    }
    NearestEdge& own = edges[static_cast<std::size_t>(y) * width + x];
    NearestEdge offered = edges[static_cast<std::size_t>(y + step_y) * width + x + step_x];
    if (offered.distance >= own.distance) {
      return;
    }
    offered.dx = static_cast<std::int16_t>(offered.dx + step_x);
    offered.dy = static_cast<std::int16_t>(offered.dy + step_y);
    const auto dx = static_cast<float>(std::abs(offered.dx));
    const auto dy = static_cast<float>(std::abs(offered.dy));
    offered.distance = (square ? std::max(dx, dy) : std::sqrt(dx * dx + dy * dy)) + offered.inset;
    if (offered.distance < own.distance) {
      own = offered;
    }
  };
  for (const int way : {1, -1}) {
    for (int y = way > 0 ? 0 : height - 1; y >= 0 && y < height; y += way) {
      for (int x = 0; x < width; ++x) {
        offer(x, y, -1, 0);
        offer(x, y, -1, -way);
        offer(x, y, 0, -way);
        offer(x, y, 1, -way);
      }
      for (int x = width - 1; x >= 0; --x) {
        offer(x, y, 1, 0);
      }
    }
  }
}

/// Distances to the body, or from within it to the clear space around it.
std::vector<NearestEdge> measure(const CoverageGrid& grid, bool to_body, bool square) {
  const auto cover = [&](int x, int y) { return to_body ? grid.at(x, y) : 1 - grid.at(x, y); };
  std::vector<NearestEdge> edges(grid.cells.size());
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      // Faint texels count only as the antialiasing of an edge, not as a soft shadow or halo.
      const float own = cover(x, y);
      if (own >= 0.5F || (own > 0 && std::max({cover(x - 1, y), cover(x + 1, y), cover(x, y - 1),
                                               cover(x, y + 1)}) >= 0.5F)) {
        edges[static_cast<std::size_t>(y) * grid.width + x] = {0, 0, 0.5F - own, 0.5F - own};
      }
    }
  }
  spread(edges, grid.width, grid.height, square);
  return edges;
}

}  // namespace

DistanceField make_distance_field(const Image& image, const Frame& frame, int reach) {
  const CoverageGrid grid = read_coverage(image, frame, reach);
  DistanceField field{grid.width, grid.height, std::vector<float>(grid.cells.size() * 2)};
  for (const bool square : {false, true}) {
    for (const bool to_body : {true, false}) {
      const std::vector<NearestEdge> edges = measure(grid, to_body, square);
      for (std::size_t i = 0; i < edges.size(); ++i) {
        if ((grid.cells[i] < 0.5F) == to_body) {
          field.distances[i * 2 + (square ? 1 : 0)] =
              to_body ? edges[i].distance : -edges[i].distance;
        }
      }
    }
  }
  return field;
}

}  // namespace actorfx::detail
