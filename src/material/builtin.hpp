#pragma once

#include <span>
#include <string_view>

namespace actorfx::detail {

/// A file of effects/ or presets/, embedded when the library is built.
struct BuiltinFile {
  std::string_view name;  ///< "flash"
  std::string_view path;  ///< "effects/flash.glsl"
  std::string_view text;
};

/// Sorted by name.
std::span<const BuiltinFile> builtin_effects();
/// Sorted by name. The first line of each is a comment that describes it.
std::span<const BuiltinFile> builtin_presets();

}  // namespace actorfx::detail
