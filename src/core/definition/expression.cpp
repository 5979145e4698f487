#include "core/definition/expression.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/text.hpp"

namespace actorfx::detail {

int Expression::operand_count(Op op) {
  if (op <= Op::name) {
    return 0;
  }
  if (op <= Op::cos) {
    return 1;
  }
  return op == Op::select ? 3 : 2;
}

namespace {

using Op = Expression::Op;

struct Spelling {
  std::string_view name;
  Op op;
  int precedence = 0;
};

constexpr Spelling binary_operators[] = {
    {"||", Op::either, 1},  {"&&", Op::both, 2},       {"==", Op::equal, 3},
    {"!=", Op::unequal, 3}, {"<=", Op::less_equal, 4}, {">=", Op::greater_equal, 4},
    {"<", Op::less, 4},     {">", Op::greater, 4},     {"+", Op::add, 5},
    {"-", Op::subtract, 5}, {"*", Op::multiply, 6},    {"/", Op::divide, 6}};

constexpr Spelling functions[] = {{"abs", Op::abs}, {"sqrt", Op::sqrt}, {"sin", Op::sin},
                                  {"cos", Op::cos}, {"min", Op::min},   {"max", Op::max}};

class ExpressionParser {
 public:
  explicit ExpressionParser(std::string_view text) : rest_(text) {}

  bool parse_all() { return conditional() && (skip_space(), rest_.empty()); }
  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::vector<Expression::Step> steps;

 private:
  void skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  bool take(std::string_view token) {
    skip_space();
    const bool found = rest_.starts_with(token);
    rest_.remove_prefix(found ? token.size() : 0);
    return found;
  }

  std::string_view take_run(std::string_view letters) {
    skip_space();
    const std::string_view run = rest_.substr(0, rest_.find_first_not_of(letters));
    rest_.remove_prefix(run.size());
    return run;
  }

  std::string_view take_name() {
    return take_run("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.");
  }

  bool emit(Op op, double number = 0, std::string_view text = {}) {
    steps.push_back({op, number, std::string(text)});
    return steps.size() <= Expression::max_steps;
  }

  bool conditional() {
    return binary(1) &&
           (!take("?") || (conditional() && take(":") && conditional() && emit(Op::select)));
  }

  bool binary(int lowest) {
    bool valid = unary();
    while (valid) {
      const auto* found = std::find_if(
          std::begin(binary_operators), std::end(binary_operators), [&](const Spelling& candidate) {
            return candidate.precedence >= lowest && take(candidate.name);
          });
      if (found == std::end(binary_operators)) {
        break;
      }
      valid = binary(found->precedence + 1) && emit(found->op);
    }
    return valid;
  }

  bool unary() {
    if (++terms_ > Expression::max_steps) {
      return false;
    }
    if (take("-")) {
      return unary() && emit(Op::negate);
    }
    if (take("!")) {
      return unary() && emit(Op::invert);
    }
    if (take("(")) {
      return conditional() && take(")");
    }
    if (take("\"")) {
      const std::string_view word = rest_.substr(0, rest_.find('"'));
      rest_.remove_prefix(word.size());
      return take("\"") && emit(Op::word, word.empty() ? 0 : 1, word);
    }
    const std::string_view digits = take_run("0123456789.");
    return digits.empty() ? named() : number(digits);
  }

  bool number(std::string_view digits) {
    double whole = 0;
    double divisor = 0;
    for (const char digit : digits) {
      divisor = digit == '.' ? 1 : divisor * 10;
      whole = digit == '.' ? whole : whole * 10 + (digit - '0');
    }
    // As precise as a parameter, so that `width == 0.1` can hold.
    return digits.find('.') == digits.rfind('.') && digits.size() < 30 &&
           emit(Op::number, static_cast<float>(whole / std::max(divisor, 1.0)));
  }

  bool named() {
    const std::string_view name = take_name();
    if (name == "true" || name == "false") {
      return emit(Op::number, name == "true" ? 1 : 0);
    }
    if (!take("(")) {
      return !name.empty() && emit(Op::name, 0, name);
    }
    if (name == "used") {
      return emit(Op::name, 0, std::string(take_name()) + ".used") && take(")");
    }
    const int index = index_of(functions, name);
    if (index < 0) {
      return false;
    }
    const Op op = functions[index].op;
    return conditional() && (Expression::operand_count(op) == 1 || (take(",") && conditional())) &&
           take(")") && emit(op);
  }

  std::string_view rest_;
  std::size_t terms_ = 0;
};

}  // namespace

double calculate(Expression::Op op, double a, double b, double c) {
  constexpr double radians = std::numbers::pi / 180;
  const auto truth = [](bool holds) { return holds ? 1.0 : 0.0; };
  // clang-format off
  switch (op) {
    case Op::negate: return -a;
    case Op::invert: return truth(a == 0);
    case Op::abs: return std::abs(a);
    case Op::sqrt: return std::sqrt(a);
    case Op::sin: return std::sin(a * radians);
    case Op::cos: return std::cos(a * radians);
    case Op::either: return truth(a != 0 || b != 0);
    case Op::both: return truth(a != 0 && b != 0);
    case Op::equal: return truth(a == b);
    case Op::unequal: return truth(a != b);
    case Op::less_equal: return truth(a <= b);
    case Op::greater_equal: return truth(a >= b);
    case Op::less: return truth(a < b);
    case Op::greater: return truth(a > b);
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::min: return std::min(a, b);
    case Op::max: return std::max(a, b);
    default: return a != 0 ? b : c;
  }
  // clang-format on
}

Result<Expression> Expression::parse(std::string_view text) {
  ExpressionParser parser(text);
  if (!parser.parse_all()) {
    const std::string place = parser.rest().empty() ? "its end" : quote(parser.rest());
    return Error{"", 0, "the expression " + quote(text) + " cannot be read at " + place,
                 R"(Write a short one such as width + 1 or mode == "soft")"};
  }
  Expression expression;
  expression.steps_ = std::move(parser.steps);
  expression.text_ = text;
  return expression;
}

double Expression::evaluate(const Scope& scope) const {
  if (steps_.empty()) {
    return 0;
  }
  std::array<Operand, max_depth> stack;
  Operand* top = stack.data();
  for (const Step& step : steps_) {
    top -= operand_count(step.op);
    if (step.op == Op::name) {
      *top = scope(step.text).value_or(Operand{});
    } else if (step.op < Op::name) {
      *top = {step.number, step.text};
    } else if ((step.op == Op::equal || step.op == Op::unequal) && top[0].word != top[1].word) {
      *top = {step.op == Op::unequal ? 1.0 : 0.0, {}};
    } else {
      *top = {calculate(step.op, top[0].number, top[1].number, top[2].number), {}};
    }
    ++top;
  }
  return std::isfinite(stack[0].number) ? stack[0].number : 0;
}

std::vector<std::string> Expression::names() const {
  std::vector<std::string> found;
  for (const Step& step : steps_) {
    if (step.op == Op::name) {
      found.push_back(step.text);
    }
  }
  return found;
}

}  // namespace actorfx::detail
