#include <cmath>

#include "actorfx/core/own_renderer.hpp"
#include "support/materials.hpp"

namespace actorfx::test {
namespace {

constexpr const char* margin_effect = R"(/* actorfx
margin = [
  'mode == "wide" ? width * 2 : 0',
  '(width > 2 ? "far" : "near") == "far" ? max(push.y, base + 1) : sqrt(size.x)',
  'mode != "wide" ? 99 : size.y / pixel - base',
  '-width + 1 / (base - 3)',
]
[params]
mode = { type = "choice", choices = ["narrow", "wide"], help = "" }
base = { type = "number", default = 3, range = [0, 9], help = "" }
width = { type = "number", default = 1, range = [0, 9], help = "" }
push = { type = "vec2", default = [0, 0], range = [0, 9], help = "" }
*/
void on_color(inout Pixel p) {})";

TEST(Margins, FollowTheirExpressionsForEachActor) {
  const FileReader files{
      [](const std::string&) -> Result<std::string> { return std::string(margin_effect); }};
  const Material material = must(parse_material(R"(
    per_actor = ["mine.width", "mine.push"]
    effects.mine = { source = "mine.glsl", mode = "wide", amount = 1 })",
                                                "a", files));
  World world;
  const Actor actor = world.spawn(material);
  const auto sides = [&] {
    std::array<float, 8> values{};
    world.values(actor, values);
    const SpriteMargin margin = must(sprite_margin(material, values, {25, 40}, 2));
    return std::array{margin.left, margin.top, margin.right, margin.bottom};
  };
  // The last side divides by zero, which counts as no margin.
  EXPECT_EQ(sides(), (std::array<float, 4>{2, 5, 17, 0}));
  must(world.set(actor, "mine.width", 4));
  must(world.set(actor, "mine.push", Vec2{9, 7}));
  EXPECT_EQ(sides(), (std::array<float, 4>{8, 7, 17, 0}));
  must(world.set(actor, "mine.amount", 0));
  EXPECT_EQ(sides(), (std::array<float, 4>{}));
}

TEST(Margins, SeeThoseOfLaterEffectsOnTheSameSide) {
  const FileReader files{[](const std::string& path) -> Result<std::string> {
    const std::string header = path.ends_with("twice.glsl")
                                   ? "order = 200\nmargin = 'later_margin'"
                                   : "order = 300\nmargin = ['1', '2', '3', '4']";
    return "/* actorfx\n" + header + "\n*/\nvoid on_color(inout Pixel p) {}";
  }};
  const Material material = must(parse_material(R"(
    effects.wave = { amount = 1, strength = 0.5 }
    effects.twice = { source = "twice.glsl", amount = 1 }
    effects.fixed = { source = "fixed.glsl", amount = 1 })",
                                                "a", files));
  World world;
  std::array<float, 8> values{};
  world.values(world.spawn(material), values);
  const SpriteMargin margin = must(sprite_margin(material, values, {20, 20}));
  // The wave comes first, so its 10 texels to each side are not doubled.
  EXPECT_EQ((std::array{margin.left, margin.top, margin.right, margin.bottom}),
            (std::array<float, 4>{12, 4, 16, 8}));
}

}  // namespace
}  // namespace actorfx::test
