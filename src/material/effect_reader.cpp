#include "core/text.hpp"
#include "core/try.hpp"
#include "material/declaration.hpp"
#include "material/settings.hpp"

namespace actorfx::detail {
namespace {

constexpr std::size_t max_declared = 64;

Status expect_new_name(const Node& node, const EffectDef& effect) {
  const std::string& name = node.name;
  if (!is_identifier(name) || name.starts_with("fx_") || name.starts_with("gl_") ||
      name.starts_with("on_")) {
    return node.error(
        quote(name) + " cannot be a name in GLSL",
        "Use letters, digits and single underscores, not starting with fx_, gl_ or on_");
  }
  for (const char* reserved : {"source", "effect", "target", "view", "pixel_art"}) {
    if (name == reserved) {
      return node.error(quote(name) + " is a reserved name", "Choose another");
    }
  }
  if (index_of(effect.params, name) >= 0) {
    return node.error("the effect already has a parameter " + quote(name), "Choose another name");
  }
  if (effect.params.size() + effect.phases.size() >= max_declared) {
    return node.error("an effect has at most 64 parameters and phases", "Split it in two");
  }
  return {};
}

Status read_range(const Node& node, ParamDef& param) {
  param.max = param.type == ParamType::color ? max_color : 1;
  if (const Node* range = node.find("range")) {
    ACTORFX_TAKE(const Value ends, read_vector(*range, 2));
    if (ends[0] >= ends[1] || ends[0] < -max_magnitude || ends[1] > max_magnitude) {
      return range->error("the range is empty or too wide",
                          "Write [lowest, highest], within a billion");
    }
    param.min = ends[0];
    param.max = ends[1];
  }
  return {};
}

Status read_kind(const Node& node, ParamDef& param) {
  if (const Node* kind = node.find("kind")) {
    ACTORFX_TAKE(const int index,
                 read_choice(*kind, {param_kind_names.begin(), param_kind_names.end()}));
    param.kind = static_cast<ParamKind>(index);
    if ((*param.kind <= ParamKind::lean) != (param.type == ParamType::number)) {
      return kind->error("the kind " + quote(kind->text) + " does not suit the parameter's type",
                         "An angle or a lean is a number; the other kinds are vec2 or vec3");
    }
  }
  return {};
}

Status read_choices(const Node& node, ParamDef& param) {
  ACTORFX_TAKE(const Node* choices, require_key(node, "choices"));
  ACTORFX_TAKE(param.choices, read_strings(*choices));
  if (param.choices.empty() ||
      !std::all_of(param.choices.begin(), param.choices.end(), is_identifier)) {
    return choices->error("choices must be one or more plain words",
                          R"(Write them as ["soft", "hard"])");
  }
  param.default_choice = param.choices[0];
  for (const auto& [key, target] :
       {std::pair("default", &param.default_choice), std::pair("mesh", &param.mesh_choice),
        std::pair("pixel_art", &param.pixel_art_choice)}) {
    if (const Node* choice = node.find(key)) {
      ACTORFX_TRY(read_choice(*choice, param.choices));
      *target = choice->text;
    }
  }
  return {};
}

Status read_defaults(const Node& node, ParamDef& param) {
  const Node* given = node.find("default");
  if (param.type == ParamType::noise && given != nullptr) {
    ACTORFX_TAKE(param.initial_noise, read_noise_recipe(*given));
    return read_optional(*given, "filter", param.filter, read_filter);
  }
  param.initial.value.count = std::max(component_count(param.type), 1);
  param.initial.value = param.type == ParamType::color ? Color{} : param.clamp(param.initial.value);
  const FileReader no_files;
  std::vector<Error> out_of_range;
  SettingReader reader(no_files, out_of_range);
  if (given != nullptr) {
    ACTORFX_TAKE(param.initial, reader.read(*given, param));
  }
  if (const Node* pixel_art = node.find("pixel_art")) {
    ACTORFX_TAKE(const Setting setting, reader.read(*pixel_art, param));
    param.pixel_art_value = setting.value;
  }
  return out_of_range.empty() ? Status() : out_of_range[0];
}

Result<ParamDef> read_param(const Node& node) {
  ParamDef param{.name = node.name};
  ACTORFX_TRY(expect_kind(node, Node::Kind::table));
  ACTORFX_TAKE(const Node* type, require_key(node, "type"));
  ACTORFX_TAKE(const int type_index,
               read_choice(*type, {param_type_names.begin(), param_type_names.end()}));
  param.type = static_cast<ParamType>(type_index);
  const std::vector<std::string> numeric = {"default", "range", "pixel_art", "kind"};
  std::vector<std::string> keys =
      std::array<std::vector<std::string>, 9>{{numeric,
                                               numeric,
                                               numeric,
                                               {"default", "pixel_art"},
                                               {"default", "pixel_art"},
                                               {"default", "choices", "mesh", "pixel_art"},
                                               {"default"},
                                               {"default", "filter"},
                                               {"filter"}}}[type_index];
  keys.insert(keys.end(), {"type", "help", "ignored_when"});
  ACTORFX_TRY(expect_keys(node, keys));
  ACTORFX_TRY(read_optional(node, "help", param.help, read_string));
  ACTORFX_TRY(read_optional(node, "filter", param.filter, read_filter));
  ACTORFX_TRY(read_range(node, param));
  ACTORFX_TRY(read_kind(node, param));
  ACTORFX_TRY(param.type == ParamType::choice ? read_choices(node, param)
                                              : read_defaults(node, param));
  return param;
}

/// A number, true or false, or a string that uses only names which the effect has.
Result<Expression> read_expression(const Node& node, const std::shared_ptr<EffectDef>& effect) {
  std::string text = node.text;
  if (node.kind == Node::Kind::number || node.kind == Node::Kind::boolean) {
    text = format_number(static_cast<float>(node.number));
  } else {
    ACTORFX_TRY(expect_kind(node, Node::Kind::string));
  }
  const MaterialData material;
  Instance instance{.effect = effect, .slots = std::vector<int>(effect->params.size(), -1)};
  for (const ParamDef& param : effect->params) {
    instance.settings.push_back(param.initial);
  }
  auto expression = InstanceScope{material, instance}.parse(text);
  return expression ? expression : node.error(expression.error().cause, expression.error().cure);
}

Result<std::array<Expression, 4>> read_sides(const Node& node,
                                             const std::shared_ptr<EffectDef>& effect) {
  const bool is_array = node.kind == Node::Kind::array;
  if (is_array && node.items.size() != 4) {
    return node.error(quote(node.name) + " needs one expression, or four",
                      "Write [left, top, right, bottom]");
  }
  std::array<Expression, 4> sides;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    ACTORFX_TAKE(sides[i], read_expression(is_array ? node.items[i] : node, effect));
  }
  return sides;
}

Result<PhaseDef> read_phase(const Node& node, const std::shared_ptr<EffectDef>& effect) {
  ACTORFX_TRY(expect_keys(node, {"rate", "scale", "factor", "period", "when", "flashes"}));
  ACTORFX_TRY(require_key(node, "rate"));
  PhaseDef phase{.name = node.name};
  const std::vector<std::string> params = names_of(effect->params);
  ACTORFX_TRY(read_optional(node, "rate", phase.rate, read_choice, params));
  ACTORFX_TRY(read_optional(node, "scale", phase.scale, read_choice, params));
  ACTORFX_TRY(read_optional(node, "factor", phase.factor, read_number));
  ACTORFX_TRY(read_optional(node, "period", phase.period, read_number));
  ACTORFX_TRY(read_optional(node, "flashes", phase.flashes, read_number));
  ACTORFX_TRY(read_optional(node, "when", phase.when, read_expression, effect));
  ParamDef& rate = effect->params[phase.rate];
  if (phase.rate == 0 || rate.type > ParamType::vec2 ||
      (phase.scale >= 0 && effect->params[phase.scale].type != rate.type)) {
    return node.error(
        "a phase's rate and scale must both be numbers or both vec2, and its rate not amount",
        "Declare a parameter such as speed for it");
  }
  if (phase.period < 1e-6) {
    return node.error("a phase needs a period above 0", "Leave it out for a period of 1");
  }
  rate.is_rate = true;
  return phase;
}

Result<CheckDef> read_check(const Node& node, const std::shared_ptr<EffectDef>& effect) {
  ACTORFX_TRY(expect_keys(node, {"when", "param", "cause", "cure"}));
  ACTORFX_TRY(require_key(node, "when"));
  ACTORFX_TRY(require_key(node, "cause"));
  CheckDef check;
  ACTORFX_TRY(read_optional(node, "when", check.when, read_expression, effect));
  ACTORFX_TRY(read_optional(node, "param", check.param, read_choice, names_of(effect->params)));
  ACTORFX_TRY(read_optional(node, "cause", check.cause, read_string));
  ACTORFX_TRY(read_optional(node, "cure", check.cure, read_string));
  return check;
}

/// Only the editor evaluates these, so they are checked and not kept.
Status check_ignored_when(const Node& owner, const std::shared_ptr<EffectDef>& effect) {
  ACTORFX_TAKE(const auto conditions, items_of(owner, "ignored_when", Node::Kind::array));
  for (const Node& condition : conditions) {
    ACTORFX_TRY(read_expression(condition, effect));
  }
  return {};
}

Status read_targets(const Node& node, EffectDef& effect) {
  ACTORFX_TRY(expect_kind(node, Node::Kind::array));
  effect.on_sprites = false;
  for (const Node& item : node.items) {
    ACTORFX_TAKE(const int target, read_choice(item, {"sprite", "mesh"}));
    (target == 0 ? effect.on_sprites : effect.on_meshes) = true;
  }
  return {};
}

Status read_members(const Node& root, const std::shared_ptr<EffectDef>& effect) {
  effect->params.push_back(
      {.name = "amount", .help = "How much of the effect shows. At 0 it is off."});
  ACTORFX_TAKE(const auto params, items_of(root, "params", Node::Kind::table));
  for (const Node& node : params) {
    ACTORFX_TRY(expect_new_name(node, *effect));
    ACTORFX_TAKE(ParamDef param, read_param(node));
    effect->params.push_back(std::move(param));
  }
  for (const Node& node : params) {
    ACTORFX_TRY(check_ignored_when(node, effect));
  }
  ACTORFX_TAKE(const auto phases, items_of(root, "phases", Node::Kind::table));
  for (const Node& node : phases) {
    ACTORFX_TRY(expect_new_name(node, *effect));
    ACTORFX_TAKE(effect->phases.emplace_back(), read_phase(node, effect));
  }
  ACTORFX_TAKE(const auto checks, items_of(root, "checks", Node::Kind::array));
  for (const Node& node : checks) {
    ACTORFX_TAKE(effect->checks.emplace_back(), read_check(node, effect));
  }
  return check_ignored_when(root, effect);
}

Result<PiecesDef> read_pieces(const Node& node, const std::shared_ptr<EffectDef>& effect) {
  ACTORFX_TRY(expect_keys(node, {"count", "behind", "travel"}));
  ACTORFX_TRY(require_key(node, "count"));
  PiecesDef pieces;
  ACTORFX_TRY(read_optional(node, "count", pieces.count, read_expression, effect));
  ACTORFX_TRY(read_optional(node, "behind", pieces.behind, read_expression, effect));
  ACTORFX_TRY(read_optional(node, "travel", pieces.travel, read_sides, effect));
  return pieces;
}

Status read_declaration(const Node& root, const std::shared_ptr<EffectDef>& effect) {
  ACTORFX_TRY(expect_format(root));
  ACTORFX_TRY(expect_keys(
      root, {"format", "help", "targets", "order", "flashes", "cuts", "blends", "margin", "travel",
             "reach", "pieces", "views", "params", "phases", "checks", "ignored_when"}));
  ACTORFX_TRY(read_optional(root, "help", effect->help, read_string));
  ACTORFX_TRY(read_optional(root, "order", effect->order, read_integer, -1000000, 1000000));
  ACTORFX_TRY(read_optional(root, "flashes", effect->flashes, read_bool));
  ACTORFX_TRY(read_optional(root, "views", effect->views, read_strings));
  if (const Node* targets = root.find("targets")) {
    ACTORFX_TRY(read_targets(*targets, *effect));
  }
  ACTORFX_TRY(read_members(root, effect));
  ACTORFX_TRY(read_optional(root, "cuts", effect->cuts, read_expression, effect));
  ACTORFX_TRY(read_optional(root, "blends", effect->blends, read_expression, effect));
  ACTORFX_TRY(read_optional(root, "reach", effect->reach, read_expression, effect));
  ACTORFX_TRY(read_optional(root, "pieces", effect->pieces, read_pieces, effect));
  ACTORFX_TRY(read_optional(root, "margin", effect->margin, read_sides, effect));
  return read_optional(root, "travel", effect->travel, read_sides, effect);
}

constexpr std::string_view declaration_opener = "/* actorfx";

/// Where the comment that holds the declaration closes, or npos.
std::size_t declaration_end(std::string_view text) {
  return text.find("*/", text.find(declaration_opener));
}

int line_at(std::string_view text, std::size_t at) {
  return 1 + static_cast<int>(std::count(text.begin(), text.begin() + at, '\n'));
}

}  // namespace

