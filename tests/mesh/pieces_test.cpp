#include "gl/target/hdr_target.hpp"
#include "mesh/mesh_fixture.hpp"

namespace actorfx::detail {
namespace {

class MeshPieces : public MeshFixture {
 protected:
  MeshPieces() { add_file("dots.glsl", dots_effect); }

  /// `settings` are those of the dots, and may go on to other tables.
  Actor dotted(const std::string& settings) {
    return spawn("[effects.dots]\nsource = \"dots.glsl\"\namount = 1\n" + settings);
  }
  static int count_in(const Image& image, const Rect& area) {
    return count_of(covered(test::crop(image, area)));
  }

  const std::string no_body = "\n[effects.dissolve]\namount = 1\n";
};

TEST_F(MeshPieces, MoveInTheLongestSideWithYDownAndFaceTheCamera) {
  // Half a unit is 16 pixels, so each piece is 2 pixels wide and moves 16 right and 8 down.
  const Actor actor = dotted("count = 4000\nsize = 0.0625\nshift = [1, 0.5, 0]" + no_body);
  const Image image = shoot({{actor, upload(card()), placed({}, 0.5F)}});
  EXPECT_EQ(count_in(image, {40, 32, 16, 16}), 16 * 16);
  EXPECT_EQ(count_in(image, {39, 31, 18, 18}), count_of(covered(image)));
  // Edge on, the card has no width but its pieces keep theirs.
  const Actor still = dotted("count = 4000\nsize = 0.0625" + no_body);
  const Image edge = shoot({{still, upload(card()), placed({}, 0.5F, {0, 90, 0})}});
  EXPECT_EQ(count_in(edge, {31, 24, 2, 16}), 2 * 16);
}

TEST_F(MeshPieces, AreSpreadByAreaWithTheColourOfTheirPlace) {
  // A red card of three times the area of a green one, whose image is blue in its lower half.
  Model model = card({.color = {1, 0, 0}});
  model.primitives.push_back(card({.image = 0, .filter = Filter::nearest}).primitives[0]);
  model.images = {test::image_of(1, 2, [](int, int y) {
    return Rgba{0, 255 - 255 * y, 255 * y, 255};
  })};
  for (std::size_t i = 0; i < 4; ++i) {
    Vec3& red = model.primitives[0].positions[i];
    Vec3& green = model.primitives[1].positions[i];
    red = {red.x * 1.5F - 0.25F, red.y * 2, 0};
    green = {green.x * 0.5F + 0.75F, green.y * 2, 0};
  }
  // One pixel each.
  const Image image = shoot({{dotted("count = 200\nsize = 0.0078125" + no_body), upload(model)}});
  const auto count = [&](const Rect& area, const Rgba& color) {
    return count_of(mask_of(test::crop(image, area), [&](const Rgba& p) { return p == color; }));
  };
  for (const Rect& sixth : {Rect{0, 0, 16, 32}, {16, 0, 16, 32}, {32, 32, 16, 32}}) {
    EXPECT_NEAR(count(sixth, {255, 0, 0, 255}), 25, 4);
  }
  EXPECT_NEAR(count({48, 0, 16, 32}, {0, 255, 0, 255}), 25, 4);
  EXPECT_NEAR(count({48, 32, 16, 32}, {0, 0, 255, 255}), 25, 4);
}

TEST_F(MeshPieces, StartOnThePosedSurface) {
  const std::array pose = {to_matrix({.position = {-0.25F, 0, 0}}),
                           to_matrix({.position = {0.25F, 0, 0}})};
  const Actor actor = dotted("count = 16384" + no_body);
  const Image image = shoot({{actor, upload(two_joint_cube()), {.pose = pose}}});
  EXPECT_GT(count_in(image, {8, 16, 48, 32}), 48 * 32 * 95 / 100);
  EXPECT_EQ(count_in(image, {7, 15, 50, 34}), count_of(covered(image)));
}

TEST_F(MeshPieces, StartOnlyWhereTheDissolveHasTakenTheSurface) {
  const Mesh mesh = upload(card());
  const std::string dissolve = "\n[effects.dissolve]\namount = 0.5\nedge_width = 0";
  const Actor actor =
      dotted("count = 1000\nsize = 0.0078125\nat_front = true\ntint = '#f00'" + dissolve);
  const Mask dots = mask_of(shoot({{actor, mesh, placed({}, 2)}}), [](const Rgba& p) {
    return p == Rgba{255, 0, 0, 255};
  });
  must(world.set(actor, "dots.amount", 0));
  const Mask left = covered(shoot({{actor, mesh, placed({}, 2)}}));
  int on_body = 0;
  for (std::size_t at = 0; at < dots.size(); ++at) {
    on_body += dots[at] && left[at] ? 1 : 0;
  }
  const double gone = 1 - count_of(left) / double{side * side};
  EXPECT_NEAR(count_of(dots), 1000 * gone, 50);
  // A pixel's centre may lie across the front from its piece's.
  EXPECT_LT(on_body, count_of(dots) / 10);
}

TEST_F(MeshPieces, AreHiddenByDepthAndMayAddTheirLight) {
  const Mesh mesh = upload(card());
  const MeshInstance wall{{}, upload(card({.color = {0, 0, 1}})), placed({0, 0, -1}, 2)};
  const auto middle = [&](const std::string& settings) {
    const Actor actor = dotted("count = 1\nsize = 1\n" + settings + no_body);
    return pixel_at(shoot({{actor, mesh}, wall}), 32, 32);
  };
  EXPECT_TRUE(near(middle("tint = [1, 0, 0]"), {255, 0, 0, 255}));
  EXPECT_TRUE(near(middle("tint = [1, 0, 0, 0.4]"), {102, 0, 153, 255}));
  EXPECT_TRUE(near(middle("tint = [1, 0, 0]\nadditive = 1"), {255, 0, 255, 255}));
  EXPECT_TRUE(near(middle("tint = [1, 0, 0]\nshift = [0, 0, -2]"), {0, 0, 255, 255}));
}

TEST_F(MeshPieces, AddedLightOutlastsTheResolveOverAClearTarget) {
  const HdrTarget hdr = must(HdrTarget::create(device, {side, side}, 1));
  hdr.clear();
  draw({{dotted("count = 1\nsize = 1\ntint = [0.4, 0, 0]\nadditive = 1" + no_body), cube}});
  must(hdr.resolve({.background = {0, 0, 1, 1}, .encoding = Encoding::linear, .added_light = true},
                   &target));
  EXPECT_TRUE(near(pixel_at(target.read_bytes(), 32, 32), {102, 0, 255, 255}));
}

TEST_F(MeshPieces, WithASpanShowTheLitSurfaceAfterTheColourStages) {
  pass.light.color = {0.5F, 0.5F, 0.5F};
  const Mesh mesh = upload(card({.color = {0.8F, 0.4F, 0.2F}}));
  const std::string flash = "\n[effects.flash]\namount = 0.25\ncolor = [0, 0, 1]";
  const Actor actor = dotted("count = 1\nsize = 1\nshard = true" + flash + no_body);
  // Three quarters of the colour in half light, and a quarter of blue.
  EXPECT_TRUE(near(pixel_at(shoot({{actor, mesh}}), 32, 32), {77, 38, 83, 255}));
}

TEST_F(MeshPieces, ManyActorsTakeTheDrawsOfOneAndIdleOnesNone) {
  std::vector<MeshInstance> crowd;
  for (int i = 0; i < 40; ++i) {
    crowd.push_back({dotted(""), cube, placed({0.04F * static_cast<float>(i) - 0.8F, 0, 0}, 0.2F)});
  }
  shoot(crowd);
  EXPECT_EQ(renderer.stats().piece_draws, 2U);
  EXPECT_EQ(renderer.stats().draw_calls, 3U);
  for (const MeshInstance& instance : crowd) {
    must(world.set(instance.actor, "dots.amount", 0));
  }
  shoot(crowd);
  EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

}  // namespace
}  // namespace actorfx::detail
