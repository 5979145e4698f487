#include "editor/influence.hpp"

#include "bridge/call.hpp"
#include "material/declaration.hpp"
#include "scene/trial.hpp"

namespace actorfx::web {
namespace {

/// The parameter that decides, if the condition holds for every actor at all times.
std::optional<std::string> decider_of(const detail::InstanceScope& scope, const std::string& own,
                                      const std::string& condition, Size frame) {
  const auto expression = scope.parse(condition);
  const auto with_frame = [&](std::string_view name) -> std::optional<detail::Operand> {
    if (name == "size.x" || name == "size.y") {
      return detail::Operand{1.0 * (name == "size.x" ? frame.width : frame.height), {}};
    }
    return scope(name);
  };
  if (!expression || !expression->holds(with_frame)) {
    return std::nullopt;
  }
  std::string decider;
  for (const std::string& name : expression->names()) {
    const std::string head = name.substr(0, name.find('.'));
    const int param = detail::index_of(scope.instance.effect->params, head);
    if (param >= 0 && scope.instance.slots[param] >= 0 && !name.ends_with(".used")) {
      return std::nullopt;
    }
    if (decider.empty() && head != own && (param >= 0 || head == "pixel_art")) {
      decider = head;
    }
  }
  return decider;
}

}  // namespace

std::map<std::string, std::string> ignored_params(const detail::InstanceScope& scope,
                                                  const detail::Node& declaration, Size frame) {
  std::map<std::string, std::string> ignored;
  const auto consider = [&](const std::string& param, const detail::Node& owner) {
    if (const detail::Node* conditions = owner.find("ignored_when")) {
      for (const detail::Node& condition : conditions->items) {
        if (const auto decider = decider_of(scope, param, condition.text, frame)) {
          ignored.emplace(param, *decider);
        }
      }
    }
  };
  consider("amount", declaration);
  if (const detail::Node* params = declaration.find("params")) {
    for (const detail::Node& param : params->items) {
      consider(param.name, param);
    }
  }
  return ignored;
}

Result<detail::Node> declaration_of(const detail::EffectDef& effect) {
  if (detail::is_builtin(effect)) {
    const auto files = detail::builtin_effects();
    return detail::parse_declaration(files[detail::index_of(files, effect.name)].text, effect.file);
  }
  ACTORFX_TAKE(const std::string text, host_files().text(effect.file));
  return detail::parse_declaration(text, effect.file);
}

}  // namespace actorfx::web
