#pragma once

#include <array>
#include <string_view>

namespace actorfx::detail {

/// In the order of Shape.
inline constexpr std::array<std::string_view, 5> shape_names = {"cube", "sphere", "cylinder",
                                                                "torus", "plane"};

}  // namespace actorfx::detail
