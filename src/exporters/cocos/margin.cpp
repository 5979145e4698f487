#include <functional>
#include <optional>

#include "core/text.hpp"
#include "exporters/cocos/plan.hpp"

// The vertex shader works out margins itself, so that they follow the sliders of the material
// panel as well as each actor's values.

namespace actorfx::detail {
namespace {

/// A GLSL expression of type float, and its value where the export already knows it.
struct Term {
  std::string glsl;
  std::optional<Operand> known;
};

Term known_term(Operand operand) {
  const std::string literal = glsl_literal(operand.number);
  return {operand.number < 0 ? "(" + literal + ")" : literal, operand};
}

Term named_term(const CocosPlan& plan, const Instance& instance, const std::string& name,
                std::size_t side = 0) {
  const std::size_t dot = std::min(name.find('.'), name.size());
  if (index_of(instance.effect->params, name.substr(0, dot)) < 0) {
    if (name == "pixel" || name == "size.x" || name == "size.y") {
      return {"fx_" + name};
    }
    if (name == "later_margin") {
      return {std::string("margin.") + "xyzw"[side]};
    }
  }
  const int input = index_of(plan.code.inputs, instance.name + "." + name.substr(0, dot));
  if (input >= 0 && !name.ends_with(".used")) {
    const ShaderInput& found = plan.code.inputs[input];
    return {glsl_name(found) + (found.count > 1 ? name.substr(dot) : "")};
  }
  return known_term(InstanceScope{*plan.material, instance}(name).value_or(Operand{}));
}

Term combined_term(Expression::Op op, const Term* operands) {
  using Op = Expression::Op;
  const std::string& a = operands[0].glsl;
  const auto infix = [&](const char* sign) {
    return "(" + a + " " + sign + " " + operands[1].glsl + ")";
  };
  if ((op == Op::equal || op == Op::unequal) && operands[0].known && operands[1].known) {
    const bool same = operands[0].known->number == operands[1].known->number &&
                      operands[0].known->word == operands[1].known->word;
    return known_term({same == (op == Op::equal) ? 1.0 : 0.0, {}});
  }
  if (op == Op::select && operands[0].known) {
    return operands[operands[0].known->number != 0 ? 1 : 2];
  }
  // clang-format off
  switch (op) {
    case Op::negate: return {"(-" + a + ")"};
    case Op::invert: return {"float(" + a + " == 0.0)"};
    case Op::abs: return {"abs(" + a + ")"};
    case Op::sqrt: return {"sqrt(" + a + ")"};
    case Op::sin: return {"sin(radians(" + a + "))"};
    case Op::cos: return {"cos(radians(" + a + "))"};
    case Op::either: return {"float(" + a + " != 0.0 || " + operands[1].glsl + " != 0.0)"};
    case Op::both: return {"float(" + a + " != 0.0 && " + operands[1].glsl + " != 0.0)"};
    case Op::equal: return {"float" + infix("==")};
    case Op::unequal: return {"float" + infix("!=")};
    case Op::less_equal: return {"float" + infix("<=")};
    case Op::greater_equal: return {"float" + infix(">=")};
    case Op::less: return {"float" + infix("<")};
    case Op::greater: return {"float" + infix(">")};
    case Op::add: return {infix("+")};
    case Op::subtract: return {infix("-")};
    case Op::multiply: return {infix("*")};
    case Op::divide: return {infix("/")};
    case Op::min: return {"min(" + a + ", " + operands[1].glsl + ")"};
    case Op::max: return {"max(" + a + ", " + operands[1].glsl + ")"};
    default: return {"(" + a + " != 0.0 ? " + operands[1].glsl + " : " + operands[2].glsl + ")"};
  }
  // clang-format on
}

std::string side_glsl(const CocosPlan& plan, const Instance& instance, std::size_t side) {
  std::vector<Term> stack;
  for (const Expression::Step& step : instance.effect->margin[side].steps()) {
    const std::size_t first = stack.size() - Expression::operand_count(step.op);
    Term term;
    if (step.op == Expression::Op::name) {
      term = named_term(plan, instance, step.text, side);
    } else if (first == stack.size()) {
      term = known_term({step.number, step.text});
    } else {
      term = combined_term(step.op, &stack[first]);
    }
    stack.resize(first);
    stack.push_back(std::move(term));
  }
  return stack.empty() ? "0.0" : stack[0].glsl;
}

/// The arguments of a vec4, or nothing if the margin is always 0.
std::string sides_glsl(const CocosPlan& plan, const Instance& instance) {
  std::vector<std::string> sides(instance.effect->margin.size());
  for (std::size_t side = 0; side < sides.size(); ++side) {
    sides[side] = side_glsl(plan, instance, side);
  }
  if (std::count(sides.begin(), sides.end(), sides[0]) == 4) {
    return sides[0] == "0.0" ? "" : sides[0];
  }
  return join(sides, ",\n                     ");
}

}  // namespace

InstanceSet with_margins(const CocosPlan& plan) {
  InstanceSet found = 0;
  const std::vector<Instance>& instances = plan.material->instances;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    found |= InstanceSet{!sides_glsl(plan, instances[i]).empty()} << i;
  }
  return found & plan.code.traits.applies;
}

std::string margin_glsl(const CocosPlan& plan) {
  std::string text;
  const std::vector<Instance>& instances = plan.material->instances;
  const InstanceSet growing = with_margins(plan);
  // Last first, so that the sum so far is `later_margin`.
  for (std::size_t i = instances.size(); i-- > 0;) {
    if ((growing >> i & 1U) != 0) {
      text += "if (" + named_term(plan, instances[i], "amount").glsl + " > 0.0) {\n";
      text += "  margin += max(vec4(" + sides_glsl(plan, instances[i]) + "), 0.0);\n}\n";
    }
  }
  return text;
}

}  // namespace actorfx::detail
