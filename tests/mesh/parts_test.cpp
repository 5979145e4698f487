#include "core/geometry/math3d.hpp"
#include "mesh/mesh_fixture.hpp"

namespace actorfx::detail {
namespace {

/// Half of a cube's faces, in a space of their own that `from_cube` leads to.
Model half_of_cube(std::size_t half, const Mat4& from_cube) {
  Model model = make_shape(Shape::cube);
  Primitive& primitive = model.primitives[0];
  std::vector<std::uint32_t>& indices = primitive.indices;
  const auto middle = indices.begin() + std::ssize(indices) / 2;
  indices = half == 0 ? std::vector(indices.begin(), middle) : std::vector(middle, indices.end());
  for (std::size_t i = 0; i < primitive.positions.size(); ++i) {
    primitive.positions[i] = transform_point(from_cube, primitive.positions[i]);
    primitive.normals[i] = transform_normal(from_cube, primitive.normals[i]);
  }
  return model;
}

class MeshParts : public MeshFixture {
 protected:
  struct Whole {
    Actor actor;
    std::vector<MeshPart> parts;
    MeshPlacement placement;
  };

  Image shoot_parts(const std::vector<Whole>& wholes) {
    target.clear({0, 0, 0, 0});
    renderer.begin(pass);
    for (const Whole& whole : wholes) {
      renderer.draw_parts(world, whole.actor, whole.parts, whole.placement);
    }
    must(renderer.end());
    return target.read_bytes();
  }

