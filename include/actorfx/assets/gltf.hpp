#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "actorfx/core/model.hpp"

namespace actorfx {

/// How a model reaches its buffers and pixels. One that has neither needs no callback.
struct GltfReader {
  /// The bytes of a file. The path is UTF-8 and already joined to the model's folder.
  std::function<Result<std::string>(const std::string& path)> file;
  /// Decodes PNG, JPEG or WebP. `name` is for messages.
  std::function<Result<Image>(std::string_view bytes, const std::string& name)> decode;
};

/// Reads the default scene of a `.gltf` or `.glb` file. `name` is its path, for messages and
/// relative paths. Primitives that share a surface are merged.
Result<Model> parse_gltf(std::string_view bytes, std::string_view name = "model",
                         const GltfReader& reader = {});

/// Removes the parts of these names from a model, such as its spare weapons. A name may also be
/// that of a node above them; `*` stands for any text, and letter case does not count. The error
/// for a name that fits nothing lists the parts.
Status hide_parts(Model& model, const std::vector<std::string>& names);

}  // namespace actorfx
