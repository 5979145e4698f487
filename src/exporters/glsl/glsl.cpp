#include "exporters/glsl/glsl.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/geometry/distance_field.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "exporters/glsl/interface.hpp"
#include "exporters/template.hpp"

namespace actorfx::detail {
namespace {

/// Both shaders get one precision, without which they could not share a uniform.
constexpr std::string_view glsl_es100_precision =
    "#if !defined(GL_FRAGMENT_PRECISION_HIGH) || defined(FX_MEDIUMP)\n"
    "#define highp mediump\n#endif\n";

class GlslWriter {
 public:
  GlslWriter(const MaterialData& material, const Composition& composition, GlslDialect dialect,
             Target target)
      : material_(material),
        composition_(composition),
        inputs_(glsl_interface(material, composition, target)),
        dialect_(dialect),
        on_sprite_(target == Target::sprite),
        stem_(export_stem(material.name)) {}

  [[nodiscard]] Result<Export> write() const {
    Export exported{.warnings = warn_of_pieces(material_, composition_.traits)};
    ACTORFX_TRY(check_limits(exported.warnings));
    exported.files = {{stem_ + ".vert", shader(Stage::vertex)},
                      {stem_ + ".frag", shader(Stage::fragment)},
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
    if (stage == Stage::fragment) {
      if (dialect_ != GlslDialect::gl330) {
        text += "precision highp float;\nprecision highp sampler2D;\n";
      }
      text += is_es100() ? "#define fx_out gl_FragColor\n#define fx_texture texture2D\n"
                         : "out vec4 fx_out;\n#define fx_texture(s, uv) textureLod(s, uv, 0.0)\n";
      for (const ShaderTexture& texture : composition_.textures) {
        text += "uniform sampler2D " + texture.identifier + ";\n";
      }
    }
    return text + "\n";
  }

  [[nodiscard]] std::string declarations(Stage stage) const {
    std::string text;
    const auto declare = [&](const std::string& qualifier, const GlslVariable& variable) {
      text += qualifier + variable.type + " " + variable.name +
              (variable.length > 0 ? "[" + std::to_string(variable.length) + "];\n" : ";\n");
    };
    for (std::size_t i = 0; stage == Stage::vertex && i < inputs_.attributes.size(); ++i) {
      declare(is_es100() ? "attribute " : "layout(location = " + std::to_string(i) + ") in ",
              inputs_.attributes[i]);
    }
    for (const GlslVariable& uniform : inputs_.uniforms) {
      if (uniform.stage == stage || uniform.stage == Stage::both) {
        declare(is_es100() && uniform.stage == Stage::both ? "uniform highp " : "uniform ",
                uniform);
      }
    }
    for (const GlslVariable& varying : inputs_.varyings) {
      const bool is_flat = on_sprite_ ? varying.name != "vUv" : varying.name.starts_with("vValues");
      const std::string way = stage == Stage::vertex ? "out " : "in ";
      declare(is_es100() ? "varying " : is_flat ? "flat " + way : way, varying);
    }
    return text + "\n";
  }

  [[nodiscard]] bool reads_distance() const { return composition_.traits.reads_distance != 0; }

  /// The material's values are constants. The actor's are globals, which `main` loads.
  [[nodiscard]] std::string shader(Stage stage) const {
    const auto gather = [&](int offset, int count) {
      return inputs_.values_are_uniform
                 ? glsl_gather("uValues[", "]", offset, count)
                 : glsl_gather(stage == Stage::vertex ? "aValues" : "vValues", "", offset, count);
    };
    std::string globals;
    std::string loads = "fx_seed = " + gather(material_.value_count, 2) + ";\n";
    for (const ShaderInput& input : composition_.inputs) {
      if (!(stage == Stage::vertex ? input.in_vertex : input.in_fragment)) {
        continue;
      }
      const std::string declared = std::string(glsl_type(input.count)) + " " + input.identifier;
      if (input.offset < 0) {
        globals += "const " + declared + " = " + glsl_literal(input.value) + ";\n";
      } else {
        globals += declared + ";\n";
        loads += input.identifier + " = " + gather(input.offset, input.count) + ";\n";
      }
    }
    if (stage == Stage::vertex) {
      for (const int vector : inputs_.passed_vectors) {
        loads += "vValues" + std::to_string(vector) + " = aValues" + std::to_string(vector) + ";\n";
      }
      loads += reads_distance() ? "vField = aField;\n" : "";
    }
    const std::string folder = "glsl/templates/";
    Blanks blanks = {{"take_values", loads},
                     {"texture", is_es100() ? "texture2D" : "texture"},
                     {"tint", on_sprite_ ? "vTint" : "uTint"},
                     {"reach", glsl_literal(material_.reach)},
                     {"step", glsl_literal(packed_distance_step(material_.reach))}};
    blanks["color"] = fill_template(folder + "color.glsl", blanks);
    blanks["field"] = reads_distance() ? fill_template(folder + "field.glsl", blanks) : "";
    const std::string main =
        folder + (on_sprite_ ? "sprite" : "mesh") + (stage == Stage::vertex ? ".vert" : ".frag");
    return preamble(stage) + declarations(stage) + globals + "\n" +
           (stage == Stage::vertex ? composition_.vertex : composition_.fragment).text() +
           fill_template(main, blanks);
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
    for (const GlslVariable& attribute : inputs_.attributes) {
      json["attributes"].push_back({{"name", attribute.name},
                                    {"type", attribute.type},
                                    {"location", json["attributes"].size()},
                                    {"help", attribute.help}});
    }
    for (const GlslVariable& uniform : inputs_.uniforms) {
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
    if (inputs_.values_are_uniform) {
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
    for (const GlslVariable& uniform : inputs_.uniforms) {
      if (uniform.stage != Stage::vertex && uniform.type != "sampler2D") {
        vectors += std::max(uniform.length, 1);
      }
    }
    check(inputs_.attributes.size(), 8, "attributes");
    check(inputs_.varyings.size(), 8, "varyings");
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
  GlslInterface inputs_;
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
