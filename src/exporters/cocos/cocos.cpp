#include "exporters/cocos/cocos.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "core/try.hpp"
#include "exporters/cocos/plan.hpp"
#include "exporters/template.hpp"

namespace actorfx::detail {
namespace {

constexpr std::string_view meta_form = R"({
  "ver": "$version",
  "importer": "$importer",
  "imported": false,
  "uuid": "$uuid",
  "files": [],
  "subMetas": {},
  "userData": {}
}
)";

/// "6c48a" is the editor's fixed name for an image's texture.
constexpr std::string_view image_meta_form = R"({
  "ver": "1.0.27",
  "importer": "image",
  "imported": false,
  "uuid": "$uuid",
  "files": [],
  "subMetas": {
    "6c48a": {
      "ver": "1.0.22",
      "importer": "texture",
      "imported": false,
      "uuid": "$uuid@6c48a",
      "id": "6c48a",
      "name": "texture",
      "displayName": $name,
      "files": [],
      "subMetas": {},
      "userData": {
        "wrapModeS": "repeat",
        "wrapModeT": "repeat",
        "minfilter": "$filter",
        "magfilter": "$filter",
        "mipfilter": "none",
        "anisotropy": 0,
        "isUuid": true,
        "imageUuidOrDatabaseUri": "$uuid",
        "visible": false
      }
    }
  },
  "userData": {
    "type": "texture",
    "fixAlphaTransparencyArtifacts": false,
    "redirect": "$uuid@6c48a"
  }
}
)";

constexpr std::string_view material_form = R"({
  "__type__": "cc.Material",
  "_name": "",
  "_objFlags": 0,
  "_native": "",
  "_effectAsset": { "__uuid__": "$effect", "__expectedType__": "cc.EffectAsset" },
  "_techIdx": 0,
  "_defines": [{$defines}],
  "_states": [{}],
  "_props": [
    {
      $properties
    }
  ]
}
)";

/// From the file's name alone, so that scenes keep their references when it is exported again.
std::string uuid_of(const std::string& name) {
  std::string uuid = export_digest("actorfx:" + name) + export_digest(name + ":actorfx");
  uuid[12] = '4';
  uuid[16] = '8';
  for (const std::size_t at : {20, 16, 12, 8}) {
    uuid.insert(at, "-");
  }
  return uuid;
}

void add_meta(Export& exported, const std::string& name, std::string importer,
              std::string version) {
  const Blanks blanks = {
      {"version", std::move(version)}, {"importer", std::move(importer)}, {"uuid", uuid_of(name)}};
  exported.files.push_back(
      {name + ".meta", fill_blanks(meta_form, blanks), ExportFile::Role::sidecar});
}

void add_script(Export& exported, const std::string& name, std::string text) {
  exported.files.push_back({name, std::move(text)});
  add_meta(exported, name, "typescript", "4.0.24");
}

/// Returns the value of the property that refers to it.
std::string add_texture(Export& exported, const CocosPlan& plan, const ShaderTexture& texture) {
  const std::string stem = plan.stem + "." + texture.name;
  const std::string uuid = uuid_of(stem + ".png");
  const Blanks blanks = {
      {"uuid", uuid},
      {"name", string_literal(stem)},
      {"filter", texture.data->filter == Filter::nearest ? "nearest" : "linear"}};
  exported.files.push_back({stem + ".png", export_image(*texture.data)});
  exported.files.push_back(
      {stem + ".png.meta", fill_blanks(image_meta_form, blanks), ExportFile::Role::sidecar});
  return R"({ "__uuid__": ")" + uuid + R"(@6c48a", "__expectedType__": "cc.Texture2D" })";
}

std::string property_json(const PlacedInput& placed) {
  const Value value = placed.property_value();
  if (value.count == 1) {
    return format_number(value[0]);
  }
  const bool picker = placed.has_picker();
  std::string text = R"({ "__type__": "cc.)";
  text += picker ? "Color\"" : "Vec" + std::to_string(value.count) + "\"";
  for (int i = 0; i < value.count; ++i) {
    text += std::string(", \"") + (picker ? "rgba" : "xyzw")[i] +
            "\": " + format_number(picker ? std::round(value[i] * 255) : value[i]);
  }
  return text + " }";
}

void add_material(Export& exported, const CocosPlan& plan) {
  std::vector<std::string> properties;
  for (const PackedInputs* packed : {&plan.actor, &plan.shared}) {
    for (const PlacedInput& placed : packed->items) {
      if (placed.input.param != nullptr) {
        properties.push_back("\"" + placed.input.identifier + "\": " + property_json(placed));
      }
    }
  }
  for (const ShaderTexture& texture : plan.code.textures) {
    properties.push_back("\"" + texture.identifier + "\": " + add_texture(exported, plan, texture));
  }
  const std::string effect = plan.stem + ".effect";
  exported.files.push_back({effect, cocos_effect(plan)});
  add_meta(exported, effect, "effect", "1.7.1");

  const std::string name = plan.stem + ".mtl";
  const bool has_hull = plan.target == Target::mesh && plan.code.traits.widens_hull != 0;
  exported.files.push_back(
      {name, fill_blanks(material_form, {{"effect", uuid_of(effect)},
                                         {"defines", has_hull ? R"( "USE_FX_HULL": true )" : ""},
                                         {"properties", join(properties, ",\n")}})});
  add_meta(exported, name, "material", "1.0.21");
  add_script(exported, plan.class_name + ".ts", cocos_component(plan, uuid_of(name)));
  exported.seal("." + plan.stem + ".cocos.actorfx");
}

/// All materials of a folder share these. A 2D project gets nothing that names the 3D module.
void add_runtime(Export& exported, Target target) {
  const auto add_all = [&](const std::string& part) {
    for (const EmbeddedFile& file : exporter_files("cocos/" + part + "/")) {
      add_script(exported, "actorfx/" + std::string(file.name) + ".ts", std::string(file.text));
    }
  };
  add_all("common");
  add_meta(exported, "actorfx", "directory", "1.2.0");
  exported.seal("actorfx/.common.actorfx");
  const std::string part = target == Target::sprite ? "sprite" : "mesh";
  add_all(part);
  exported.seal("actorfx/." + part + ".actorfx");
}

}  // namespace

Result<Export> export_cocos(const Material& material, Target target) {
  ACTORFX_TAKE(const CocosPlan plan, plan_cocos(Access::data(material), target));
  Export exported{.warnings = plan.warnings};
  add_material(exported, plan);
  add_runtime(exported, target);
  return exported;
}

}  // namespace actorfx::detail
