#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace actorfx::detail {

/// The paths of the buffers and images that a model names, drawn or not. None if it is damaged.
std::vector<std::string> gltf_files(std::string_view bytes, std::string_view name);

}  // namespace actorfx::detail
