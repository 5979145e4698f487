// What holds for every built-in effect on a mesh, and where those that move or cut it leave it.
#include "material/builtin.hpp"
#include "material/compile.hpp"
#include "mesh/mesh_fixture.hpp"

namespace actorfx::detail {
namespace {

using EveryMeshEffect = MeshFixture;

TEST_F(EveryMeshEffect, ShowsLeavesZeroSmoothlyAndSparesABystander) {
  const MeshPlacement left = placed({-0.5F, 0, 0}, 0.5F, {20, 30, 0});
  const MeshPlacement right = placed({0.6F, 0, 0}, 0.6F);
  const Image plain = shoot({{{}, cube, left}, {{}, cube, right}});
  const Rect bystander{38, 0, 26, side};
  for (const BuiltinFile& file : builtin_effects()) {
    // A flow shows only on a texture.
    if (!must(parse_effect(file.text, file.path))->on_meshes || file.name == "flow") {
      continue;
    }
    SCOPED_TRACE(file.name);
    const std::string name(file.name);
    // Pieces are kept from flying over the bystander, and embers given somewhere to start.
    const std::string material =
        "[effects." + name + "]\n" +
        (file.text.find("\nflight = ") != std::string::npos ? "flight = 0.2\n" : "") +
        (name == "embers" ? "start = 'body'" : "");
    const auto at = [&](double amount) {
      MeshPlacement orange = left;
      orange.tint = {0.6F, 0.2F, 0.1F, 1};
      return shoot({{spawn(material, {{name + ".amount", amount}}), cube, orange},
                    {spawn(material), cube, right}});
    };
    const Image none = at(0);
    const Image strong = at(0.8);
    EXPECT_FALSE(near(strong, none, 12));
    EXPECT_TRUE(near(test::crop(strong, bystander), test::crop(plain, bystander)));
    EXPECT_TRUE(near(test::crop(at(0.0002), {12, 28, 8, 8}), test::crop(none, {12, 28, 8, 8}), 2));
  }
}

TEST_F(EveryMeshEffect, MeltTwistAndSliceLeaveTheAreaThatTheyShould) {
  // The cube is 32 pixels a side.
  const std::pair<const char*, int> cases[] = {
      {"twist = { amount = 1, turn = 0, pull = 0.75 }", 4 * 16},
      {"twist = { amount = 1, pull = 1 }", 0},
      {"melt = { amount = 1, spread = 0 }", 32 * 1},
      {"melt = { amount = 1, dry = 1 }", 0},
      {"slice = { amount = 1, slide = 0, gap = 2 }", 0},
      {"slice = { amount = 1, slide = 0, gap = 0.03125, angle = 0, center = 0.5 }", 32 * 30}};
  for (const auto& [settings, area] : cases) {
    const Actor actor = spawn(std::string("effects.") + settings);
    EXPECT_EQ(count_of(covered(shoot({{actor, cube, placed({})}}))), area) << settings;
  }
}

}  // namespace
}  // namespace actorfx::detail
