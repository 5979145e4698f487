#include "effects/look.hpp"
#include "support/canvas.hpp"

namespace actorfx::test {
namespace {

constexpr Size whole_canvas{96, 96};

/// A picture cut into three columns and two rows, on two pages. Some cuts are stored turned or
/// mirrored, and the last is two triangles.
class CutPicture {
 public:
  CutPicture(Canvas& canvas, const Image& image, Filter filter) : size{image.width, image.height} {
    const int width = image.width / 3;
    const int height = image.height / 2;
    const int cell = std::max(width, height);
    const auto stored = [&](int x, int y) {
      const int cut = x / cell;
      int u = cut == 1 ? y : x % cell;
      int v = cut == 1 ? height - 1 - x % cell : y;
      u = cut == 2 ? width - 1 - u : u;
      v = cut == 3 ? height - 1 - v : v;
      const bool inside = u >= 0 && u < width && v >= 0 && v < height;
      return inside ? pixel_at(image, cut % 3 * width + u, cut / 3 * height + v) : red;
    };
    const Image sheet = image_of(6 * cell, cell, stored);
    const std::array pages = {canvas.upload(sheet, {filter}), canvas.upload(sheet, {filter})};
    for (int cut = 0; cut < 6; ++cut) {
      const int column = cut % 3;
      const int row = cut / 3;
      frames_[cut] = {pages[cut % 2].texture,
                      {.rect = {cut * cell, 0, width, height}, .rotated = cut == 1}};
      const Vec2 corner{static_cast<float>(column * width), static_cast<float>(row * height)};
      const Vec2 half{static_cast<float>(width) / 2, static_cast<float>(height) / 2};
      parts[cut] = {&frames_[cut],
                    {.position = half, .flip_x = cut == 2, .flip_y = cut == 3},
                    {.origin = corner}};
    }
    const auto across = static_cast<float>(width);
    const auto down = static_cast<float>(height);
    vertices_ = {
        {{{0, 0}, {0, 0}}, {{across, 0}, {1, 0}}, {{0, down}, {0, 1}}, {{across, down}, {1, 1}}}};
    // The left column's lower cut, which reaches no further than the others' bodies do.
    parts[4] = {&frames_[4], {}, parts[4].transform, vertices_, indices_};
  }

  Size size;
  std::array<Part, 6> parts;

 private:
  std::array<SpriteFrame, 6> frames_;
  std::array<PartVertex, 4> vertices_;
  std::array<std::uint16_t, 6> indices_{0, 1, 2, 2, 1, 3};
};

Image picture_of_parts(Canvas& canvas, Actor actor, Size size, std::span<const Part> parts,
                       const Placement& placement) {
  return canvas.picture_of(
      [&] { canvas.sprites.draw_parts(canvas.world, actor, size, parts, placement); });
}

/// The figure, with a tail that reaches the frame's foot, so that each cut has some of it.
Image footed_figure() {
  const Image plain = figure();
  return image_of(plain.width, plain.height, [&](int x, int y) {
    return y >= 16 && x > 9 && x < 14 ? Rgba{200, 120, 30, 255} : pixel_at(plain, x, y);
  });
}

class CutAndUncut {
 public:
  explicit CutAndUncut(Filter filter = Filter::linear)
      : cut_(canvas, footed_figure(), filter), uncut_(canvas.upload(footed_figure(), {filter})) {}

  void expect_same(Actor actor, const std::string& what) {
    const Placement placements[] = {
        {.position = {48, 48}},
        {.position = {48, 48}, .scale = {1.5F, 2}, .rotation = 30, .flip_x = true}};
    for (const Placement& placement : placements) {
      const Image wanted = canvas.picture({{actor, uncut_, placement}});
      EXPECT_TRUE(
          near(picture_of_parts(canvas, actor, cut_.size, cut_.parts, placement), wanted, 2))
          << what << " at " << placement.rotation;
    }
  }

  Canvas canvas{whole_canvas};

