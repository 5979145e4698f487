#include "shader/compose/compose.hpp"

#include "support/materials.hpp"

namespace actorfx::test {
namespace {

Result<detail::Composition> compose_effect(const std::string& text,
                                           const std::string& settings = "") {
  const Files files{.texts = {{"mine.glsl", text}}};
  const auto material =
      parse_material("[effects.mine]\nsource = 'mine.glsl'\n" + settings, "a", files.reader());
  return material ? detail::compose(detail::Access::data(*material), {}) : material.error();
}

TEST(Compose, KeepsOnlyWhatAStageUsesAndPrefixesItsNames) {
  const std::string effect = R"(/* actorfx
    [params]
    alpha = { type = "number", default = 0.5 }
    spare = { type = "number" }
    mode = { type = "choice", choices = ["a", "b"] }
    */
    const float half_of = 0.5, third = 0.3;  // 注释
    float unused() { return spare; }
    void on_mask(inout Pixel p) {
    #if mode == "b" && (alpha + 1) * 2 >= max(3, 1)
      p.alpha *= alpha * third;
    #else
      p.alpha = unused();
    #endif
    })";
  const detail::Composition composition = must(compose_effect(effect, "mode = 'b'"));
  const std::string& glsl = composition.fragment.text();
  EXPECT_TRUE(mentions(glsl, "p.alpha *= mine_alpha * mine_third;"));
  EXPECT_TRUE(mentions(glsl, "if (mine_amount > 0.0) mine_on_mask(p);"));
  EXPECT_FALSE(mentions(glsl, "unused"));
  EXPECT_FALSE(mentions(glsl, "注释"));
  ASSERT_EQ(composition.inputs.size(), 2U);
  EXPECT_EQ(composition.inputs[1].name, "mine.alpha");
  EXPECT_TRUE(mentions(must(compose_effect(effect)).fragment.text(), "mine_unused()"));
}

TEST(Compose, OrderComesFromTheEffectsAndEqualNoisesShareASampler) {
  const auto compose = [](const char* text) {
    return must(detail::compose(detail::Access::data(material_of(text)), {}));
  };
  const auto one = compose(
      "[effects.flash]\n[effects.flow]\n[effects.dissolve]\n[effects.b]\neffect = 'dissolve'");
  const auto other = compose(
      "[effects.b]\neffect = 'dissolve'\n[effects.dissolve]\n[effects.flow]\n[effects.flash]");
  EXPECT_EQ(one.fragment.text(), other.fragment.text());
  EXPECT_LT(one.fragment.text().find("flow_on_color(p)"),
            one.fragment.text().find("flash_on_color(p)"));
  EXPECT_EQ(one.textures.size(), 1U);
}

TEST(Compose, TraitsComeFromTheCodeThatRunsAndNotFromItsText) {
  const std::string effect = R"(/* actorfx
    params.push = { type = "toggle" }
    */
    // Unlike an on_vertex that sets v.position, this leaves fx_image alone.
    void unused(inout Vertex v) { v.hull = 1.0; }
    void on_vertex(inout Vertex v) {
    #if push
      v . position.x += 1.0;
    #endif
    })";
  const detail::Traits still = must(compose_effect(effect)).traits;
  EXPECT_EQ(still.moves_vertices | still.widens_hull | still.reads_image, 0U);
  EXPECT_EQ(must(compose_effect(effect, "push = true")).traits.moves_vertices, 1U);
}

TEST(Compose, AFaultInAnEffectFileNamesItsLine) {
  const std::string head = "/* actorfx\n*/\n";
  const std::string stage = "void on_color(inout Pixel p) {}\n";
  const std::pair<std::string, const char*> cases[] = {
      {stage, "mine.glsl:1: the effect has no declaration"},
      {"/* actorfx\n\nmargin = 'widht'\n*/", "mine.glsl:3: the expression has an unknown name"},
      {"/* actorfx\nparams.a = { type = 'nubmer' }\n*/",
       R"(mine.glsl:2: "type" cannot be "nubmer". Did you mean "number"?)"},
      {"/* actorfx\nparams.a = { type = 'number', default = 2 }\n*/", "mine.glsl:2: \"a\" is 2"},
      {"/* actorfx\nparams.'a b' = { type = 'number' }\n*/", "cannot be a name in GLSL"},
      {head, "has no stage"},
      {head + "float motion_blur() { return 1.0; }  // on_color", "has no stage"},
      {head + "void on_color(inout Pixel p) { p.alpha = fx_distance(p.uv).x; }", "has no reach"},
      {head + "void on_piece(inout Piece q) {}", "both on_piece and a count"},
      {head + "void on_colour(inout Pixel p) {}",
       R"(mine.glsl:3: there is no stage "on_colour". Did you mean "on_color"?)"},
      {head + stage + "#define X 1", "mine.glsl:4: \"#define\" cannot be used"},
      {head + stage + "#if 1 +\n#endif", "mine.glsl:4: the expression"},
      {head + stage + "#if " + std::string(100000, '(') + "\n#endif",
       "mine.glsl:4: the expression"},
      {head + stage + "#if 1\n", "#if is still open"},
      {head + stage + "}", "mine.glsl:4: GLSL: \"}\" closes nothing"},
      {head + "\nvoid on_color(inout Pixel p) {\n",
       "mine.glsl:4: GLSL: what begins here never ends"},
      {head + stage + "float x；", "mine.glsl:4: GLSL: this line has a character"}};
  for (const auto& [text, part] : cases) {
    EXPECT_TRUE(mentions(failure_of(compose_effect(text)), part));
  }
}

TEST(ShaderText, BlamesTheEffectsLineInEachDriversWords) {
  detail::ShaderText text;
  text.add("one\ntwo\n");
  text.add_line("three", "mine.glsl", 40);
  for (const char* log : {"0:1(2): warning: unused\n0:3(7): error: bad", "0(3) : error C1008: bad",
                          "ERROR: 0:3: 'x' : bad\n"}) {
    const Error error = text.blame(log);
    EXPECT_EQ(error.file, "mine.glsl");
    EXPECT_EQ(error.line, 40);
    EXPECT_TRUE(error.cause.ends_with("bad")) << error.cause;
  }
}

}  // namespace
}  // namespace actorfx::test
