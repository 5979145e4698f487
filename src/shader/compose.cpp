#include "shader/compose.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "shader/glsl_module.hpp"

namespace actorfx::detail {
namespace {

enum StageIndex : std::size_t { vertex_stage, uv_stage, color_stage, behind_stage, mask_stage };
constexpr std::array<const char*, 5> stage_names = {"on_vertex", "on_uv", "on_color", "on_behind",
                                                    "on_mask"};

std::string ramp_function(const std::string& name, const std::vector<Color>& colors,
                          bool in_steps) {
  const auto count = static_cast<float>(colors.size());
  std::string glsl = "const float " + name + "_count = " + glsl_literal(count) + ";\n";
  glsl += "vec4 " + name + "(float t) {\n  vec4 shade = " + glsl_literal(colors[0]) + ";\n";
  for (std::size_t i = 1; i < colors.size(); ++i) {
    const auto index = static_cast<float>(i);
    const std::string weight = in_steps ? "step(" + glsl_literal(index / count) + ", t)"
                                        : "clamp(t * " + glsl_literal(count - 1) + " - " +
                                              glsl_literal(index - 1) + ", 0.0, 1.0)";
    glsl += "  shade = mix(shade, " + glsl_literal(colors[i]) + ", " + weight + ");\n";
  }
  return glsl + "  return shade;\n}\n";
}

const Phase* running_phase(const MaterialData& material, const Instance& instance,
                           const PhaseDef& def) {
  return material.find_phase(instance.name + "." + def.name);
}

/// What an instance's code may use that is fixed in the material: ramps, the sizes of textures,
/// and phases that stand still.
std::string constants_of(const MaterialData& material, const Instance& instance) {
  std::string glsl;
  const EffectDef& effect = *instance.effect;
  for (std::size_t i = 0; i < effect.params.size(); ++i) {
    const std::string& name = effect.params[i].name;
    const Setting& setting = instance.settings[i];
    if (!setting.ramp.empty()) {
      glsl += ramp_function(name, setting.ramp, material.pixel_art);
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

Status check_stages(const EffectDef& effect, const std::map<std::string, int>& declared) {
  const std::vector<std::string> stages(stage_names.begin(), stage_names.end());
  for (const auto& [name, line] : declared) {
    if (name.starts_with("on_") && std::find(stages.begin(), stages.end(), name) == stages.end()) {
      return Error{effect.file, line, "there is no stage " + quote(name), suggest(name, stages)};
    }
    if (name == "main" || name.starts_with("fx_") || index_of(effect.params, name) >= 0) {
      return Error{effect.file, line, quote(name) + " is the name of a parameter, or the library's",
                   "Choose another. An effect's entry points are stages such as on_color"};
    }
  }
  if (effect.glsl.find("on_") == std::string::npos) {
    return Error{effect.file, effect.glsl_line, "the effect has no stage, so it does nothing",
                 "Define one, such as void on_color(inout Pixel p)"};
  }
  return {};
}

class Composer {
 public:
  Composer(const MaterialData& material, const ComposeOptions& options)
      : material_(material), options_(options) {}

  Result<Composition> compose() {
    for (const Instance& instance : material_.instances) {
      if (instance.effect->applies_to(options_.target)) {
        ACTORFX_TRY(add_instance(instance));
      } else {
        result_.skipped.push_back(instance.name);
      }
    }
    if (!options_.view.empty() &&
        std::find(views_.begin(), views_.end(), options_.view) == views_.end()) {
      return Error{material_.name, 0,
                   "no effect of the material has the view " + quote(options_.view),
                   "It has " + join(views_, ", ") + "; noise and edge come with a dissolve"};
    }
    result_.moves_vertices = !calls_[vertex_stage].text().empty();
    result_.moves_uv = !calls_[uv_stage].text().empty();
    result_.reads_distance = fragment_.used.contains("fx_distance");
    result_.reads_image = fragment_.used.contains("fx_image") ||
                          fragment_.used.contains("fx_image_repeat") ||
                          fragment_.used.contains("fx_cover");
    if (result_.reads_distance) {
      fragment_.used.insert("fx_body_distance");
    }
    fragment_.used.insert({"fx_pixel_at", "fx_load", "fx_view_color"});

    const Instance none{.effect = std::make_shared<EffectDef>()};
    ACTORFX_TAKE(const GlslModule helpers,
                 GlslModule::parse(shader_snippet("helpers"), "", 1, scope_of(none)));
    finish(vertex_, helpers, vertex_stage, vertex_stage, result_.vertex);
    finish(fragment_, helpers, uv_stage, mask_stage, result_.fragment);
    return std::move(result_);
  }

 private:
  /// The effects' code for one shader.
  struct Part {
    ShaderText code;
    NameSet used;  ///< As the effects spell them.
  };

  [[nodiscard]] InstanceScope scope_of(const Instance& instance) const {
    return {material_, instance, options_.target, nullptr, options_.view};
  }

  /// Instance "a" with "b_c" and instance "a_b" with "c" must not meet.
  std::string claim(const Instance& instance, const std::string& name) {
    const std::string base = instance.name + (name.starts_with('_') ? "" : "_") + name;
    std::string identifier = base;
    for (int number = 2; !claimed_.insert(identifier).second; ++number) {
      identifier = base + std::to_string(number);
    }
    return identifier;
  }

  /// True if this is the first instance that has the wanted view, which then runs even while idle.
  bool add_views(const EffectDef& effect) {
    bool opens_view = false;
    for (const std::string& view : effect.views) {
      if (std::find(views_.begin(), views_.end(), view) == views_.end()) {
        views_.push_back(view);
        opens_view = opens_view || view == options_.view;
      }
    }
    return opens_view;
  }

  void add_inputs(const Instance& instance, const NameSet& vertex, const NameSet& fragment,
                  Renames& renames) {
    const auto add = [&](const std::string& name, int offset, const Value& value,
                         const ParamDef* param) {
      if (vertex.contains(name) || fragment.contains(name)) {
        result_.inputs.push_back({renames[name] = claim(instance, name), instance.name + "." + name,
                                  value.count, offset, value, param, vertex.contains(name),
                                  fragment.contains(name)});
      }
    };
    const EffectDef& effect = *instance.effect;
    for (std::size_t i = 0; i < effect.params.size(); ++i) {
      const ParamDef& param = effect.params[i];
      const Setting& setting = instance.settings[i];
      if (component_count(param.type) > 0) {
        const int slot = instance.slots[i];
        add(param.name, slot < 0 ? -1 : material_.slots[slot].offset, setting.value, &param);
      } else if (setting.texture && fragment.contains(param.name)) {
        std::vector<ShaderTexture>& textures = result_.textures;
        auto same =
            std::find_if(textures.begin(), textures.end(), [&](const ShaderTexture& texture) {
              return texture.data->hash == setting.texture->hash;
            });
        if (same == textures.end()) {
          same = textures.insert(same, {claim(instance, param.name),
                                        instance.name + "." + param.name, setting.texture, &param});
        }
        renames[param.name] = same->identifier;
      }
    }
    for (const PhaseDef& def : effect.phases) {
      if (const Phase* phase = running_phase(material_, instance, def)) {
        Value zero;
        zero.count = phase->count;
        add(def.name, phase->offset, zero, nullptr);
      }
    }
  }

  Status add_instance(const Instance& instance) {
    const EffectDef& effect = *instance.effect;
    const InstanceScope scope = scope_of(instance);
    ACTORFX_TAKE(const GlslModule code,
                 GlslModule::parse(effect.glsl, effect.file, effect.glsl_line, scope));
    ACTORFX_TAKE(const GlslModule constants,
                 GlslModule::parse(constants_of(material_, instance), "", 1, scope));
    std::map<std::string, int> declared = code.declared();
    ACTORFX_TRY(check_stages(effect, declared));

    NameSet vertex;
    NameSet fragment;
    std::vector<std::size_t> stages;
    for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
      if (declared.contains(stage_names[stage]) &&
          (!options_.coverage_only || stage <= uv_stage || scope.holds(effect.cuts) ||
           scope.holds(effect.blends))) {
        (stage == vertex_stage ? vertex : fragment).insert({stage_names[stage], "amount"});
        stages.push_back(stage);
      }
    }
    code.add_dependencies(vertex);
    code.add_dependencies(fragment);
    Renames renames{{"fx_distance", "fx_body_distance"}};
    add_inputs(instance, vertex, fragment, renames);
    declared.merge(constants.declared());
    for (const auto& entry : declared) {
      renames[entry.first] = claim(instance, entry.first);
    }
    for (const auto& [part, names] :
         {std::pair(&vertex_, &vertex), std::pair(&fragment_, &fragment)}) {
      constants.write(*names, renames, part->code);
      code.write(*names, renames, part->code);
      part->used.merge(*names);
    }
    const std::string guard = add_views(effect) ? "  " : "  if (" + renames["amount"] + " > 0.0) ";
    for (const std::size_t stage : stages) {
      calls_[stage].add_line(
          guard + renames[stage_names[stage]] + (stage == vertex_stage ? "(v);" : "(p);"),
          effect.file, declared[stage_names[stage]]);
    }
    return {};
  }

  void finish(Part& part, const GlslModule& helpers, std::size_t first, std::size_t last,
              ShaderText& out) const {
    out.add(shader_snippet("types"));
    out.add("\n");
    helpers.add_dependencies(part.used);
    helpers.write(part.used, {}, out);
    out.add(part.code);
    for (std::size_t stage = first; stage <= last; ++stage) {
      out.add("void fx_run_" + std::string(stage_names[stage] + 3) +
              (stage == vertex_stage ? "(inout Vertex v) {\n" : "(inout Pixel p) {\n"));
      out.add(calls_[stage]);
      out.add("}\n\n");
    }
  }

  const MaterialData& material_;
  const ComposeOptions& options_;
  Composition result_;
  Part vertex_;
  Part fragment_;
  std::array<ShaderText, stage_names.size()> calls_;
  NameSet claimed_;
  std::vector<std::string> views_ = {"uv", "alpha"};
};

}  // namespace

Result<Composition> compose(const MaterialData& material, const ComposeOptions& options) {
  return Composer(material, options).compose();
}

}  // namespace actorfx::detail
