// The effects that draw light round the body: impact, bubble, flame and lightning.
#include <algorithm>
#include <cmath>

#include "effects/look.hpp"

namespace actorfx::test {
namespace {

/// Light that only adds has colour but no alpha.
bool is_drawn(const Image& image, int x, int y) { return pixel_at(image, x, y) != clear; }

TEST(Impact, KnocksTheBodyMostNearThePoint) {
  const Image art = coordinates(30, 30);
  const Image got = look_beside_idle(
      "pixel_art = true\n[effects.impact]\nprogress = 0\ncenter = [0, 0.5]\nknock = 0.2\n"
      "ripple = 0\nflash = 0\nspikes = 0\nring = 0",
      art, {.padding = 8, .filter = Filter::nearest, .set = {{"impact.amount", 1}}});
  const Image room = padded(art, 16);
  EXPECT_TRUE(near(got, image_of(46, 46, [&](int x, int y) {
                     const double away = std::hypot(x - 7.5, y - 22.5) / 30;
                     return pixel_at(
                         room, x + 8 - static_cast<int>(std::lround(6 / (1 + 3 * away * away))),
                         y + 8);
                   })));
}

TEST(Impact, FlashesThenSendsOutARingAndIsOver) {
  const auto at = [](double progress) {
    return look_beside_idle(
        "per_actor = ['impact.progress']\n[effects.impact]\ncenter = [0.5, 0.5]\nradius = 2\n"
        "knock = 0\nripple = 0\nspikes = 0",
        solid(20, 20, blue),
        {.padding = 32, .set = {{"impact.amount", 1}, {"impact.progress", progress}}});
  };
  EXPECT_EQ(pixel_at(at(0), 33, 42), white);
  EXPECT_NEAR(covered_by(at(0.5)).width, 80 * (0.68 - 0.52 / 8), 2);
  EXPECT_EQ(pixel_at(at(0.5), 58, 42), clear) << "The ring is hollow";
  EXPECT_TRUE(near(at(1), padded(solid(20, 20, blue), 32)));
}

TEST(Bubble, IsARoundShellThatLightsUpWhereItIsHit) {
  const auto shell = [](double ripple) {
    return look_beside_idle(
        "pixel_art = true\nper_actor = ['bubble.ripple']\n"
        "effects.bubble = { radius = 1, center = [-0.5, 0.5] }",
        solid(20, 20, black),
        {.padding = 16,
         .filter = Filter::nearest,
         .set = {{"bubble.amount", 1}, {"bubble.ripple", ripple}}});
  };
  const Image calm = shell(0);
  for (int y = 0; y < 52; ++y) {
    for (int x = 0; x < 52; ++x) {
      const double away = std::hypot(x - 25.5, y - 25.5);
      EXPECT_TRUE(away < 19.3 || is_drawn(calm, x, y) == (away <= 20)) << x << ", " << y;
    }
  }
  // The wave has come 2.4 * 0.2 radii from the left, and begins 0.2 radii ahead of that.
  const Image hit = shell(0.2);
  EXPECT_GT(pixel_at(hit, 15, 25)[2], pixel_at(calm, 15, 25)[2] + 60);
  EXPECT_TRUE(near(crop(hit, {20, 0, 32, 52}), crop(calm, {20, 0, 32, 52}), 0));
  EXPECT_TRUE(near(shell(1), calm, 0));
}

TEST(Flame, RisesAsFarAsItsFuelOutweighsTheNoise) {
  for (const int noise : {0, 100}) {
    const Image got = look_beside_idle(
        "pixel_art = true\n[effects.flame]\nnoise = 'flat.png'\nheight = 0.5\nreach = 4\ninner = 0",
        solid(40, 20, blue),
        {.padding = 28,
         .filter = Filter::nearest,
         .set = {{"flame.amount", 1}},
         .files = {.images = {{"flat.png", solid(32, 32, {noise, noise, noise, 255})}}}});
    const auto burns = [&](double above) {
      double fuel = 0.75 * std::pow(std::max(1 - above / 4, 0.0), 2);
      double sum = 0;
      for (const double part : {0.1, 0.3, 0.5, 0.7, 0.9}) {
        const double below = std::clamp(1 - (above - 20 * part) / 4, 0.0, 1.0);
        fuel = std::max(fuel, below * (1 - 0.9 * part));
        sum += below * (1.2 - part);
      }
      fuel = 0.6 * fuel + 0.16 * sum;
      return 1.15 * fuel - 0.05 > 1.1 * noise / 255 * (1 - 0.35 * fuel * fuel);
    };
    for (int y = 0; y < 28; ++y) {
      EXPECT_EQ(is_drawn(got, 48, y), burns(27.5 - y)) << "Row " << y << ", noise " << noise;
    }
    EXPECT_EQ(pixel_at(got, 48, 38), blue);
  }
}

TEST(Lightning, ABoltRunsUnbrokenToItsPoint) {
  const auto at = [](double time) {
    return look_beside_idle(
        "effects.lightning = { bolt = 1.5, arcs = 0, width = 0.02, center = [0.5, 0.25] }",
        solid(40, 40, black), {.padding = 60, .time = time, .set = {{"lightning.amount", 1}}});
  };
  const Image first = at(0.01);
  // It sways by at most 1.3 * (0.2 + 0.11 + 0.045) / 4 of the frame, and thins over its first
  // third.
  for (int y = 30; y < 70; ++y) {
    EXPECT_GT(count_of(crop(first, {75, y, 10, 1}), white), 0) << y;
  }
  EXPECT_EQ(count_of(crop(first, {60, 74, 40, 26}), black), 40 * 26);
  EXPECT_EQ(count_of(crop(first, {0, 0, 160, 10}), clear), 1600);
  EXPECT_TRUE(near(at(0.06), first, 0)) << "A pattern lasts 1/16 s";
  EXPECT_FALSE(near(at(0.07), first, 100));
}

TEST(Lightning, FlickersNoFasterThanTheFlashLimit) {
  Canvas canvas({24, 20});
  must(canvas.world.set_flash_limit(FlashLimit{.strength = 0.5, .rate = 2}));
  const SpriteFrame frame = canvas.upload(figure());
  const Actor actor =
      canvas.world.spawn(material_of("effects.lightning = { amount = 1, flash = 1 }"));
  const auto after = [&](double seconds) {
    must(canvas.world.advance(seconds));
    return canvas.picture({{actor, frame, corner_at(0, 0)}});
  };
  const Image first = after(0.01);
  EXPECT_TRUE(near(after(0.45), first, 0));
  EXPECT_FALSE(near(after(0.1), first, 20));
  EXPECT_EQ(shown(canvas.world, actor, "lightning.amount"), 0.5);
}

}  // namespace
}  // namespace actorfx::test
