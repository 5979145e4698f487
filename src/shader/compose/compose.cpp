#include "shader/compose/compose.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "shader/compose/instance_code.hpp"

namespace actorfx::detail {
namespace {

/// What a target may use of the helpers and the body, in the vertex and the fragment shader.
NameSet names_for_targets(std::size_t shader) {
  NameSet names = shader == vertex_shader
                      ? NameSet{"fx_sprite_vertex", "fx_piece_corner", "fx_mesh_vertex",
                                "fx_push_hull", "fx_push_hull_along"}
                      : NameSet{"fx_sprite_pixel", "fx_mesh_pixel", "fx_additive", "fx_view_color"};
  names.insert({"fx_size", "fx_seed", "fx_body", "fx_pixel", "fx_nearest", "fx_stored", "fx_field",
                "fx_cropped", "fx_grown", "fx_active", "fx_bounds_min", "fx_bounds_size"});
  names.merge(shader == vertex_shader ? NameSet{"fx_mesh_piece", "fx_mesh_piece_corner"}
                                      : NameSet{"fx_mesh_piece_pixel"});
  return names;
}

class Composer {
 public:
  Composer(const MaterialData& material, const ComposeOptions& options)
      : material_(material), options_(options) {}

  Result<Composition> compose() {
    ACTORFX_TAKE(const GlslModule helpers, parse_library("helpers"));
    for (std::size_t index = 0; index < material_.instances.size(); ++index) {
      const Instance& instance = material_.instances[index];
      if (!instance.effect->applies_to(options_.target)) {
        result_.skipped.push_back(instance.name);
      } else if ((options_.instances >> index & 1U) != 0) {
        ACTORFX_TAKE(InstanceCode code, InstanceCode::parse(material_, index, options_));
        code.add_traits(helpers, result_.traits);
        codes_.push_back(std::move(code));
      }
    }
    share_fronts();
    for (InstanceCode& code : codes_) {
      add_code(code);
    }
    if (!options_.view.empty() &&
        std::find(views_.begin(), views_.end(), options_.view) == views_.end()) {
      return Error{material_.name, 0,
                   "no effect of the material has the view " + quote(options_.view),
                   "It has " + join(views_, ", ") + "; noise and edge come with a dissolve"};
    }
    ACTORFX_TAKE(const GlslModule body,
                 parse_library(options_.target == Target::sprite ? "sprite" : "mesh"));
    finish(vertex_shader, helpers, body, result_.vertex);
    finish(fragment_shader, helpers, body, result_.fragment);
    return std::move(result_);
  }

 private:
  /// The effects' code for one shader.
  struct ShaderPart {
    ShaderText code;
    NameSet used;       ///< As the effects spell them.
    ShaderText fronts;  ///< The lines of fx_front.
  };

  /// A file of src/shader/body/, whose `#if` lines see two facts of the instances so far.
  [[nodiscard]] Result<GlslModule> parse_library(std::string_view name) const {
    const Traits& traits = result_.traits;
    const bool pieces = options_.pieces && traits.has_pieces != 0;
    const bool outside = pieces || (traits.has_margin | traits.moves_uv | traits.reads_image) != 0;
    auto facts = std::make_shared<EffectDef>();
    facts->params = {{.name = "pieces"}, {.name = "reads_outside"}};
    const Instance instance{
        .effect = facts, .settings = {{pieces ? 1 : 0}, {outside ? 1 : 0}}, .slots = {-1, -1}};
    return GlslModule::parse(body_file(name), "", 1,
                             {material_, instance, options_.target, nullptr, options_.view});
  }

