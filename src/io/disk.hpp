#pragma once

#include <cstddef>
#include <set>
#include <string>

#include "actorfx/assets/atlas.hpp"
#include "actorfx/core/model.hpp"
#include "actorfx/material/parse.hpp"

namespace actorfx::detail {

/// Reads files and remembers which, so that an OutputSet can refuse to overwrite them.
/// A file past its limit is refused unread.
class Disk {
 public:
  /// Up to 64 MiB.
  Result<std::string> text(const std::string& path);
  /// Up to 512 MiB, for models and their buffers.
  Result<std::string> bytes(const std::string& path);
  Result<Image> image(const std::string& path);
  /// The descriptor alone, JSON or plist by its extension.
  Result<Atlas> atlas(const std::string& path);
  Result<Model> model(const std::string& path);
  Result<Material> material(const std::string& path);

  /// Callbacks into this Disk, which must outlive them.
  FileReader reader();
  /// Whether `path` is a file that was read, under whatever name.
  [[nodiscard]] bool has_read(const std::string& path) const;

 private:
  Result<std::string> read(const std::string& path, std::size_t limit);
  std::set<std::string> paths_;
};

}  // namespace actorfx::detail
