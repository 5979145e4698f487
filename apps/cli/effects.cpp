#include <algorithm>
#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "assets/path.hpp"
#include "commands.hpp"
#include "core/srgb.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "exporters/effect_json.hpp"
#include "io/disk.hpp"
#include "material/builtin.hpp"
#include "material/compile.hpp"

namespace actorfx::cli {
namespace {

using detail::BuiltinFile;
using detail::EffectDef;
using detail::ParamDef;
using detail::ParamType;

/// What the command was asked to show.
struct Catalogue {
  std::vector<std::shared_ptr<const EffectDef>> effects;
  std::vector<BuiltinFile> presets;
};

Result<Catalogue> find_entries(const std::string& name) {
  Catalogue found;
  if (detail::lower_extension(name) == ".glsl") {
    ACTORFX_TAKE(const std::string text, detail::Disk().text(name));
    ACTORFX_TAKE(found.effects.emplace_back(), detail::parse_effect(text, name));
    return found;
  }
  std::vector<std::string> names;
  for (const BuiltinFile& file : detail::builtin_effects()) {
    names.emplace_back(file.name);
    if (name.empty() || name == file.name) {
      ACTORFX_TAKE(found.effects.emplace_back(), detail::parse_effect(file.text, file.path));
    }
  }
  for (const BuiltinFile& file : detail::builtin_presets()) {
    names.emplace_back(file.name);
    if (name.empty() || name == file.name) {
      found.presets.push_back(file);
    }
  }
  if (found.effects.empty() && found.presets.empty()) {
    return Error{"", 0, "there is no effect or preset " + detail::quote(name),
                 detail::suggest(name, names)};
  }
  return found;
}

/// As `--set` takes it.
std::string typed_value(const Value& value) {
  const bool fits_hex =
      value.count == 4 && *std::max_element(value.numbers.begin(), value.numbers.end()) <= 1;
  if (fits_hex) {
    const auto byte = [](float unit) { return static_cast<unsigned>(std::lround(unit * 255)); };
    std::array<char, 40> hex{};
    std::snprintf(hex.data(), hex.size(), "#%02x%02x%02x%02x",
                  byte(detail::linear_to_srgb(value[0])), byte(detail::linear_to_srgb(value[1])),
                  byte(detail::linear_to_srgb(value[2])), byte(value[3]));
    return {hex.data(), value[3] == 1 ? 7U : 9U};
  }
  std::vector<std::string> numbers(value.count);
  std::transform(value.numbers.begin(), value.numbers.begin() + value.count, numbers.begin(),
                 detail::format_number);
  return detail::join(numbers, ",");
}

std::string typed_default(const ParamDef& param) {
  if (detail::component_count(param.type) > 0) {
    return typed_value(param.initial.value);
  }
  if (param.type == ParamType::toggle) {
    return param.initial.value[0] != 0 ? "true" : "false";
  }
  if (param.type == ParamType::choice) {
    return param.default_choice;
  }
  if (param.initial_noise) {
    return std::string(detail::noise_kind_names[static_cast<int>(param.initial_noise->kind)]);
  }
  std::vector<std::string> colors;
  for (const Color& color : param.initial.ramp) {
    colors.push_back(typed_value(color));
  }
  return colors.empty() ? "none" : detail::join(colors, ",");
}

std::string allowed_values(const ParamDef& param) {
  std::string text(detail::param_type_names[static_cast<int>(param.type)]);
  if (param.type < ParamType::color) {
    text += ", " + detail::format_number(param.min) + " to " + detail::format_number(param.max);
  } else if (param.type == ParamType::choice) {
    text = detail::join(param.choices, " | ");
  }
  text += param.mesh_choice.empty() ? "" : "; " + param.mesh_choice + " on meshes";
  text += param.pixel_art_choice.empty() ? "" : "; " + param.pixel_art_choice + " in pixel art";
  return param.is_rate ? text + "; can be set, not animated" : text;
}

void print_effect(const EffectDef& effect) {
  const char* targets = !effect.on_meshes   ? "sprites"
                        : effect.on_sprites ? "sprites and meshes"
                                            : "meshes";
  std::printf("%s: %s\nWorks on %s.\n", effect.name.c_str(), effect.help.c_str(), targets);
  if (!effect.views.empty()) {
    std::printf("Views: %s.\n", detail::join(effect.views, ", ").c_str());
  }
  std::puts("");
  for (const ParamDef& param : effect.params) {
    std::printf("  %s.%s=%s  (%s)\n      %s\n", effect.name.c_str(), param.name.c_str(),
                typed_default(param).c_str(), allowed_values(param).c_str(), param.help.c_str());
  }
}

void print_overview(const Catalogue& catalogue) {
  std::puts("Effects, for --set EFFECT.PARAM=VALUE and materials:");
  for (const auto& effect : catalogue.effects) {
    std::printf("  %-11s %s\n", effect->name.c_str(), effect->help.c_str());
  }
  std::puts("\nPresets, for --play and a material's `use`:");
  for (const std::string_view family : detail::preset_families) {
    std::printf("\n %s\n", std::string(family).c_str());
    for (const BuiltinFile& preset : catalogue.presets) {
      if (const detail::PresetHeader header = detail::header_of(preset); header.family == family) {
        std::printf("  %-11s %s\n", std::string(preset.name).c_str(),
                    std::string(header.help).c_str());
      }
    }
  }
  std::puts("\nFor an effect's parameters, or a preset's text and colour: actorfx effects NAME");
}

void print_json(const Catalogue& catalogue) {
  using Json = nlohmann::ordered_json;
  Json json = {{"effects", Json::array()},
               {"presets", Json::array()},
               {"families", detail::preset_families}};
  for (const auto& effect : catalogue.effects) {
    json["effects"].push_back(detail::effect_json(*effect));
  }
  for (const BuiltinFile& preset : catalogue.presets) {
    const detail::PresetHeader header = detail::header_of(preset);
    json["presets"].push_back({{"name", preset.name},
                               {"help", header.help},
                               {"family", header.family},
                               {"color", header.color},
                               {"source", preset.text}});
  }
  std::puts(json.dump(2, ' ', false, Json::error_handler_t::replace).c_str());
}

}  // namespace

Status run_effects(const EffectsOptions& options) {
  ACTORFX_TAKE(const Catalogue catalogue, find_entries(options.name));
  if (options.json) {
    print_json(catalogue);
  } else if (options.name.empty()) {
    print_overview(catalogue);
  } else {
    for (const auto& effect : catalogue.effects) {
      print_effect(*effect);
    }
    for (const BuiltinFile& preset : catalogue.presets) {
      std::fwrite(preset.text.data(), 1, preset.text.size(), stdout);
    }
  }
  return {};
}

}  // namespace actorfx::cli
