#pragma once

#include <string_view>

#include "material/document.hpp"

namespace actorfx::detail {

/// The TOML in an effect file's first comment, for tools that read what an EffectDef leaves out.
Result<Node> parse_declaration(std::string_view text, std::string_view file);

}  // namespace actorfx::detail
