// Fade and wipe.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "effects/look.hpp"

namespace actorfx::test {
namespace {

const std::string hard_wipe = "[effects.wipe]\nsoftness = 0\nedge_width = 0\n";

/// A white square of 20, kept where `kept` holds for the pixel's offset from the centre.
Image kept_where(bool (*kept)(double x, double y)) {
  return image_of(20, 20, [&](int x, int y) { return kept(x - 9.5, y - 9.5) ? white : clear; });
}

Image wiped(const std::string& settings) {
  return look(hard_wipe + settings, solid(20, 20, white));
}

TEST(Fade, ScalesTheAlphaOfBodyAndOutline) {
  const Image got = look("effects.fade.amount = 0.75\neffects.outline.amount = 1", solid(4, 4, red),
                         {.padding = 2});
  EXPECT_TRUE(near(pixel_at(got, 4, 4), {64, 0, 0, 64}));
  EXPECT_TRUE(near(pixel_at(got, 0, 4), {64, 64, 64, 64}));
}

TEST(Fade, DithersByTheBayerMatrix) {
  constexpr int bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  const Material material = material_of("effects.fade = { mode = 'dither', cell = 2 }");
  for (int gone = 0; gone <= 16; ++gone) {
    const Image wanted = image_of(
        16, 16, [&](int x, int y) { return bayer[y / 2 % 4][x / 2 % 4] < gone ? clear : red; });
    EXPECT_TRUE(near(look(material, solid(16, 16, red), {.set = {{"fade.amount", gone / 16.0}}}),
                     wanted, 0))
        << gone;
  }
}

TEST(Wipe, FollowsALine) {
  EXPECT_TRUE(
      near(wiped("amount = 0.25"), kept_where([](double x, double /*y*/) { return x > -5; })));
  EXPECT_TRUE(near(wiped("amount = 0.25\nangle = -90"),
                   kept_where([](double /*x*/, double y) { return y < 5; })));
}

TEST(Wipe, OpensOrClosesACircle) {
  // The corners are sqrt(200) from the centre.
  EXPECT_TRUE(near(wiped("amount = 0.5\nshape = 'circle'"),
                   kept_where([](double x, double y) { return x * x + y * y > 50; })));
  EXPECT_TRUE(near(wiped("amount = 0.6\nshape = 'circle'\nreverse = true"),
                   kept_where([](double x, double y) { return x * x + y * y < 32; })));
}

TEST(Wipe, TurnsClockwiseFromTwelve) {
  const Image wanted = kept_where(
      [](double x, double y) { return x < 0 || std::atan2(x, -y) > 2 * std::numbers::pi / 3; });
  EXPECT_TRUE(near(wiped("amount = 0.33333\nshape = 'clock'"), wanted));
}

TEST(Wipe, HasASoftFrontAndAColouredEdge) {
  // Half way, the 12 texels of the front are centred: 4 fade in, 4 are red, 4 turn into the body.
  const Image got =
      look("effects.wipe = { amount = 0.5, softness = 0.1, edge_width = 0.2, edge_color = '#f00' }",
           solid(40, 1, blue));
  EXPECT_TRUE(near(got, image_of(40, 1, [](int x, int /*y*/) {
                     const int alpha = level(std::clamp((x - 13.5) / 4, 0.0, 1.0));
                     const double body = std::clamp((x - 21.5) / 4, 0.0, 1.0);
                     return x < 18 ? Rgba{alpha, 0, 0, alpha} : lit(1 - body, 0, body);
                   })));
}

TEST(Wipe, TakesTheGlowWithIt) {
  EXPECT_EQ(covered_by(look("effects.wipe.amount = 1\neffects.glow.amount = 1", solid(8, 8, blue),
                            {.padding = 14})),
            Rect{});
}

}  // namespace
}  // namespace actorfx::test
