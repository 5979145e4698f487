#include "exporters/glsl.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/geometry/distance_field.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "exporters/glsl_interface.hpp"

namespace actorfx::detail {
namespace {

struct GlslShellFile {
  std::string_view name;
  std::string_view path;
  std::string_view text;
};

constexpr GlslShellFile glsl_shell_files[] = {
#include "glsl_shell.inc"
};

std::string glsl_shell(std::string_view name) {
  return std::string(glsl_shell_files[index_of(glsl_shell_files, name)].text) + "\n";
}

/// Both shaders get one precision, without which they could not share a uniform.
constexpr std::string_view glsl_es100_precision =
    "#if defined(GL_FRAGMENT_PRECISION_HIGH) && !defined(FX_MEDIUMP)\n"
    "#define FX_PRECISION highp\n#else\n#define FX_PRECISION mediump\n#endif\n";

class GlslWriter {
 public:
  GlslWriter(const MaterialData& material, const Composition& composition, GlslDialect dialect,
             Target target)
      : material_(material),
        composition_(composition),
        shell_(glsl_interface(material, composition, target)),
        dialect_(dialect),
        on_sprite_(target == Target::sprite),
        stem_(export_stem(material.name)) {}

  [[nodiscard]] Result<Export> write() const {
    Export exported;
    ACTORFX_TRY(check_limits(exported.warnings));
    exported.files = {{stem_ + ".vert", vertex_shader()},
                      {stem_ + ".frag", fragment_shader()},
                      {stem_ + ".json", description()}};
    for (const ShaderTexture& texture : composition_.textures) {
      exported.files.push_back({texture_file(texture), export_image(*texture.data)});
    }
    exported.seal("." + stem_ + ".glsl.actorfx");
    return exported;
  }

 private:
  using Stage = GlslVariable::Stage;

  [[nodiscard]] bool is_es100() const { return dialect_ == GlslDialect::es100; }

  [[nodiscard]] std::string texture_file(const ShaderTexture& texture) const {
    return stem_ + "-" + texture.identifier + ".png";
  }

  [[nodiscard]] std::string preamble(Stage stage) const {
    std::string text = is_es100()                       ? "#version 100\n"
                       : dialect_ == GlslDialect::es300 ? "#version 300 es\n"
                                                        : "#version 330 core\n";
    text += "// Exported by actorfx. The JSON file of the same name describes the inputs.\n";
    if (is_es100()) {
      text += glsl_es100_precision;
    }
    if (stage == Stage::fragment && dialect_ != GlslDialect::gl330) {
      const std::string precision = is_es100() ? "FX_PRECISION" : "highp";
      text += "precision " + precision + " float;\nprecision " + precision + " sampler2D;\n";
    }
    return text + "\n";
  }

  [[nodiscard]] std::string declarations(Stage stage) const {
    std::string text;
    const auto declare = [&](const std::string& qualifier, const GlslVariable& variable) {
      text += qualifier + variable.type + " " + variable.name +
              (variable.length > 0 ? "[" + std::to_string(variable.length) + "];\n" : ";\n");
    };
    for (std::size_t i = 0; stage == Stage::vertex && i < shell_.attributes.size(); ++i) {
      declare(is_es100() ? "attribute " : "layout(location = " + std::to_string(i) + ") in ",
              shell_.attributes[i]);
    }
    for (const GlslVariable& uniform : shell_.uniforms) {
      if (uniform.stage == stage || uniform.stage == Stage::both) {
        declare(is_es100() && uniform.stage == Stage::both ? "uniform FX_PRECISION " : "uniform ",
                uniform);
      }
    }
    for (const GlslVariable& varying : shell_.varyings) {
      const bool is_flat = on_sprite_ ? varying.name != "vUv" : varying.name.starts_with("vValues");
      const std::string way = stage == Stage::vertex ? "out " : "in ";
      declare(is_es100() ? "varying " : is_flat ? "flat " + way : way, varying);
    }
    return text + "\nvec2 fx_size;\nvec2 fx_seed;\n" +
           (on_sprite_ ? "float fx_pixel;\nfloat fx_nearest;\n"
                       : "vec3 fx_bounds_min;\nvec3 fx_bounds_size;\n");
  }

