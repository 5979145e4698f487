#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace actorfx::detail {

/// A position in ease_names().
enum class Ease : std::uint8_t { linear, step, smoothstep };

const std::vector<std::string>& ease_names();
/// Maps 0 to 0 and 1 to 1. `back` and `elastic` overshoot in between.
float apply_ease(Ease ease, float t);

}  // namespace actorfx::detail
