#include "core/definition/material_data.hpp"
#include "material/builtin.hpp"
#include "material/document.hpp"
#include "support/materials.hpp"

namespace actorfx::test {
namespace {

constexpr const char* full_material = R"(format = 1
use = ["hit"]  # 受击
per_actor = ["flash.color"]
[effects.dissolve]
noise = { kind = "simplex", cells = 6, octaves = 1, seed = 7, size = 8 }
edge_width = 0.25
edge_color = "#ff8000cc"
[clips.charge]
loops = 3
flow.amount = 1
flash.amount = { keys = [[0, 0], [0.1, 0.6, "out_quad"], [0.5, 0]] }
flow.offset = { from = [0, 0], to = [1, 0], duration = 0.5 }
)";

Value setting_of(const Material& material, Name parameter) {
  World world;
  return must(world.get(world.spawn(material), parameter));
}

std::string warnings_of(std::string_view text, const Files& files = {}) {
  const Material material = material_of(text, files);
  std::string all;
  for (const Error& warning : material.warnings()) {
    all += warning.message() + "\n";
  }
  return all;
}

Image grey_image(int size, int (*value)(int x, int y)) {
  Image image{size, size, {}};
  for (int i = 0; i < size * size; ++i) {
    image.pixels.insert(image.pixels.end(), 4,
                        static_cast<std::uint8_t>(value(i % size, i / size)));
  }
  return image;
}

TEST(Material, ReadsTheSameAsWindowsSavesIt) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : std::string_view(full_material)) {
    saved += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
  }
  for (const std::string& text : {std::string(full_material), saved}) {
    const Material material = material_of(text);
    EXPECT_TRUE(material.warnings().empty());
    EXPECT_EQ(setting_of(material, "dissolve.edge_width")[0], 0.25);
    const Value edge = setting_of(material, "dissolve.edge_color");
    EXPECT_NEAR(edge[1], 0.21586, 1e-5);
    EXPECT_NEAR(edge[3], 0.8, 1e-6);
  }
}

TEST(Material, UseMergesTablesByKeyAndReplacesClipsWhole) {
  const Material material = material_of(R"(
    use = ["die", "hit", "die"]
    effects.ash = { effect = "dissolve", edge_width = 0.5 }
    clips.die.ash.amount = { from = 0, to = 1, duration = 1 })");
  World world;
  const Actor actor = world.spawn(material);
  must(world.play(actor, "die"));
  must(world.play(actor, "hit"));
  must(world.advance(0.1));
  EXPECT_NEAR(shown(world, actor, "ash.amount"), 0.1, 1e-6);
  EXPECT_NEAR(shown(world, actor, "flash.amount"), 0.5, 1e-6);
  EXPECT_TRUE(mentions(failure_of(world.get(actor, "dissolve.amount")), "no effect"));
  must(world.advance(1));
  EXPECT_EQ(shown(world, actor, "ash.amount"), 0);
}

TEST(Material, EveryPresetHasItsClipAndNoWarning) {
  for (const detail::BuiltinFile& preset : detail::builtin_presets()) {
    const Material material = material_of("use = ['" + std::string(preset.name) + "']");
    EXPECT_GE(detail::Access::data(material).find_clip(preset.name), 0) << preset.name;
    EXPECT_TRUE(material.warnings().empty()) << material.warnings()[0].message();
  }
}

TEST(Material, ErrorsNameTheLineTheCauseAndTheCure) {
  const std::pair<const char*, const char*> cases[] = {
      {"\n[effects.dissolve]\nedge_widht = 1",
       R"(:3: unknown key "edge_widht" in "dissolve". Did you mean "edge_width"?)"},
      {"\n[effects.disolve]", R"(:2: unknown effect "disolve". Did you mean "dissolve"?)"},
      {"use = ['hti']", R"(:1: there is no preset "hti". Did you mean "hit"?)"},
      {"format = 2", "reads only format 1"},
      {"[effect.flash]", R"(Did you mean "effects"?)"},
      {"[clips.a]\nloop = 2", R"(:2: unknown key "loop" in a clip. Did you mean "loops"?)"},
      {"[clips.a]\nloops = 0", "from 1 to"},
      {"[clips.a]\nflow.velocity = [1, 0]", ":2: \"flow.velocity\" is a rate"},
      {"[clips.a]\ndissolve.mode = 'soft'", "cannot be animated"},
      {"[clips.a]\nflash.amount = { from = 0, to = 1 }", "has no \"duration\""},
      {"[clips.a]\nflash.amount = { keys = [[1, 0], [0, 1]] }", "order of time"},
      {"[clips.a]\nflash.amount = { keys = [[0, 0, 'out_qaud']] }", R"(Did you mean "out_quad"?)"},
      {"effects.flash.amount = nan", "NaN"},
      {"effects.flash.color = [1, inf, 0]", "finite"},
      {"effects.flash.color = 'red'", "\"red\" is not a colour"},
      {"effects.flash.color = #ff0000", "Colours and paths need quotes"},
      {"effects.flash = 1", "Make it a table"},
      {"effects.flow.offset = [1, 2, 3]", "Give it 2"},
      {"effects.dissolve.noise = 'art\\missing.png'", ":1: art/missing.png: there is no such file"},
      {"effects.'a;b'.effect = 'flash'", "cannot name an effect"},
      {"[\n", "not valid TOML"},
      {"\xD0\xB6 = 1", "not valid TOML"},
      {"a = 1979-05-27", "a date"}};
  for (const auto& [text, part] : cases) {
    const std::string message = failure_of(parse_material(text, "a.fx.toml", Files{}.reader()));
    EXPECT_TRUE(message.starts_with("a.fx.toml:")) << message;
    EXPECT_TRUE(mentions(message, part));
  }
}

