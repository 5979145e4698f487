#include <cmath>

#include "core/geometry/math3d.hpp"
#include "mesh/mesh_fixture.hpp"

namespace actorfx::detail {
namespace {

using MeshDrawing = MeshFixture;

MeshPlacement tinted(Vec3 position, Color tint, float opacity = 1) {
  return {.transform = placed(position).transform, .tint = tint, .opacity = opacity};
}

TEST_F(MeshDrawing, ACrowdInAnyOrderIsOneDrawAMeshWithEachActorsOwnValuesAndPose) {
  const Mesh skinned = upload(two_joint_cube());
  std::vector<std::vector<Mat4>> poses(1024);
  std::vector<MeshInstance> crowd;
  for (int i = 0; i < 1024; ++i) {
    const int x = i % 32;
    const int y = i / 32;
    const Color color{static_cast<float>(x) * 8 / 255, static_cast<float>(y) * 8 / 255, 0};
    const Actor actor =
        spawn("per_actor = ['flash.color']\neffects.flash.amount = 1", {{"flash.color", color}});
    const MeshPlacement cell = placed(
        {(static_cast<float>(x) - 15.5F) / 16, (15.5F - static_cast<float>(y)) / 16, 0}, 1.0F / 16);
    poses[i] = {cell.transform, cell.transform};
    crowd.push_back(i % 2 == 0 ? MeshInstance{actor, cube, cell}
                               : MeshInstance{actor, skinned, {.pose = poses[i]}});
  }
  const Image image = shoot(crowd);
  EXPECT_EQ(renderer.stats().draw_calls, 2U);
  for (int i = 0; i < 1024; ++i) {
    ASSERT_EQ(pixel_at(image, i % 32 * 2, i / 32 * 2), (Rgba{i % 32 * 8, i / 32 * 8, 0, 255}));
  }
  pass.light.shadows = true;
  shoot(crowd);
  EXPECT_EQ(renderer.stats().draw_calls, 4U);
  EXPECT_EQ(renderer.stats().shadow_draws, 2U);
}

TEST_F(MeshDrawing, MoreValuesThanVaryingsStillArrive) {
  std::string material = "per_actor = [";
  std::string tables;
  for (char name = 'a'; name <= 'r'; ++name) {
    material += std::string("'") + name + ".color', ";
    tables += std::string("effects.") + name + ".effect = 'flash'\n";
  }
  const Actor actor =
      spawn(material + "]\n" + tables, {{"r.amount", 1}, {"r.color", Color{0.2F, 0.4F, 0.6F}}});
  EXPECT_EQ(pixel_at(shoot({{actor, cube}}), 32, 32), (Rgba{51, 102, 153, 255}));
}

TEST_F(MeshDrawing, TranslucentActorsBlendBackToFrontOverTheOpaque) {
  const Image image = shoot({{{}, cube, tinted({0, 0, 2}, {1, 0, 0}, 0.5F)},
                             {{}, cube, tinted({0, 0, -2}, {0, 0, 1})},
                             {{}, cube, tinted({0, 0, 0}, {0, 1, 0}, 0.5F)}});
  EXPECT_TRUE(near(pixel_at(image, 32, 32), {128, 64, 64, 255}));
  EXPECT_EQ(renderer.stats().translucent_draws, 1U);
}

TEST_F(MeshDrawing, TranslucentActorsThatDoNotOverlapShareDrawsWhateverTheirDepth) {
  std::vector<MeshInstance> row;
  for (int i = 0; i < 6; ++i) {
    const auto at = static_cast<float>(i);
    row.push_back({{}, i % 2 == 0 ? cube : sphere, placed({at * 0.3F - 0.8F, 0, at / 2}, 0.1F)});
    row.back().placement.opacity = 0.5F;
  }
  shoot(row);
  EXPECT_EQ(renderer.stats().draw_calls, 2U);
}

/// A blue card, then a red one in front of it.
Model two_cards(AlphaMode mode, float alpha) {
  Model model = card({.color = {0, 0, 1, alpha}, .alpha_mode = mode});
  model.primitives.push_back(card({.color = {1, 0, 0, alpha}, .alpha_mode = mode}).primitives[0]);
  for (Vec3& position : model.primitives[1].positions) {
    position.z = 0.25F;
  }
  return model;
}

TEST_F(MeshDrawing, AFadingActorHidesItsOwnInsidesButNotTheActorBehind) {
  const Mesh mesh = upload(two_cards(AlphaMode::opaque, 1));
  const Actor ghost = spawn("effects.fade.amount = 0.5");
  EXPECT_TRUE(near(pixel_at(shoot({{ghost, mesh}}), 32, 32), {128, 0, 0, 128}));
  EXPECT_TRUE(near(pixel_at(shoot({{ghost, mesh, placed({0, 0, 1})}, {ghost, mesh}}), 32, 32),
                   {191, 0, 0, 191}));
}

TEST_F(MeshDrawing, AFadingActorCastsAPaleShadow) {
  pass.depth_only = true;
  shoot({{spawn("effects.fade.amount = 0.75"), cube}});
  pass.depth_only = false;
  EXPECT_EQ(count_of(depth_written()), 32 * 32 / 4);
}

TEST_F(MeshDrawing, ASoftEdgeBlendsOverWhatIsBehindAndLeavesTheRestSolid) {
  const Actor actor = spawn(
      "[effects.dissolve]\namount = 0.5\nmode = 'soft'\nshape = 'linear'\ndirection = [1, 0, 0]\n"
      "noise_weight = 0\nedge_width = 0.5\nedge_color = '#ffffff'");
  const Image image = shoot({{actor, upload(card())}, {{}, cube, tinted({0, 0, -2}, {0, 0, 0})}});
  for (int x = 0; x < 32; ++x) {
    const auto kept =
        static_cast<int>(std::lround(255 * std::clamp(((x + 0.5) / 32 - 0.25) / 0.5, 0.0, 1.0)));
    EXPECT_TRUE(near(pixel_at(image, 16 + x, 32), {kept, kept, kept, 255})) << x;
  }
}

TEST_F(MeshDrawing, AlphaModesIgnoreCutOrBlend) {
  const auto middle = [&](AlphaMode mode, float alpha) {
    return pixel_at(shoot({{{}, upload(two_cards(mode, alpha))}}), 32, 32);
  };
  EXPECT_EQ(middle(AlphaMode::opaque, 0), (Rgba{255, 0, 0, 255}));
  EXPECT_EQ(middle(AlphaMode::mask, 0.6F), (Rgba{255, 0, 0, 255}));
  EXPECT_EQ(middle(AlphaMode::mask, 0.4F), (Rgba{0, 0, 0, 0}));
  EXPECT_TRUE(near(middle(AlphaMode::blend, 0.5F), {128, 0, 64, 191}));
}

TEST_F(MeshDrawing, AnImageIsUprightAndSrgbAndMultipliesTheVertexColours) {
  Model model = card({.image = 0, .filter = Filter::nearest});
  model.images = {{1, 2, {188, 255, 0, 255, 0, 0, 255, 255}}};
  model.primitives[0].colors.assign(4, {1, 0.2F, 1});
  const Image image = shoot({{{}, upload(model)}});
  EXPECT_TRUE(near(pixel_at(image, 32, 31), {128, 51, 0, 255}));
  EXPECT_EQ(pixel_at(image, 32, 32), (Rgba{0, 0, 255, 255}));

  model.primitives[0].surface = {
      .emission = {1, 1, 0.4F}, .emission_image = 0, .filter = Filter::nearest};
  pass.light.color = {0, 0, 0};
  EXPECT_EQ(pixel_at(shoot({{{}, upload(model)}}), 32, 32), (Rgba{0, 0, 102, 255}));
  model.primitives[0].surface = {.unlit = true};
  EXPECT_EQ(pixel_at(shoot({{{}, upload(model)}}), 32, 32), (Rgba{255, 51, 255, 255}));
}

TEST_F(MeshDrawing, OnlyFrontFacesShowAlsoInAMirror) {
  const Mesh sheet = upload(card());
  const MeshPlacement away = placed({}, 1, {0, 180, 0});
  const Rgba white{255, 255, 255, 255};
  EXPECT_EQ(count_of(covered(shoot({{{}, sheet, away}}))), 0);
  EXPECT_EQ(pixel_at(shoot({{{}, upload(card({.double_sided = true})), away}}), 32, 32), white);
  EXPECT_EQ(pixel_at(shoot({{{}, sheet, {to_matrix({.scale = {-1, 1, 1}})}}}), 32, 32), white);
  pass.camera.projection[5] = -1;
  EXPECT_EQ(pixel_at(shoot({{{}, sheet}}), 32, 32), white);
}

TEST_F(MeshDrawing, AModelWithoutNormalsIsShadedFlat) {
  Model bare = make_shape(Shape::cube);
  bare.primitives[0].normals.clear();
  const MeshPlacement turned = placed({}, 1, {20, 30, 0});
  EXPECT_EQ(shoot({{{}, upload(bare), turned}}).pixels, shoot({{{}, cube, turned}}).pixels);
}

TEST_F(MeshDrawing, ALitSurfaceDoesNotShadeItself) {
  pass.light.direction = {1, -0.6F, -0.5F};
  const std::vector<MeshInstance> scene{{{}, cube, placed({}, 1, {20, 30, 0})}};
  const Image unshadowed = shoot(scene);
  pass.light.shadows = true;
  EXPECT_EQ(shoot(scene).pixels, unshadowed.pixels);
}

TEST_F(MeshDrawing, WhatCannotBeDrawnIsLeftOutAndReported) {
  const Actor gone = spawn("");
  ASSERT_TRUE(world.despawn(gone));
  const Mesh destroyed = upload(card());
  ASSERT_TRUE(renderer.destroy_mesh(destroyed));
  upload(card());
  EXPECT_FALSE(renderer.destroy_mesh(destroyed));
  const std::vector<Mat4> pose(3);
  for (const MeshInstance& bad :
       {MeshInstance{gone, cube}, MeshInstance{{}, destroyed},
        MeshInstance{{}, cube, {.pose = pose}}, MeshInstance{{}, cube, placed({NAN, 0, 0})}}) {
    target.clear({0, 0, 0, 0});
    renderer.begin(pass);
    renderer.draw(world, bad.actor, bad.mesh, bad.placement);
    renderer.draw(world, {}, cube, placed({}, 0.5F));
    EXPECT_FALSE(renderer.end());
    EXPECT_EQ(count_of(covered(target.read_bytes())), 16 * 16);
  }
  EXPECT_FALSE(renderer.create_mesh({}));
  EXPECT_FALSE(renderer.end());
}

TEST_F(MeshDrawing, AfterPrepareNothingIsCompiled) {
  pass.light.shadows = true;
  const std::string text = "use = ['die', 'select']\n[effects.fade]";
  const Mesh mesh = upload(two_joint_cube());
  ASSERT_TRUE(renderer.prepare(material_of(text), mesh, pass));
  const auto before = device.stats().programs_compiled;
  shoot({{spawn(text), mesh}});
  shoot({{spawn(text, {{"dissolve.amount", 0.5}, {"select.amount", 1}}), mesh},
         {spawn(text, {{"fade.amount", 0.5}}), mesh}});
  EXPECT_EQ(renderer.stats().outline_draws, 1U);
  EXPECT_EQ(device.stats().programs_compiled, before);
}

}  // namespace
}  // namespace actorfx::detail
