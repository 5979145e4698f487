#pragma once

#include <string_view>

#include "assets/data_tree.hpp"

namespace actorfx::detail {

/// Gives the form that data_tree.hpp describes.
Result<DataTree> parse_xml(std::string_view text, std::string_view file);

}  // namespace actorfx::detail
