#pragma once

#include <map>
#include <string>
#include <string_view>

#include "actorfx/core/value.hpp"

namespace actorfx::detail {

using Blanks = std::map<std::string_view, std::string>;

/// Replaces each `$name`. Further lines of a value are indented like its first, and a line that
/// holds nothing but an empty value is dropped.
std::string fill_blanks(std::string_view form, const Blanks& blanks);

/// The text of the file in src/exporters/cocos/shells/ with that name before its first dot.
std::string_view cocos_shell(std::string_view name);

/// A literal that means `text` in YAML, JSON and TypeScript alike. It also survives the effect
/// compiler, which cuts out comments and blocks without regard to quotes.
std::string string_literal(std::string_view text);

/// "[1, 0.5]"
std::string list_literal(const Value& value);

}  // namespace actorfx::detail
