#include "core/definition/material_data.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx {

Material::Material() {
  // Shared and never changed, so that all empty materials are one to a world and a renderer.
  static const auto empty = std::make_shared<const detail::MaterialData>();
  data_ = empty;
}

const std::string& Material::name() const { return data_->name; }

std::span<const Error> Material::warnings() const { return data_->warnings; }

namespace detail {
namespace {

template <class Items>
int index_of_id(const Items& items, Name name) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].id == name.id()) {
      return static_cast<int>(i);
    }
  }
  return -1;
}

/// In the order in which evaluate_on_frame passes them.
constexpr std::array<std::string_view, 4> sprite_facts = {"size.x", "size.y", "pixel",
                                                          "later_margin"};

/// From 0 to `most`.
float evaluate_on_frame(const Formula& formula, const float* values, Size frame, float pixel,
                        double most, float later_margin = 0) {
  const std::array facts = {static_cast<float>(frame.width), static_cast<float>(frame.height),
                            pixel, later_margin};
  return static_cast<float>(std::clamp(formula.evaluate(values, facts.data()), 0.0, most));
}

Margin sides_of(const std::array<Formula, 4>& formulas, const float* values, Size frame,
                float pixel, const Margin& later = {}) {
  Margin sides{};
  for (std::size_t side = 0; side < sides.size(); ++side) {
    sides[side] =
        evaluate_on_frame(formulas[side], values, frame, pixel, max_image_side, later[side]);
  }
  return sides;
}

/// "" for a number, or a letter of xyzw or rgba. `count` or more for anything else.
std::size_t component_named(std::string_view member, int count) {
  if (member.size() == 1) {
    return std::min(std::string_view("xyzw").find(member), std::string_view("rgba").find(member));
  }
  return count == 1 && member.empty() ? 0 : std::string_view::npos;
}

/// "offset.x" as "offset" and "x".
std::pair<std::string_view, std::string_view> split_at_dot(std::string_view name) {
  const std::size_t dot = name.find('.');
  return {name.substr(0, dot), dot == std::string_view::npos ? "" : name.substr(dot + 1)};
}

std::optional<Formula::Variable> variable_named(const MaterialData& material,
                                                const Instance& instance, std::string_view name) {
  const auto [head, member] = split_at_dot(name);
  const int param = index_of(instance.effect->params, head);
  if (param < 0) {
    const auto fact =
        std::find(sprite_facts.begin(), sprite_facts.end(), name) - sprite_facts.begin();
    if (fact < std::ssize(sprite_facts)) {
      return Formula::Variable{Formula::Variable::sprite_facts, static_cast<int>(fact)};
    }
  } else if (instance.slots[param] >= 0) {
    const Slot& slot = material.slots[instance.slots[param]];
    const std::size_t component = component_named(member, slot.count);
    if (component < static_cast<std::size_t>(slot.count)) {
      return Formula::Variable{Formula::Variable::actor_values,
                               slot.offset + static_cast<int>(component)};
    }
  }
  return std::nullopt;
}

Operand truth_of(bool holds) { return {holds ? 1.0 : 0.0, {}}; }
Operand word_of(std::string_view word) { return {word.empty() ? 0.0 : 1.0, word}; }

std::optional<Operand> texture_member(const TextureData* texture, std::string_view member) {
  if (member.empty() || member == "generated") {
    return truth_of(texture != nullptr && (member.empty() || texture->recipe));
  }
  if (member != "width" && member != "height") {
    return std::nullopt;
  }
  if (texture == nullptr) {
    return Operand{};
  }
  return Operand{static_cast<double>(member == "width" ? texture->width : texture->height), {}};
}

std::optional<Operand> numeric_member(const Value& value, bool per_actor, std::string_view member) {
  if (member == "used") {
    return truth_of(per_actor || value.numbers != std::array<float, 4>{});
  }
  const std::size_t component = component_named(member, value.count);
  if (component >= static_cast<std::size_t>(value.count)) {
    return std::nullopt;
  }
  return Operand{value.numbers[component], {}};
}

