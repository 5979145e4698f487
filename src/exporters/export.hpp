#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "shader/compose/compose.hpp"

// What every exporter returns, and how it is laid over a folder that may hold an earlier export.

namespace actorfx::detail {

/// Text, or pixels for the caller to encode as a PNG without changing any of them.
using ExportContent = std::variant<std::string, Image>;

struct ExportFile {
  enum class Role {
    plain,
    sidecar,  ///< The host's editor rewrites it, so a change is not the user's edit.
    record    ///< Checksums of the files before it, back to the previous record.
  };
  std::string name;  ///< Relative to the output folder, with slashes.
  ExportContent content;
  Role role = Role::plain;
};

/// For an archive or an empty folder, write all of `files`. Otherwise see plan_update.
struct Export {
  std::vector<ExportFile> files;
  std::vector<Error> warnings;

  /// Appends a record of the files added since the last one. It travels with them, in an archive
  /// too, and lets a later export tell its own files from edited ones.
  void seal(std::string record_name);
};

/// What the output folder holds under the file's name, decoded if the file is an image, or
/// nothing if there is no such file. For one that cannot be read or decoded, give empty text.
using ExistingFile = std::function<std::optional<ExportContent>(const ExportFile& file)>;

struct UpdatePlan {
  std::vector<const ExportFile*> write;
  /// Edited by the user and left alone, the export of them being the same as last time.
  std::vector<const ExportFile*> kept;
};

/// Fails, naming the files, if the export would replace any that the user edited or made.
Result<UpdatePlan> plan_update(const Export& exported, const ExistingFile& existing, bool force);

/// The names of those instances, quoted, as a list for a message.
std::string instance_names(const MaterialData& material, InstanceSet instances);

/// For a target that draws no pieces: a warning that names the effects which have some.
std::vector<Error> warn_of_pieces(const MaterialData& material, const Traits& traits);

/// "zombie" for "art/zombie.fx.toml": safe as a file name on every system, and never empty.
std::string export_stem(std::string_view material_name);

/// A texture as a shader expects it: noise is opaque grey, an image is premultiplied.
Image export_image(const TextureData& texture);

/// Sixteen hexadecimal digits that depend on the bytes alone. Not for security.
std::string export_digest(std::string_view bytes);

}  // namespace actorfx::detail
