// The effects that change what the body is made of, or its shape: gradient, crack, melt, slice,
// twist and blur.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "effects/look.hpp"

namespace actorfx::test {
namespace {

TEST(Gradient, BlendsItsColoursAlongTheWayInEachMode) {
  const double grey = decode(128 / 255.0);
  const std::pair<const char*, std::function<double(double)>> modes[] = {
      {"multiply", [&](double paint) { return grey * paint; }},
      {"add", [&](double paint) { return grey + paint; }},
      {"screen", [&](double paint) { return grey + (1 - grey) * paint; }},
      {"replace", [](double paint) { return paint; }}};
  for (const auto& mode : modes) {
    for (const bool radial : {false, true}) {
      const Image got = look_beside_idle(
          std::string(
              "[effects.gradient]\ncolor = '#f00'\nend_color = '#00f'\nangle = 0\nmode = '") +
              mode.first + (radial ? "'\nshape = 'radial'\ncenter = [0, 0]" : "'"),
          solid(16, 12, {128, 128, 128, 255}), {.set = {{"gradient.amount", 1}}});
      EXPECT_TRUE(near(got, image_of(16, 12,
                                     [&](int x, int y) {
                                       const double way = radial ? std::hypot(x + 0.5, y + 0.5) / 20
                                                                 : (x + 0.5) / 16;
                                       return lit(mode.second(1 - way), mode.second(0),
                                                  mode.second(way));
                                     })))
          << mode.first << radial;
    }
  }
}

/// Facets from (x, y) to the nearest border, where black dice leave the slanted lattice regular.
double border_distance(double x, double y) {
  using Point = std::array<double, 3>;
  const Point at = {0.8 * x + 0.48 * y - 0.36 * 0.9, -0.36 * x + 0.864 * y + 0.352 * 0.9,
                    0.48 * x - 0.152 * y + 0.864 * 0.9};
  const Point jitter = {0.5 / 256, 0.5 / 16, 0.19};
  double nearest = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double from_middle = std::remainder(at[axis] - 0.62 * (jitter[axis] - 0.5), 1);
    nearest = std::min(nearest, 0.5 - std::abs(from_middle));
  }
  return nearest;
}

TEST(Crack, RunsAlongTheBordersOfItsFacetsFromThePoint) {
  const auto cracked = [](double spread) {
    return look_beside_idle(
        "per_actor = ['crack.spread']\n[effects.crack]\nnoise = 'dice.png'\ncells = 3\ncoat = 0\n"
        "gloss = 0\nwidth = 0.15\ncenter = [0, 0]",
        solid(60, 60, white),
        {.set = {{"crack.amount", 1}, {"crack.spread", spread}},
         .files = {.images = {{"dice.png", solid(32, 32, black)}}}});
  };
  const Image whole = cracked(0);
  const Image begun = cracked(0.3);
  const Image broken = cracked(1);
  int on_borders = 0;
  int opened = 0;
  for (int y = 0; y < 60; ++y) {
    for (int x = 0; x < 60; ++x) {
      const auto is_dark = [&](const Image& image) {
        return pixel_at(image, x, y)[0] < 0.6 * pixel_at(whole, x, y)[0];
      };
      const double border = border_distance((x + 0.5) / 20, (y + 0.5) / 20);
      on_borders += border < 0.02 && is_dark(broken) ? 1 : 0;
      opened += is_dark(begun) ? 1 : 0;
      EXPECT_FALSE(border > 0.33 && is_dark(broken)) << x << ", " << y;
      // At a spread of 0.3 they reach 1.6 * 0.3 / 0.8 of the diagonal.
      EXPECT_FALSE(std::hypot(x, y) > 0.6 * 85 && is_dark(begun)) << x << ", " << y;
    }
  }
  // Three families of planes, each 0.04 of a facet thick, hold about 400 pixels.
  EXPECT_GT(on_borders, 250);
  EXPECT_GT(opened, 30);
}

TEST(Melt, SagsToAPoolThatDries) {
  const auto melted = [](double amount, double dry) {
    return look_beside_idle(
        "per_actor = ['melt.dry']\neffects.melt = { color = '#00f', drips = 0, spread = 1 }",
        solid(41, 40, red), {.padding = 28, .set = {{"melt.amount", amount}, {"melt.dry", dry}}});
  };
  // With no drips, every column runs alike; 0.784 is smoothstep at 0.7.
  const double run = 0.85 * 0.784 * (0.65 + 0.35 * std::sin(1));
  const double standing = 1 - 0.5 * (0.97 + 0.5 * (0.15 * std::sin(1) + 0.25 * run - 0.4));
  const Image half = melted(0.5, 0);
  EXPECT_NEAR(covered_by(crop(half, {48, 0, 1, 96})).y, 28 + 40 * (1 - standing), 1);
  EXPECT_EQ(pixel_at(half, 48, 50)[0] / 32, 0) << "The liquid has covered its top";
  const Rect pool = covered_by(melted(1, 0));
  // Its wobbling edge lies between 1 / 1.18 and 1 / 1.02 of the full width.
  EXPECT_NEAR(pool.width, 82 * 0.915, 82 * 0.07);
  EXPECT_NEAR(pool.y + 0.5 * pool.height, 68, 1);
  EXPECT_NEAR(covered_by(melted(1, 0.5)).width, pool.width / 2.0, 2);
  EXPECT_EQ(covered_by(melted(1, 1)), Rect{});
}

TEST(Slice, SlidesTheHalvesAndOpensAGap) {
  const Image art = coordinates(32, 20);
  const Image got = look_beside_idle(
      "pixel_art = true\n[effects.slice]\nangle = 0\ncenter = [0.5, 0.5]\nslide = 0.25\n"
      "gap = 0.0625\nedge_width = 0\nnoise = 'flat.png'",
      art,
      {.padding = 10,
       .filter = Filter::nearest,
       .set = {{"slice.amount", 1}},
       .files = {.images = {{"flat.png", solid(32, 32, black)}}}});
  const Image room = padded(art, 20);
  EXPECT_TRUE(near(got, image_of(52, 40, [&](int x, int y) {
                     return y >= 18 && y < 22 ? clear
                                              : pixel_at(room, x + 10 - (y < 20 ? 8 : -2), y + 10);
                   })));
}

TEST(Twist, TurnsBulgesAndPullsAboutThePoint) {
  const Image got = look_beside_idle(
      "effects.twist = { turn = 90, bulge = 0.3, pull = 0.25, radius = 0.5, color = '#0000' }",
      coordinates(32, 32), {.padding = 2, .set = {{"twist.amount", 1}}});
  EXPECT_EQ(covered_by(got), (Rect{6, 6, 24, 24}));
  EXPECT_TRUE(
      near(crop(got, {7, 7, 22, 22}), image_of(22, 22, [](int x, int y) {
             const double away = std::hypot(x - 10.5, y - 10.5) / 0.75;
             const double within = std::pow(std::max(1 - away / 16, 0.0), 2);
             const double angle = std::atan2(y - 10.5, x - 10.5) - std::numbers::pi / 2 * within;
             const auto channel = [&](double unit) {
               return static_cast<int>(std::lround(8 * (15.5 + unit * away * (1 - 0.3 * within))));
             };
             return Rgba{channel(std::cos(angle)), channel(std::sin(angle)), 0, 255};
           })));
}

TEST(Blur, SpreadsAnEdgeOverItsSpan) {
  const auto blurred = [](const std::string& shape) {
    return look_beside_idle("effects.blur = { span = 0.2, shape = '" + shape + "' }",
                            solid(40, 40, red), {.padding = 10, .set = {{"blur.amount", 1}}});
  };
  const Image line = blurred("line");
  const Image round = blurred("round");
  const Image trail = blurred("trail");
  for (int x = 0; x < 20; ++x) {
    // From the edge, in spans. Each of the 16 samples is worth 16 levels.
    const double in = std::clamp((x - 9.5) / 8, -1.0, 1.0);
    const double of_disc = 1 - (std::acos(in) - in * std::sqrt(1 - in * in)) / std::numbers::pi;
    EXPECT_NEAR(pixel_at(line, x, 30)[3], level(0.5 + 0.5 * in), 9) << x;
    EXPECT_NEAR(pixel_at(round, 30, x)[3], level(of_disc), 32) << x;
    EXPECT_NEAR(pixel_at(trail, x, 30)[3], in > 0 ? 255 : level(std::min(1.5 + 1.5 * in, 0.9)), 13);
  }
  EXPECT_EQ(covered_by(line).height, 40);
  EXPECT_EQ(pixel_at(trail, 50, 30), clear) << "A trail lies only behind";
}

}  // namespace
}  // namespace actorfx::test