 private:
  CutPicture cut_;
  SpriteFrame uncut_;
};

TEST(WholeActor, CutIntoSixItEqualsTheSpriteUnderEveryEffect) {
  CutAndUncut both;
  for (const std::string& name : effect_names()) {
    const Actor actor = both.canvas.world.spawn(material_of(visible_effect(name)));
    must(both.canvas.world.set(actor, name + ".amount", 0.6));
    both.expect_same(actor, name);
  }
}

TEST(WholeActor, CutIntoSixItEqualsTheSpriteUnderEveryPreset) {
  CutAndUncut both;
  for (const std::string& name : preset_names()) {
    const Actor actor = both.canvas.world.spawn(material_of(use_line({name})));
    must(both.canvas.world.play(actor, name));
    must(both.canvas.world.advance(0.11));
    both.expect_same(actor, name);
  }
}

TEST(WholeActor, PixelArtStaysCrisp) {
  CutAndUncut both(Filter::nearest);
  both.expect_same(
      both.canvas.world.spawn(material_of(
          "pixel_art = true\neffects.outline.amount = 1\neffects.dissolve.amount = 0.3")),
      "pixel art");
}

TEST(WholeActor, IdleItIsItsPartsInOneDraw) {
  Canvas canvas(whole_canvas);
  const CutPicture cut(canvas, footed_figure(), Filter::linear);
  const Actor actor = canvas.world.spawn(material_of(fifteen_presets));
  const Placement placement{
      .position = {40, 30}, .rotation = 90, .flip_y = true, .tint = {1, 0.5F, 0.2F}};
  const Image got = picture_of_parts(canvas, actor, cut.size, cut.parts, placement);
  EXPECT_EQ(canvas.sprites.stats().draw_calls, 1U);
  EXPECT_EQ(canvas.sprites.stats().offscreen_draws, 0U);
  EXPECT_TRUE(near(got, canvas.picture({{actor, canvas.upload(footed_figure()), placement}})));
}

TEST(WholeActor, OneOutlineGoesRoundTwoParts) {
  Canvas canvas({48, 32});
  const SpriteFrame left = canvas.upload(solid(16, 16, red));
  const SpriteFrame right = canvas.upload(solid(16, 16, blue));
  const Part parts[] = {{&left, corner_at(0, 0)}, {&right, corner_at(16, 0)}};
  const Actor actor =
      canvas.world.spawn(material_of("effects.outline = { amount = 1, width = 2 }"));
  // The second frame is too small for its parts, which are not cut off by it.
  for (const Size size : {Size{32, 16}, Size{20, 10}}) {
    const Image got = picture_of_parts(canvas, actor, size, parts, corner_at(8, 8));
    EXPECT_EQ(covered_by(got), (Rect{6, 6, 36, 20}));
    EXPECT_TRUE(near(crop(got, {8, 8, 16, 16}), solid(16, 16, red), 0));
    EXPECT_TRUE(near(crop(got, {24, 8, 16, 16}), solid(16, 16, blue), 0));
  }
}

TEST(WholeActor, NoInnerPartShowsThroughAFade) {
  Canvas canvas({12, 8});
  canvas.background = {0, 0, 0, 1};
  const SpriteFrame under = canvas.upload(solid(8, 8, red));
  const SpriteFrame over = canvas.upload(solid(8, 8, blue));
  const Part parts[] = {{&under, corner_at(0, 0)}, {&over, corner_at(4, 0)}};
  Placement faded = corner_at(0, 0);
  faded.opacity = 0.5F;
  const Actor fading = canvas.world.spawn(material_of("effects.fade.amount = 0.5"));
  for (const auto& [actor, placement] : {std::pair(Actor{}, faded), {fading, corner_at(0, 0)}}) {
    const Image got = picture_of_parts(canvas, actor, {12, 8}, parts, placement);
    EXPECT_TRUE(near(pixel_at(got, 6, 4), {0, 0, 128, 255}));
    EXPECT_TRUE(near(pixel_at(got, 1, 4), {128, 0, 0, 255}));
  }
}

TEST(WholeActor, DrawCallsDoNotGrowWithTheCrowd) {
  Canvas canvas({640, 480});
  const CutPicture cut(canvas, footed_figure(), Filter::linear);
  const Material material = material_of("use = ['select', 'burn']");
  const auto draws_for = [&](int count, bool active) {
    canvas.world = {};
    std::vector<Actor> actors(count);
    for (Actor& actor : actors) {
      actor = canvas.world.spawn(material, {.seed = 0});
      for (const char* amount : {"select.amount", "burn.amount"}) {
        must(canvas.world.set(actor, amount, active ? 0.4 : 0));
      }
    }
    const Image got = canvas.picture_of([&] {
      for (int i = 0; i < count; ++i) {
        const int row = i / 20;
        canvas.sprites.draw_parts(
            canvas.world, actors[i], cut.size, cut.parts,
            corner_at(static_cast<float>(i % 20 * 32 + 4), static_cast<float>(row * 32 + 4)));
      }
    });
    const int last = count - 1;
    EXPECT_TRUE(
        near(crop(got, {last % 20 * 32, last / 20 * 32, 32, 32}), crop(got, {0, 0, 32, 32})));
    EXPECT_GT(covered_by(crop(got, {0, 0, 32, 32})).width, 10);
    return canvas.sprites.stats().draw_calls + canvas.sprites.stats().offscreen_draws;
  };
  EXPECT_EQ(draws_for(300, true), draws_for(30, true));
  EXPECT_EQ(draws_for(300, false), 1U);
}

TEST(WholeActor, AStretchedNineSliceHasOneOutlineAndSquareNoise) {
  Canvas canvas({310, 50});
  const Texture panel = canvas.upload(solid(24, 24, blue)).texture;
  std::array<SpriteFrame, 9> slices;
  std::array<Part, 9> parts;
  constexpr std::array<float, 4> columns = {0, 8, 292, 300};
  constexpr std::array<float, 4> rows = {0, 8, 32, 40};
  for (int i = 0; i < 9; ++i) {
    const int x = i % 3;
    const int y = i / 3;
    slices[i] = {panel, {.rect = {8 * x, 8 * y, 8, 8}, .pivot = {}}};
    parts[i] = {&slices[i],
                {.position = {columns[x], rows[y]},
                 .scale = {(columns[x + 1] - columns[x]) / 8, (rows[y + 1] - rows[y]) / 8}}};
  }
  const Actor outlined =
      canvas.world.spawn(material_of("effects.outline = { amount = 1, corners = 'square' }"));
  const Image got = picture_of_parts(canvas, outlined, {300, 40}, parts, corner_at(5, 5));
  EXPECT_TRUE(near(crop(got, {5, 5, 300, 40}), solid(300, 40, blue), 0));
  EXPECT_EQ(count_of(got, white), 304 * 44 - 300 * 40);

  // Thirty cells across 300 texels are each 10 by 10.
  const Actor noisy = canvas.world.spawn(
      material_of("[effects.dissolve]\namount = 0.5\nedge_width = 0\ntiling = [0.9375, 0.9375]\n"
                  "noise = { kind = 'white', size = 32, filter = 'nearest' }"),
      {.seed = 0});
  const Image cells =
      crop(picture_of_parts(canvas, noisy, {300, 40}, parts, corner_at(5, 5)), {5, 5, 300, 40});
  EXPECT_TRUE(near(cells, image_of(300, 40, [&](int x, int y) {
                     return pixel_at(cells, x / 10 * 10, y / 10 * 10);
                   })));
  EXPECT_FALSE(near(crop(cells, {0, 0, 300, 10}), crop(cells, {0, 10, 300, 10})));
  EXPECT_FALSE(near(crop(cells, {0, 0, 290, 10}), crop(cells, {10, 0, 290, 10})));
}

TEST(WholeActor, TrianglesBlendTheirVertexColours) {
  Canvas canvas({8, 1});
  canvas.pass.encoding = Encoding::linear;
  const SpriteFrame frame = blank(1, 1);
  const Color from{1, 0, 0, 1};
  const Color to{0, 0, 1, 1};
  const PartVertex vertices[] = {
      {{0, 0}, {}, from}, {{4, 0}, {}, to}, {{0, 1}, {}, from}, {{4, 1}, {}, to}};
  const std::uint16_t indices[] = {0, 1, 2, 2, 1, 3};
  const Part part{&frame, {}, {.right = {2, 0}}, vertices, indices};
  EXPECT_TRUE(near(picture_of_parts(canvas, {}, {8, 1}, {&part, 1}, corner_at(0, 0)),
                   image_of(8, 1, [](int x, int) {
                     return Rgba{level(1 - (x + 0.5) / 8), 0, level((x + 0.5) / 8), 255};
                   })));
}

TEST(WholeActor, ABadPartIsReportedAndTheRestAreDrawn) {
  Canvas canvas({1, 1});
  const SpriteFrame frame = blank(2, 2);
  const PartVertex vertices[] = {{}, {}, {.position = {NAN, 0}}};
  const std::uint16_t beyond[] = {0, 1, 3};
  const std::uint16_t whole[] = {0, 1, 2};
  const std::pair<Part, const char*> cases[] = {
      {{}, "has no frame"},
      {{&frame, {}, {}, vertices, beyond}, "indices"},
      {{&frame, {}, {}, vertices, whole}, "NaN"},
      {{&frame, {}, {.right = {INFINITY, 0}}}, "infinity"}};
  const auto failure = [&](Size size, std::span<const Part> parts, float opacity = 1) {
    canvas.target.clear({0, 0, 0, 0});
    canvas.sprites.begin(canvas.pass);
    canvas.sprites.draw_parts(canvas.world, {}, size, parts, {.pivot = Vec2{}, .opacity = opacity});
    return failure_of(canvas.sprites.end());
  };
  for (const auto& [bad, part] : cases) {
    EXPECT_TRUE(mentions(failure({2, 2}, std::array{bad, Part{&frame}}), part));
    EXPECT_TRUE(near(canvas.target.read_bytes(), solid(1, 1, white)));
  }
  EXPECT_TRUE(mentions(failure({0, 2}, std::array{Part{&frame}}), "cannot be 0x2"));
  EXPECT_TRUE(mentions(failure({2, 2}, std::vector(4097, Part{&frame})), "4,096 parts"));
  EXPECT_TRUE(
      mentions(failure({2, 2}, std::array{Part{&frame, {.position = {1e9F, 0}}}}, 0.5F), "16,384"));
}

}  // namespace
}  // namespace actorfx::test
