#include "actorfx/core/own_renderer.hpp"
#include "mesh/mesh_fixture.hpp"

namespace actorfx::detail {
namespace {

/// A sprite that every flip and quarter turn leaves as it is, in the middle of a canvas.
class SpriteInWorld : public testing::Test {
 protected:
  Image picture(const std::string& material, Placement placement,
                const std::vector<Assignment>& values = {}) {
    const Actor actor = canvas.world.spawn(test::material_of(material));
    for (const Assignment& value : values) {
      must(canvas.world.set(actor, value.parameter, value.value));
    }
    placement.position = {32, 32};
    return canvas.picture({{actor, cross, placement}});
  }

  test::Canvas canvas{{64, 64}};
  SpriteFrame cross = canvas.upload(test::image_of(24, 24, [](int x, int y) {
    const bool inside = std::min(std::abs(2 * x - 23), std::abs(2 * y - 23)) < 10;
    return Rgba{60, 90, 160, inside ? 255 : 0};
  }));
  const std::vector<Placement> turns = {
      {}, {.flip_x = true}, {.flip_y = true}, {.rotation = 90}, {.rotation = -90, .flip_x = true}};
};

TEST_F(SpriteInWorld, ShadowAndRimStayPutUnderFlipsAndTurns) {
  const std::string effects = R"(effects.shadow = { amount = 1, offset = [7, 3] }
                                 effects.rim = { amount = 1, angle = -35 })";
  const Image wanted = picture(effects, {});
  for (const Placement& turn : turns) {
    EXPECT_TRUE(
        near(picture("in_world = ['shadow.offset', 'rim.angle']\n" + effects, turn), wanted, 2));
  }
  EXPECT_FALSE(near(picture(effects, {.flip_x = true}), wanted, 50));
}

TEST_F(SpriteInWorld, AShadowLeansOneWayWhicheverWayTheSpriteFaces) {
  const std::string effects = "effects.shadow = { amount = 1, skew = 0.75, offset = 0 }";
  EXPECT_TRUE(near(picture("in_world = ['shadow.skew']\n" + effects, {.flip_x = true}),
                   picture(effects, {}), 2));
}

TEST_F(SpriteInWorld, APointIsTheGamesOwnAlsoForAFollowerAndWithYUp) {
  const std::string wipe =
      "effects.dissolve.center = [0.75, 0.25]\n"
      "effects.wipe = { amount = 0.4, shape = 'circle', center = { follow = 'dissolve.center' } }";
  const std::string in_world = "in_world = ['dissolve.center']\n" + wipe;
  // At twice the size the frame spans 8 to 56, so those shares are the pixel (44, 20).
  const Image wanted = picture(wipe, {.scale = {2, 2}});
  for (Placement turn : turns) {
    turn.scale = {2, 2};
    canvas.pass.y_up = false;
    EXPECT_TRUE(near(picture(in_world, turn, {{"dissolve.center", Vec2{44, 20}}}), wanted, 2));
    canvas.pass.y_up = true;
    EXPECT_TRUE(near(picture(in_world, turn, {{"dissolve.center", Vec2{44, 44}}}), wanted, 2));
  }
}

using MeshInWorld = MeshFixture;

TEST_F(MeshInWorld, AFrontStaysPutWhileTheMeshTurns) {
  const std::string dissolve = "effects.dissolve = { amount = 0.4, noise_weight = 0, shape = ";
  const std::array<std::array<std::string, 3>, 3> cases = {
      {{"dissolve.point", dissolve + "'radial', point = [0.5, 0.25, 0.5] }",
        dissolve + "'radial', point = [1, 0.375, 0.75] }"},
       {"dissolve.direction", dissolve + "'linear', direction = [1, 0.5, 0] }",
        dissolve + "'linear', direction = [20, 10, 0] }"},
       {"wipe.angle", "effects.wipe = { amount = 0.4, angle = 30 }",
        "effects.wipe = { amount = 0.4, angle = -30 }"}}};
  for (const auto& [name, own, given] : cases) {
    const Image wanted = shoot({{spawn(own), cube, placed({0.25F, 0, 0}, 1.5F)}});
    const Actor actor = spawn("in_world = ['" + name + "']\n" + given);
    for (const Vec3 degrees : {Vec3{0, 180, 0}, Vec3{0, 0, 90}}) {
      EXPECT_TRUE(near(shoot({{actor, cube, placed({0.25F, 0, 0}, 1.5F, degrees)}}), wanted, 2))
          << name;
    }
  }
}

TEST(InWorld, AnOwnRendererGetsTheActorsTerms) {
  const Material material = test::material_of(
      "in_world = ['shadow.offset', 'shadow.offset']\neffects.shadow = { amount = 1, offset = [8, "
      "0] }");
  World world;
  std::vector<float> values(16);
  ASSERT_LE(world.values(world.spawn(material), values), values.size());
  must(localize_values(material, values, to_matrix({.scale = {-2, 2, 0}}), Size{10, 10}));
  const SpriteMargin margin = must(sprite_margin(material, values, {10, 10}));
  EXPECT_EQ(margin.left, 4);
  EXPECT_EQ(margin.right, 0);
  EXPECT_FALSE(localize_values(material, {}, identity_matrix, Size{10, 10}));
}

TEST(InWorld, OnlyAParameterWithAKindCanBeListed) {
  const auto failure = [](const std::string& text, const test::Files& files = {}) {
    return test::failure_of(parse_material(text, "a.fx.toml", files.reader()));
  };
  EXPECT_TRUE(test::mentions(failure("\nin_world = ['flash.color']"), "a.fx.toml:2"));
  EXPECT_TRUE(test::mentions(failure("in_world = ['rim.angel']"), "angle"));
  const test::Files files{
      .texts = {{"a.glsl", "/* actorfx\nparams.at = { type = 'number', kind = 'point' }\n*/"}}};
  EXPECT_TRUE(test::mentions(failure("effects.a.source = 'a.glsl'", files), "vec2 or vec3"));
}

}  // namespace
}  // namespace actorfx::detail
