#include "exporters/effect_json.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace actorfx::detail {
namespace {

using Declaration = nlohmann::ordered_json;

/// 0.1, not 0.10000000149011612.
Declaration declared_number(float number) {
  return Declaration::parse(format_number(number), nullptr, false);
}

Declaration declared_numbers(const Value& value) {
  Declaration numbers = Declaration::array();
  for (int index = 0; index < value.count; ++index) {
    numbers.push_back(declared_number(value[index]));
  }
  return numbers;
}

Declaration declared_noise(const NoiseRecipe& recipe) {
  return {{"kind", noise_kind_names[static_cast<int>(recipe.kind)]},
          {"size", recipe.size},
          {"cells", recipe.cells},
          {"octaves", recipe.octaves},
          {"seed", recipe.seed}};
}

Declaration declared_expression(const Expression& expression) {
  return expression.empty() ? Declaration() : Declaration(expression.text());
}

Declaration declared_sides(const std::array<Expression, 4>& sides) {
  Declaration list = Declaration::array();
  for (const Expression& side : sides) {
    list.push_back(declared_expression(side));
  }
  return list;
}

Declaration declared_param(const ParamDef& param) {
  const bool numeric = component_count(param.type) > 0;
  Declaration json = {{"name", param.name},
                      {"help", param.help},
                      {"type", param_type_names[static_cast<int>(param.type)]},
                      {"default", setting_json(param, param.initial)},
                      {"animatable", numeric && !param.is_rate}};
  if (numeric) {
    json["min"] = declared_number(param.min);
    json["max"] = declared_number(param.max);
  } else if (param.type == ParamType::choice) {
    json["choices"] = param.choices;
  } else if (param.type == ParamType::noise || param.type == ParamType::image) {
    json["filter"] = param.filter == Filter::linear ? "linear" : "nearest";
  }
  if (!param.mesh_choice.empty()) {
    json["mesh_choice"] = param.mesh_choice;
  }
  if (!param.pixel_art_choice.empty()) {
    json["pixel_art_choice"] = param.pixel_art_choice;
  }
  if (param.pixel_art_value) {
    json["pixel_art_default"] = {{"numbers", declared_numbers(*param.pixel_art_value)}};
  }
  return json;
}

}  // namespace

nlohmann::ordered_json setting_json(const ParamDef& param, const Setting& setting) {
  Declaration json = Declaration::object();
  if (param.type <= ParamType::toggle) {
    json["numbers"] = declared_numbers(setting.value);
  } else if (param.type == ParamType::choice) {
    json["choice"] = setting.choice.empty() ? param.default_choice : setting.choice;
  } else if (param.type == ParamType::ramp) {
    json["ramp"] = Declaration::array();
    for (const Color& color : setting.ramp) {
      json["ramp"].push_back(declared_numbers(color));
    }
  } else if (const auto& recipe = setting.texture ? setting.texture->recipe : param.initial_noise) {
    json["noise"] = declared_noise(*recipe);
  } else if (setting.texture) {
    json["path"] = setting.texture->path;
  }
  return json;
}

nlohmann::ordered_json effect_json(const EffectDef& effect) {
  Declaration json = {{"name", effect.name},
                      {"help", effect.help},
                      {"file", effect.file},
                      {"targets", Declaration::array()},
                      {"order", effect.order},
                      {"flashes", effect.flashes},
                      {"cuts", declared_expression(effect.cuts)},
                      {"blends", declared_expression(effect.blends)},
                      {"reach", declared_expression(effect.reach)},
                      {"margin", declared_sides(effect.margin)},
                      {"travel", declared_sides(effect.travel)},
                      {"views", effect.views},
                      {"params", Declaration::array()},
                      {"phases", Declaration::array()},
                      {"checks", Declaration::array()}};
  if (effect.on_sprites) {
    json["targets"].push_back("sprite");
  }
  if (effect.on_meshes) {
    json["targets"].push_back("mesh");
  }
  for (const ParamDef& param : effect.params) {
    json["params"].push_back(declared_param(param));
  }
  for (const PhaseDef& phase : effect.phases) {
    json["phases"].push_back(
        {{"name", phase.name},
         {"rate", effect.params[phase.rate].name},
         {"scale", phase.scale < 0 ? Declaration() : Declaration(effect.params[phase.scale].name)},
         {"factor", phase.factor},
         {"period", phase.period},
         {"when", declared_expression(phase.when)},
         {"flashes", phase.flashes}});
  }
  for (const CheckDef& check : effect.checks) {
    json["checks"].push_back({{"when", declared_expression(check.when)},
                              {"param", effect.params[check.param].name},
                              {"cause", check.cause},
                              {"cure", check.cure}});
  }
  return json;
}

}  // namespace actorfx::detail
