#include <algorithm>

#include "core/text.hpp"
#include "exporters/cocos/plan.hpp"
#include "exporters/template.hpp"

namespace actorfx::detail {
namespace {

/// The component switches it off on a model whose outline is not active.
constexpr std::string_view hull_pass = R"(- vert: hull-vs
  frag: hull-fs
  switch: USE_FX_HULL
  propertyIndex: 0
  rasterizerState: { cullMode: front }
  blendState: *blend
  properties: *properties
)";

/// `prefix` + a number + `suffix`, for each number below `count`.
std::string numbered_lines(const std::string& prefix, int count, std::string_view suffix = ";\n") {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text.append(prefix).append(std::to_string(i)).append(suffix);
  }
  return text;
}

/// Members state their precision, since both stages must agree on it.
std::string uniform_block(const std::string& name, const std::string& prefix,
                          const PackedInputs& packed) {
  if (packed.items.empty()) {
    return "";
  }
  return "uniform " + name + " {\n" + numbered_lines("  highp vec4 " + prefix, packed.vectors()) +
         "};\n";
}

std::string vec4_member(std::string_view prefix, const PlacedInput& placed) {
  return glsl_gather(prefix, "", placed.at, placed.input.count);
}

/// Assigns each input that `wanted` picks from a run of vec4s, decoding colours.
template <class Wanted>
std::string read_inputs(std::string_view prefix, const PackedInputs& packed, Wanted wanted) {
  std::string text;
  for (const PlacedInput& placed : packed.items) {
    const std::string name = glsl_name(placed.input);
    if (!wanted(placed.input)) {
      continue;
    }
    text.append(name).append(" = ").append(vec4_member(prefix, placed)).append(";\n");
    if (placed.is_color()) {
      text.append(name).append(".rgb = fx_decode(").append(name).append(".rgb);\n");
    }
  }
  return text;
}

bool any_input(const ShaderInput& /*input*/) { return true; }

/// The seed has no name, and says nothing of its stages.
bool fragment_input(const ShaderInput& input) { return input.in_fragment || input.name.empty(); }

/// A sprite's values follow the head of its record; see sprite/record.ts.
std::string fetch_values(const CocosPlan& plan) {
  constexpr int head_vectors = 8;
  std::string text;
  for (int i = 0; i < plan.actor.vectors(); ++i) {
    const std::string number = std::to_string(i);
    text.append("highp vec4 fx_own").append(number).append(" = fx_fetch(");
    text.append(std::to_string(head_vectors + i))
        .append(".0, fx_actor")
        .append(number)
        .append(");\n");
  }
  return text;
}

bool is_amount(const PlacedInput& placed) { return placed.input.name.ends_with(".amount"); }

std::string write_varyings(const CocosPlan& plan) {
  std::string text = numbered_lines("v_fx", plan.varyings.vectors(), " = vec4(0.0);\n");
  for (const PlacedInput& placed : plan.varyings.items) {
    text += vec4_member("v_fx", placed) + " = " + glsl_name(placed.input) + ";\n";
  }
  return text;
}

std::string read_varyings(const CocosPlan& plan) {
  std::string text;
  for (const PlacedInput& placed : plan.varyings.items) {
    const std::string member = vec4_member("v_fx", placed);
    // An amount of 1 must still be 1 after interpolation.
    text += glsl_name(placed.input) + " = " +
            (is_amount(placed) ? "min(" + member + " * 1.000001, 1.0)" : member) + ";\n";
  }
  return text;
}

/// Holds while the amounts of those instances are all 0.
std::string none_active(const CocosPlan& plan, bool in_fragment, InstanceSet instances) {
  std::vector<std::string> amounts;
  for (const PlacedInput& amount : plan.amounts(instances)) {
    if (!in_fragment || amount.input.in_fragment) {
      amounts.push_back(glsl_name(amount.input));
    }
  }
  return amounts.empty() ? "true" : join(amounts, " + ") + " <= 0.0";
}

