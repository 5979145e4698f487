// What holds for every built-in effect.
#include "effects/look.hpp"

namespace actorfx::test {
namespace {

/// Puts the `part` of `image` into `atlas` with no padding, and says where it lies.
Frame pack(Image& atlas, const Image& image, const Rect& part, int x, int y, bool rotated) {
  for (int v = 0; v < part.height; ++v) {
    for (int u = 0; u < part.width; ++u) {
      const std::size_t column = x + (rotated ? part.height - 1 - v : u);
      const std::size_t row = y + (rotated ? u : v);
      const Rgba texel = pixel_at(image, part.x + u, part.y + v);
      for (std::size_t channel = 0; channel < 4; ++channel) {
        atlas.pixels[(row * atlas.width + column) * 4 + channel] =
            static_cast<std::uint8_t>(texel[channel]);
      }
    }
  }
  return {.rect = {x, y, part.width, part.height},
          .rotated = rotated,
          .trim_x = part.x,
          .trim_y = part.y,
          .size = {image.width, image.height}};
}

constexpr Rgba magenta = {255, 0, 255, 255};

class EveryEffect : public testing::TestWithParam<std::string> {
 protected:
  const Material material = material_of(visible_effect(GetParam()));
  const std::string amount = GetParam() + ".amount";
};

TEST_P(EveryEffect, IsNeutralAtZeroAndSparesItsNeighbourInOneDraw) {
  Canvas canvas({144, 48});
  const SpriteFrame frame = canvas.upload(figure());
  const Actor idle = canvas.world.spawn(material);
  const Actor busy = canvas.world.spawn(material, {.seed = 0});
  const Actor faint = canvas.world.spawn(material, {.seed = 0});
  must(canvas.world.set(busy, amount, 1));
  must(canvas.world.set(faint, amount, 0.0002));

  const Image plain = crop(canvas.picture({{{}, frame, corner_at(12, 14)}}), {0, 0, 48, 48});
  const Image all = canvas.picture({{idle, frame, corner_at(12, 14)},
                                    {busy, frame, corner_at(60, 14)},
                                    {faint, frame, corner_at(108, 14)}});
  EXPECT_EQ(canvas.sprites.stats().draw_calls, 1U);
  EXPECT_TRUE(near(crop(all, {0, 0, 48, 48}), plain, 0));
  EXPECT_FALSE(near(crop(all, {48, 0, 48, 48}), plain, 20));
  EXPECT_TRUE(near(crop(all, {96, 0, 48, 48}), plain, 2)) << "It jumps as it leaves 0";
  EXPECT_TRUE(material.warnings().empty());
}

TEST_P(EveryEffect, LooksTheSameWhereverItsFrameIsPacked) {
  const Image image = figure();
  const Rect whole{0, 0, image.width, image.height};
  ASSERT_EQ(covered_by(image), figure_bounds);
  Image atlas = solid(64, 64, magenta);
  const std::vector<Frame> frames = {
      pack(atlas, image, whole, 0, 0, false), pack(atlas, image, whole, 37, 3, false),
      pack(atlas, image, figure_bounds, 3, 27, false), pack(atlas, image, whole, 22, 31, true),
      pack(atlas, image, figure_bounds, 46, 41, true)};

  Canvas canvas({48, 48});
  const Actor actor = canvas.world.spawn(material, {.seed = 0});
  must(canvas.world.set(actor, amount, 0.6));
  for (const Filter filter : {Filter::linear, Filter::nearest}) {
    const Image alone =
        canvas.picture({{actor, canvas.upload(image, {.filter = filter}), corner_at(12, 14)}});
    const Texture page = canvas.upload(atlas, {.filter = filter}).texture;
    for (const Frame& frame : frames) {
      EXPECT_TRUE(near(canvas.picture({{actor, {page, frame}, corner_at(12, 14)}}), alone, 2))
          << "At " << frame.rect.x << (filter == Filter::linear ? ", linear" : ", nearest");
    }
  }
}

TEST_P(EveryEffect, KeepsPixelArtOnItsGrid) {
  const Image big = look(
      "pixel_art = true\n" + visible_effect(GetParam()), figure(),
      {.padding = 24, .scale = 3, .filter = Filter::nearest, .time = 0.1, .set = {{amount, 0.6}}});
  const Image blocks = image_of(big.width, big.height, [&](int x, int y) {
    return pixel_at(big, x / 3 * 3 + 1, y / 3 * 3 + 1);
  });
  EXPECT_TRUE(near(big, blocks, 0));
  EXPECT_NE(covered_by(big), Rect{});
}

TEST_P(EveryEffect, DrawsNothingBeyondItsMargin) {
  const Material wider =
      material_of(std::string(wider_margin) + visible_effect(GetParam()), wider_margin_files());
  // The same program draws both, and a body that fills its frame reaches furthest.
  const auto drawn = [&](double widened) {
    return look(wider, solid(20, 28, green),
                {.padding = 44, .time = 0.3, .set = {{amount, 0.8}, {"wider.amount", widened}}});
  };
  EXPECT_TRUE(near(drawn(0), drawn(1), 3));
}

INSTANTIATE_TEST_SUITE_P(Builtin, EveryEffect, testing::ValuesIn(effect_names()),
                         [](const auto& test) { return test.param; });

TEST(Packing, AnOutlineTakesNothingFromNeighbouringFrames) {
  const Image body = solid(10, 6, green);
  Image atlas = solid(32, 16, magenta);
  const std::vector<Frame> frames = {pack(atlas, body, {0, 0, 10, 6}, 3, 5, false),
                                     pack(atlas, body, {0, 0, 10, 6}, 20, 3, true)};
  Canvas canvas({64, 64});
  const Actor actor = canvas.world.spawn(
      material_of("effects.outline = { amount = 1, width = 4, color = '#000' }"));
  for (const Filter filter : {Filter::linear, Filter::nearest}) {
    const Texture page = canvas.upload(atlas, {.filter = filter}).texture;
    for (const Frame& frame : frames) {
      const Image turned = canvas.picture(
          {{actor, {page, frame}, {.position = {32.3F, 31.6F}, .scale = {3, 3}, .rotation = 17}}});
      const Image red_and_blue = image_of(64, 64, [&](int x, int y) {
        return Rgba{pixel_at(turned, x, y)[0], 0, pixel_at(turned, x, y)[2], 0};
      });
      EXPECT_EQ(count_of(red_and_blue, clear), 64 * 64);
      EXPECT_GT(count_of(turned, black), 9 * 4 * 2 * (10 + 6));
      EXPECT_EQ(covered_by(canvas.picture({{actor, {page, frame}, corner_at(8, 8)}})),
                (Rect{4, 4, 18, 14}));
    }
  }
}

TEST(Packing, TheDissolvePatternHoldsStillAcrossFrames) {
  // Two frames of one animation, trimmed and packed differently, which overlap in `both`.
  const Image full = solid(32, 32, white);
  const Rect both{8, 6, 16, 20};
  Image atlas = solid(64, 40, magenta);
  const Frame first = pack(atlas, full, {2, 6, 22, 26}, 1, 9, false);
  const Frame second = pack(atlas, full, {8, 1, 23, 25}, 30, 2, true);
  Canvas canvas({32, 32});
  const Texture page = canvas.upload(atlas).texture;
  const Actor actor = canvas.world.spawn(material_of("effects.dissolve.amount = 0.5"), {.seed = 5});
  const Image before = crop(canvas.picture({{actor, {page, first}, corner_at(0, 0)}}), both);
  must(canvas.world.advance(0.1));
  EXPECT_TRUE(near(crop(canvas.picture({{actor, {page, second}, corner_at(0, 0)}}), both), before));
  EXPECT_GT(count_of(before, clear), 30);
  EXPECT_GT(count_of(before, white), 30);
}

}  // namespace
}  // namespace actorfx::test