Margin widest(Margin a, const Margin& b) {
  for (std::size_t side = 0; side < a.size(); ++side) {
    a[side] = std::max(a[side], b[side]);
  }
  return a;
}

}  // namespace

int MaterialData::find_clip(Name clip) const { return index_of_id(clips, clip); }

int MaterialData::find_slot(Name parameter) const { return index_of_id(slots, parameter); }

const Phase* MaterialData::find_phase(Name phase) const {
  const int index = index_of_id(phases, phase);
  return index < 0 ? nullptr : &phases[index];
}

Value MaterialData::value_of(const Instance& instance, int param, const float* values) const {
  Value value = instance.settings[param].value;
  if (values != nullptr && instance.slots[param] >= 0) {
    std::copy_n(values + slots[instance.slots[param]].offset, value.count, value.numbers.begin());
  }
  return value;
}

double MaterialData::phase_rate(const Phase& phase, int component, const float* values) const {
  const Instance& instance = instances[phase.instance];
  const PhaseDef& def = *phase.def;
  const double scale = def.scale < 0 ? 1 : value_of(instance, def.scale, values)[component];
  return periods_a_second(def, value_of(instance, def.rate, values)[component], scale);
}

void MaterialData::bind_margins() {
  for (std::size_t i = 0; i < instances.size(); ++i) {
    Instance& instance = instances[i];
    const InstanceScope constants{*this, instance};
    const auto variables = [&](std::string_view wanted) {
      return variable_named(*this, instance, wanted);
    };
    const auto bind = [&](const Expression& expression) {
      return Formula(expression, variables, std::cref(constants));
    };
    const EffectDef& effect = *instance.effect;
    instance.reach = bind(effect.reach);
    instance.piece_count = bind(effect.pieces.count);
    const InstanceScope on_mesh{*this, instance, Target::mesh};
    instance.mesh_piece_count = Formula(effect.pieces.count, variables, std::cref(on_mesh));
    instance.pieces_behind = bind(effect.pieces.behind);
    varying_margins |= std::uint64_t{instance.reach.reads_actor_values()} << i;
    for (std::size_t side = 0; side < instance.margin.size(); ++side) {
      instance.margin[side] = bind(effect.margin[side]);
      instance.travel[side] = bind(effect.travel[side]);
      instance.piece_travel[side] = bind(effect.pieces.travel[side]);
      has_margins = has_margins || !effect.margin[side].empty();
      varying_margins |= std::uint64_t{instance.margin[side].reads_actor_values()} << i;
    }
  }
}

float MaterialData::active_reach(const float* values, Size frame, float pixel) const {
  float sum = 0;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    if (values[i] > 0) {
      sum += evaluate_on_frame(instances[i].reach, values, frame, pixel, max_reach);
    }
  }
  return std::clamp<float>(sum, static_cast<float>(declared_reach), max_reach);
}

PieceCounts count_pieces(const Instance& instance, const float* values, Size frame) {
  const float all = evaluate_on_frame(instance.piece_count, values, frame, 1, max_pieces);
  const float behind = evaluate_on_frame(instance.pieces_behind, values, frame, 1, all);
  return {static_cast<int>(all), static_cast<int>(behind)};
}

int count_mesh_pieces(const Instance& instance, const float* values) {
  return static_cast<int>(
      evaluate_on_frame(instance.mesh_piece_count, values, {128, 128}, 1, max_pieces));
}

bool has_mesh_pieces(const MaterialData& material) {
  return std::any_of(material.instances.begin(), material.instances.end(),
                     [](const Instance& instance) {
                       return instance.effect->on_meshes && !instance.effect->pieces.count.empty();
                     });
}

Margin MaterialData::margin(const float* values, Size frame, float pixel) const {
  Margin sum{};
  for (std::size_t i = instances.size(); i-- > 0;) {
    if (values[i] > 0) {
      const Margin sides = sides_of(instances[i].margin, values, frame, pixel, sum);
      std::transform(sum.begin(), sum.end(), sides.begin(), sum.begin(), std::plus());
    }
  }
  return sum;
}