  /// The material's values as constants, and a function that loads the actor's into globals.
  [[nodiscard]] std::string values(Stage stage) const {
    const auto gather = [&](int offset, int count) {
      return shell_.values_are_uniform
                 ? glsl_gather("uValues[", "]", offset, count)
                 : glsl_gather(stage == Stage::vertex ? "aValues" : "vValues", "", offset, count);
    };
    std::string globals;
    std::string loads = "  fx_seed = " + gather(material_.value_count, 2) + ";\n";
    for (const ShaderInput& input : composition_.inputs) {
      if (!(stage == Stage::vertex ? input.in_vertex : input.in_fragment)) {
        continue;
      }
      const std::string declared = std::string(glsl_type(input.count)) + " " + input.identifier;
      if (input.offset < 0) {
        globals += "const " + declared + " = " + glsl_literal(input.value) + ";\n";
      } else {
        globals += declared + ";\n";
        loads += "  " + input.identifier + " = " + gather(input.offset, input.count) + ";\n";
      }
    }
    if (stage == Stage::vertex) {
      for (const int vector : shell_.passed_vectors) {
        loads +=
            "  vValues" + std::to_string(vector) + " = aValues" + std::to_string(vector) + ";\n";
      }
      loads += reads_distance() ? "  vField = aField;\n" : "";
    }
    return globals + "\nvoid fx_take_values() {\n" + loads + "}\n\n";
  }

  [[nodiscard]] bool reads_distance() const {
    return on_sprite_ && (composition_.traits.reads_distance != 0);
  }

  [[nodiscard]] std::string vertex_shader() const {
    return preamble(Stage::vertex) + declarations(Stage::vertex) + values(Stage::vertex) +
           composition_.vertex.text() + "\n" +
           glsl_shell(on_sprite_ ? "sprite_vertex" : "mesh_vertex");
  }

  [[nodiscard]] std::string fragment_shader() const {
    std::string text = preamble(Stage::fragment);
    text += is_es100() ? "#define fx_out gl_FragColor\n#define fx_texture texture2D\n"
                       : "out vec4 fx_out;\n#define fx_texture texture\n";
    for (const ShaderTexture& texture : composition_.textures) {
      text += "uniform sampler2D " + texture.identifier + ";\n";
    }
    text += declarations(Stage::fragment) + values(Stage::fragment);
    text += std::string(body_file("srgb")) + "\n" + glsl_shell("texel") +
            glsl_shell(on_sprite_ ? "sprite_image" : "mesh_image");
    if (reads_distance()) {
      text +=
          "const float fx_reach = " + glsl_literal(material_.reach) +
          ";\nconst float fx_field_step = " + glsl_literal(packed_distance_step(material_.reach)) +
          ";\n\n" + glsl_shell("sprite_distance");
    }
    return text + composition_.fragment.text() + "\n" + glsl_shell("write") +
           glsl_shell(on_sprite_ ? "sprite_fragment" : "mesh_fragment");
  }

  [[nodiscard]] nlohmann::ordered_json described_values() const {
    auto described = nlohmann::ordered_json::object();
    const auto add = [&](const std::string& name, int offset, int count, const float* initial) {
      described[name] = {{"offset", offset},
                         {"count", count},
                         {"default", std::vector<double>(initial, initial + count)}};
    };
    for (const Slot& slot : material_.slots) {
      add(slot.name, slot.offset, slot.count, &material_.initial[slot.offset]);
      described[slot.name]["range"] = {slot.def->min, slot.def->max};
    }
    for (const Phase& phase : material_.phases) {
      add(phase.name, phase.offset, phase.count, &material_.initial[phase.offset]);
      described[phase.name]["period"] = phase.def->period;
    }
    const std::array<float, 2> unshifted{};
    add("seed", material_.value_count, 2, unshifted.data());
    return described;
  }

