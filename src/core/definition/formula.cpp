#include "core/definition/formula.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

namespace actorfx::detail {

Formula::Formula(const Expression& expression, const Variables& variables, const Scope& constants) {
  using Steps = std::vector<Step>;
  // A formula has only numbers, so each distinct word becomes one that no parameter can reach.
  std::vector<std::string_view> words;
  const auto constant = [&](const Operand& operand) -> Steps {
    if (operand.word.empty()) {
      return {{.number = operand.number}};
    }
    words.push_back(operand.word);
    const auto first = std::find(words.begin(), words.end(), operand.word) - words.begin();
    return {{.number = 0x1p1000 * static_cast<double>(first + 1)}};
  };
  const auto is_constant = [](const Steps& steps) {
    return steps.back().op == Expression::Op::number;
  };

  // Constant folding: the expression is run on a stack that holds the steps of each operand.
  std::vector<Steps> stack;
  for (const Expression::Step& step : expression.steps()) {
    assert(std::ssize(stack) >= Expression::operand_count(step.op));
    const auto operands = stack.end() - Expression::operand_count(step.op);
    Steps result;
    if (step.op == Expression::Op::name) {
      const std::optional<Variable> variable = variables(step.text);
      result = variable ? Steps{{Expression::Op::name, variable->source, variable->index}}
                        : constant(constants(step.text).value_or(Operand{}));
    } else if (step.op < Expression::Op::name) {
      result = constant({step.number, step.text});
    } else if (step.op == Expression::Op::select && is_constant(operands[0])) {
      result = operands[operands[0][0].number != 0 ? 1 : 2];
    } else if (std::all_of(operands, stack.end(), is_constant)) {
      const double second = stack.back()[0].number;
      result = {{.number = calculate(step.op, operands[0][0].number, second, 0)}};
    } else {
      for (auto operand = operands; operand != stack.end(); ++operand) {
        result.insert(result.end(), operand->begin(), operand->end());
      }
      result.push_back({step.op});
    }
    stack.erase(operands, stack.end());
    stack.push_back(std::move(result));
  }
  if (!stack.empty()) {
    steps_ = std::move(stack[0]);
  }
}

double Formula::evaluate(const float* actor_values, const float* sprite_facts) const {
  std::array<double, Expression::max_depth> stack;
  stack[0] = 0;
  double* top = stack.data();
  for (const Step& step : steps_) {
    assert(top < stack.data() + stack.size());
    if (step.op == Expression::Op::number) {
      *top = step.number;
    } else if (step.op == Expression::Op::name) {
      *top = (step.source == Variable::actor_values ? actor_values : sprite_facts)[step.index];
    } else {
      const int count = Expression::operand_count(step.op);
      top -= count;
      // An operation with fewer than three operands gets one of them twice, and ignores it.
      *top = calculate(step.op, top[0], top[count / 2], top[count - 1]);
    }
    ++top;
  }
  return std::isfinite(stack[0]) ? stack[0] : 0;
}

bool Formula::reads_actor_values() const {
  return std::any_of(steps_.begin(), steps_.end(), [](const Step& step) {
    return step.op == Expression::Op::name && step.source == Variable::actor_values;
  });
}

}  // namespace actorfx::detail
