#pragma once

#include "core/definition/material_data.hpp"
#include "material/document.hpp"

namespace actorfx::detail {

/// Warns of settings that are valid but will look wrong. `document` is the merged one.
void add_warnings(const Node& document, MaterialData& material);

}  // namespace actorfx::detail
