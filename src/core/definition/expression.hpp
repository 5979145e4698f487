#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "actorfx/core/value.hpp"

namespace actorfx::detail {

/// What an expression yields: a number, or a word such as the value of a choice.
struct Operand {
  double number = 0;
  std::string_view word;
};

/// Gives the value of a name such as `width`, `offset.x` or `noise.width`, if it has one.
/// `used(x)` asks for `x.used`.
using Scope = std::function<std::optional<Operand>(std::string_view name)>;

/// The small language of an effect's margins, checks and `#if` lines: numbers, "words", names,
/// + - * / < <= > >= == != && || ! ?: and abs, min, max, sqrt, sin, cos (degrees), used.
class Expression {
 public:
  /// Bounds both the parser's recursion and the evaluator's stack.
  static constexpr std::size_t max_steps = 128;
  /// Each operand beyond the first takes an operator, so at most two thirds of the steps pile up.
  static constexpr std::size_t max_depth = max_steps * 2 / 3 + 3;

  static Result<Expression> parse(std::string_view text);

  /// 0 when empty, and for whatever is not finite.
  [[nodiscard]] double evaluate(const Scope& scope) const;
  [[nodiscard]] bool holds(const Scope& scope) const { return evaluate(scope) != 0; }
  [[nodiscard]] bool empty() const { return steps_.empty(); }
  [[nodiscard]] std::vector<std::string> names() const;
  /// As it was written.
  [[nodiscard]] const std::string& text() const { return text_; }

  // Grouped by how many operands they take.
  // clang-format off
  enum class Op : std::uint8_t {
    number, word, name,
    negate, invert, abs, sqrt, sin, cos,
    either, both, equal, unequal, less_equal, greater_equal, less, greater, add, subtract, multiply,
    divide, min, max,
    select
  };
  // clang-format on
  static int operand_count(Op op);

  /// In postfix order.
  struct Step {
    Op op;
    double number = 0;
    std::string text;
  };
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }

 private:
  std::string text_;
  std::vector<Step> steps_;
};

/// One operation, on as many of the three numbers as it takes.
double calculate(Expression::Op op, double a, double b, double c);

}  // namespace actorfx::detail
