#include "shader/compose/instance_code.hpp"

#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

std::string ramp_function(const std::string& name, const std::vector<Color>& colors, bool in_steps,
                          bool as_inputs) {
  const auto color = [&](std::size_t stop) {
    return as_inputs ? ramp_stop_name(name, stop) : glsl_literal(colors[stop]);
  };
  const auto count = static_cast<float>(colors.size());
  std::string glsl = "const float " + name + "_count = " + glsl_literal(count) + ";\n";
  glsl += "vec4 " + name + "(float t) {\n  vec4 shade = " + color(0) + ";\n";
  for (std::size_t i = 1; i < colors.size(); ++i) {
    const auto index = static_cast<float>(i);
    const std::string weight = in_steps ? "step(" + glsl_literal(index / count) + ", t)"
                                        : "clamp(t * " + glsl_literal(count - 1) + " - " +
                                              glsl_literal(index - 1) + ", 0.0, 1.0)";
    glsl += "  shade = mix(shade, " + color(i) + ", " + weight + ");\n";
  }
  return glsl + "  return shade;\n}\n";
}

std::string constants_of(const MaterialData& material, const Instance& instance,
                         bool ramps_as_inputs) {
  std::string glsl;
  const EffectDef& effect = *instance.effect;
  for (std::size_t i = 0; i < effect.params.size(); ++i) {
    const std::string& name = effect.params[i].name;
    const Setting& setting = instance.settings[i];
    if (!setting.ramp.empty()) {
      glsl += ramp_function(name, setting.ramp, material.pixel_art, ramps_as_inputs);
    }
    if (setting.texture && index_of(effect.params, name + "_size") < 0) {
      const Vec2 size{static_cast<float>(setting.texture->width),
                      static_cast<float>(setting.texture->height)};
      glsl += "const vec2 " + name + "_size = " + glsl_literal(size) + ";\n";
    }
  }
  for (const PhaseDef& def : effect.phases) {
    if (running_phase(material, instance, def) == nullptr) {
      Value zero;
      zero.count = component_count(effect.params[def.rate].type);
      glsl += "const " + std::string(glsl_type(zero.count)) + " " + def.name + " = " +
              glsl_literal(zero) + ";\n";
    }
  }
  return glsl;
}

/// Points at the first line that calls fx_distance.
Error distance_error(const EffectDef& effect, const char* cause, const char* cure) {
  const std::string_view before =
      std::string_view(effect.glsl).substr(0, effect.glsl.find("fx_distance("));
  return {effect.file,
          effect.glsl_line + static_cast<int>(std::count(before.begin(), before.end(), '\n')),
          cause, cure};
}

Status check_stages(const EffectDef& effect, const GlslModule& module) {
  std::vector<std::string> stages = names_of(shader_stages);
  const bool has_stage = std::any_of(
      stages.begin(), stages.end(), [&](const std::string& name) { return module.mentions(name); });
  stages.emplace_back("on_front");
  for (const auto& [name, line] : module.declared()) {
    if (name.starts_with("on_") && std::find(stages.begin(), stages.end(), name) == stages.end()) {
      return Error{effect.file, line, "there is no stage " + quote(name), suggest(name, stages)};
    }
    if (name == "main" || name.starts_with("fx_") || index_of(effect.params, name) >= 0) {
      return Error{effect.file, line, quote(name) + " is the name of a parameter, or the library's",
                   "Choose another. An effect's entry points are stages such as on_color"};
    }
  }
  if (!has_stage) {
    return Error{effect.file, effect.glsl_line, "the effect has no stage, so it does nothing",
                 "Define one, such as void on_color(inout Pixel p)"};
  }
  if (module.mentions("fx_distance") && effect.reach.empty()) {
    return distance_error(effect, "the effect calls fx_distance, but has no reach",
                          "Declare how many texels it reads, as in reach = 8");
  }
  if (module.mentions("on_piece") == effect.pieces.count.empty()) {
    return Error{effect.file, effect.glsl_line, "pieces need both on_piece and a count",
                 "Define void on_piece(inout Piece q), and declare [pieces] with a count"};
  }
  return {};
}

}  // namespace

