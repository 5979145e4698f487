// A user's own effect, by way of the example that the manual walks through.
#include <algorithm>
#include <fstream>
#include <sstream>

#include "effects/look.hpp"

namespace actorfx::test {
namespace {

std::string project_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(ACTORFX_SOURCE_DIR "/" + path).rdbuf();
  return text.str();
}

const std::string sparkle = project_file("examples/custom-effect/sparkle.glsl");
const std::string petals = project_file("examples/custom-effect/petals.glsl");
const std::string treasure = project_file("examples/custom-effect/treasure.fx.toml");

TEST(CustomEffect, PlaysPerActorInOneDraw) {
  const Material material = material_of(treasure, {.texts = {{"sparkle.glsl", sparkle}}});
  Canvas canvas({110, 55});
  const SpriteFrame frame = canvas.upload(solid(55, 55, black));
  const Actor enchanted = canvas.world.spawn(material);
  const std::vector<Drawn> both = {{enchanted, frame, corner_at(0, 0)},
                                   {canvas.world.spawn(material), frame, corner_at(55, 0)}};
  must(canvas.world.play(enchanted, "enchant"));

  // The middle of the first cell is lit for most of half a twinkle; its corner never is.
  int lit_tenths = 0;
  for (int tenth = 0; tenth < 10; ++tenth) {
    const Image got = canvas.picture(both);
    lit_tenths += pixel_at(got, 5, 5)[0] > 128 ? 1 : 0;
    EXPECT_EQ(pixel_at(got, 0, 0), black);
    EXPECT_EQ(count_of(crop(got, {55, 0, 55, 55}), black), 55 * 55);
    EXPECT_EQ(canvas.sprites.stats().draw_calls, 1U);
    must(canvas.world.advance(0.1));
  }
  EXPECT_GE(lit_tenths, 4);
  EXPECT_LE(lit_tenths, 5);
}

TEST(CustomEffect, AGlslErrorNamesItsFileAndLine) {
  const std::string before = sparkle.substr(0, sparkle.find("star * amount"));
  const Material material =
      material_of(treasure, {.texts = {{"sparkle.glsl", before + "stra * amount);\n}\n"}}});
  Canvas canvas({1, 1});
  const std::string message = failure_of(canvas.sprites.prepare(material));
  const auto line = 1 + std::count(before.begin(), before.end(), '\n');
  EXPECT_TRUE(mentions(message, "sparkle.glsl:" + std::to_string(line)));
  EXPECT_TRUE(mentions(message, "stra"));
}

TEST(CustomEffect, PetalsFallFromTheBodyInItsColour) {
  const Image got = look("effects.petals = { source = 'petals.glsl', amount = 1 }",
                         padded(solid(20, 20, red), 10),
                         {.padding = 30, .files = {.texts = {{"petals.glsl", petals}}}});
  // They fall by up to 0.6 of the 40 texels, and are up to 0.07 of them long.
  const Rect covered = covered_by(got);
  EXPECT_GE(covered.y, 40 - 3);
  EXPECT_GT(covered.y + covered.height, 60 + 10);
  EXPECT_LE(covered.y + covered.height, 60 + 24 + 3);
  const Image reds = image_of(got.width, got.height, [&](int x, int y) {
    return Rgba{pixel_at(got, x, y)[3], 0, 0, pixel_at(got, x, y)[3]};
  });
  EXPECT_TRUE(near(got, reds));
}

TEST(CustomEffect, TheManualQuotesTheExampleAsItIs) {
  const std::string manual = project_file("docs/custom-effects.md");
  const std::size_t code = sparkle.find("void on_color");
  ASSERT_NE(code, std::string::npos);
  EXPECT_NE(manual.find(sparkle.substr(0, code - 1)), std::string::npos);
  EXPECT_NE(manual.find(sparkle.substr(code)), std::string::npos);
  EXPECT_NE(manual.find(treasure), std::string::npos);
  EXPECT_NE(manual.find(petals.substr(petals.find("void on_piece"))), std::string::npos);
}

}  // namespace
}  // namespace actorfx::test
