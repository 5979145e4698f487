#pragma once

#include <vector>

#include "core/definition/expression.hpp"

namespace actorfx::detail {

/// An Expression made quick enough to evaluate for every sprite in every frame: its names are
/// resolved, and whatever is the same for all actors is worked out.
class Formula {
 public:
  /// A number that differs from sprite to sprite.
  struct Variable {
    enum Source : std::uint8_t { actor_values, sprite_facts };
    Source source = actor_values;
    int index = 0;
  };
  using Variables = std::function<std::optional<Variable>(std::string_view name)>;

  Formula() = default;
  /// Names that `variables` does not claim take their value from `constants`.
  Formula(const Expression& expression, const Variables& variables, const Scope& constants);

  /// As Expression::evaluate.
  [[nodiscard]] double evaluate(const float* actor_values, const float* sprite_facts) const;
  [[nodiscard]] bool reads_actor_values() const;

 private:
  struct Step {
    Expression::Op op = Expression::Op::number;
    Variable::Source source = Variable::actor_values;
    int index = 0;
    double number = 0;
  };
  std::vector<Step> steps_;  ///< In postfix order.
};

}  // namespace actorfx::detail
