#include "support/canvas.hpp"

namespace actorfx::test {
namespace {

constexpr Rgba opaque_white = {255, 255, 255, 255};

Placement tinted_at(float x, const Color& tint) {
  Placement placement = corner_at(x, 0);
  placement.tint = tint;
  return placement;
}

/// The reference pixels: A is hit, B stands by. `shares_state` draws both with A's values, as one
/// uniform would.
testing::AssertionResult shows_reference_pixels(Device& device, bool shares_state) {
  Canvas canvas({8, 4}, detail::TargetFormat::rgba8, device);
  canvas.pass.encoding = Encoding::linear;
  const Material material = material_of("use = ['hit']");
  const Actor a = canvas.world.spawn(material);
  const Actor b = shares_state ? a : canvas.world.spawn(material);
  must(canvas.world.play(a, "hit"));
  for (const auto& [step, wanted] :
       {std::pair(0.0, opaque_white), {0.08, {161, 175, 226, 255}}, {0.12, {20, 56, 184, 255}}}) {
    must(canvas.world.advance(step));
    const Image picture = canvas.picture({{a, blank(4, 4), tinted_at(0, {0.08F, 0.22F, 0.72F})},
                                          {b, blank(4, 4), tinted_at(4, {0.72F, 0.16F, 0.10F})}});
    const Image expected = image_of(8, 4, [hit = wanted](int x, int) {
      return x < 4 ? hit : Rgba{184, 41, 26, 255};
    });
    if (auto same = near(picture, expected, 0); !same) {
      return same;
    }
  }
  return testing::AssertionResult(canvas.sprites.stats().draw_calls == 1);
}

TEST(Color, ReferencePixelsAreExactAndASharedValueFailsThem) {
  for (const auto api : {detail::ContextApi::gles3, detail::ContextApi::gl33_core}) {
    EXPECT_TRUE(shows_reference_pixels(shared_device(api), false));
    EXPECT_TRUE(mentions(shows_reference_pixels(shared_device(api), true).message(),
                         "got { 255, 255, 255, 255 }, wanted { 184"));
  }
}

TEST(Color, AmountsAreClampedAndDisabledTracksGiveZeroOnAFloatTarget) {
  Canvas canvas({5, 1}, detail::TargetFormat::rgba16f);
  canvas.pass.encoding = Encoding::linear;
  canvas.pass.hdr = true;
  const Material material = material_of(R"(
    use = ["hit"]
    clips.over = { duration = 1, flash.amount = 1.4 }
    clips.zero.flash.amount = { from = 1, to = 0, duration = 0 }
    clips.negative.flash.amount = { from = 1, to = 0, duration = -1 })");
  std::vector<Drawn> drawn;
  for (const float x : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F}) {
    drawn.push_back({canvas.world.spawn(material), blank(1, 1), tinted_at(x, {0, 0, 0})});
  }
  must(canvas.world.set(drawn[0].actor, "flash.amount", 1.4));
  must(canvas.world.play(drawn[1].actor, "over"));
  must(canvas.world.play(drawn[2].actor, "zero"));
  must(canvas.world.play(drawn[3].actor, "negative"));
  must(canvas.world.play(drawn[4].actor, "hit", {.delay = 1}));
  canvas.draw(drawn);
  EXPECT_EQ(canvas.target.read_floats(),
            (std::vector<float>{1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}));
}

TEST(Color, ASecondHitRestartsAndAHeldDeathCanBeUndone) {
  Canvas canvas({16, 16});
  canvas.pass.encoding = Encoding::linear;
  const Actor actor = canvas.world.spawn(material_of(R"(
    use = ["die"]
    clips.blip.flash.amount = { from = 1, to = 0, duration = 0.1 }
    clips.revive = { hold = true, dissolve.amount = { from = 1, to = 0, duration = 1 } })"));
  const auto after = [&](double seconds) {
    must(canvas.world.advance(seconds));
    return canvas.picture({{actor, blank(16, 16), tinted_at(0, {0.2F, 0, 0})}});
  };
  const Image plain = canvas.picture({{{}, blank(16, 16), tinted_at(0, {0.2F, 0, 0})}});
  must(canvas.world.play(actor, "blip"));
  after(0.05);
  must(canvas.world.play(actor, "blip"));
  EXPECT_TRUE(near(after(0), solid(16, 16, opaque_white), 0));
  EXPECT_TRUE(near(after(0.05), solid(16, 16, {153, 128, 128, 255})));
  EXPECT_TRUE(near(after(0.05), plain, 0));
  must(canvas.world.play(actor, "die"));
  EXPECT_TRUE(near(after(3), solid(16, 16, {}), 0));
  must(canvas.world.play(actor, "revive"));
  EXPECT_TRUE(near(after(2), plain, 0));
}

Image flashed(const Image& image, const std::string& settings, const Color& background,
              float opacity = 1) {
  Canvas canvas({image.width, image.height});
  canvas.background = background;
  Placement placement = corner_at(0, 0);
  placement.opacity = opacity;
  return canvas.picture({{canvas.world.spawn(material_of("[effects.flash]\n" + settings)),
                          canvas.upload(image), placement}});
}

TEST(Color, AFlashKeepsAlpha) {
  const Image image = image_of(3, 1, [](int x, int) {
    return Rgba{90, 10, 10, std::min(x * 128, 255)};
  });
  const Image wanted{3, 1, {0, 0, 255, 255, 128, 128, 255, 255, 255, 255, 255, 255}};
  EXPECT_TRUE(near(flashed(image, "amount = 1", {0, 0, 1, 1}), wanted));
}

TEST(Color, EffectsMixInLinearLightAndBlendEncoded) {
  const Image black = solid(1, 1, {0, 0, 0, 255});
  const Color backdrop{0, 0, 0, 1};
  EXPECT_TRUE(
      near(flashed(black, "amount = 1", backdrop, 0.5F), solid(1, 1, {128, 128, 128, 255})));
  EXPECT_TRUE(near(flashed(black, "amount = 1\ncolor = '#808080'", backdrop),
                   solid(1, 1, {128, 128, 128, 255}), 0));
  EXPECT_TRUE(near(flashed(black, "amount = 0.5", backdrop), solid(1, 1, {188, 188, 188, 255}), 0));
}

TEST(Color, TheShadersCurvesRoundAsTheExactOnesDo) {
  const Image levels = image_of(256, 1, [](int x, int) { return Rgba{x, 255 - x, x, 255}; });
  EXPECT_TRUE(near(flashed(levels, "amount = 1e-9", {}), levels, 0));
  for (const double amount : {0.01, 0.25, 0.5, 0.9}) {
    const Image picture =
        flashed(levels, "color = [0, 1, 1]\namount = " + std::to_string(amount), {});
    for (int x = 0; x < 256; ++x) {
      const double faded = decode(x / 255.0) * (1 - amount);
      ASSERT_NEAR(pixel_at(picture, x, 0)[0], encode(faded) * 255, 0.525) << x;
      ASSERT_NEAR(pixel_at(picture, x, 0)[2], encode(faded + amount) * 255, 0.525) << x;
    }
  }
}

TEST(Color, AlphaIsPremultiplied) {
  const Image half_red = solid(1, 1, {255, 0, 0, 128});
  EXPECT_TRUE(near(flashed(half_red, "", {0, 1, 0, 1}), solid(1, 1, {128, 127, 0, 255})));
  EXPECT_TRUE(near(flashed(half_red, "", {0, 0, 0, 0}), solid(1, 1, {128, 0, 0, 128}), 0));

  Canvas canvas({16, 8});
  canvas.background = {1, 1, 1, 1};
  const SpriteFrame edge = canvas.upload({2, 1, {255, 255, 255, 255, 0, 0, 0, 0}});
  for (const char* settings : {"effects.flash.amount = 0", "effects.flash.amount = 0.001"}) {
    const Actor actor = canvas.world.spawn(material_of(settings));
    EXPECT_TRUE(near(canvas.picture({{actor, edge, {.position = {8, 4}, .scale = {8, 8}}}}),
                     solid(16, 8, opaque_white)));
  }
}

TEST(Color, TintComesBeforeTheEffectsAndOpacityAfter) {
  Canvas canvas({1, 1});
  Placement placement = tinted_at(0, {0.5F, 0.25F, 0, 0.8F});
  placement.opacity = 0.5F;
  const Actor actor = canvas.world.spawn(material_of("effects.flash.amount = 0.25"));
  const auto channel = [](double tint) {
    return level(encode(decode(200 / 255.0) * tint * 0.75 + 0.25) * 0.4);
  };
  EXPECT_TRUE(
      near(canvas.picture({{actor, canvas.upload(solid(1, 1, {200, 200, 200, 255})), placement}}),
           solid(1, 1, {channel(0.5), channel(0.25), channel(0), 102})));
}

}  // namespace
}  // namespace actorfx::test
