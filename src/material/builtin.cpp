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

PresetHeader header_of(const BuiltinFile& preset) {
  const auto line_after = [text = preset.text](std::string_view start) {
    const std::size_t at = text.find(start);
    const std::string_view rest =
        at == std::string_view::npos ? "" : text.substr(at + start.size());
    return rest.substr(0, rest.find_first_of("\r\n"));
  };
  return {line_after("# "), line_after("\n# family: "), line_after("\n# color: ")};
}

}  // namespace actorfx::detail
