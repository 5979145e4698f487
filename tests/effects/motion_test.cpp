// The effects that move texels: wave, squash, pixelate and glitch.
#include <cmath>
#include <numbers>

#include "effects/look.hpp"

namespace actorfx::test {
namespace {

/// `image` with `padding` around it, and each row moved right by whole texels.
Image sheared(const Image& image, int padding, const std::function<long(int row)>& shift) {
  const Image room = padded(image, 2 * padding);
  return image_of(image.width + 2 * padding, image.height + 2 * padding, [&](int x, int y) {
    const bool in_frame = y >= padding && y < padding + image.height;
    return in_frame
               ? pixel_at(room, x + padding - static_cast<int>(shift(y - padding)), y + padding)
               : clear;
  });
}

TEST(Wave, MovesEachRowAlongASine) {
  const Image art = coordinates(20, 24);
  for (const bool anchored : {false, true}) {
    const Image got =
        look(std::string("pixel_art = true\n[effects.wave]\namount = 1\nstrength = 0.2\n") +
                 "frequency = 1.25\nspeed = 2\nanchor = " + (anchored ? "'foot'" : "'none'"),
             art, {.padding = 5, .filter = Filter::nearest, .time = 0.1});
    EXPECT_TRUE(near(got, sheared(art, 5, [&](int row) {
                       const double up = 1 - (row + 0.5) / 24;
                       const double slack = anchored ? std::pow(up, 1.5) : 1;
                       return std::lround(4 * slack *
                                          std::sin(2 * std::numbers::pi * (1.25 * up - 0.2)));
                     })));
  }
}

TEST(Wave, FliesLikeAFlagFromItsLeft) {
  const Image got =
      look("effects.wave = { amount = 1, strength = 0.5, frequency = 0.25, anchor = 'left' }",
           solid(32, 8, red), {.padding = 6, .filter = Filter::nearest});
  EXPECT_EQ(covered_by(crop(got, {6, 0, 1, 20})), (Rect{0, 6, 1, 8}));
  EXPECT_EQ(covered_by(crop(got, {37, 0, 1, 20})), (Rect{0, 10, 1, 8}));
}

TEST(Squash, KeepsTheAreaAndThePivot) {
  const std::vector<std::pair<std::string, Rect>> cases = {
      {"height = 0.5", {8, 24, 32, 8}},
      {"height = 2\npivot = [0, 0.5]", {16, 8, 8, 32}},
      {"height = 1\nscale = 0.5\noffset = [0.25, -1]", {24, 8, 8, 8}}};
  for (const char* style : {"pixel_art = false\n", "pixel_art = true\n"}) {
    for (const auto& [settings, area] : cases) {
      const Image got = look(style + ("[effects.squash]\namount = 1\n" + settings),
                             solid(16, 16, red), {.padding = 16, .filter = Filter::nearest});
      EXPECT_EQ(covered_by(got), area) << style << settings;
      EXPECT_EQ(count_of(got, red), area.width * area.height);
    }
  }
}

TEST(Squash, StretchesAnOutlineWithTheBody) {
  for (const char* style : {"pixel_art = false\n", "pixel_art = true\n"}) {
    const Image got = look(std::string(style) + "effects.squash = { amount = 1, height = 0.5 }\n" +
                               "effects.outline = { amount = 1, width = 4, corners = 'square' }",
                           solid(16, 16, red), {.padding = 24, .filter = Filter::nearest});
    // 24 texels a side with the line, twice as wide and half as tall about the foot at (32, 40).
    EXPECT_EQ(covered_by(got), (Rect{8, 30, 48, 12})) << style;
  }
}

TEST(Squash, ShakesToEitherSide) {
  const Material material =
      material_of("effects.squash = { amount = 1, height = 1, shake = 0.25, shake_speed = 10 }");
  const auto left_at = [&](double time) {
    return covered_by(look(material, solid(16, 16, red), {.padding = 8, .time = time})).x;
  };
  EXPECT_EQ(left_at(0), 12);
  EXPECT_EQ(left_at(0.025), 8);
  EXPECT_EQ(left_at(0.05), 4);
}

TEST(Pixelate, FillsEachCellWithItsMiddleTexel) {
  const Material material = material_of("effects.pixelate.cell = 5");
  const Image art = coordinates(30, 15);
  for (const int cell : {3, 5}) {
    const Image wanted = image_of(30, 15, [&](int x, int y) {
      return pixel_at(art, x / cell * cell + cell / 2, y / cell * cell + cell / 2);
    });
    EXPECT_TRUE(
        near(look(material, art, {.set = {{"pixelate.amount", (cell - 1) / 4.0}}}), wanted));
  }
}

TEST(Glitch, MovesWholeSlicesByItsDiceAndRestsBetweenBursts) {
  // The first pattern's dice, one a slice; the last column, at 0, leaves the slices even.
  const std::vector<int> dice = {255, 128, 0, 223, 0};
  const Files files{.images = {{"dice.png", image_of(5, 1, [&](int x, int /*y*/) {
                                  return Rgba{dice[x], 0, 0, 255};
                                })}}};
  const Material material = material_of(
      "effects.glitch = { amount = 1, slices = 4, shift = 0.25, split = 0, bursts = 0.5, noise = "
      "'dice.png' }",
      files);
  const Image art = coordinates(16, 16);
  const std::vector<int> moved = {4, 0, -4, 2};
  for (const double time : {0.0, 0.45, 1.1}) {
    EXPECT_TRUE(near(look(material, art, {.padding = 6, .filter = Filter::nearest, .time = time}),
                     sheared(art, 6, [&](int row) { return moved[row / 4]; })));
  }
  EXPECT_TRUE(near(look(material, art, {.padding = 6, .time = 0.55}), padded(art, 6)));
}

TEST(Glitch, PartsRedFromGreenAndBlue) {
  const Files files{.images = {{"dice.png", solid(4, 4, white)}}};
  const Image art = image_of(16, 2, [](int x, int /*y*/) { return x == 8 ? white : black; });
  const Image got =
      look("effects.glitch = { amount = 1, shift = 0, split = 0.125, noise = 'dice.png' }", art,
           {.files = files});
  EXPECT_TRUE(near(pixel_at(got, 6, 0), red));
  EXPECT_TRUE(near(pixel_at(got, 8, 0), black));
  EXPECT_TRUE(near(pixel_at(got, 10, 0), {0, 255, 255, 255}));
}

}  // namespace
}  // namespace actorfx::test
