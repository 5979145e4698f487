#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "actorfx/core/image.hpp"
#include "actorfx/core/material.hpp"
#include "actorfx/core/result.hpp"

namespace actorfx {

/// How a material reaches the files that it names. Paths are UTF-8 and already joined to the
/// folder of the file that names them. A material that names no file needs neither callback.
struct FileReader {
  std::function<Result<std::string>(const std::string& path)> text;
  std::function<Result<Image>(const std::string& path)> image;
};

/// Reads the text of a `.fx.toml` file, such as `use = ["hit", "die"]`. `name` is its path, for
/// messages, relative paths and saved state.
Result<Material> parse_material(std::string_view text, std::string_view name = "material",
                                const FileReader& files = {});

}  // namespace actorfx
