#include "material/builtin.hpp"

namespace actorfx::detail {

std::span<const BuiltinFile> builtin_effects() {
  static constexpr BuiltinFile files[] = {
#include "effects.inc"
  };
  return files;
}

std::span<const BuiltinFile> builtin_presets() {
  static constexpr BuiltinFile files[] = {
#include "presets.inc"
  };
  return files;
}

}  // namespace actorfx::detail
