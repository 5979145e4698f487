// Many effects in one material.
#include <algorithm>
#include <sstream>

#include "effects/look.hpp"
#include "gl/sprite/sprite_program.hpp"

namespace actorfx::test {
namespace {

/// Every effect, with each optional texture given and each numeric parameter per actor.
Material largest_material() {
  std::string effects;
  for (const std::string& name : effect_names()) {
    effects += "[effects." + name + "]\n";
    if (name == "dissolve") {
      effects += "noise2 = { seed = 1 }\ndistort_noise = { seed = 2 }\n";
    } else if (name == "glow") {
      effects += "noise = { seed = 3 }\n";
    } else if (name == "palette") {
      effects += "noise = { seed = 4 }\nimage = 'palette.png'\n";
    } else if (name == "flow") {
      effects += "texture = 'layer.png'\n";
    }
  }
  const Files files{
      .images = {{"palette.png", coordinates(4, 2)}, {"layer.png", coordinates(8, 8)}}};
  const Material shared = material_of(effects, files);
  std::string listed = "per_actor = [";
  for (const detail::Instance& instance : detail::Access::data(shared).instances) {
    for (const detail::ParamDef& param : instance.effect->params) {
      if (detail::component_count(param.type) > 0) {
        listed += "'" + instance.name + "." + param.name + "', ";
      }
    }
  }
  return material_of(listed + "]\n" + effects, files);
}

/// The vectors that a fragment shader takes in, under the `#if` lines that hold.
int count_varyings(const std::string& glsl) {
  std::map<std::string, bool> macros;
  std::vector<bool> kept = {true};
  int varyings = 0;
  std::istringstream lines(glsl);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string first;
    std::string second;
    std::string third;
    words >> first >> second >> third;
    if (first == "#define") {
      macros[second] = third != "0";
    } else if (first == "#if") {
      kept.push_back(macros[second]);
    } else if (first == "#else") {
      kept.back() = !kept.back();
    } else if (first == "#endif") {
      kept.pop_back();
    } else if (first == "FX_VARYING" || second == "FX_VARYING") {
      varyings += kept.back() ? 1 : 0;
    }
  }
  return varyings;
}

/// Checks the most demanding program of a material against what OpenGL ES 3.0 promises.
void expect_within_limits(const Material& material, std::uint32_t pages) {
  const detail::MaterialData& data = detail::Access::data(material);
  const auto plan = must(detail::EffectPlan::make(data, detail::Target::sprite));
  const detail::ProgramSource program = must(detail::make_sprite_program(
      data, plan,
      {.instances = plan.traits.applies,
       .features = (detail::all_sprite_features & ~detail::page_features(4)) |
                   detail::page_features(pages)}));
  const int varyings = count_varyings(program.fragment.text());
  EXPECT_GT(varyings, 7);
  EXPECT_LE(varyings, 15);
  EXPECT_LE(program.samplers.size() + program.textures.size(), 16U);
  // Of 224 vectors, the renderer's own uniforms take 11.
  EXPECT_LE(program.shared.size(), (224U - 11) * 4);
}

TEST(Stacking, AllEffectsFitTheMinimumLimitsAndDrawAtOnce) {
  const Material material = largest_material();
  // Its eight textures leave units for two pages; a renderer with only 16 batches by two.
  expect_within_limits(material, 2);

  Canvas canvas({128, 64});
  const SpriteFrame frame = canvas.upload(figure());
  const Actor busy = canvas.world.spawn(material);
  const Actor last = canvas.world.spawn(material);
  for (const std::string& name : effect_names()) {
    must(canvas.world.set(busy, name + ".amount", 0.3));
  }
  // Late in the record, beyond what the varyings carry.
  must(canvas.world.set(last, "flash.amount", 1));
  must(canvas.world.set(last, "flash.color", Color{0, 1, 0, 1}));
  const Image got =
      canvas.picture({{busy, frame, corner_at(20, 20)}, {last, frame, corner_at(84, 20)}});
  EXPECT_EQ(canvas.sprites.stats().draw_calls, 1U);
  EXPECT_GT(covered_by(crop(got, {0, 0, 64, 64})).height, figure_bounds.height + 4);
  EXPECT_EQ(pixel_at(got, 84 + 10, 20 + 11), green);
}

TEST(Stacking, TwentyPresetsFitTheMinimumLimits) {
  for (const std::vector<std::string>& group : preset_twenties()) {
    expect_within_limits(material_of(use_line(group)), 2);
  }
}

TEST(Stacking, TheOrderOfKeysDoesNotMatter) {
  std::vector<std::string> names = {"adjust",  "dissolve", "flash", "glow",
                                    "outline", "tint",     "wave"};
  const auto stacked = [&names] {
    std::string text;
    for (const std::string& name : names) {
      text += "effects." + name + ".amount = 0.4\n";
    }
    return look(text, figure(), {.padding = 16});
  };
  const Image forward = stacked();
  std::reverse(names.begin(), names.end());
  EXPECT_TRUE(near(stacked(), forward, 0));
}

}  // namespace
}  // namespace actorfx::test
