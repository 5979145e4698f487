#include <algorithm>

#include "core/text.hpp"
#include "exporters/cocos/plan.hpp"
#include "exporters/template.hpp"

namespace actorfx::detail {
namespace {

constexpr std::string_view hull_pass = R"(- vert: hull-vs
  frag: hull-fs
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

/// The same floats, where they come three to an attribute.
std::string vec3_members(const PlacedInput& placed) {
  std::vector<std::string> parts;
  const int end = placed.at + placed.input.count;
  for (int at = placed.at; at < end;) {
    const int taken = std::min(3 - at % 3, end - at);
    parts.push_back("a_fx" + std::to_string(at / 3) + "." +
                    std::string("xyz").substr(at % 3, taken));
    at += taken;
  }
  return parts.size() == 1
             ? parts[0]
             : std::string(glsl_type(placed.input.count)) + "(" + join(parts, ", ") + ")";
}

/// Assigns each input from `source(input)`, decoding colours.
template <class Source>
std::string read_inputs(const PackedInputs& packed, Source source) {
  std::string text;
  for (const PlacedInput& placed : packed.items) {
    const std::string& name = placed.input.identifier;
    text.append(name).append(" = ").append(source(placed)).append(";\n");
    if (placed.is_color()) {
      text.append(name).append(".rgb = fx_decode(").append(name).append(".rgb);\n");
    }
  }
  return text;
}

std::string read_inputs_from(std::string_view prefix, const PackedInputs& packed) {
  return read_inputs(packed, [&](const PlacedInput& item) { return vec4_member(prefix, item); });
}

bool is_amount(const PlacedInput& placed) { return placed.input.name.ends_with(".amount"); }

std::string write_varyings(const CocosPlan& plan) {
  std::string text = numbered_lines("v_fx", plan.varyings.vectors(), " = vec4(0.0);\n");
  for (const PlacedInput& placed : plan.varyings.items) {
    text += vec4_member("v_fx", placed) + " = " + placed.input.identifier + ";\n";
  }
  return text;
}

std::string read_varyings(const CocosPlan& plan) {
  std::string text;
  for (const PlacedInput& placed : plan.varyings.items) {
    const std::string member = vec4_member("v_fx", placed);
    // An amount of 1 must still be 1 after interpolation.
    text += placed.input.identifier + " = " +
            (is_amount(placed) ? "min(" + member + " * 1.000001, 1.0)" : member) + ";\n";
  }
  return text;
}

/// Holds while the amounts of those instances are all 0.
std::string none_active(const CocosPlan& plan, bool in_fragment, InstanceSet instances) {
  std::vector<std::string> amounts;
  for (const PlacedInput& amount : plan.amounts(instances)) {
    if (!in_fragment || amount.input.in_fragment) {
      amounts.push_back(amount.input.identifier);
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
  for (const ShaderTexture& texture : plan.code.textures) {
    text += texture.identifier +
            ": { value: grey, editor: { displayName: " + string_literal(texture.name) +
            ", tooltip: " + string_literal(texture.param->help) + " } }\n";
  }
  return text;
}

/// WebGL1 clamps a texture whose sides are not powers of two, so the shader wraps it.
bool needs_wrapping(const ShaderTexture& texture) {
  const auto is_power = [](unsigned side) { return (side & (side - 1)) == 0; };
  return !is_power(texture.data->width) || !is_power(texture.data->height);
}

Blanks common_blanks(const CocosPlan& plan) {
  std::string globals;
  for (const ShaderInput& input : plan.code.inputs) {
    globals += std::string(glsl_type(input.count)) + " " + input.identifier + ";\n";
  }
  std::string samplers;
  for (const ShaderTexture& texture : plan.code.textures) {
    samplers += "uniform sampler2D " + texture.identifier + ";\n";
  }
  const auto& textures = plan.code.textures;
  const bool wraps = std::any_of(textures.begin(), textures.end(), needs_wrapping);
  return {{"source", plan.source},
          {"properties", effect_properties(plan)},
          {"shared_block", uniform_block("FxShared", "fx_shared", plan.shared)},
          {"actor_block", uniform_block("FxActor", "fx_actor", plan.actor)},
          {"globals", globals},
          {"textures", fill_template("cocos/templates/textures.glsl",
                                     {{"samplers", samplers}, {"uv", wraps ? "fract(uv)" : "uv"}})},
          {"varyings_out", numbered_lines("out vec4 v_fx", plan.varyings.vectors())},
          {"varyings_in", numbered_lines("in vec4 v_fx", plan.varyings.vectors())},
          {"read_shared", read_inputs_from("fx_shared", plan.shared)},
          {"read_uniforms", read_inputs_from("fx_actor", plan.actor)},
          {"write_varyings", write_varyings(plan)},
          {"read_varyings", read_varyings(plan)},
          {"vertex", plan.code.vertex.text()},
          {"fragment", plan.code.fragment.text()}};
}

std::string sprite_effect(const CocosPlan& plan) {
  Blanks blanks = common_blanks(plan);
  blanks["attributes"] = numbered_lines("in vec3 a_fx", plan.attribute_count());
  blanks["read_attributes"] = read_inputs(plan.actor, vec3_members);
  blanks["margins"] = margin_glsl(plan);
  blanks["vertex_idle"] = none_active(plan, false, all_instances);
  blanks["fragment_idle"] = none_active(plan, true, all_instances);
  blanks["radius"] = std::to_string(plan.material->reach);
  blanks["field"] = plan.code.traits.reads_distance != 0
                        ? fill_template("cocos/templates/field.glsl", blanks)
                        : "";
  return fill_template("cocos/templates/sprite.effect", blanks);
}

std::string mesh_effect(const CocosPlan& plan) {
  const Traits& traits = plan.code.traits;
  const InstanceSet opens = traits.cuts & ~traits.blends;
  const bool has_holes = traits.cuts != 0;
  const bool has_hull = traits.widens_hull != 0;

  Blanks blanks = common_blanks(plan);
  blanks["attributes"] = numbered_lines("in vec4 a_fx", plan.attribute_count());
  blanks["read_attributes"] = read_inputs_from("a_fx", plan.actor);
  blanks["coverage"] = plan.coverage.fragment.text();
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
