// The effects that recolour the body, each against its formula.
#include <algorithm>
#include <cmath>

#include "effects/look.hpp"

namespace actorfx::test {
namespace {

constexpr Rgba clay = {200, 120, 40, 255};
const double clay_r = decode(200 / 255.0);
const double clay_g = decode(120 / 255.0);
const double clay_b = decode(40 / 255.0);
const double clay_luminance = 0.2126 * clay_r + 0.7152 * clay_g + 0.0722 * clay_b;

Rgba recolored(const std::string& material, const Rgba& color) {
  return pixel_at(look(material, solid(2, 2, color)), 0, 0);
}

TEST(Tint, CombinesInLinearLight) {
  const std::vector<std::pair<std::string, double (*)(double, double)>> modes = {
      {"multiply", [](double a, double b) { return a * b; }},
      {"add", [](double a, double b) { return a + b; }},
      {"screen", [](double a, double b) { return 1 - (1 - a) * (1 - b); }},
      {"replace", [](double /*a*/, double b) { return b; }}};
  for (const auto& mode : modes) {
    const auto half = [&](double a, double b) { return (a + mode.second(a, b)) / 2; };
    EXPECT_TRUE(near(recolored("effects.tint = { amount = 0.5, color = [0.1, 0.5, 0.9], mode = '" +
                                   mode.first + "' }",
                               clay),
                     lit(half(clay_r, 0.1), half(clay_g, 0.5), half(clay_b, 0.9))))
        << mode.first;
  }
}

TEST(Tint, LiesBeneathTheFlash) {
  EXPECT_EQ(
      recolored("effects.flash.amount = 1\neffects.tint = { amount = 1, color = '#f00' }", clay),
      white);
}

TEST(Adjust, IsGreyByDefault) {
  EXPECT_TRUE(near(recolored("effects.adjust.amount = 1", clay),
                   lit(clay_luminance, clay_luminance, clay_luminance)));
}

TEST(Adjust, AThirdOfATurnRotatesTheChannels) {
  const Material material =
      material_of("per_actor = ['adjust.hue']\neffects.adjust = { amount = 1, saturation = 1 }");
  const auto turned = [&](const Rgba& color, double hue) {
    return pixel_at(look(material, solid(2, 2, color), {.set = {{"adjust.hue", hue}}}), 0, 0);
  };
  for (const Rgba& c : {clay, Rgba{30, 220, 90, 255}, Rgba{140, 20, 250, 255}, white}) {
    EXPECT_TRUE(near(turned(c, 120), {c[2], c[0], c[1], 255}));
    EXPECT_TRUE(near(turned(c, -120), {c[1], c[2], c[0], 255}));
  }
  EXPECT_TRUE(near(turned(red, 60), {255, 255, 0, 255}));
}

TEST(Adjust, ScalesSaturationContrastAndBrightness) {
  const auto adjusted = [](double light) {
    const double grey = decode(128 / 255.0);
    return 0.7 * grey * std::pow((light + clay_luminance) / 2 / grey, 1.5);
  };
  EXPECT_TRUE(near(
      recolored(
          "effects.adjust = { amount = 1, saturation = 0.5, contrast = 1.5, brightness = 0.7 }",
          clay),
      lit(adjusted(clay_r), adjusted(clay_g), adjusted(clay_b))));
}

TEST(Adjust, WarnsOfAHueThatCannotBeSeen) {
  const Material material = material_of("effects.adjust.hue = 90");
  ASSERT_EQ(material.warnings().size(), 1U);
  EXPECT_TRUE(mentions(material.warnings()[0].message(), "saturation = 1"));
}

TEST(Palette, GivesEachActorItsRowWithinTheTolerance) {
  constexpr Rgba dark = {8, 4, 12, 255};
  constexpr Rgba almost_clay = {204, 117, 40, 255};
  constexpr Rgba not_clay = {200, 120, 52, 255};
  const std::vector<std::vector<Rgba>> rows = {{clay, dark}, {red, green}, {blue, white}};
  const Files files{
      .images = {{"teams.png", image_of(2, 3, [&](int x, int y) { return rows[y][x]; })}}};
  const Material material = material_of(
      "per_actor = ['palette.row']\neffects.palette = { amount = 1, image = 'teams.png' }", files);
  const std::vector<Rgba> art = {clay, dark, almost_clay, not_clay};

  Canvas canvas({4, 3});
  const SpriteFrame frame = canvas.upload(image_of(4, 1, [&](int x, int /*y*/) { return art[x]; }));
  std::vector<Drawn> drawn;
  for (const float row : {0.0F, 1.0F, 2.0F}) {
    drawn.push_back({canvas.world.spawn(material), frame, corner_at(0, row)});
    must(canvas.world.set(drawn.back().actor, "palette.row", row));
  }
  EXPECT_TRUE(near(canvas.picture(drawn),
                   image_of(4, 3, [&](int x, int y) { return x == 3 ? not_clay : rows[y][x % 2]; }),
                   0));
  EXPECT_EQ(canvas.sprites.stats().draw_calls, 1U);
}

TEST(Palette, MapsBrightnessToItsRamp) {
  const Image greys = image_of(6, 1, [](int x, int /*y*/) {
    return Rgba{51 * x, 51 * x, 51 * x, 255};
  });
  EXPECT_TRUE(near(look("effects.palette = { amount = 1, ramp = ['#00f', '#f00'] }", greys),
                   image_of(6, 1, [](int x, int /*y*/) { return lit(x / 5.0, 0, 1 - x / 5.0); })));
}

TEST(Palette, CreepsUpFromTheFoot) {
  const Image half =
      look("effects.palette = { amount = 0.5, spread = 'up', ramp = ['#f00', '#f00'] }",
           solid(1, 20, blue));
  EXPECT_EQ(count_of(crop(half, {0, 0, 1, 9}), blue), 9);
  EXPECT_EQ(count_of(crop(half, {0, 11, 1, 9}), red), 9);
}

TEST(Shine, CrossesOnceOrPeriodically) {
  // On 40 texels a glint of width 0.1 is 4 wide, and its middle runs from -4 to 44.
  const std::string glint =
      "[effects.shine]\namount = 1\ncolor = '#fff'\nangle = 0\nwidth = 0.1\nsoftness = 0\nstreak = "
      "0\n";
  const Image body = solid(40, 2, black);
  const auto band_at = [](int middle) {
    return image_of(
        40, 2, [=](int x, int /*y*/) { return x >= middle - 2 && x < middle + 2 ? white : black; });
  };
  const Material once = material_of("per_actor = ['shine.position']\n" + glint + "mode = 'once'");
  for (const int quarter : {0, 1, 2, 4}) {
    EXPECT_TRUE(near(look(once, body, {.time = 0.3, .set = {{"shine.position", quarter / 4.0}}}),
                     band_at(12 * quarter - 4)));
  }
  const Material periodic = material_of(glint + "position = 0\nspeed = 0.5\npause = 0.5");
  EXPECT_TRUE(near(look(periodic, body, {.time = 0.75}), band_at(32)));
  EXPECT_TRUE(near(look(periodic, body, {.time = 1.5}), body));
  EXPECT_TRUE(near(look(periodic, body, {.time = 2.25}), band_at(8)));
}

TEST(Hologram, IsItsColourWithEveryOtherRowDimmed) {
  const Image got = look(
      "effects.hologram = { amount = 1, color = '#00f', lines = 8, scanlines = 0.6, flicker = 0 }",
      solid(2, 16, black));
  // The bright band is in the lowest third at time 0. Black projects at a tenth of the colour.
  for (int y = 0; y < 10; ++y) {
    const double alpha = y % 2 == 0 ? 1 : 0.4;
    EXPECT_TRUE(near(pixel_at(got, 0, y), {0, 0, level(encode(0.1) * alpha), level(alpha)})) << y;
  }
}

TEST(Hologram, FlickersByAsMuchAsItIsTold) {
  const Material material = material_of(
      "effects.hologram = { amount = 1, color = '#00f', scanlines = 0, flicker = 0.4 }");
  std::vector<int> alphas(40);
  for (int i = 0; i < 40; ++i) {
    alphas[i] = pixel_at(look(material, solid(2, 2, white), {.time = i * 0.05}), 0, 0)[3];
  }
  EXPECT_EQ(*std::max_element(alphas.begin(), alphas.end()), 255);
  EXPECT_NEAR(*std::min_element(alphas.begin(), alphas.end()), 0.6 * 255, 1);
}

TEST(Rim, LightsOnlyTheSideThatFacesTheLight) {
  const Image got = look("effects.rim = { amount = 1, color = '#fff', width = 4, angle = 0 }",
                         solid(12, 4, black));
  EXPECT_TRUE(near(got, image_of(12, 4, [](int x, int /*y*/) {
                     const double light = std::pow(std::max(x - 7, 0) / 4.0, 1.5);
                     return lit(light, light, light);
                   })));
  const Image pixels =
      look("pixel_art = true\neffects.rim = { amount = 1, color = '#fff', angle = -90 }",
           solid(4, 4, black), {.filter = Filter::nearest});
  EXPECT_TRUE(
      near(pixels, image_of(4, 4, [](int /*x*/, int y) { return y == 0 ? white : black; }), 0));
}

}  // namespace
}  // namespace actorfx::test