std::string editor_hints(const PlacedInput& placed) {
  const ParamDef* param = placed.input.param;
  if (param == nullptr) {
    return "visible: false";
  }
  std::string hints = "displayName: " + string_literal(placed.input.name) +
                      ", tooltip: " + string_literal(param->help);
  if (placed.has_picker()) {
    hints += ", type: color";
  } else if (!placed.is_color()) {
    hints += std::string(placed.input.count == 1 ? ", slide: true" : "") +
             ", range: " + list_literal(Vec2{param->min, param->max}) +
             ", step: " + (param->max - param->min > 2 ? "0.01" : "0.001");
  }
  return hints;
}

std::string property_lines(std::string_view prefix, const PackedInputs& packed) {
  std::string text;
  for (const PlacedInput& placed : packed.items) {
    const Value value = placed.property_value();
    text += placed.input.identifier +
            ": { value: " + (value.count == 1 ? format_number(value[0]) : list_literal(value)) +
            ", target: " + vec4_member(prefix, placed) + ", editor: { " + editor_hints(placed) +
            " } }\n";
  }
  return text;
}

std::string effect_properties(const CocosPlan& plan) {
  std::string text =
      property_lines("fx_actor", plan.actor) + property_lines("fx_shared", plan.shared);
  text += plan.signature() +
          ": { value: 0, target: " + (plan.target == Target::mesh ? "fx_model0" : "fx_head3") +
          ".w, editor: { visible: false } }\n";
  int map = 0;
  for (const ShaderTexture& texture : plan.code.textures) {
    text += texture.identifier + ": { value: grey, target: fx_map" + std::to_string(map++) +
            ", editor: { displayName: " + string_literal(texture.name) +
            ", tooltip: " + string_literal(texture.param->help) + " } }\n";
  }
  return text;
}

/// WebGL1 clamps a texture whose sides are not powers of two, so the shader wraps it.
bool needs_wrapping(const ShaderTexture& texture) {
  const auto is_power = [](unsigned side) { return (side & (side - 1)) == 0; };
  return !is_power(texture.data->width) || !is_power(texture.data->height);
}

std::string textures_glsl(const std::vector<ShaderTexture>& textures) {
  std::string handles;
  std::string level_reads;
  std::string plain_reads;
  for (std::size_t i = 0; i < textures.size(); ++i) {
    const std::string number = std::to_string(i);
    const std::string test = "if (map == " + number + ") return ";
    const std::string where =
        "(fx_map" + number + (needs_wrapping(textures[i]) ? ", fract(uv)" : ", uv");
    handles.append("const int ")
        .append(portable_glsl(textures[i].identifier))
        .append(" = ")
        .append(number)
        .append(";\n");
    level_reads.append(test).append("textureLod").append(where).append(", 0.0);\n");
    plain_reads.append(test).append("texture").append(where).append(");\n");
  }
  return fill_template(
      "cocos/templates/textures.glsl",
      {{"samplers", numbered_lines("uniform sampler2D fx_map", static_cast<int>(textures.size()))},
       {"handles", handles},
       {"level_reads", level_reads},
       {"plain_reads", plain_reads}});
}

Blanks common_blanks(const CocosPlan& plan) {
  std::string globals;
  for (const ShaderInput& input : plan.code.inputs) {
    globals += std::string(glsl_type(input.count)) + " " + glsl_name(input) + ";\n";
  }
  return {{"source", plan.source},
          {"properties", effect_properties(plan)},
          {"shared_block", uniform_block("FxShared", "fx_shared", plan.shared)},
          {"actor_block", uniform_block("FxActor", "fx_actor", plan.actor)},
          {"globals", globals},
          {"textures", textures_glsl(plan.code.textures)},
          {"read_shared", read_inputs("fx_shared", plan.shared, any_input)},
          {"vertex", portable_glsl(plan.code.vertex.text())},
          {"fragment", portable_glsl(plan.code.fragment.text())}};
}

