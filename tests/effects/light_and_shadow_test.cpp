#include "effects/look.hpp"
#include "support/canvas.hpp"

namespace actorfx::test {
namespace {

TEST(Shadow, IsThatOfWhatIsLeftAndShowsNoFlame) {
  const std::string shadow = "effects.shadow = { amount = 1, color = '#000', offset = [24, 0] }\n";
  const Image got = look("use = ['burn']\n" + shadow, solid(24, 24, blue),
                         {.padding = 24, .time = 0.9, .clip = "burn"});
  const Image body = crop(got, {24, 24, 24, 24});
  ASSERT_GT(count_of(body, clear), 50);
  ASSERT_GT(count_of(body, blue), 50);
  EXPECT_TRUE(near(crop(got, {48, 24, 24, 24}), image_of(24, 24, [&](int x, int y) {
                     return Rgba{0, 0, 0, pixel_at(body, x, y)[3]};
                   })));
}

TEST(Fit, AFrontCrossesTheBodyInsteadOfTheFrame) {
  // The body is columns 20 to 29 of 40.
  const Image art = image_of(40, 4, [](int x, int) { return x >= 20 && x < 30 ? green : clear; });
  for (const std::string effect :
       {"wipe]\nsoftness = 0\n", "dissolve]\nshape = 'linear'\nnoise_weight = 0\n"}) {
    const std::string settings = "[effects." + effect + "edge_width = 0\namount = 0.6\n";
    EXPECT_EQ(covered_by(look(settings + "fit = 'body'", art)), (Rect{26, 0, 4, 4})) << effect;
    EXPECT_EQ(covered_by(look(settings, art)), (Rect{24, 0, 6, 4})) << effect;
  }
}

TEST(Additive, AGlowAddsItsLightOnAnOrdinaryTarget) {
  Canvas canvas({32, 32});
  canvas.background = {0.4F, 0.4F, 0.4F, 1};
  const auto beside_the_body = [&](double additive) {
    const Actor actor = canvas.world.spawn(material_of(
        "[effects.glow]\namount = 1\ncolor = '#f00'\nreach = 7\nfalloff = 1\nadditive = " +
        std::to_string(additive)));
    return pixel_at(canvas.picture({{actor, blank(8, 8), corner_at(12, 12)}}), 8, 16);
  };
  // 3.5 texels out of 7, the glow is at a half.
  EXPECT_TRUE(near(beside_the_body(0), {level(0.7), level(0.2), level(0.2), 255}));
  EXPECT_TRUE(near(beside_the_body(0.5), {level(0.8), level(0.3), level(0.3), 255}));
  EXPECT_TRUE(near(beside_the_body(1), {level(0.9), level(0.4), level(0.4), 255}));
}

TEST(Additive, ADissolvesEdgeAddsAndItsBodyCovers) {
  Canvas canvas({10, 1});
  canvas.background = {0, 0, 1, 1};
  const Actor actor = canvas.world.spawn(material_of(
      "[effects.dissolve]\namount = 0.5\nshape = 'linear'\nnoise_weight = 0\nedge_width = 0.2\n"
      "edge_color = '#f00'\nmode = 'cutout'\nadditive = 1"));
  const Image got = canvas.picture({{actor, canvas.upload(solid(10, 1, red)), corner_at(0, 0)}});
  // The edge runs from 0.4 to 0.6 of the way across.
  EXPECT_TRUE(near(pixel_at(got, 4, 0), {255, 0, level(0.75), 255}));
  EXPECT_TRUE(near(pixel_at(got, 5, 0), {255, 0, level(0.25), 255}));
  EXPECT_TRUE(near(pixel_at(got, 6, 0), red));
}

}  // namespace
}  // namespace actorfx::test
