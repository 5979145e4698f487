#include <algorithm>

#include "core/text.hpp"
#include "exporters/cocos/plan.hpp"
#include "exporters/template.hpp"

// The component works out how many pieces an actor has, and how wide a distance field, from the
// steps of the effect's own expressions.

namespace actorfx::detail {
namespace {

/// In the order of Expression::Op, from `negate` on.
constexpr std::string_view operation_names[] = {"negate", "!",  "abs", "sqrt", "sin", "cos", "||",
                                                "&&",     "==", "!=",  "<=",   ">=",  "<",   ">",
                                                "+",      "-",  "*",   "/",    "min", "max", "?"};

class FormulaWriter {
 public:
  FormulaWriter(const CocosPlan& plan, const Instance& instance)
      : plan_(plan), instance_(instance) {}

  std::string step(const Expression::Step& step) {
    using Op = Expression::Op;
    if (step.op == Op::name) {
      return named(step.text);
    }
    if (step.op < Op::negate) {
      return constant({step.number, step.text});
    }
    const auto position = static_cast<int>(step.op) - static_cast<int>(Op::negate);
    return "\"" + std::string(operation_names[position]) + "\"";
  }

 private:
  /// Words are only compared, so each stands for a number of its own.
  std::string constant(Operand operand) {
    if (operand.word.empty()) {
      return format_number(static_cast<float>(operand.number));
    }
    if (std::find(words_.begin(), words_.end(), operand.word) == words_.end()) {
      words_.push_back(operand.word);
    }
    return std::to_string(std::find(words_.begin(), words_.end(), operand.word) - words_.begin() +
                          1);
  }

  std::string named(const std::string& name) {
    const std::size_t dot = std::min(name.find('.'), name.size());
    const int param = index_of(instance_.effect->params, name.substr(0, dot));
    if (param < 0 && (name == "size.x" || name == "size.y")) {
      return string_literal(name);
    }
    const std::string known =
        constant(InstanceScope{*plan_.material, instance_}(name).value_or(Operand{}));
    if (param < 0 || name.ends_with(".used") ||
        component_count(instance_.effect->params[param].type) == 0) {
      return known;
    }
    const std::size_t component =
        dot < name.size() ? std::string_view("xyzwrgba").find(name.back()) % 4 : 0;
    if (const int slot = instance_.slots[param]; slot >= 0) {
      return "{ offset: " + std::to_string(plan_.material->slots[slot].offset + component) + " }";
    }
    const int input = index_of(plan_.code.inputs, instance_.name + "." + name);
    return input < 0 ? known
                     : "{ property: " + string_literal(plan_.code.inputs[input].identifier) +
                           ", value: " + known + " }";
  }

  const CocosPlan& plan_;
  const Instance& instance_;
  std::vector<std::string_view> words_;
};

}  // namespace

std::string formula_literal(const CocosPlan& plan, const Instance& instance,
                            const Expression& expression) {
  FormulaWriter writer(plan, instance);
  std::vector<std::string> steps;
  steps.reserve(expression.steps().size());
  for (const Expression::Step& step : expression.steps()) {
    steps.push_back(writer.step(step));
  }
  return "[" + join(steps, ", ") + "]";
}

}  // namespace actorfx::detail
