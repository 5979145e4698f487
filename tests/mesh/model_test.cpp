#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "core/geometry/math3d.hpp"
#include "mesh/expect_near.hpp"

namespace actorfx::detail {
namespace {

TEST(Transform, ScalesThenRotatesThenMoves) {
  const Mat4 m = to_matrix({{10, 0, 0}, rotation_from_degrees({0, 0, 90}), {2, 1, 1}});
  EXPECT_TRUE(is_near(transform_point(m, {1, 0, 0}), {10, 2, 0}));
}

TEST(Transform, TurnsAboutXThenYThenZ) {
  const Mat4 m = to_matrix({.rotation = rotation_from_degrees({90, 90, 90})});
  EXPECT_TRUE(is_near(transform_vector(m, {0, 1, 0}), {0, 1, 0}));
  EXPECT_TRUE(is_near(transform_vector(m, {1, 0, 0}), {0, 0, -1}));
}

TEST(Transform, SurvivesAMatrixWhenMirroredOrHalfTurned) {
  for (const Vec3 degrees :
       {Vec3{180, 0, 0}, Vec3{0, 180, 0}, Vec3{0, 0, 180}, Vec3{20, -70, 130}}) {
    for (const Vec3 scale : {Vec3{1, 2, 3}, Vec3{1, -2, 3}, Vec3{0, 2, 3}}) {
      const Mat4 m = to_matrix({{1, 2, 3}, rotation_from_degrees(degrees), scale});
      EXPECT_TRUE(is_near(transform_point(to_matrix(to_transform(m)), {1, 1, 1}),
                          transform_point(m, {1, 1, 1})));
    }
  }
}

TEST(Transform, ACameraSeesItsTargetAheadEvenFromStraightAbove) {
  const Camera camera = make_camera({.position = {0, 5, 0}, .fov = 90, .aspect = 2});
  EXPECT_TRUE(is_near(transform_point(camera.view, {1, 0, 0}), {1, 0, -5}));
  EXPECT_FLOAT_EQ(camera.projection[0], 0.5F);
}

TEST(Shapes, AreOneUnitWideAndEncloseTheirVolume) {
  constexpr double pi = std::numbers::pi;
  const std::pair<Shape, double> volumes[] = {{Shape::cube, 1},
                                              {Shape::sphere, pi / 6},
                                              {Shape::cylinder, pi / 4},
                                              {Shape::torus, 2 * pi * pi * 0.35 * 0.15 * 0.15},
                                              {Shape::plane, 0}};
  for (const auto& [shape, expected] : volumes) {
    const Model model = make_shape(shape);
    SCOPED_TRACE(model.name);
    ASSERT_TRUE(check_model(model));
    EXPECT_NEAR(model_bounds(model).min.x, -0.5, 1e-6);
    EXPECT_NEAR(model_bounds(model).max.z, 0.5, 1e-6);
    const Primitive& part = model.primitives[0];
    double volume = 0;
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
      const auto at = [&](std::size_t k) { return part.positions[part.indices[i + k]]; };
      volume += dot(at(0), cross(at(1), at(2))) / 6;
      ASSERT_GE(dot(cross(at(1) - at(0), at(2) - at(0)), part.normals[part.indices[i]]), 0);
    }
    EXPECT_NEAR(volume, expected, expected * 0.02);
  }
}

/// A joint at (1, 0, 0) under a root that the channel moves.
Model arm_model(const AnimationChannel& channel) {
  Model model = make_shape(Shape::cube);
  model.nodes = {{}, {0, {.position = {1, 0, 0}}}};
  model.joints = {{1}};
  model.animations = {{"move", 2, {channel}}};
  return model;
}

Vec3 hand_at(const AnimationChannel& channel, double seconds) {
  std::vector<Mat4> pose;
  sample_pose(arm_model(channel), 0, seconds, pose);
  return column(pose.at(0), 3);
}

TEST(Pose, InterpolatesAndHoldsItsEnds) {
  AnimationChannel channel{.times = {1, 2}, .values = {{0, 2, 0, 0}, {0, 6, 0, 0}}};
  EXPECT_TRUE(is_near(hand_at(channel, -5), {1, 2, 0}));
  EXPECT_TRUE(is_near(hand_at(channel, 1.25), {1, 3, 0}));
  EXPECT_TRUE(is_near(hand_at(channel, 1e300), {1, 6, 0}));
  channel.interpolation = Interpolation::step;
  EXPECT_TRUE(is_near(hand_at(channel, 1.99), {1, 2, 0}));
}

TEST(Pose, TurnsEvenlyTheShortWayRound) {
  // 120 degrees about z, written as its negative.
  const AnimationChannel channel{.property = AnimatedProperty::rotation,
                                 .times = {0, 2},
                                 .values = {{0, 0, 0, 1}, {0, 0, -std::sqrt(0.75F), -0.5F}}};
  EXPECT_TRUE(is_near(hand_at(channel, 0.5), {std::sqrt(0.75F), 0.5F, 0}));
}

TEST(Pose, ACubicSplineReproducesACubic) {
  // y = t * t * t, whose slope at 2 is 12.
  const AnimationChannel channel{.interpolation = Interpolation::cubic,
                                 .times = {0, 2},
                                 .values = {{}, {}, {}, {0, 12, 0, 0}, {0, 8, 0, 0}, {}}};
  EXPECT_TRUE(is_near(hand_at(channel, 1.5), {1, 3.375F, 0}));
}

TEST(Pose, AnUnknownAnimationListsTheOthers) {
  const auto found = find_animation(arm_model({}), "Move");
  ASSERT_FALSE(found);
  EXPECT_NE(found.error().cure.find("move"), std::string::npos);
}

TEST(CheckModel, NamesEachKindOfFault) {
  const std::pair<const char*, std::function<void(Model&)>> faults[] = {
      {"no triangles", [](Model& m) { m.primitives.clear(); }},
      {"vertex 24 of 24", [](Model& m) { m.primitives[0].indices[5] = 24; }},
      {"35 corners", [](Model& m) { m.primitives[0].indices.pop_back(); }},
      {"23 of another", [](Model& m) { m.primitives[0].uvs.pop_back(); }},
      {"not finite", [](Model& m) { m.primitives[0].positions[3].y = NAN; }},
      {"an image", [](Model& m) { m.primitives[0].surface.image = 0; }},
      {"weights", [](Model& m) { m.primitives[0].joints.resize(24); }},
      {"joint 1 of 1",
       [](Model& m) {
         m.primitives[0].joints.assign(24, {0, 0, 0, 1});
         m.primitives[0].weights.resize(24);
       }},
      {"four bytes",
       [](Model& m) {
         m.images.push_back({2, 2, {0}});
       }},
      {"parent", [](Model& m) { m.nodes[1].parent = 1; }},
      {"follows a node", [](Model& m) { m.joints[0].node = 2; }},
      {"moves a node", [](Model& m) { m.animations[0].channels[0].node = 2; }},
      {"backwards", [](Model& m) { m.animations[0].channels[0].times[1] = -1; }},
      {"1 values for 2", [](Model& m) { m.animations[0].channels[0].values.pop_back(); }}};
  for (const auto& [words, spoil] : faults) {
    Model model = arm_model({.times = {0, 1}, .values = {{}, {}}});
    ASSERT_TRUE(check_model(model));
    spoil(model);
    const Status status = check_model(model);
    ASSERT_FALSE(status) << words;
    EXPECT_NE(status.error().cause.find(words), std::string::npos) << status.error().cause;
  }
}

}  // namespace
}  // namespace actorfx::detail
