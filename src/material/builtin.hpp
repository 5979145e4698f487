#pragma once

#include <array>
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
/// Sorted by name.
std::span<const BuiltinFile> builtin_presets();

/// In the order in which lists show them.
inline constexpr std::array<std::string_view, 6> preset_families = {
    "hits", "deaths", "arrivals", "statuses", "power-ups", "items and interface"};

/// What the comments that open a preset say: its help, then `# family: …` and `# color: …`.
struct PresetHeader {
  std::string_view help;
  std::string_view family;
  std::string_view color;  ///< The one parameter that recolours it. Empty if it has none.
};
PresetHeader header_of(const BuiltinFile& preset);

}  // namespace actorfx::detail
