#include "gl/device_state.hpp"
#include "support/canvas.hpp"

namespace actorfx::test {
namespace {

Rgba flow_art(int x, int y) { return {x % 16 * 16, y % 8 * 32, 50, 255}; }

Image flowed(const std::string& settings, double seconds = 0, const Files& files = {}) {
  Canvas canvas({16, 8});
  const Actor actor = canvas.world.spawn(material_of("[effects.flow]\n" + settings, files));
  must(canvas.world.advance(seconds));
  // Packed among magenta, which must never show.
  SpriteFrame frame = canvas.upload(image_of(20, 12, [](int x, int y) {
    return x >= 2 && x < 18 && y >= 2 && y < 10 ? flow_art(x - 2, y - 2) : Rgba{255, 0, 255, 255};
  }));
  frame.frame.rect = {2, 2, 16, 8};
  return canvas.picture({{actor, frame, corner_at(0, 0)}});
}

TEST(Flow, MovesRightAndDownAndRepeatsInsideItsFrame) {
  const Image wanted =
      image_of(16, 8, [](int x, int y) { return flow_art(x + 16 - 6, y + 8 - 3); });
  EXPECT_TRUE(
      near(flowed("amount = 1\noffset = [0.125, 0.125]\nvelocity = [0.5, 0.5]", 86400.5), wanted));
}

TEST(Flow, FiltersAcrossTheWrap) {
  const Image picture = flowed("amount = 1\noffset = [0.03125, 0]");
  EXPECT_TRUE(near(pixel_at(picture, 5, 1), {72, 32, 50, 255}));
  EXPECT_TRUE(near(pixel_at(picture, 0, 1), {level(encode(decode(240 / 255.0) / 2)), 32, 50, 255}));
}

TEST(Flow, AmountCrossfades) {
  const int red = level(encode(0.75 * decode(32 / 255.0) + 0.25 * decode(160 / 255.0)));
  EXPECT_TRUE(near(pixel_at(flowed("amount = 0.25\noffset = [0.5, 0]"), 2, 0), {red, 0, 50, 255}));
}

TEST(Flow, ATextureScrollsOverTheActorWithNoJumpAtAFractionalTiling) {
  const Files files{{{"stripe.png", image_of(2, 1, [](int x, int) {
                        return Rgba{0, 0, 200, x * 255};
                      })}}};
  const std::string stripes = "amount = 1\ntexture = { path = 'stripe.png', filter = 'nearest' }\n";
  for (const int texels : {10, 11, 15, 17}) {
    const Image wanted = image_of(16, 8, [&](int x, int y) {
      const double tile = (x + 0.5 - texels) / 16 * 1.5 + 4;
      return tile - std::floor(tile) >= 0.5 ? Rgba{0, 0, 200, 255} : flow_art(x, y);
    });
    EXPECT_TRUE(near(flowed(stripes + "tiling = [1.5, 1]\nvelocity = [1, 0]", texels / 16.0, files),
                     wanted))
        << texels;
  }
  const double under = decode(50 / 255.0);
  const double over = decode(200 / 255.0);
  for (const auto& [blend, blue] : {std::pair("add", under + over),
                                    {"multiply", under * over},
                                    {"screen", 1 - (1 - under) * (1 - over)}}) {
    EXPECT_NEAR(pixel_at(flowed(stripes + "blend = '" + blend + "'", 0, files), 12, 0)[2],
                level(encode(blue)), 1)
        << blend;
  }
}

TEST(Flow, ShowsNoSeamOnAMipmappedTexture) {
  namespace glc = detail::glc;
  Canvas canvas({64, 64});
  detail::GlContext& context = detail::Access::state(canvas.device).context;
  detail::StateGuard state = context.guard();
  const detail::GlObject texture =
      must(make_texture(context, state, {64, 64}, detail::texels_rgba8,
                        solid(64, 64, {255, 0, 0, 255}).pixels.data()));
  for (int mip = 1; mip <= 6; ++mip) {
    context.gl.TexImage2D(glc::texture_2d, mip, glc::rgba8, 64 >> mip, 64 >> mip, 0, glc::rgba,
                          glc::unsigned_byte, solid(32, 32, {0, 0, 255, 255}).pixels.data());
  }
  const SpriteFrame frame{must(
      canvas.device.wrap_texture({.name = texture.name(), .size = {64, 64}, .mipmaps = true}))};
  const Actor actor = canvas.world.spawn(
      material_of("effects.flow = { amount = 1, offset = [0.265625, 0.265625] }"));
  EXPECT_TRUE(
      near(canvas.picture({{actor, frame, corner_at(0, 0)}}), solid(64, 64, {255, 0, 0, 255})));
  const Image small = canvas.picture({{actor, frame, {.scale = {0.25F, 0.25F}, .pivot = Vec2{}}}});
  EXPECT_TRUE(near(pixel_at(small, 8, 8), {0, 0, 255, 255}));
}

}  // namespace
}  // namespace actorfx::test
