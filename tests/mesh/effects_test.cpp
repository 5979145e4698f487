#include "core/geometry/math3d.hpp"
#include "mesh/mesh_fixture.hpp"

namespace actorfx::detail {
namespace {

using MeshEffects = MeshFixture;
const std::string dissolving = "per_actor = ['dissolve.point']\n[effects.dissolve]\n";

TEST_F(MeshEffects, AFlashHasItsExactColourEvenInTheDarkAndSparesABystander) {
  const std::string material = "effects.flash.color = '#808080'";
  const Actor hit = spawn(material, {{"flash.amount", 1}});
  const Actor other = spawn(material);
  pass.encoding = Encoding::srgb;
  pass.light.color = {0, 0, 0, 1};
  const Image image =
      shoot({{hit, cube, placed({-0.5F, 0, 0}, 0.5F)}, {other, cube, placed({0.5F, 0, 0}, 0.5F)}});
  EXPECT_EQ(pixel_at(image, 16, 32), (Rgba{128, 128, 128, 255}));
  EXPECT_EQ(pixel_at(image, 48, 32), (Rgba{0, 0, 0, 255}));
  EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(MeshEffects, ColourDepthAndShadowHaveTheSameHoles) {
  const Actor actor = spawn(dissolving);
  const Mesh wall = upload(card());
  for (const double amount : {0.0, 0.5, 1.0}) {
    SCOPED_TRACE(amount);
    ASSERT_TRUE(world.set(actor, "dissolve.amount", amount));
    const MeshInstance ball{actor, sphere, placed({-0.5F, 0, 0.5F}, 0.9F)};
    const Mask colour = covered(shoot({ball}));
    EXPECT_EQ(count_of(colour) == 0, amount == 1);
    EXPECT_EQ(count_differences(depth_written(), colour), 0);

    pass.depth_only = true;
    EXPECT_EQ(count_of(covered(shoot({ball}))), 0);
    pass.depth_only = false;
    EXPECT_EQ(count_differences(depth_written(), colour), 0);

    // Light at 45 degrees throws a card's shadow one unit to the right, on a wall one unit behind.
    const MeshInstance sheet{actor, wall, placed({-0.5F, 0, 0.5F}, 0.875F)};
    const Mask body = covered(shoot({sheet}));
    const Light plain = pass.light;
    pass.light = {{1, 0, -1}, {}, {0, 0, 0, 1}, {0, 0, 0, 1}, true, 0.005F};
    MeshInstance backdrop{{}, wall, placed({0, 0, -0.5F}, 4)};
    backdrop.placement.casts_shadow = false;
    const Mask dark = mask_of(shoot({sheet, backdrop}), [](const Rgba& p) { return p[0] < 112; });
    pass.light = plain;
    int wrong = 0;
    for (int at = 0; at < side * side; ++at) {
      wrong += at % side >= 32 && dark[at] != body[at - 32] ? 1 : 0;
    }
    EXPECT_LE(wrong, count_of(body) / 12);
  }
}

TEST_F(MeshEffects, AModelWithNoUvsLosesAboutHalfAtHalf) {
  Model bare = make_shape(Shape::cube);
  bare.primitives[0].uvs.clear();
  const Mesh mesh = upload(bare);
  const MeshPlacement turned = placed({}, 1, {25, 35, 0});
  const int whole = count_of(covered(shoot({{{}, mesh, turned}})));
  for (int seed = 0; seed < 8; ++seed) {
    const Actor actor = spawn(dissolving, {{"dissolve.amount", 0.5}});
    const int kept = count_of(covered(shoot({{actor, mesh, turned}})));
    EXPECT_GT(kept, whole * 0.2);
    EXPECT_LT(kept, whole * 0.8) << seed;
  }
}

TEST_F(MeshEffects, ThePatternSticksToTheSkin) {
  const Actor actor = spawn(dissolving, {{"dissolve.amount", 0.5}});
  const Mesh mesh = upload(two_joint_cube());
  const Mat4 move = placed({0.25F, 0.125F, 0}, 1, {0, 0, 90}).transform;
  const std::vector<Mat4> pose{move, move};
  const Mask by_joints = covered(shoot({{actor, mesh, {.pose = pose}}}));
  EXPECT_EQ(count_differences(by_joints, covered(shoot({{actor, mesh, {.transform = move}}}))), 0);
  EXPECT_GT(count_differences(by_joints, covered(shoot({{actor, mesh}}))), 200);
}

TEST_F(MeshEffects, AFrontTravelsAlongItsDirectionOrFromItsPoint) {
  const std::string sharp = dissolving + "noise_weight = 0\nedge_width = 0\n";
  const Actor line =
      spawn(sharp + "shape = 'linear'\ndirection = [1, 0, 0]", {{"dissolve.amount", 0.25}});
  const Image cut = shoot({{line, cube}});
  EXPECT_EQ(count_of(covered(cut)), 24 * 32);
  EXPECT_EQ(pixel_at(cut, 23, 32)[3], 0);

  const Actor shot = spawn(sharp + "shape = 'radial'",
                           {{"dissolve.amount", 0.5}, {"dissolve.point", Vec3{0.5F, 0.5F, 0}}});
  // A quarter circle whose radius is half the diagonal.
  EXPECT_NEAR(count_of(covered(shoot({{shot, upload(card())}}))), 1024 * (1 - 3.1416 / 8), 12);
}

TEST_F(MeshEffects, TheInsideOfACutModelIsShadedAndABystanderStaysOneSided) {
  const std::string material =
      dissolving + "noise_weight = 0\nshape = 'linear'\ndirection = [0, 0, -1]";
  const Actor opened = spawn(material, {{"dissolve.amount", 0.5}});
  EXPECT_EQ(pixel_at(shoot({{opened, cube}}), 32, 32), (Rgba{102, 102, 102, 255}));
  const Mesh sheet = upload(card());
  const Image behind = shoot(
      {{opened, sheet, placed({5, 0, 0})}, {spawn(material), sheet, placed({}, 1, {0, 180, 0})}});
  EXPECT_EQ(count_of(covered(behind)), 0);
}

const std::string outlined = "effects.outline = { amount = 1, width = 3, color = '#ff0000' }";

/// Pixels within `reach` of the body, along x or y, that the outlined picture leaves empty.
int outline_gaps(const Mask& body, const Mask& lined, int reach) {
  int gaps = 0;
  for (int at = 0; at < 64 * 64; ++at) {
    for (const int step : {-reach, reach, -64 * reach, 64 * reach}) {
      gaps += body[at] && !lined.at(at + step) ? 1 : 0;
    }
  }
  return gaps;
}

TEST_F(MeshEffects, AnOutlineHasNoGapsAtACubesCorners) {
  const Actor actor = spawn(outlined);
  const Image front = shoot({{actor, cube}});
  EXPECT_EQ(count_of(covered(front)), 38 * 38);
  EXPECT_EQ(pixel_at(front, 13, 13), (Rgba{255, 0, 0, 255}));
  EXPECT_EQ(pixel_at(front, 16, 16), (Rgba{255, 255, 255, 255}));
  for (const Vec3 degrees : {Vec3{0, 45, 0}, Vec3{35, 45, 0}, Vec3{70, 20, 10}}) {
    const MeshPlacement turned = placed({}, 0.9F, degrees);
    EXPECT_EQ(outline_gaps(covered(shoot({{{}, cube, turned}})),
                           covered(shoot({{actor, cube, turned}})), 2),
              0);
  }
}

TEST_F(MeshEffects, AnOutlineIsAsWideNearAsFarAndUnderAnUnevenScale) {
  const Actor actor = spawn(outlined);
  const MeshPlacement slab{to_matrix({.scale = {1.5F, 0.25F, 1}})};
  EXPECT_EQ(count_of(covered(shoot({{actor, cube, slab}}))), (48 + 6) * (8 + 6));
  for (const float distance : {2.0F, 6.0F}) {
    pass.camera = make_camera({.position = {0, 0, distance}});
    const auto radius = [&](Actor shown) {
      return std::sqrt(count_of(covered(shoot({{shown, sphere}}))) / 3.1416);
    };
    EXPECT_NEAR(radius(actor) - radius({}), 3, 0.3);
  }
}

TEST_F(MeshEffects, AnOutlineSurroundsAFlatTwoSidedPart) {
  Model doubled = card();
  doubled.primitives.push_back(doubled.primitives[0]);
  std::reverse(doubled.primitives[1].indices.begin(), doubled.primitives[1].indices.end());
  const Actor actor = spawn(outlined);
  for (const Model& model : {card({.double_sided = true}), doubled}) {
    for (const float turn : {0.0F, 180.0F}) {
      const Image image = shoot({{actor, upload(model), placed({}, 1, {0, turn, 0})}});
      EXPECT_EQ(count_of(covered(image)), 38 * 38);
      EXPECT_EQ(pixel_at(image, 15, 32), (Rgba{255, 0, 0, 255}));
      EXPECT_EQ(pixel_at(image, 16, 32), (Rgba{255, 255, 255, 255}));
    }
  }
}

TEST_F(MeshEffects, APartThatIsScaledAwayHasNoOutline) {
  const Actor actor = spawn(outlined);
  Model speck = make_shape(Shape::cube);
  for (Vec3& position : speck.primitives[0].positions) {
    position = {position.x / 1000, position.y / 1000, position.z / 1000};
  }
  const MeshPlacement tiny = placed({}, 0.001F, {20, 30, 0});
  const std::vector<Mat4> pose(2, tiny.transform);
  EXPECT_EQ(count_of(covered(shoot({{actor, upload(speck)},
                                    {actor, cube, tiny},
                                    {actor, upload(two_joint_cube()), {.pose = pose}}}))),
            0);
}

TEST_F(MeshEffects, AnOutlineFollowsTheSkin) {
  const std::vector<Mat4> pose{identity_matrix, placed({0.25F, 0, 0}).transform};
  const Image image = shoot({{spawn(outlined), upload(two_joint_cube()), {.pose = pose}}});
  EXPECT_EQ(count_of(covered(image)), (40 + 6) * 38);
  EXPECT_EQ(pixel_at(image, 55, 32), (Rgba{255, 255, 255, 255}));
  EXPECT_EQ(pixel_at(image, 56, 32), (Rgba{255, 0, 0, 255}));
}

TEST_F(MeshEffects, AnOutlineGoesWithItsBody) {
  const Actor actor = spawn(outlined + "\neffects.dissolve.amount = 1");
  EXPECT_EQ(count_of(covered(shoot({{actor, sphere}}))), 0);
}

TEST_F(MeshEffects, EachShowsAtOneAndIsAPlainDrawAtZero) {
  Model model = make_shape(Shape::sphere);
  model.images = {{2, 1, {200, 40, 40, 255, 40, 90, 200, 255}}};
  model.primitives[0].surface.image = 0;
  const Mesh mesh = upload(model);
  const MeshPlacement left = placed({-0.5F, 0, 0}, 0.7F);
  const MeshPlacement right = placed({0.5F, 0, 0}, 0.7F);
  const Image plain = shoot({{{}, mesh, left}, {{}, mesh, right}});
  for (const std::string name :
       {"flash", "dissolve", "flow", "tint", "adjust", "fade", "wipe", "shine", "squash",
        "hologram", "rim", "outline", "glow", "palette", "wave"}) {
    const std::string material =
        "[effects." + name + "]\n" + (name == "flow" ? "offset = [0.5, 0]" : "");
    const Image image = shoot(
        {{spawn(material, {{name + ".amount", 1}}), mesh, left}, {spawn(material), mesh, right}});
    std::array<int, 2> changed{};
    for (int at = 0; at < side * side; ++at) {
      changed[at % side / 32] +=
          pixel_at(image, at % side, at / side) != pixel_at(plain, at % side, at / side) ? 1 : 0;
    }
    EXPECT_GT(changed[0], 20) << name;
    EXPECT_EQ(changed[1], 0) << name;
  }
  EXPECT_TRUE(renderer.warnings().empty());
}

TEST_F(MeshEffects, OneThatDoesNotApplyIsReportedOnce) {
  const Actor actor = spawn("effects.shadow.amount = 1");
  shoot({{actor, cube}});
  EXPECT_EQ(count_of(covered(shoot({{actor, cube}}))), 32 * 32);
  ASSERT_EQ(renderer.warnings().size(), 1U);
  EXPECT_NE(renderer.warnings()[0].cause.find("\"shadow\""), std::string::npos);
}

}  // namespace
}  // namespace actorfx::detail
