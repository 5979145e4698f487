#include <GLES3/gl3.h>

#include "support/canvas.hpp"

namespace actorfx::test {
namespace {

Placement blended(float x, Blend blend) {
  Placement placement = corner_at(x, 0);
  placement.blend = blend;
  return placement;
}

TEST(Blending, EachModeHasItsValueAndAClearTexelChangesNothing) {
  Canvas canvas({2, 1});
  canvas.background = {100.0F / 255, 100.0F / 255, 100.0F / 255, 1};
  const SpriteFrame art = canvas.upload(image_of(2, 1, [](int x, int) {
    return Rgba{100, 50, 0, x == 0 ? 255 : 0};
  }));
  const Actor active =
      canvas.world.spawn(material_of("effects.tint = { amount = 1, color = '#fff' }"));
  const std::pair<Blend, Rgba> cases[] = {{Blend::normal, {100, 50, 0, 255}},
                                          {Blend::add, {200, 150, 100, 255}},
                                          {Blend::multiply, {39, 20, 0, 255}},
                                          {Blend::screen, {161, 130, 100, 255}}};
  for (const auto& [blend, wanted] : cases) {
    const Part part{&art, corner_at(0, 0)};
    const Placement placement = blended(0, blend);
    for (const Image& got :
         {canvas.picture({{{}, art, placement}}), canvas.picture({{active, art, placement}}),
          canvas.picture_of([&] {
            canvas.sprites.draw_parts(canvas.world, {}, {2, 1}, {&part, 1}, placement);
          })}) {
      EXPECT_TRUE(near(pixel_at(got, 0, 0), wanted));
      EXPECT_TRUE(near(pixel_at(got, 1, 0), {100, 100, 100, 255}, 0));
    }
  }
}

TEST(Blending, TheHostsBlendingAndColorMaskCanStayAlsoAfterFlattening) {
  Canvas canvas({1, 1});
  canvas.background = {200.0F / 255, 200.0F / 255, 200.0F / 255, 1};
  canvas.pass.host_blending = true;
  const SpriteFrame art = canvas.upload(image_of(1, 1, [](int, int) {
    return Rgba{100, 50, 20, 255};
  }));
  const Actor active =
      canvas.world.spawn(material_of("effects.tint = { amount = 1, color = '#fff' }"));
  const Part part{&art, corner_at(0, 0)};
  const Image got = canvas.picture_of([&] {
    HOST(glEnable)(GL_BLEND);
    HOST(glBlendFunc)(GL_ONE, GL_ONE);
    HOST(glBlendEquation)(GL_FUNC_REVERSE_SUBTRACT);
    HOST(glColorMask)(GL_TRUE, GL_TRUE, GL_FALSE, GL_FALSE);
    canvas.sprites.draw_parts(canvas.world, active, {1, 1}, {&part, 1}, corner_at(0, 0));
  });
  HOST(glColorMask)(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  HOST(glBlendEquation)(GL_FUNC_ADD);
  HOST(glDisable)(GL_BLEND);
  EXPECT_TRUE(near(pixel_at(got, 0, 0), {100, 150, 200, 255}));
}

TEST(Blending, AnEncodedTintMultipliesTheStoredBytes) {
  Canvas canvas({1, 1});
  canvas.pass.encoded_tints = true;
  const SpriteFrame art = canvas.upload(image_of(1, 1, [](int, int) {
    return Rgba{200, 100, 40, 255};
  }));
  Placement placement = corner_at(0, 0);
  placement.tint = {0.5F, 0.25F, 0.75F};
  EXPECT_TRUE(near(pixel_at(canvas.picture({{{}, art, placement}}), 0, 0), {100, 25, 30, 255}));
}

TEST(Blending, AddedAndNormalSpritesShareADraw) {
  Canvas canvas({4, 1});
  const auto draw = [&](std::array<Blend, 3> modes) {
    canvas.draw({{{}, blank(1, 1), blended(0, modes[0])},
                 {{}, blank(1, 1), blended(1, modes[1])},
                 {{}, blank(1, 1), blended(2, modes[2])}});
    return canvas.sprites.stats();
  };
  EXPECT_EQ(draw({Blend::normal, Blend::add, Blend::normal}).draw_calls, 1U);
  const SpriteStats mixed = draw({Blend::screen, Blend::add, Blend::multiply});
  EXPECT_EQ(mixed.draw_calls, 3U);
  EXPECT_EQ(mixed.blend_breaks, 2U);
}

TEST(Blending, PlainSpritesAndIdleActorsOfAnyMaterialJoinTheBatch) {
  Canvas canvas({50, 1});
  const SpriteFrame art = canvas.upload(solid(1, 1, {0, 0, 255, 255}));
  const Actor flashing = canvas.world.spawn(material_of("effects.flash.amount = 1"));
  const Actor idle = canvas.world.spawn(material_of("use = ['die']"));
  std::vector<Drawn> drawn;
  drawn.reserve(50);
  for (int x = 0; x < 50; ++x) {
    drawn.push_back({x % 2 == 1   ? flashing
                     : x % 4 == 0 ? Actor{}
                                  : idle,
                     art, corner_at(static_cast<float>(x), 0)});
  }
  EXPECT_TRUE(near(canvas.picture(drawn), image_of(50, 1, [](int x, int) {
                     return Rgba{x % 2 * 255, x % 2 * 255, 255, 255};
                   })));
  EXPECT_EQ(canvas.sprites.stats().draw_calls, 1U);
}

TEST(Depth, SpritesHideEachOtherAndAHiddenOneShowsAsASilhouette) {
  Canvas canvas({4, 1});
  canvas.target =
      must(detail::RenderTarget::create(canvas.device, {4, 1}, detail::TargetFormat::rgba8, true));
  const auto draw = [&](SpritePass pass, const SpriteFrame& frame, float z, Color tint) {
    pass.size = {4, 1};
    canvas.sprites.begin(pass);
    canvas.sprites.draw(canvas.world, {}, frame, {.pivot = Vec2{}, .tint = tint, .z = z});
    must(canvas.sprites.end());
  };
  // A fence with alphas 255, 0, 100 and 255. The faint plank is discarded too.
  const SpriteFrame fence = canvas.upload(image_of(4, 1, [](int x, int) {
    return Rgba{255, 255, 255, std::array{255, 0, 100, 255}[x]};
  }));
  canvas.target.clear({0, 0, 0, 0});
  draw({.depth_write = true, .alpha_cutoff = 0.5F}, fence, -0.5F, {0, 1, 0});
  draw({.depth_test = DepthTest::in_front}, blank(4, 1), 0.5F, {1, 0, 0});
  draw({.depth_test = DepthTest::behind}, blank(2, 1), 0.5F, {0, 0, 1});
  EXPECT_TRUE(
      near(canvas.target.read_bytes(), image_of(4, 1, [](int x, int) {
             return Rgba{x == 1 || x == 2 ? 255 : 0, x == 3 ? 255 : 0, x == 0 ? 255 : 0, 255};
           })));
}

}  // namespace
}  // namespace actorfx::test
