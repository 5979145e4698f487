#pragma once

#include <array>
#include <string_view>

#include "actorfx/core/material.hpp"
#include "exporters/export.hpp"

namespace actorfx::detail {

enum class GlslDialect { es100, es300, gl330 };
inline constexpr std::array<std::string_view, 3> glsl_dialect_names = {"es100", "es300", "330"};

/// NAME.vert, NAME.frag, NAME.json and the material's textures, as docs/embedding.md describes
/// them. Warns of whatever goes beyond the least that the dialect promises.
Result<Export> export_glsl(const Material& material, GlslDialect dialect, Target target);

}  // namespace actorfx::detail
