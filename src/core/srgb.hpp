#pragma once

#include <cmath>

namespace actorfx::detail {

inline float srgb_to_linear(float encoded) {
  const double value = encoded;
  return static_cast<float>(value <= 0.04045 ? value / 12.92
                                             : std::pow((value + 0.055) / 1.055, 2.4));
}

inline float linear_to_srgb(float linear) {
  const double value = linear;
  return static_cast<float>(value <= 0.0031308 ? value * 12.92
                                               : 1.055 * std::pow(value, 1 / 2.4) - 0.055);
}

}  // namespace actorfx::detail
