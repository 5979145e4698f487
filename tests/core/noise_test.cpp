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
  const auto is_body = [](int x, int y) {
    return x >= 0 && y >= 0 && x < 12 && y < 10 && (x * x + y * y < 40 || (x > 8 && y > 6));
  };
  Image image{12, 10, std::vector<std::uint8_t>(480)};
  for (int i = 0; i < 120; ++i) {
    image.pixels[i * 4 + 3] = is_body(i % 12, i / 12) ? 255 : 0;
  }
  const auto field =
      detail::make_distance_field(image, {.rect = {0, 0, 12, 10}, .size = {12, 10}}, 4);
  ASSERT_EQ(field.width * field.height, 20 * 18);
  for (std::size_t i = 0; i < 360; ++i) {
    const int x = static_cast<int>(i % 20) - 4;
    const int y = static_cast<int>(i / 20) - 4;
    double round = 99;
    int square = 99;
    for (int other = 0; other < 360; ++other) {
      const int dx = other % 20 - 4 - x;
      const int dy = other / 20 - 4 - y;
      if (is_body(x + dx, y + dy) != is_body(x, y)) {
        round = std::min(round, std::hypot(dx, dy));
        square = std::min(square, std::max(std::abs(dx), std::abs(dy)));
      }
    }
    const int sign = is_body(x, y) ? -1 : 1;
    EXPECT_NEAR(field.distances[2 * i], sign * (round - 0.5), 0.1) << x << ", " << y;
    EXPECT_EQ(field.distances[2 * i + 1], sign * (square - 0.5)) << x << ", " << y;
  }
}

}  // namespace
}  // namespace actorfx::test