std::string sprite_effect(const CocosPlan& plan) {
  const Traits& traits = plan.code.traits;
  Blanks blanks = common_blanks(plan);
  const auto part = [&](InstanceSet users, const std::string& name) {
    return users != 0 ? fill_template("cocos/templates/" + name + ".glsl", blanks) : "";
  };
  blanks["read_values"] = fetch_values(plan) + read_inputs("fx_own", plan.actor, any_input);
  blanks["read_fragment_values"] =
      fetch_values(plan) + read_inputs("fx_own", plan.actor, fragment_input);
  blanks["margins"] = margin_glsl(plan);
  blanks["vertex_idle"] = none_active(plan, false, all_instances);
  blanks["fragment_idle"] = none_active(plan, true, all_instances);
  // A search of 4 steps each way reads the image about a hundred times for each pixel.
  const int stride = std::max((plan.material->reach + 3) / 4, 1);
  blanks["stride"] = std::to_string(stride);
  blanks["radius"] = std::to_string((plan.material->reach + stride - 1) / stride);
  blanks["field"] = part(traits.reads_distance, "field");
  blanks["piece_field"] = part(traits.reads_distance & traits.has_pieces, "field");
  const bool has_pieces = traits.has_pieces != 0;
  blanks["vertex_textures"] = has_pieces ? blanks["textures"] : "";
  blanks["vertex_pieces"] = part(traits.has_pieces, "piece-vertex");
  blanks["fragment_pieces"] = part(traits.has_pieces, "piece-fragment");
  blanks["place_piece"] = has_pieces ? "if (fx_is_piece) corner = fx_place_piece(side);" : "";
  blanks["read_piece"] = has_pieces ? "if (fx_is_piece) fx_read_piece();" : "";
  return fill_template("cocos/templates/sprite.effect", blanks);
}

/// WebGPU has 16 places for varyings, of which the engine declares 15 and mostly uses the first
/// ten. So up to four of ours go before the engine's; a model with more is not instanced there.
void add_mesh_varyings(const CocosPlan& plan, Blanks& blanks) {
  const int count = plan.varyings.vectors();
  const auto declared = [&](const std::string& way, bool first) {
    const bool here = count > 0 && first == (count <= 4);
    return here ? "#if USE_INSTANCING\n" + numbered_lines("  " + way + " vec4 v_fx", count) +
                      "#endif"
                : "";
  };
  blanks["first_out"] = declared("out", true);
  blanks["last_out"] = declared("out", false);
  blanks["first_in"] = declared("in", true);
  blanks["last_in"] = declared("in", false);
  blanks["write_varyings"] = write_varyings(plan);
  blanks["read_varyings"] = plan.instanced ? read_varyings(plan) : blanks["read_uniforms"];
}

std::string mesh_effect(const CocosPlan& plan) {
  const Traits& traits = plan.code.traits;
  const InstanceSet opens = traits.cuts & ~traits.blends;
  const bool has_holes = traits.cuts != 0;
  const bool has_hull = traits.widens_hull != 0;

  Blanks blanks = common_blanks(plan);
  blanks["attributes"] = numbered_lines("in vec4 a_fx", plan.instanced ? plan.actor.vectors() : 0);
  blanks["read_uniforms"] = read_inputs("fx_actor", plan.actor, any_input);
  blanks["read_attributes"] =
      read_inputs(plan.instanced ? "a_fx" : "fx_actor", plan.actor, any_input);
  add_mesh_varyings(plan, blanks);
  blanks["coverage"] = portable_glsl(plan.coverage.fragment.text());
  blanks["cull"] = opens != 0 ? "none" : "back";
  blanks["shadow_cull"] = has_holes ? "none" : "front";
  blanks["planar_cull"] = has_holes ? "none" : "back";
  blanks["uncut"] = none_active(plan, true, traits.cuts);
  blanks["whole"] = none_active(plan, true, opens);
  blanks["blend"] = traits.blends != 0 ? "true" : "false";
  blanks["hull_pass"] = has_hull ? hull_pass : "";
  blanks["hull_programs"] = has_hull ? fill_template("cocos/templates/hull.effect") : "";
  return fill_template("cocos/templates/mesh.effect", blanks);
}

}  // namespace

std::string cocos_effect(const CocosPlan& plan) {
  return plan.target == Target::sprite ? sprite_effect(plan) : mesh_effect(plan);
}

}  // namespace actorfx::detail