  [[nodiscard]] std::string description() const {
    using Json = nlohmann::ordered_json;
    Json json = {{"format", 1},
                 {"dialect", glsl_dialect_names[static_cast<int>(dialect_)]},
                 {"target", on_sprite_ ? "sprite" : "mesh"},
                 {"vertex", stem_ + ".vert"},
                 {"fragment", stem_ + ".frag"},
                 {"blend", Json::array({"ONE", "ONE_MINUS_SRC_ALPHA"})},
                 {"pixel_art", material_.pixel_art},
                 {"needs_margin", on_sprite_ && material_.has_margins},
                 {"reach", reads_distance() ? material_.reach : 0},
                 {"value_count", material_.value_count + 2},
                 {"values", described_values()},
                 {"attributes", Json::array()},
                 {"uniforms", Json::array()},
                 {"textures", Json::array()}};
    for (const GlslVariable& attribute : shell_.attributes) {
      json["attributes"].push_back({{"name", attribute.name},
                                    {"type", attribute.type},
                                    {"location", json["attributes"].size()},
                                    {"help", attribute.help}});
    }
    for (const GlslVariable& uniform : shell_.uniforms) {
      json["uniforms"].push_back({{"name", uniform.name},
                                  {"type", uniform.type},
                                  {"length", std::max(uniform.length, 1)},
                                  {"help", uniform.help}});
    }
    for (const ShaderTexture& texture : composition_.textures) {
      json["textures"].push_back(
          {{"name", texture.identifier},
           {"file", texture_file(texture)},
           {"kind", texture.data->channels == 1 ? "noise" : "image"},
           {"filter", texture.data->filter == Filter::nearest ? "nearest" : "linear"},
           {"wrap", "repeat"}});
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
  }

  Status check_limits(std::vector<Error>& warnings) const {
    const std::string split = "Split the material into several with fewer effects";
    const std::size_t samplers = composition_.textures.size() + (reads_distance() ? 2 : 1);
    if (samplers > 16) {
      return Error{material_.name, 0,
                   "it needs " + std::to_string(samplers) + " samplers, and GL promises 16", split};
    }
    if (!composition_.skipped.empty()) {
      warnings.push_back({material_.name, 0,
                          std::string("left out, as they do not apply to a ") +
                              (on_sprite_ ? "sprite: " : "mesh: ") +
                              join(composition_.skipped, ", "),
                          ""});
    }
    if (shell_.values_are_uniform) {
      warnings.push_back({material_.name, 0,
                          "an actor's " + std::to_string(material_.value_count + 2) +
                              " values do not fit vertex attributes, so they are the uniform "
                              "uValues and each actor is a draw call",
                          split});
    }
    if (is_es100()) {
      warn_of_webgl1(samplers, warnings);
    }
    return {};
  }

  void warn_of_webgl1(std::size_t samplers, std::vector<Error>& warnings) const {
    const auto check = [&](std::size_t needed, std::size_t promised, const std::string& what) {
      if (needed > promised) {
        warnings.push_back({material_.name, 0,
                            "it needs " + std::to_string(needed) + " " + what +
                                ", and WebGL1 promises only " + std::to_string(promised),
                            "Check the device's limit, or use fewer effects in one material"});
      }
    };
    std::size_t vectors = 0;
    for (const GlslVariable& uniform : shell_.uniforms) {
      if (uniform.stage != Stage::vertex && uniform.type != "sampler2D") {
        vectors += std::max(uniform.length, 1);
      }
    }
    check(shell_.attributes.size(), 8, "attributes");
    check(shell_.varyings.size(), 8, "varyings");
    check(samplers, 8, "samplers");
    check(vectors, 16, "fragment uniform vectors");
    for (const ShaderTexture& texture : composition_.textures) {
      const TextureData& data = *texture.data;
      if (((data.width & (data.width - 1)) | (data.height & (data.height - 1))) != 0) {
        warnings.push_back(
            {material_.name, 0,
             texture.name + " repeats, which in WebGL1 needs sides that are powers of two",
             "Resize the image"});
      }
    }
  }

  const MaterialData& material_;
  const Composition& composition_;
  GlslInterface shell_;
  GlslDialect dialect_;
  bool on_sprite_;
  std::string stem_;
};

}  // namespace

Result<Export> export_glsl(const Material& material, GlslDialect dialect, Target target) {
  const MaterialData& data = Access::data(material);
  ACTORFX_TAKE(const Composition composition, compose(data, {.target = target}));
  return GlslWriter(data, composition, dialect, target).write();
}

}  // namespace actorfx::detail
