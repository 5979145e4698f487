#include <cmath>

#include "gl/device_state.hpp"
#include "support/canvas.hpp"

namespace actorfx::test {
namespace {

constexpr const char* square_outline = "effects.outline = { amount = 1, corners = 'square' }";

/// A canvas on a device of its own, whose statistics start from nothing.
struct FreshCanvas {
  explicit FreshCanvas(Size size)
      : device((shared_device(), new_device())),
        canvas(size, detail::TargetFormat::rgba8, device) {}
  Device device;
  Canvas canvas;
};

/// A red bar of that width at the top left of 16x16, and clear elsewhere.
Image bar(int width) {
  return image_of(16, 16, [&](int x, int y) {
    return Rgba{255, 0, 0, x < width && y < 4 ? 255 : 0};
  });
}
/// That bar with a square white line of 2, with its corner at (2, 2) of a canvas of 20x20.
Image outlined_bar(int width) {
  return image_of(20, 20, [&](int x, int y) {
    const bool is_bar = x >= 2 && x < width + 2 && y >= 2 && y < 6;
    return is_bar                   ? Rgba{255, 0, 0, 255}
           : x < width + 4 && y < 8 ? Rgba{255, 255, 255, 255}
                                    : Rgba{};
  });
}

/// The definition, tried on every texel: the nearest edge that an alpha implies.
double nearest_edge(const Image& art, int x, int y, bool square) {
  const auto alpha = [&](int u, int v) {
    return u >= 0 && v >= 0 && u < art.width && v < art.height ? pixel_at(art, u, v)[3] / 255.0 : 0;
  };
  const bool inside = alpha(x, y) >= 0.5;
  const auto cover = [&](int u, int v) { return inside ? 1 - alpha(u, v) : alpha(u, v); };
  double best = 1000;
  for (int v = -1; v <= art.height; ++v) {
    for (int u = -1; u <= art.width; ++u) {
      const double most = std::max(
          {cover(u, v), cover(u - 1, v), cover(u + 1, v), cover(u, v - 1), cover(u, v + 1)});
      const double away =
          square ? std::max(std::abs(u - x), std::abs(v - y)) : std::hypot(u - x, v - y);
      best = cover(u, v) > 0 && most >= 0.5 ? std::min(best, away + 0.5 - cover(u, v)) : best;
    }
  }
  return inside ? -best : best;
}

TEST(Fields, AreExact) {
  const Image art = image_of(28, 24, [](int x, int y) {
    const double ring = 3.3 - std::abs(std::hypot(x - 12.3, 1.3 * (y - 11.6)) - 8);
    const double wedge = std::min(x - 20.0, y - 0.13 * x - 14);
    return Rgba{255, 255, 255, level(std::clamp(std::max(ring, wedge), 0.0, 1.0))};
  });
  const Files files{
      .texts = {{"show.glsl",
                 "/* actorfx\nreach = 16\nmargin = 4\n*/\nvoid on_mask(inout Pixel p) {\n"
                 "  p.rgb = vec3(fx_distance(p.uv) + 4.0, 0.0);\n  p.alpha = 1.0;\n}\n"}}};
  Canvas canvas({36, 32}, detail::TargetFormat::rgba16f);
  canvas.pass = {.size = {36, 32}, .encoding = Encoding::linear, .hdr = true};
  const Actor actor =
      canvas.world.spawn(material_of("effects.show = { source = 'show.glsl', amount = 1 }", files));
  canvas.draw({{actor, canvas.upload(art), corner_at(4, 4)}});
  const std::vector<float> got = canvas.target.read_floats();
  for (int at = 0; at < 36 * 32; ++at) {
    for (const int square : {0, 1}) {
      // The target's 16-bit floats have steps of 1/64 there.
      ASSERT_NEAR(got[4 * at + square] - 4,
                  nearest_edge(art, at % 36 - 4, at / 36 - 4, square == 1), 0.025)
          << at % 36 << ", " << at / 36;
    }
  }
}

TEST(Fields, CostNothingUntilAnEdgeEffectIsActiveAndAreThenKept) {
  FreshCanvas fresh({20, 20});
  Canvas& canvas = fresh.canvas;
  // 500 frames that were trimmed from 512 texels a side.
  const Texture page = canvas.upload(solid(1024, 1024, {9, 9, 9, 255})).texture;
  std::vector<SpriteFrame> frames;
  frames.reserve(500);
  for (int i = 0; i < 500; ++i) {
    frames.push_back({page, {.rect = {i, i, 128, 128}, .trim_x = 200, .size = {512, 512}}});
  }
  const Material material = material_of("use = ['hit', 'select']");
  const Actor actor = canvas.world.spawn(material);
  must(canvas.sprites.prepare(material, {}, frames));
  must(canvas.world.play(actor, "hit"));
  for (int step = 1; step <= 300; ++step) {
    canvas.draw({{actor, frames[step], {}}, {actor, blank(step, 9), {}}});
  }
  EXPECT_EQ(fresh.device.stats().offscreen_draws, 0U);
  EXPECT_LT(fresh.device.stats().offscreen_bytes, 100U);

  must(canvas.world.play(actor, "select"));
  canvas.draw({{actor, frames[0], {}}});
  EXPECT_GT(canvas.sprites.stats().offscreen_draws, 0U);
  // Of the trimmed frame alone.
  EXPECT_LE(fresh.device.stats().offscreen_bytes, 12U * 256 * 256);
  canvas.draw({{actor, frames[0], {}}});
  EXPECT_EQ(canvas.sprites.stats().offscreen_draws, 0U);
}

TEST(Fields, StayWithinTheirTexturesAndNoSpriteIsLost) {
  FreshCanvas fresh({20 * 60, 20});
  Canvas& canvas = fresh.canvas;
  // A GPU on which nine of these fields fit.
  detail::Access::state(fresh.device).sprites.max_texture_size = 80;
  const Actor actor = canvas.world.spawn(material_of(square_outline));
  std::vector<Drawn> drawn;
  const Texture sheet =
      canvas
          .upload(image_of(16 * 60, 16,
                           [](int x, int y) { return pixel_at(bar(1 + x / 16 % 15), x % 16, y); }))
          .texture;
  drawn.reserve(60);
  for (int i = 0; i < 60; ++i) {
    drawn.push_back({actor,
                     {sheet, {.rect = {16 * i, 0, 16, 16}}},
                     corner_at(static_cast<float>(20 * i + 2), 2)});
  }
  for (int pass = 0; pass < 2; ++pass) {
    const Image got = canvas.picture(drawn);
    for (int i = 0; i < 60; ++i) {
      EXPECT_TRUE(near(crop(got, {20 * i, 0, 20, 20}), outlined_bar(1 + i % 15))) << i;
    }
    EXPECT_EQ(fresh.device.stats().offscreen_bytes, 12U * 80 * 80);
  }
}

TEST(Fields, FollowAWidthThatIsSetOrReloaded) {
  FreshCanvas fresh({64, 1});
  Canvas& canvas = fresh.canvas;
  Material material = material_of("per_actor = ['outline.width']\neffects.outline.amount = 1");
  const Actor actor = canvas.world.spawn(material);
  const auto expect_width = [&](int width) {
    const Image got = canvas.picture({{actor, blank(4, 16), corner_at(0, -2)}});
    EXPECT_EQ(pixel_at(got, 3 + width, 0)[3], 255) << width;
    EXPECT_EQ(pixel_at(got, 4 + width, 0)[3], 0) << width;
  };
  must(canvas.world.set(actor, "outline.width", 50));
  expect_width(50);
  for (int width = 1; width <= 16; ++width) {
    const Material next =
        material_of("effects.outline = { amount = 1, width = " + std::to_string(width) + " }");
    canvas.world.replace_material(std::exchange(material, next), next);
    expect_width(width);
  }
  EXPECT_LE(fresh.device.stats().offscreen_bytes, 12U * 512 * 512);
}

TEST(Textures, AnUpdateInPlaceChangesThePictureAndItsOutline) {
  Canvas canvas({20, 20});
  const Actor actor = canvas.world.spawn(material_of(square_outline));
  const SpriteFrame frame = canvas.upload(bar(4));
  EXPECT_TRUE(near(canvas.picture({{actor, frame, corner_at(2, 2)}}), outlined_bar(4)));
  must(canvas.device.update_texture(frame.texture, solid(5, 4, {255, 0, 0, 255}), 4, 0));
  EXPECT_TRUE(near(canvas.picture({{actor, frame, corner_at(2, 2)}}), outlined_bar(9)));
  EXPECT_TRUE(mentions(failure_of(canvas.device.update_texture(frame.texture, bar(1), 1, 0)),
                       "beyond the texture"));
}

TEST(Textures, AHostsTargetNeedsNoAlphaAndMayBeUpsideDownAndRedrawn) {
  Canvas host({16, 16});
  Canvas canvas({20, 20});
  const SpriteFrame wrapped{must(canvas.device.wrap_texture({.name = host.target.texture(),
                                                             .size = {16, 16},
                                                             .premultiplied = true,
                                                             .upside_down = true,
                                                             .redrawn = true}))};
  const Actor actor = canvas.world.spawn(material_of(square_outline));
  const Part part{&wrapped, corner_at(0, 0)};
  for (const int width : {3, 11}) {
    host.draw({{{}, host.upload(bar(width)), corner_at(0, 0)}});
    EXPECT_TRUE(near(canvas.picture({{actor, wrapped, corner_at(2, 2)}}), outlined_bar(width)));
    EXPECT_TRUE(near(canvas.picture_of([&] {
      canvas.sprites.draw_parts(canvas.world, actor, {16, 16}, {&part, 1}, corner_at(2, 2));
    }),
                     outlined_bar(width)));
  }
}

}  // namespace
}  // namespace actorfx::test
