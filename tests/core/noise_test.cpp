#include "core/definition/noise.hpp"

#include <cmath>

#include "core/geometry/distance_field.hpp"
#include "support/materials.hpp"

namespace actorfx::test {
namespace {

using detail::NoiseKind;
constexpr std::array smooth_kinds = {NoiseKind::perlin, NoiseKind::simplex, NoiseKind::voronoi,
                                     NoiseKind::value};

/// The mean step from each row, or column, to the next; the last one is across the wrap.
std::vector<double> line_steps(const std::vector<std::uint8_t>& noise, int size, bool rows) {
  std::vector<double> steps(size);
  for (int line = 0; line < size; ++line) {
    for (int i = 0; i < size; ++i) {
      const auto at = [&](int n) {
        return noise[rows ? n % size * size + i : i * size + n % size];
      };
      steps[line] += std::abs(at(line) - at(line + 1)) / static_cast<double>(size);
    }
  }
  return steps;
}

TEST(Noise, IsEqualisedSmoothAndTiles) {
  for (const NoiseKind kind : smooth_kinds) {
    for (const int cells : {1, 4, 5}) {
      const auto noise = must(detail::generate_noise({kind, 96, cells, 2, 7}));
      for (const int value : {0, 102, 255}) {
        EXPECT_EQ(std::count(noise.begin(), noise.end(), value), 96 * 96 / 256);
      }
      for (const bool rows : {true, false}) {
        const std::vector<double> steps = line_steps(noise, 96, rows);
        const double steepest = *std::max_element(steps.begin(), steps.end() - 1);
        EXPECT_LT(steepest, 40) << "unrelated values differ by 85";
        EXPECT_LT(steps.back(), steepest * 1.25) << static_cast<int>(kind) << " " << cells;
      }
    }
  }
}

TEST(Noise, DependsOnEachPartOfItsRecipeAndNothingElse) {
  const auto make = [](const detail::NoiseRecipe& recipe) {
    return must(detail::generate_noise(recipe));
  };
  for (const NoiseKind kind : smooth_kinds) {
    const auto noise = make({kind, 32, 4, 2, 7});
    EXPECT_EQ(noise, make({kind, 32, 4, 2, 7}));
    EXPECT_NE(noise, make({kind, 32, 4, 2, 8}));
    EXPECT_NE(noise, make({kind, 32, 4, 3, 7}));
    EXPECT_NE(noise, make({kind, 32, 3, 2, 7}));
  }
  EXPECT_TRUE(mentions(failure_of(detail::generate_noise({.size = 16385})), "2 to 16384"));
}

TEST(DistanceField, MatchesASearchOfEveryTexel) {
  // A disc with a soft edge, a hard corner, and a translucent bar.
  const auto alpha = [](int x, int y) {
    const double disc = std::clamp(9.3 - std::hypot(x, y), 0.0, 1.0);
    const double cover = x > 20 && y > 14 ? 1 : (x == 14 || x == 15 ? 0.55 + 0.02 * y : disc);
    return x >= 0 && y >= 0 && x < 24 && y < 20 ? std::lround(255 * cover) : 0;
  };
  Image image{24, 20, std::vector<std::uint8_t>(1920)};
  for (int i = 0; i < 480; ++i) {
    image.pixels[i * 4 + 3] = static_cast<std::uint8_t>(alpha(i % 24, i / 24));
  }
  const auto field =
      detail::make_distance_field(image, {.rect = {0, 0, 24, 20}, .size = {24, 20}}, 4);
  ASSERT_EQ(field.width * field.height, 32 * 28);
  for (std::size_t i = 0; i < 896; ++i) {
    const int x = static_cast<int>(i % 32) - 4;
    const int y = static_cast<int>(i / 32) - 4;
    const int sign = alpha(x, y) > 127 ? -1 : 1;
    const auto cover = [&](int dx, int dy) {
      return 0.5 + sign * (static_cast<double>(alpha(x + dx, y + dy)) / 255 - 0.5);
    };
    double round = 8;
    double square = 8;
    for (int other = 0; other < 19 * 19; ++other) {
      const int dx = other % 19 - 9;
      const int dy = other / 19 - 9;
      const double own = cover(dx, dy);
      if (own > 0 && std::max({own, cover(dx - 1, dy), cover(dx + 1, dy), cover(dx, dy - 1),
                               cover(dx, dy + 1)}) >= 0.5) {
        round = std::min(round, std::hypot(dx, dy) + 0.5 - own);
        square = std::min(square, std::max(std::abs(dx), std::abs(dy)) + 0.5 - own);
      }
    }
    EXPECT_NEAR(field.distances[2 * i], sign * round, 1e-5) << x << ", " << y;
    EXPECT_NEAR(field.distances[2 * i + 1], sign * square, 1e-5) << x << ", " << y;
  }
}

}  // namespace
}  // namespace actorfx::test