TEST(Material, LettersOfAnyScriptAreReadOrRefusedByLine) {
  // Latin-1, Cyrillic, Hiragana, Chinese, a wide space, and one beyond 16 bits.
  for (const std::string letter : {"é", "ж", "の", "图", "\u3000", "😀"}) {
    const auto read = [](const std::string& text) { return detail::parse_document(text, "a"); };
    const auto continued = must(read("a = \"\"\"x\\\\ \\\r\n  " + letter + "y\"\"\""));
    EXPECT_EQ(continued.items.at(0).text, "x\\ " + letter + "y");
    EXPECT_EQ(must(read("\"" + letter + "\" = 1 # " + letter)).items.at(0).name, letter);
    for (const std::string& line : {"a = 1" + letter, letter + " = 1", "a = \"\"\"\\" + letter}) {
      EXPECT_TRUE(mentions(failure_of(read("b = 1\n" + line)), "a:2: not valid TOML"));
    }
  }
}

TEST(Material, NestingIsRefusedBeforeItCanOverflowTheStack) {
  std::string dotted = "a";
  for (int part = 0; part < 100000; ++part) {
    dotted += ".a";
  }
  const auto arrays = [](std::size_t depth) {
    return "a = " + std::string(depth, '[') + std::string(depth, ']');
  };
  for (const std::string& text :
       {dotted + " = 1", "[" + dotted + "]", arrays(65), arrays(100000)}) {
    EXPECT_TRUE(mentions(failure_of(detail::parse_document(text, "a")), "more than 64 deep"));
  }
  EXPECT_TRUE(detail::parse_document(arrays(64) + "\nb = '" + dotted + "' # " + arrays(99), "a"));
}

TEST(Material, EveryTruncationLoadsOrNamesTheFile) {
  const std::string_view text = full_material;
  for (std::size_t size = 0; size < text.size(); ++size) {
    const auto material = parse_material(text.substr(0, size), "cut");
    ASSERT_TRUE(material || (material.error().file == "cut" && material.error().line > 0)) << size;
  }
}

TEST(Material, WarnsOfTheUsualMistakes) {
  const Files files{
      {{"tiny.png", grey_image(4, [](int x, int y) { return (x + y) % 2 * 255; })},
       {"flat.png", grey_image(64, [](int x, int) { return 120 + x % 2; })},
       {"slope.png", grey_image(64, [](int, int y) { return y * 4; })},
       {"good.png", grey_image(64, [](int x, int) { return std::abs(x - 32) * 7; })}}};
  const std::pair<const char*, const char*> cases[] = {
      {"\neffects.dissolve.edge_width = 0.001", ":2: dissolve.edge_width: the edge is so narrow"},
      {"effects.dissolve = { edge_glow = 1, edge_color = '#ff800000' }", "edge_glow adds nothing"},
      {"effects.dissolve.noise = 'tiny.png'", "too small"},
      {"effects.dissolve.noise = 'flat.png'", "is flat"},
      {"effects.dissolve.noise = 'slope.png'", "does not tile"},
      {"effects.flash.amount = 1.4", "clamped to 1"},
      {"clips.a.flash.amount = { from = 1, to = 0, duration = 0 }", "is disabled"},
      {"clips.a.flash.amount = 1", "has no length"},
      {"clips.a.flow.offset = { from = 0, to = 1, duration = 1 }", "flow.amount stays 0"}};
  for (const auto& [text, part] : cases) {
    const std::string warnings = warnings_of(text, files);
    EXPECT_TRUE(mentions(warnings, part));
    EXPECT_EQ(std::count(warnings.begin(), warnings.end(), '\n'), 1) << warnings;
  }
  EXPECT_EQ(warnings_of("effects.dissolve.noise = 'good.png'", files), "");
}

TEST(Material, ANoiseImageIsItsRedChannelUnlessAnotherIsNamed) {
  const Files files{{{"art/噪声 1.png", {1, 1, {10, 20, 30, 40}}}}};
  for (const auto& [value, wanted] :
       {std::pair("'噪声 1.png'", 10), {"{ path = '噪声 1.png', channel = 'a' }", 40}}) {
    const Material material = must(parse_material(std::string("effects.dissolve.noise2 = ") + value,
                                                  "art/a.fx.toml", files.reader()));
    const auto& data = detail::Access::data(material);
    const int param = must(detail::find_param(data, "dissolve.noise2")).param;
    EXPECT_EQ(data.instances[0].settings[param].texture->pixels,
              std::vector<std::uint8_t>(1, wanted));
  }
}

TEST(BareValue, IsReadAsItsType) {
  using detail::parse_bare_value;
  EXPECT_EQ(must(read_vector(parse_bare_value("1, -2", "--set"), 2)), Value(Vec2{1, -2}));
  EXPECT_EQ(must(read_number(parse_bare_value(".5", "--set"))), 0.5);
  EXPECT_EQ(must(read_color(parse_bare_value("#f00", "--set"))), (Color{1, 0, 0, 1}));
  EXPECT_EQ(parse_bare_value("#000,#f80", "--set").items.at(1).text, "#f80");
  EXPECT_EQ(must(read_string(parse_bare_value("a, b.png", "--set"))), "a, b.png");
}

}  // namespace
}  // namespace actorfx::test