Result<Node> parse_declaration(std::string_view text, std::string_view file) {
  ACTORFX_TRY(check_text_size(text, file));
  const std::size_t closed = declaration_end(text);
  if (closed == std::string_view::npos) {
    return Error{
        std::string(file), 1, "the effect has no declaration",
        "Begin it with a comment from /* actorfx to */ that holds TOML, and save it as UTF-8"};
  }
  const std::size_t start = text.find(declaration_opener) + declaration_opener.size();
  return parse_document(text.substr(start, closed - start), file, line_at(text, start));
}

Result<std::shared_ptr<const EffectDef>> parse_effect(std::string_view text,
                                                      std::string_view file) {
  ACTORFX_TAKE(const Node root, parse_declaration(text, file));
  const std::size_t closed = declaration_end(text);
  auto effect = std::make_shared<EffectDef>();
  const std::string_view base_name = file.substr(file.find_last_of("/\\") + 1);
  effect->name = base_name.substr(0, base_name.find('.'));
  effect->file = file;
  effect->glsl = text.substr(closed + 2);
  effect->glsl_line = line_at(text, closed);
  std::erase(effect->glsl, '\r');
  ACTORFX_TRY(read_declaration(root, effect));
  return std::shared_ptr<const EffectDef>(std::move(effect));
}

}  // namespace actorfx::detail