Margin MaterialData::piece_travel(const float* values, Size frame, float pixel) const {
  Margin most{};
  for (std::size_t i = 0; i < instances.size(); ++i) {
    if (values[i] > 0) {
      const Margin flown = sides_of(instances[i].piece_travel, values, frame, pixel);
      most = widest(most, flown);
    }
  }
  return most;
}

Margin MaterialData::travel(const float* values, Size frame, float pixel, Margin drawn) const {
  drawn = widest(drawn, piece_travel(values, frame, pixel));
  for (std::size_t i = 0; i < instances.size(); ++i) {
    if (values[i] > 0) {
      const Margin moved = sides_of(instances[i].travel, values, frame, pixel);
      // What lies beyond the frame is stretched with it, by at most this much.
      const std::array stretch = {1 + (moved[0] + moved[2]) / static_cast<float>(frame.width),
                                  1 + (moved[1] + moved[3]) / static_cast<float>(frame.height)};
      for (std::size_t side = 0; side < drawn.size(); ++side) {
        drawn[side] =
            std::min<float>(drawn[side] * stretch[side % 2] + moved[side], max_image_side);
      }
    }
  }
  return drawn;
}

Result<ParamRef> find_param(const MaterialData& material, std::string_view name) {
  const auto [effect, member] = split_at_dot(name);
  const int instance = index_of(material.instances, effect);
  if (instance < 0) {
    return Error{material.name, 0, "the material has no effect " + quote(effect),
                 suggest(effect, names_of(material.instances))};
  }
  const std::vector<ParamDef>& params = material.instances[instance].effect->params;
  const int param = index_of(params, member);
  if (param < 0) {
    return Error{material.name, 0, quote(effect) + " has no parameter " + quote(member),
                 suggest(member, names_of(params))};
  }
  return ParamRef{instance, param};
}

std::string_view InstanceScope::choice(int param) const {
  const ParamDef& def = instance.effect->params[param];
  if (!instance.settings[param].choice.empty()) {
    return instance.settings[param].choice;
  }
  if (material.pixel_art && !def.pixel_art_choice.empty()) {
    return def.pixel_art_choice;
  }
  return target == Target::mesh && !def.mesh_choice.empty() ? def.mesh_choice : def.default_choice;
}

Result<Expression> InstanceScope::parse(std::string_view text) const {
  ACTORFX_TAKE(Expression expression, Expression::parse(text));
  for (const std::string& name : expression.names()) {
    if (!(*this)(name)) {
      return Error{"", 0, "the expression has an unknown name, " + quote(name),
                   suggest(name, names_of(instance.effect->params)) +
                       R"( A vector needs .x or .y, and a choice's value "quotes")"};
    }
  }
  return expression;
}

std::optional<Operand> InstanceScope::operator()(std::string_view name) const {
  const auto [head, member] = split_at_dot(name);
  const int param = index_of(instance.effect->params, head);
  if (param < 0) {
    const std::pair<std::string_view, Operand> facts[] = {
        {"target", word_of(target == Target::mesh ? "mesh" : "sprite")},
        {"view", word_of(view)},
        {"pixel_art", truth_of(material.pixel_art)},
        {"size.x", {}},
        {"size.y", {}},
        {"pixel", {1, {}}},
        {"later_margin", {}}};
    for (const auto& [fact, operand] : facts) {
      if (fact == name) {
        return operand;
      }
    }
    return std::nullopt;
  }
  const Setting& setting = instance.settings[param];
  switch (instance.effect->params[param].type) {
    case ParamType::choice:
      return member.empty() ? std::optional(word_of(choice(param))) : std::nullopt;
    case ParamType::ramp:
      return numeric_member(static_cast<double>(setting.ramp.size()), false, member);
    case ParamType::noise:
    case ParamType::image:
      return texture_member(setting.texture.get(), member);
    default:
      return numeric_member(material.value_of(instance, param, values), instance.slots[param] >= 0,
                            member);
  }
}

}  // namespace detail
}  // namespace actorfx
