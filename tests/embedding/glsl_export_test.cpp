#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>

#include "embedding/own_renderer.hpp"
#include "material/builtin.hpp"

namespace actorfx::test {
namespace {

using detail::Target;
using detail::TargetFormat;

constexpr std::array dialects{GlslDialect::es100, GlslDialect::es300, GlslDialect::gl330};
const std::string mediump = "#define FX_MEDIUMP\n";

std::string dialect_name(GlslDialect dialect) {
  return std::string(detail::glsl_dialect_names.at(static_cast<std::size_t>(dialect)));
}

Material with_effect(std::string_view name) {
  const std::string settings = name == "flow" ? "velocity = [0.3, 0.1]" : "";
  return must(parse_material("[effects." + std::string(name) + "]\n" + settings, name));
}

Material with_many_presets() {
  std::string names;
  for (const detail::BuiltinFile& preset : detail::builtin_presets().first(15)) {
    names += "'" + std::string(preset.name) + "',";
  }
  return must(parse_material("use = [" + names + "]", "presets"));
}

bool warns_of(const detail::Export& exported, const std::string& words) {
  return std::any_of(exported.warnings.begin(), exported.warnings.end(), [&](const Error& warning) {
    return warning.cause.find(words) != std::string::npos;
  });
}

TEST(GlslExport, PassesGlslangForEveryEffectDialectAndTarget) {
  const std::filesystem::path folder = testing::TempDir() + "glsl-" + std::to_string(getpid());
  std::filesystem::create_directories(folder);
  std::vector<Material> materials{Material(), with_many_presets()};
  for (const detail::BuiltinFile& effect : detail::builtin_effects()) {
    materials.push_back(with_effect(effect.name));
  }
  for (const Material& material : materials) {
    for (const GlslDialect dialect : dialects) {
      for (const Target target : {Target::sprite, Target::mesh}) {
        const detail::Export exported = must(detail::export_glsl(material, dialect, target));
        const std::string stem =
            material.name() + "-" + dialect_name(dialect) + (target == Target::mesh ? "-mesh" : "");
        for (const char* ending : {".vert", ".frag"}) {
          std::ofstream(folder / (stem + ending))
              << std::get<std::string>(exported_file(exported, ending));
        }
      }
    }
  }
  const std::string validate = "cd '" + folder.string() + "' && glslangValidator ./* >.log";
  EXPECT_EQ(std::system(validate.c_str()), 0) << std::ifstream(folder / ".log").rdbuf();
  std::filesystem::remove_all(folder);
}

TEST(GlslExport, SaysWhenItNeedsMoreThanWebGl1Promises) {
  const auto exported = [](const Material& material, GlslDialect dialect) {
    return must(detail::export_glsl(material, dialect, Target::sprite));
  };
  const Material small = must(parse_material("use = ['hit', 'die']"));
  EXPECT_TRUE(exported(small, GlslDialect::es100).warnings.empty());

  // Seven attributes for a sprite with a distance field, and two for eight values.
  const Material larger =
      must(parse_material("per_actor = ['flash.color']\n"
                          "[effects]\nflash = {}\noutline = {}"));
  EXPECT_TRUE(warns_of(exported(larger, GlslDialect::es100), "9 attributes"));
  EXPECT_TRUE(exported(larger, GlslDialect::es300).warnings.empty());
  EXPECT_TRUE(warns_of(exported(with_many_presets(), GlslDialect::es300), "uValues"));
}

TEST(GlslExport, DescribesWhereWorldPutsEachValue) {
  const Material material = must(parse_material(
      "per_actor = ['flash.color']\n[effects]\nflash = {}\nflow = { velocity = [0.25, 0.5] }"));
  const auto described = nlohmann::json::parse(std::get<std::string>(exported_file(
      must(detail::export_glsl(material, GlslDialect::es300, Target::sprite)), ".json")))["values"];
  World world;
  const Actor actor = world.spawn(material);
  world.set(actor, "flash.amount", 0.75);
  world.set(actor, "flash.color", Color{0.125F, 0.25F, 0.5F, 1});
  world.advance(1.25);
  std::array<float, 16> values{};
  ASSERT_EQ(world.values(actor, values), 10U);
  const auto read = [&](const char* name) {
    const float* first = &values.at(described[name]["offset"]);
    return std::vector(first, first + described[name]["count"].get<int>());
  };
  EXPECT_EQ(read("flash.amount"), std::vector{0.75F});
  EXPECT_EQ(read("flash.color"), (std::vector{0.125F, 0.25F, 0.5F, 1.0F}));
  EXPECT_EQ(read("flow.scroll"), (std::vector{0.3125F, 0.625F}));
  EXPECT_EQ(read("seed"), (std::vector{0.0F, 0.0F}));
}

TEST(OwnRendererData, RefusesTooFewValuesAndAFrameOutsideItsImage) {
  const Material material = with_effect("outline");
  EXPECT_FALSE(sprite_margin(material, {}, {8, 8}));
  const Image image = solid(8, 8, {0, 0, 0, 255});
  EXPECT_FALSE(distance_image(material, image, {.rect = {4, 4, 8, 8}}));
  EXPECT_FALSE(distance_image(material, Image{8, 8, {}}));
  EXPECT_EQ(must(sprite_margin(material, std::array{1.0F}, {8, 8})).left, 2);
  EXPECT_EQ(must(sprite_margin(material, std::array{0.0F}, {8, 8})).left, 0);
}

// The formulas of flash, dissolve and flow, on a gradient with a noise that holds every byte.

constexpr Frame whole_16{.rect = {0, 0, 16, 16}, .size = {16, 16}};
Rgba gradient_texel(int x, int y) { return {x * 17, y * 17, 200 - x * 5, 255}; }

Material founding_material() {
  const Image noise = image_of(16, 16, [](int x, int y) {
    const int n = y * 16 + x;
    return Rgba{n, n, n, 255};
  });
  return must(parse_material(R"(
    [effects]
    flow = { offset = [0.25, 0.125] }
    dissolve = { noise = "noise.png", edge_width = 0.3 }
    flash = { color = [0.2, 0.9, 1] })",
                             "founding", {.image = [&](const std::string&) { return noise; }}));
}

void draw_founding(GlslDialect dialect, const std::string& defines) {
  const Material material = founding_material();
  World world;
  const Actor actor = world.spawn(material);
  world.set(actor, "flow.amount", 1);
  world.set(actor, "flash.amount", 0.3);
  world.set(actor, "dissolve.amount", 0.5);
  OwnRenderer renderer(material, dialect, Target::sprite, defines);
  renderer.use_image(image_of(16, 16, gradient_texel), whole_16, Filter::nearest);
  renderer.draw_sprite(world, actor, {.position = {8, 8}});
  renderer.draw_sprite(world, world.spawn(material), {.position = {24, 8}});
}

Image founding_by_formula() {
  return image_of(32, 16, [](int x, int y) {
    if (x >= 16) {
      return gradient_texel(x - 16, y);
    }
    const Rgba texel = gradient_texel((x + 12) % 16, (y + 14) % 16);
    const double e = std::clamp(((y * 16 + x) / 255.0 - (0.5 * 1.3 - 0.3)) / 0.3, 0.0, 1.0);
    const auto channel = [&](int i, double flash, int edge) {
      return std::lerp(light_of(edge), std::lerp(light_of(texel.at(i)), flash, 0.3), e);
    };
    return stored_as({channel(0, 0.2, 255), channel(1, 0.9, 128), channel(2, 1, 0)}, e);
  });
}

TEST(GlslMediump, GivesTheSamePixelsWithSixteenBitArithmetic) {
  const auto drawn_with = [](const std::string& defines) {
    const Host host(ContextApi::gles3, {32, 16}, TargetFormat::rgba16f);
    draw_founding(GlslDialect::es100, defines);
    return host.target.read_floats();
  };
  const Host host(ContextApi::gles3, {32, 16});
  std::array<GLint, 2> range{};
  GLint bits = 0;
  glGetShaderPrecisionFormat(GL_FRAGMENT_SHADER, GL_MEDIUM_FLOAT, range.data(), &bits);
  if (bits > 10) {
    GTEST_SKIP() << "This driver computes mediump with " << bits << " bits.";
  }
  draw_founding(GlslDialect::es100, mediump);
  EXPECT_TRUE(near(host.target.read_bytes(), founding_by_formula()));

  // The driver does not merely report less precision: the unrounded results differ.
  EXPECT_NE(drawn_with(mediump), drawn_with(""));
}

class GlslDialects : public testing::TestWithParam<GlslDialect> {};

TEST_P(GlslDialects, FollowTheFormulasBesideAnUntouchedNeighbour) {
  const Host host(api_for(GetParam()), {32, 16});
  draw_founding(GetParam(), "");
  EXPECT_TRUE(near(host.target.read_bytes(), founding_by_formula()));
}

TEST_P(GlslDialects, LightFlashCutAndOutlineAMesh) {
  const Host host(api_for(GetParam()), {32, 32});
  const Material material = must(parse_material(
      "[effects]\nflash = {}\noutline = { width = 3, color = '#f00' }\n"
      "dissolve = { shape = 'linear', noise_weight = 0, edge_width = 0, direction = [1, 0, 0] }"));
  OwnRenderer renderer(material, GetParam(), Target::mesh);
  renderer.use_image(solid(1, 1, {0, 188, 255, 255}), {}, Filter::linear);
  const std::vector<float> identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  renderer.set("uModelView", identity);
  renderer.set("uProjection", identity);
  renderer.set("uNormalMatrix", {1, 0, 0, 0, 1, 0, 0, 0, 1});
  renderer.set("uBoundsMin", {-0.5F, -0.5F, 0});
  renderer.set("uBoundsSize", {1, 1, 0});
  renderer.set("uTint", {1, 1, 1, 1});
  renderer.set("uAmbient", {0.5F, 0.5F, 0.5F});
  // Pixels 8 to 24 on both axes, with normals that lean left and right.
  std::vector<float> square;
  for (const int corner : {0, 1, 2, 2, 1, 3}) {
    const float x = corner % 2 == 0 ? -0.5F : 0.5F;
    square.insert(square.end(), {x, corner < 2 ? -0.5F : 0.5F, 0, x, 0, 1, 0, 0});
  }
  World world;
  const Actor actor = world.spawn(material);
  world.set(actor, "flash.amount", 0.5);
  world.set(actor, "outline.amount", 1);
  world.set(actor, "dissolve.amount", 0.5);
  for (const float hull : {1.0F, 0.0F}) {
    renderer.set("uHull", {hull});
    renderer.draw_mesh(world, actor, square);
  }

  const Image drawn = host.target.read_bytes();
  EXPECT_TRUE(near(pixel_at(drawn, 15, 16), {0, 0, 0, 0}));
  EXPECT_TRUE(near(pixel_at(drawn, 16, 16), stored_as({0.5, 0.5 + light_of(188) / 4, 0.75}, 1)));
  EXPECT_GT(pixel_at(drawn, 26, 16)[0], 200);
  EXPECT_TRUE(near(pixel_at(drawn, 27, 16), {0, 0, 0, 0}));
}

INSTANTIATE_TEST_SUITE_P(All, GlslDialects, testing::ValuesIn(dialects),
                         [](const auto& test) { return dialect_name(test.param); });

}  // namespace
}  // namespace actorfx::test
