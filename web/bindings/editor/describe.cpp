#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/definition/material_data.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "editor/assets.hpp"
#include "editor/influence.hpp"
#include "exporters/effect_json.hpp"
#include "gl/device_state.hpp"
#include "material/builtin.hpp"
#include "material/compile.hpp"
#include "scene/trial.hpp"

// Effects, presets and materials as the JSON of web/editor/src/engine/engine.ts.

namespace actorfx::web {
namespace {

using Json = nlohmann::ordered_json;
using detail::MaterialData;
using detail::Node;

void put_json(const Json& json) {
  put_text(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

/// With the members that `actorfx effects --json` leaves out or spells otherwise.
Json describe_effect(const detail::EffectDef& effect) {
  Json json = detail::effect_json(effect);
  std::size_t index = 0;
  for (Json& param : json["params"]) {
    if (const auto kind = effect.params[index++].kind) {
      param["kind"] = detail::param_kind_names[static_cast<int>(*kind)];
    }
    param.emplace("min", 0);
    param.emplace("max", 1);
    param.emplace("choices", Json::array());
    if (param.contains("mesh_choice")) {
      Json choice = param["mesh_choice"];
      param["meshChoice"] = std::move(choice);
    }
  }
  return json;
}

bool defines(const Node& document, std::string_view section, std::string_view name) {
  const Node* table = document.find(section);
  return table != nullptr && table->find(name) != nullptr;
}

/// A material's own text and the presets that it uses, to tell where each part comes from.
class Origins {
 public:
  static Result<Origins> read(std::string_view text, std::string_view name) {
    Origins origins;
    ACTORFX_TAKE(origins.own_, detail::parse_document(text, name));
    const Node* used = origins.own_.find("use");
    if (used == nullptr) {
      return origins;
    }
    for (const Node& item : used->kind == Node::Kind::array ? used->items : std::vector{*used}) {
      const auto& preset =
          detail::builtin_presets()[detail::index_of(detail::builtin_presets(), item.text)];
      ACTORFX_TAKE(const Node document, detail::parse_document(preset.text, preset.path));
      ACTORFX_TAKE(Node merged, detail::merge_presets(document));
      merged.name = preset.name;
      origins.presets_.push_back(std::move(merged));
    }
    return origins;
  }

  /// Empty if it is the material's own.
  [[nodiscard]] std::string preset_of_clip(std::string_view clip) const {
    std::string found;
    for (const Node& preset : presets_) {
      found = defines(preset, "clips", clip) ? preset.name : found;
    }
    return defines(own_, "clips", clip) ? "" : found;
  }

  [[nodiscard]] std::vector<std::string> presets_of_instance(std::string_view instance) const {
    const auto drives = [instance](const Node& clip) { return clip.find(instance) != nullptr; };
    std::vector<std::string> names;
    for (const Node& preset : presets_) {
      const Node* clips = preset.find("clips");
      if (defines(preset, "effects", instance) ||
          (clips != nullptr && std::any_of(clips->items.begin(), clips->items.end(), drives))) {
        names.push_back(preset.name);
      }
    }
    return names;
  }

 private:
  Node own_;
  std::vector<Node> presets_;
};

Json describe_instance(const MaterialData& material, const detail::Instance& instance,
                       const Origins& origins, Size frame) {
  Json settings = Json::object();
  Json per_actor = Json::array();
  const detail::InstanceScope scope{material, instance};
  int index = 0;
  for (const detail::ParamDef& param : instance.effect->params) {
    settings[param.name] = param.type == detail::ParamType::choice
                               ? Json{{"choice", scope.choice(index)}}
                               : detail::setting_json(param, instance.settings[index]);
    if (instance.slots[index++] >= 0) {
      per_actor.push_back(param.name);
    }
  }
  const Result<Node> read = declaration_of(*instance.effect);
  const Node declaration = read ? *read : Node();
  const detail::InstanceScope on_mesh{material, instance, detail::Target::mesh};
  return {{"name", instance.name},
          {"ignored",
           {{"sprite", ignored_params(scope, declaration, frame)},
            {"mesh", ignored_params(on_mesh, declaration, frame)}}},
          {"effect", describe_effect(*instance.effect)},
          {"settings", settings},
          {"perActor", per_actor},
          {"presets", origins.presets_of_instance(instance.name)}};
}

Json describe_track(const MaterialData& material, const detail::Track& track) {
  const detail::Slot& slot = material.slots[track.slot];
  Json keys = Json::array();
  for (const detail::Key& key : track.keys) {
    keys.push_back({{"time", detail::to_seconds(key.time)},
                    {"value", detail::setting_json(*slot.def, {.value = key.value})["numbers"]},
                    {"ease", detail::ease_names()[static_cast<int>(key.ease)]}});
  }
  return {{"instance", material.instances[slot.instance].name},
          {"param", slot.def->name},
          {"keys", keys}};
}

Json describe_clip(const MaterialData& material, const detail::Clip& clip, const Origins& origins) {
  Json json = {{"name", clip.name},
               {"length", detail::to_seconds(clip.length)},
               {"loops", clip.loops == detail::loops_forever ? Json("forever") : Json(clip.loops)},
               {"yoyo", clip.yoyo},
               {"hold", clip.hold},
               {"retrigger", clip.ignore_retrigger ? "ignore" : "restart"},
               {"clock", clip.real_clock ? "real" : "actor"},
               {"hides", clip.hides},
               {"reveals", clip.reveals},
               {"markers", Json::array()},
               {"tracks", Json::array()}};
  for (const detail::Marker& marker : clip.markers) {
    json["markers"].push_back({{"time", detail::to_seconds(marker.time)}, {"name", marker.name}});
  }
  for (const detail::Track& track : clip.tracks) {
    json["tracks"].push_back(describe_track(material, track));
  }
  if (const std::string preset = origins.preset_of_clip(clip.name); !preset.empty()) {
    json["preset"] = preset;
  }
  return json;
}

Json describe_material(const MaterialData& material, const Origins& origins, Size frame) {
  Json instances = Json::array();
  std::vector<std::string> views{"uv", "alpha"};
  for (const detail::Instance& instance : material.instances) {
    instances.push_back(describe_instance(material, instance, origins, frame));
    for (const std::string& view : instance.effect->views) {
      if (std::find(views.begin(), views.end(), view) == views.end()) {
        views.push_back(view);
      }
    }
  }
  Json clips = Json::array();
  for (const detail::Clip& clip : material.clips) {
    clips.push_back(describe_clip(material, clip, origins));
  }
  return {{"pixelArt", material.pixel_art},
          {"instances", instances},
          {"clips", clips},
          {"views", views}};
}

bool has_untried_mesh_code(const detail::Instance& instance) {
  return instance.effect->on_meshes && !detail::is_builtin(*instance.effect);
}

/// Finds GLSL errors by drawing once. `prepare` would compile every variant at each keystroke.
Status try_out(PreviewContext& context, const Material& material) {
  const auto& instances = detail::Access::data(material).instances;
  if (instances.empty() || detail::Access::state(context.device).context.lost) {
    return {};
  }
  World world;
  ACTORFX_TAKE(const Actor actor, detail::spawn_with_all_active(world, material));
  ACTORFX_TAKE(const auto target,
               detail::RenderTarget::create(context.device, {1, 1}, detail::TargetFormat::rgba8));
  target.bind();
  context.sprites.begin({.size = target.size()});
  context.sprites.draw(world, actor, {.frame = {.rect = {0, 0, 1, 1}}});
  ACTORFX_TRY(context.sprites.end());
  if (std::none_of(instances.begin(), instances.end(), has_untried_mesh_code)) {
    return {};
  }
  ACTORFX_TAKE(const Mesh cube, context.shape_mesh(Shape::cube));
  context.meshes.begin({.size = target.size()});
  context.meshes.draw(world, actor, cube);
  return context.meshes.end();
}

}  // namespace

ACTORFX_EXPORT(library_describe) {
  Json effects = Json::array();
  for (const detail::BuiltinFile& file : detail::builtin_effects()) {
    ACTORFX_TAKE(const auto effect, detail::parse_effect(file.text, file.path));
    effects.emplace_back(describe_effect(*effect))["source"] = file.text;
  }
  Json presets = Json::array();
  for (const detail::BuiltinFile& file : detail::builtin_presets()) {
    const detail::PresetHeader header = detail::header_of(file);
    presets.push_back({{"name", file.name},
                       {"help", header.help},
                       {"family", header.family},
                       {"source", file.text}});
  }
  const detail::ParamDef noise{.type = detail::ParamType::noise,
                               .initial_noise = detail::NoiseRecipe{}};
  put_json({{"effects", effects},
            {"presets", presets},
            {"families", detail::preset_families},
            {"eases", detail::ease_names()},
            {"noiseKinds", detail::noise_kind_names},
            {"defaultNoise", detail::setting_json(noise, {})["noise"]}});
  return {};
}

ACTORFX_EXPORT(ease_apply) {
  const int last = static_cast<int>(detail::ease_names().size()) - 1;
  const auto ease = static_cast<detail::Ease>(std::clamp(in.integer(), 0, last));
  put_number(detail::apply_ease(ease, in.real()));
  return {};
}

ACTORFX_EXPORT(noise_generate) {
  const int last = static_cast<int>(detail::noise_kind_names.size()) - 1;
  const detail::NoiseRecipe recipe{
      static_cast<detail::NoiseKind>(std::clamp(in.integer(), 0, last)), in.integer(), in.integer(),
      in.integer(), in.unsigned_integer()};
  ACTORFX_TAKE(auto pixels, detail::generate_noise(recipe));
  put_image(detail::export_image(
      {.width = recipe.size, .height = recipe.size, .pixels = std::move(pixels)}));
  return {};
}

ACTORFX_EXPORT(material_load) {
  auto& context = in.object<PreviewContext>();
  const std::string_view text = in.text();
  const std::string name(in.text());
  const Size frame = in.size();
  auto asset = std::make_unique<MaterialAsset>();
  asset->files.add_text(name, text);
  ACTORFX_TAKE(const Material material,
               parse_material(text, name, asset->files.recording().reader));
  ACTORFX_TRY(try_out(context, material));
  ACTORFX_TAKE(const Origins origins, Origins::read(text, name));
  asset->material = material;
  put_object(std::move(asset));
  put_json(describe_material(detail::Access::data(material), origins, frame));
  for (const Error& warning : material.warnings()) {
    put_error(warning);
  }
  return {};
}

ACTORFX_EXPORT(material_destroy) { return in.destroy<MaterialAsset>(); }

}  // namespace actorfx::web