const Phase* running_phase(const MaterialData& material, const Instance& instance,
                           const PhaseDef& def) {
  return material.find_phase(instance.name + "." + def.name);
}

std::string ramp_stop_name(const std::string& ramp, std::size_t stop) {
  return "fx_" + ramp + "_stop" + std::to_string(stop);
}

Result<InstanceCode> InstanceCode::parse(const MaterialData& material, std::size_t index,
                                         const ComposeOptions& options) {
  const Instance& instance = material.instances[index];
  const EffectDef& effect = *instance.effect;
  const InstanceScope scope{material, instance, options.target, nullptr, options.view};
  InstanceCode code{.instance = &instance,
                    .index = index,
                    .cuts = scope.holds(effect.cuts),
                    .blends = scope.holds(effect.blends)};
  ACTORFX_TAKE(code.module, GlslModule::parse(effect.glsl, effect.file, effect.glsl_line, scope));
  ACTORFX_TAKE(
      code.constants,
      GlslModule::parse(constants_of(material, instance, options.ramps_as_inputs), "", 1, scope));
  ACTORFX_TRY(check_stages(effect, code.module));
  code.has_pieces = code.module.declared().contains("on_piece");
  for (std::size_t stage = 0; stage < shader_stages.size(); ++stage) {
    const ShaderStage& def = shader_stages[stage];
    const bool shapes_coverage = stage <= uv_stage || code.cuts || code.blends;
    if (def.of_pieces ? options.pieces && code.has_pieces
                      : !options.coverage_only || shapes_coverage) {
      code.use(def.name, def.shader);
    }
  }
  if (options.target == Target::mesh && code.names[fragment_shader].contains("fx_distance")) {
    return distance_error(effect, "a mesh has no fx_distance",
                          R"(Remove "mesh" from targets, or put it under #if target == "sprite")");
  }
  if (code.cuts) {
    code.names[fragment_shader].insert("amount");
  }
  return code;
}

void InstanceCode::use(const std::string& function, std::size_t shader) {
  if (module.declared().contains(function)) {
    names[shader].insert({function, "amount"});
    module.add_dependencies(names[shader]);
    constants.add_dependencies(names[shader]);
  }
}

void InstanceCode::add_traits(const GlslModule& helpers, Traits& traits) const {
  NameSet reached = names[fragment_shader];
  reached.insert(names[vertex_shader].begin(), names[vertex_shader].end());
  helpers.add_dependencies(reached);
  NameSet moving{"on_vertex"};
  module.add_dependencies(moving);
  const std::array<Expression, 4>& margin = instance->effect->margin;
  const std::pair<InstanceSet*, bool> findings[] = {
      {&traits.applies, true},
      {&traits.cuts, cuts},
      {&traits.blends, blends},
      {&traits.moves_vertices, moving.contains(".position")},
      {&traits.widens_hull, moving.contains(".hull")},
      {&traits.moves_uv, reached.contains("on_uv") || moving.contains(".uv")},
      {&traits.has_margin,
       std::any_of(margin.begin(), margin.end(), [](const auto& side) { return !side.empty(); })},
      {&traits.reads_image, reached.contains("fx_image")},
      {&traits.reads_distance, reached.contains("fx_distance")},
      {&traits.reads_body, reached.contains("fx_body") || reached.contains("on_piece")},
      {&traits.reads_seed, reached.contains("fx_seed")},
      {&traits.reads_pixel, reached.contains("fx_pixel")},
      {&traits.has_pieces, has_pieces}};
  for (const auto& [set, holds] : findings) {
    *set |= InstanceSet{holds} << index;
  }
}

}  // namespace actorfx::detail