  /// Two cubes side by side, which fill the same box as one cube of twice the width.
  [[nodiscard]] std::vector<MeshPart> two_cubes() const {
    return {{cube, placed({-0.5F, 0, 0})}, {cube, placed({0.5F, 0, 0})}};
  }
};

int count_unlike(const Image& a, const Image& b) {
  int count = 0;
  for (int at = 0; at < a.width * a.height; ++at) {
    const int x = at % a.width;
    count += near(pixel_at(a, x, at / a.width), pixel_at(b, x, at / a.width), 3) ? 0 : 1;
  }
  return count;
}

TEST_F(MeshParts, ABoxCutInTwoLooksAsTheWholeBox) {
  pass.light = {.direction = {1, -0.5F, -1}};
  const std::vector<MeshPart> halves = {
      {upload(half_of_cube(0, placed({3, 0, 0}, 2).transform)), placed({-1.5F, 0, 0}, 0.5F)},
      {upload(half_of_cube(1, placed({}, 1, {0, 0, 90}).transform)), placed({}, 1, {0, 0, -90})}};
  const MeshPlacement placement = placed({0.1F, 0, 0}, 1, {25, 35, 0});
  const Image plain = shoot({{{}, cube, placement}});
  for (const char* effect :
       {"dissolve.amount = 0.5", "dissolve = { amount = 0.5, mode = \"soft\", shape = \"radial\" }",
        "wipe = { amount = 0.5, angle = 30 }", "squash = { amount = 1, offset = [0.2, 0] }",
        "wave = { amount = 1, strength = 0.3 }", "fade.amount = 0.5"}) {
    const Actor actor = spawn(std::string("effects.") + effect);
    const Image whole = shoot({{actor, cube, placement}});
    // Rounding may move a pixel across a hard edge.
    EXPECT_LE(count_unlike(shoot_parts({{actor, halves, placement}}), whole), 3) << effect;
    EXPECT_GT(count_unlike(whole, plain), 30) << effect;
  }
}

TEST_F(MeshParts, OneFrontCrossesAllPartsAndSticksToOneThatMoves) {
  const Actor actor = spawn(R"(effects.dissolve = { amount = 0.25, edge_width = 0,)"
                            R"( shape = "linear", direction = [1, 0, 0], noise_weight = 0 })");
  std::vector<MeshPart> parts = two_cubes();
  const auto gone_until = [&](int row) {
    const Mask shown = covered(test::crop(shoot_parts({{actor, parts}}), {0, row, side, 1}));
    return std::find(shown.begin(), shown.end(), true) - shown.begin();
  };
  EXPECT_EQ(gone_until(32), 16);
  parts[0].rest = parts[0].placement.transform;
  parts[0].placement = placed({0, 1, 0});
  EXPECT_EQ(gone_until(4), 32);
}

TEST_F(MeshParts, AFadeShowsNoInnerPart) {
  const Actor actor = spawn("effects.fade.amount = 0.5");
  const Image alone = shoot({{actor, cube}});
  MeshPart inner{sphere, placed({}, 0.6F)};
  inner.placement.tint = {1, 0, 0};
  EXPECT_TRUE(near(shoot_parts({{actor, {inner, {cube}}}}), alone, 0));
  EXPECT_TRUE(near(shoot_parts({{actor, {{cube}, inner}}}), alone, 0));
  // One behind it is another actor, and does show.
  const Image two =
      shoot_parts({{actor, {{cube}, inner}}, {actor, {{cube}, inner}, placed({0, 0, -2})}});
  EXPECT_NEAR(pixel_at(two, 32, 32)[3], 191, 1);
}

TEST_F(MeshParts, PiecesAreSharedOutByArea) {
  add_file("dots.glsl", dots_effect);
  const Actor actor = spawn(R"(effects.dissolve.amount = 1
    effects.dots = { source = "dots.glsl", amount = 1, size = 0.0104167 })");
  const Mesh mesh = upload(card());
  const Image image =
      shoot_parts({{actor, {{mesh, placed({-0.4F, 0, 0})}, {mesh, placed({0.35F, 0, 0}, 0.5F)}}}});
  // The actor is 48 pixels long, so each of its hundred pieces is one.
  EXPECT_NEAR(count_of(covered(test::crop(image, {0, 0, 35, side}))), 80, 3);
  EXPECT_NEAR(count_of(covered(test::crop(image, {35, 0, 29, side}))), 20, 3);
}

TEST_F(MeshParts, DrawsDoNotGrowWithTheNumberOfActors) {
  std::vector<MeshPart> parts = two_cubes();
  parts.insert(parts.begin() + 1, {sphere});
  for (const char* effect : {"effects.dissolve.amount = 0.5", "effects.fade.amount = 0.5"}) {
    std::vector<Whole> crowd;
    std::vector<std::size_t> draws;
    for (const float y : {-0.75F, -0.25F, 0.25F, 0.75F}) {
      for (const float x : {-0.6F, 0.0F, 0.6F}) {
        crowd.push_back({spawn(effect), parts, placed({x, y, 0}, 0.15F)});
      }
      shoot_parts(crowd);
      draws.push_back(renderer.stats().draw_calls);
    }
    EXPECT_EQ(renderer.stats().actors, 12U);
    EXPECT_EQ(draws, std::vector<std::size_t>(4, effect[8] == 'd' ? 2 : 4)) << effect;
  }
}

TEST_F(MeshParts, AFaultyPartLeavesItsWholeActorOut) {
  const std::array<Mat4, 1> pose = {identity_matrix};
  const std::pair<MeshPart, const char*> faults[] = {
      {{Mesh{}}, "destroyed"},
      {{cube, {.pose = pose}}, "joints"},
      {{cube, {}, placed({NAN, 0, 0}).transform}, "NaN"}};
  for (const auto& [part, cause] : faults) {
    renderer.begin(pass);
    renderer.draw_parts(world, {}, std::array{MeshPart{cube}, part});
    EXPECT_TRUE(test::mentions(test::failure_of(renderer.end()), cause));
    EXPECT_EQ(renderer.stats().draw_calls, 0U);
  }
  renderer.begin(pass);
  renderer.draw_parts(world, {}, std::vector<MeshPart>(4097, {cube}));
  EXPECT_TRUE(test::mentions(test::failure_of(renderer.end()), "4,096"));
}

}  // namespace
}  // namespace actorfx::detail
