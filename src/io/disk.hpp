#pragma once

#include <cstddef>
#include <set>
#include <string>

#include "actorfx/core/model.hpp"
#include "actorfx/material/parse.hpp"
#include "assets/sprite_source.hpp"
#include "core/hash.hpp"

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
  /// As open_sprite.
  Result<LoadedAtlas> sprite(const SpriteRequest& request);
  /// As list_folder.
  static Result<std::vector<std::string>> list(const std::string& folder);
  Result<Model> model(const std::string& path);
  Result<Material> material(const std::string& path);

  /// Callbacks into this Disk, which must outlive them.
  FileReader reader();
  SpriteFiles sprite_files();
  /// Whether `path` is a file that was read, under whatever name.
  [[nodiscard]] bool has_read(const std::string& path) const;
  /// Of the names and contents of all that was read, in that order. Folders do not count.
  [[nodiscard]] std::uint64_t digest() const { return digest_.value; }

 private:
  Result<std::string> read(const std::string& path, std::size_t limit);
  std::set<std::string> paths_;
  Hash digest_;
};

}  // namespace actorfx::detail
