#pragma once

#include <string_view>

#include "assets/data_tree.hpp"

namespace actorfx::detail {

/// Reads an XML property list.
Result<DataTree> parse_plist(std::string_view text, std::string_view file);

}  // namespace actorfx::detail
