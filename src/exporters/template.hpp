#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "shader/compose/shader_text.hpp"

namespace actorfx::detail {

using Blanks = std::map<std::string_view, std::string>;

/// Replaces each `$name`. Further lines of a value are indented like its first, and a line that
/// holds nothing but an empty value is dropped.
std::string fill_blanks(std::string_view form, const Blanks& blanks);

/// The files whose path below src/exporters/ begins so, as "cocos/sprite/".
std::vector<EmbeddedFile> exporter_files(std::string_view path);

/// fill_blanks on the file of that path, which must exist.
std::string fill_template(std::string_view path, const Blanks& blanks = {});

/// A literal that means `text` in YAML, JSON and TypeScript alike. It also survives the effect
/// compiler, which cuts out comments and blocks without regard to quotes.
std::string string_literal(std::string_view text);

/// "[1, 0.5]"
std::string list_literal(const Value& value);

}  // namespace actorfx::detail
