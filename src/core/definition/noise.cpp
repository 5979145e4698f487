#include "core/definition/noise.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/limits.hpp"

namespace actorfx::detail {
namespace {

/// Fixed point, with 16 bits after the point.
using Fixed = std::int64_t;
constexpr int fixed_bits = 16;
constexpr Fixed fixed_one = Fixed{1} << fixed_bits;

Fixed times(Fixed a, Fixed b) { return (a * b) >> fixed_bits; }
Fixed blend(Fixed a, Fixed b, Fixed t) { return a + times(b - a, t); }

/// 6t^5 - 15t^4 + 10t^3
Fixed fade(Fixed t) {
  return (t * t * t >> fixed_bits) * (times(t, 6 * t - 15 * fixed_one) + 10 * fixed_one) >>
         (2 * fixed_bits);
}

std::uint32_t scramble(std::uint32_t bits) {
  bits = (bits ^ (bits >> 16U)) * 0x7feb352dU;
  bits = (bits ^ (bits >> 15U)) * 0x846ca68bU;
  return bits ^ (bits >> 16U);
}

/// Random bits at the points of a grid that wraps.
struct Lattice {
  Fixed columns = 1;
  Fixed rows = 1;
  std::uint32_t seed = 0;

  [[nodiscard]] std::uint32_t at(Fixed x, Fixed y) const {
    const auto wrap = [](Fixed at, Fixed count) {
      return static_cast<std::uint32_t>(at >= 0 && at < count ? at : (at + count) % count);
    };
    return scramble(scramble(seed + wrap(x, columns) * 0x9e3779b9U) + wrap(y, rows));
  }
};

/// The offset along one of 16 unit vectors, none of which lies on an axis.
Fixed slope(std::uint32_t bits, Fixed x, Fixed y) {
  constexpr std::array<Fixed, 4> cosines = {64277, 54491, 36410, 12785};
  return times(cosines[bits & 3U], (bits & 4U) != 0 ? x : -x) +
         times(cosines[3 - (bits & 3U)], (bits & 8U) != 0 ? y : -y);
}

Fixed square_grid_noise(const Lattice& lattice, Fixed x, Fixed y, bool use_slopes) {
  const Fixed fx = x & (fixed_one - 1);
  const Fixed fy = y & (fixed_one - 1);
  const auto corner = [&](Fixed dx, Fixed dy) {
    const std::uint32_t bits = lattice.at((x >> fixed_bits) + dx, (y >> fixed_bits) + dy);
    return use_slopes ? slope(bits, fx - dx * fixed_one, fy - dy * fixed_one) : Fixed{bits >> 16U};
  };
  return blend(blend(corner(0, 0), corner(1, 0), fade(fx)),
               blend(corner(0, 1), corner(1, 1), fade(fx)), fade(fy));
}

/// On a triangular grid whose odd rows are shifted by half a cell, so that it wraps on a square.
Fixed simplex_noise(const Lattice& lattice, Fixed x, Fixed y) {
  constexpr Fixed row_height = 56756;  // sqrt(3) / 2
  constexpr Fixed radius_squared = fixed_one * 3 / 4;
  Fixed sum = 0;
  for (Fixed row = y >> fixed_bits; row <= (y >> fixed_bits) + 1; ++row) {
    const Fixed along = x - (row & 1) * fixed_one / 2;
    for (Fixed column = along >> fixed_bits; column <= (along >> fixed_bits) + 1; ++column) {
      const Fixed dx = along - column * fixed_one;
      const Fixed dy = times(y - row * fixed_one, row_height);
      const Fixed nearness = std::max<Fixed>(radius_squared - times(dx, dx) - times(dy, dy), 0);
      const Fixed squared = times(nearness, nearness);
      sum += times(squared * squared, slope(lattice.at(column, row), dx, dy));
    }
  }
  return sum >> (fixed_bits - 4);
}

Fixed voronoi_noise(const Lattice& lattice, Fixed x, Fixed y) {
  Fixed nearest = 8 * fixed_one * fixed_one;
  for (Fixed row = (y >> fixed_bits) - 1; row <= (y >> fixed_bits) + 1; ++row) {
    for (Fixed column = (x >> fixed_bits) - 1; column <= (x >> fixed_bits) + 1; ++column) {
      // Points keep off their cell's border, so the nearest is always among these nine.
      const std::uint32_t bits = lattice.at(column, row);
      const Fixed dx = column * fixed_one + fixed_one / 8 + (bits & 0xffffU) * 3 / 4 - x;
      const Fixed dy = row * fixed_one + fixed_one / 8 + (bits >> 16U) * 3 / 4 - y;
      nearest = std::min(nearest, dx * dx + dy * dy);
    }
  }
  // IEEE 754 rounds a square root correctly, so this too is the same everywhere.
  return static_cast<Fixed>(std::sqrt(static_cast<double>(nearest)));
}

void add_octave(const NoiseRecipe& recipe, int octave, std::vector<std::int32_t>& sums) {
  const Fixed size = recipe.size;
  const Fixed cells = recipe.kind == NoiseKind::white ? size : Fixed{recipe.cells} << octave;
  const Fixed rows = recipe.kind == NoiseKind::simplex ? 2 * ((cells * 577 + 500) / 1000) : cells;
  const Lattice lattice{cells, rows, scramble(scramble(recipe.seed) + octave)};
  // Each octave has its own origin, or all would be zero at the same points.
  const Fixed origin_x = lattice.seed & 0xffffU;
  const Fixed origin_y = lattice.seed >> 16U;
  for (Fixed row = 0; row < size; ++row) {
    const Fixed y = row * rows * fixed_one / size + origin_y;
    for (Fixed column = 0; column < size; ++column) {
      const Fixed x = column * cells * fixed_one / size + origin_x;
      Fixed value = 0;
      if (recipe.kind == NoiseKind::simplex) {
        value = simplex_noise(lattice, x, y);
      } else if (recipe.kind == NoiseKind::voronoi) {
        value = voronoi_noise(lattice, x, y);
      } else if (recipe.kind == NoiseKind::white) {
        value = lattice.at(column, row) >> 16U;
      } else {
        value = square_grid_noise(lattice, x, y, recipe.kind == NoiseKind::perlin);
      }
      sums[row * size + column] += static_cast<std::int32_t>(value >> octave);
    }
  }
}

/// Replaces each value by its rank, in 256 equal shares. Ties go by position.
std::vector<std::uint8_t> equalise(const std::vector<std::int32_t>& sums) {
  const auto [lowest, highest] = std::minmax_element(sums.begin(), sums.end());
  std::vector<std::uint32_t> next_rank(*highest - *lowest + 2);
  for (const std::int32_t sum : sums) {
    ++next_rank[sum - *lowest + 1];
  }
  for (std::size_t i = 1; i < next_rank.size(); ++i) {
    next_rank[i] += next_rank[i - 1];
  }
  std::vector<std::uint8_t> levels;
  levels.reserve(sums.size());
  for (const std::int32_t sum : sums) {
    const std::uint64_t rank = next_rank[sum - *lowest]++;
    levels.push_back(static_cast<std::uint8_t>(rank * 256 / sums.size()));
  }
  return levels;
}

}  // namespace

Result<std::vector<std::uint8_t>> generate_noise(const NoiseRecipe& recipe) {
  const struct {
    const char* name;
    int value;
    int min;
    int max;
  } ranges[] = {{"size", recipe.size, 2, max_image_side},
                {"cells", recipe.cells, 1, 1024},
                {"octaves", recipe.octaves, 1, 8}};
  for (const auto& range : ranges) {
    if (range.value < range.min || range.value > range.max) {
      return Error{
          "", 0,
          "a noise cannot have " + std::string(range.name) + " " + std::to_string(range.value),
          "Use " + std::to_string(range.min) + " to " + std::to_string(range.max)};
    }
  }
  std::vector<std::int32_t> sums(static_cast<std::size_t>(recipe.size) * recipe.size);
  for (int octave = 0; octave < (recipe.kind == NoiseKind::white ? 1 : recipe.octaves); ++octave) {
    add_octave(recipe, octave, sums);
  }
  return equalise(sums);
}

}  // namespace actorfx::detail
