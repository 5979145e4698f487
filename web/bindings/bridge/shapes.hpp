#pragma once

#include <algorithm>

#include "actorfx/core/model.hpp"
#include "core/geometry/shapes.hpp"
#include "core/text.hpp"

namespace actorfx::web {

inline Result<Shape> find_shape(std::string_view name) {
  const std::vector<std::string> names = {detail::shape_names.begin(), detail::shape_names.end()};
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) {
    return Error{"", 0, "there is no shape " + detail::quote(name), detail::suggest(name, names)};
  }
  return static_cast<Shape>(found - names.begin());
}

}  // namespace actorfx::web