  /// A shader in which some effect calls fx_front needs every effect's on_front.
  void share_fronts() {
    for (const std::size_t shader : {vertex_shader, fragment_shader}) {
      if (std::any_of(codes_.begin(), codes_.end(), [&](const InstanceCode& code) {
            return code.names[shader].contains("fx_front");
          })) {
        for (InstanceCode& code : codes_) {
          code.use("on_front", shader);
        }
      }
    }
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

  void add_texture(const Instance& instance, std::size_t param, Renames& renames) {
    const ParamDef& def = instance.effect->params[param];
    const std::shared_ptr<const TextureData>& data = instance.settings[param].texture;
    std::vector<ShaderTexture>& textures = result_.textures;
    auto same = std::find_if(textures.begin(), textures.end(), [&](const ShaderTexture& texture) {
      return texture.data->hash == data->hash;
    });
    if (same == textures.end()) {
      same = textures.insert(
          same, {claim(instance, def.name), instance.name + "." + def.name, data, &def});
    }
    renames[def.name] = same->identifier;
  }

  void add_inputs(const InstanceCode& code, Renames& renames) {
    const Instance& instance = *code.instance;
    const NameSet& vertex = code.names[vertex_shader];
    const NameSet& fragment = code.names[fragment_shader];
    const auto add = [&](const std::string& name, int offset, const Value& value,
                         const ParamDef* param) {
      if (code.uses(name)) {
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
      } else if (setting.texture && code.uses(param.name)) {
        add_texture(instance, i, renames);
      }
      for (std::size_t stop = 0; stop < setting.ramp.size(); ++stop) {
        add(ramp_stop_name(param.name, stop), -1, setting.ramp[stop], &param);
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

  /// The share of a place that the mask stages so far leave. What else they change is put back.
  void add_fx_left(const std::string& identifier) {
    ShaderText& code = parts_[fragment_shader].code;
    code.add("float " + identifier +
             "(vec2 uv) {\n  Pixel p = fx_pixel_at(uv);\n  p.alpha = 1.0;\n"
             "  vec4 before = vec4(fx_debug, fx_additive);\n");
    code.add(calls_[mask_stage]);
    code.add("  fx_debug = before.xyz;\n  fx_additive = before.w;\n  return p.alpha;\n}\n\n");
    parts_[fragment_shader].used.insert("fx_debug");
  }

  void add_code(InstanceCode& code) {
    const Instance& instance = *code.instance;
    Renames renames;
    add_inputs(code, renames);
    std::map<std::string, int> declared = code.module.declared();
    declared.merge(code.constants.declared());
    for (const auto& entry : declared) {
      renames[entry.first] = claim(instance, entry.first);
    }
    if (code.names[fragment_shader].contains("fx_left")) {
      add_fx_left(renames["fx_left"] = claim(instance, "fx_left"));
    }
    const std::string amount = renames["amount"];
    const std::string guard = add_views(*instance.effect) ? "  " : "  if (" + amount + " > 0.0) ";
    const std::string owner = "  if (owner == " + std::to_string(code.index) + ".0) ";
    const auto call = [&](ShaderText& out, const std::string& before, const std::string& function,
                          const std::string& after) {
      out.add_line(before + renames[function] + after, instance.effect->file, declared[function]);
    };
    for (std::size_t stage = 0; stage < shader_stages.size(); ++stage) {
      const ShaderStage& def = shader_stages[stage];
      if (code.runs(def)) {
        call(calls_[stage], def.of_pieces ? owner : guard, def.name, def.arguments);
      }
    }
    for (const std::size_t shader : {vertex_shader, fragment_shader}) {
      ShaderPart& part = parts_[shader];
      if (code.names[shader].contains("on_front")) {
        call(part.fronts, "  if (" + amount + " > front.z) front = vec3(", "on_front",
             "(p), " + amount + ");");
      }
      code.constants.write(code.names[shader], renames, part.code);
      code.module.write(code.names[shader], renames, part.code);
      part.used.merge(code.names[shader]);
    }
    if ((result_.traits.cuts >> code.index & 1U) != 0) {
      cut_ = "max(" + cut_ + ", " + amount + ")";
    }
  }

  void finish(std::size_t shader, const GlslModule& helpers, const GlslModule& body,
              ShaderText& out) {
    ShaderPart& part = parts_[shader];
    NameSet& used = part.used;
    used.merge(names_for_targets(shader));
    for (std::size_t known = 0; std::exchange(known, used.size()) != used.size();) {
      helpers.add_dependencies(used);
      body.add_dependencies(used);
    }
    out.add(body_file("types"));
    out.add("\n");
    out.add(body_file("srgb"));
    out.add("\n");
    helpers.write(used, {}, out);
    out.add(part.code);
    if (used.contains("fx_front")) {
      out.add("vec3 fx_front(Pixel p) {\n  vec3 front = vec3(0.0);\n");
      out.add(part.fronts);
      out.add("  return front;\n}\n\n");
    }
    if (used.contains("fx_cut")) {
      out.add("float fx_cut() {\n  return " + cut_ + ";\n}\n\n");
    }
    for (std::size_t stage = 0; stage < shader_stages.size(); ++stage) {
      const ShaderStage& def = shader_stages[stage];
      const std::string runner = "fx_run" + std::string(def.name).substr(2);
      if (used.contains(runner)) {
        out.add("void " + runner + def.parameters + " {\n");
        out.add(calls_[stage]);
        out.add("}\n\n");
      }
    }
    body.write(used, {}, out);
  }

  const MaterialData& material_;
  const ComposeOptions& options_;
  Composition result_;
  std::vector<InstanceCode> codes_;
  std::array<ShaderPart, 2> parts_;
  std::array<ShaderText, shader_stages.size()> calls_;
  std::string cut_ = "0.0";  ///< The highest amount of the effects that cut.
  NameSet claimed_;
  std::vector<std::string> views_ = {"uv", "alpha"};
};

}  // namespace

Result<Composition> compose(const MaterialData& material, const ComposeOptions& options) {
  return Composer(material, options).compose();
}

}  // namespace actorfx::detail
