#include "core/geometry/distance_field.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "core/geometry/frame.hpp"

// An exact distance transform of an antialiased image.
//
// A texel's alpha places the edge within it, `0.5 - coverage` beyond its centre: the simplest
// estimate of Gustavson and Strand, "Anti-aliased Euclidean distance transform" (2011). A distance
// is the least, over all such texels, of the way to its centre plus that inset. It is found as by
// Saito and Toriwaki, "New algorithms for Euclidean distance transformation" (1994): one pass links
// each texel to the nearest in its column, and a second tries the columns outward until none can be
// nearer. Insets make the second nearest of a column a candidate too, so the search follows the
// links on.

namespace actorfx::detail {
namespace {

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

struct EdgeDistances {
  float round = 0;
  float square = 0;
};

/// Finds the body from the clear space around it, or that space from within the body.
class EdgeSearch {
 public:
  EdgeSearch(const CoverageGrid& grid, bool to_body)
      : grid_(grid), to_body_(to_body), above_(grid.cells.size()), below_(grid.cells.size()) {
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x) {
        above_[index(x, y)] = is_sought(x, y) ? y : next_row(x, y - 1, -1);
      }
    }
    for (int y = grid.height - 1; y >= 0; --y) {
      for (int x = 0; x < grid.width; ++x) {
        below_[index(x, y)] = above_[index(x, y)] == y ? y : next_row(x, y + 1, 1);
      }
    }
  }

  /// Neither is above `limit`.
  [[nodiscard]] EdgeDistances measure(int x, int y, float limit) const {
    EdgeDistances best{limit, limit};
    for (int dx = 0; static_cast<float>(dx) + least_inset < best.round; ++dx) {
      for (const int column : {x - dx, x + dx}) {
        if (column >= 0 && column < grid_.width) {
          try_column(column, y, static_cast<float>(dx), -1, best);
          try_column(column, y, static_cast<float>(dx), 1, best);
        }
      }
    }
    assert(0 <= best.square && best.square <= best.round && best.round <= limit);
    return best;
  }

 private:
  static constexpr float least_inset = -0.5F;  ///< That of a texel which is all covered.

  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * grid_.width + x;
  }

  [[nodiscard]] float cover(int x, int y) const {
    return to_body_ ? grid_.at(x, y) : 1 - grid_.at(x, y);
  }

  /// Faint texels count only as the antialiasing of an edge, not as a soft shadow or halo.
  [[nodiscard]] bool is_sought(int x, int y) const {
    const float own = cover(x, y);
    return own >= 0.5F || (own > 0 && std::max({cover(x - 1, y), cover(x + 1, y), cover(x, y - 1),
                                                cover(x, y + 1)}) >= 0.5F);
  }

  /// The row of the first sought texel from (x, y) on, going up (-1) or down (1); -1 if none.
  [[nodiscard]] int next_row(int x, int y, int way) const {
    return y < 0 || y >= grid_.height ? -1 : (way < 0 ? above_ : below_)[index(x, y)];
  }

  void try_column(int x, int y, float dx, int way, EdgeDistances& best) const {
    for (int row = next_row(x, y, way); row >= 0; row = next_row(x, row + way, way)) {
      const auto dy = static_cast<float>((row - y) * way);
      assert(dy >= 0);
      const EdgeDistances centre{std::sqrt(dx * dx + dy * dy), std::max(dx, dy)};
      const float inset = 0.5F - cover(x, row);
      best = {std::min(best.round, centre.round + inset),
              std::min(best.square, centre.square + inset)};
      if (centre.round + least_inset >= best.round && centre.square + least_inset >= best.square) {
        return;
      }
    }
  }

  const CoverageGrid& grid_;
  bool to_body_;
  std::vector<int> above_;
  std::vector<int> below_;
};

}  // namespace

DistanceField make_distance_field(const Image& image, const Frame& frame, int reach) {
  assert(reach >= 0 && frame_fits(frame, {image.width, image.height}));
  const CoverageGrid grid = read_coverage(image, frame, reach);
  const float limit = 128 * packed_distance_step(reach);
  DistanceField field{grid.width, grid.height, std::vector<float>(grid.cells.size() * 2)};
  for (const bool to_body : {true, false}) {
    const EdgeSearch search(grid, to_body);
    for (std::size_t i = 0; i < grid.cells.size(); ++i) {
      if ((grid.cells[i] < 0.5F) == to_body) {
        const EdgeDistances found = search.measure(static_cast<int>(i % grid.width),
                                                   static_cast<int>(i / grid.width), limit);
        field.distances[i * 2] = to_body ? found.round : -found.round;
        field.distances[i * 2 + 1] = to_body ? found.square : -found.square;
      }
    }
  }
  return field;
}

}  // namespace actorfx::detail
