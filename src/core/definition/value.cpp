#include "actorfx/core/value.hpp"

#include <charconv>

#include "core/srgb.hpp"
#include "core/text.hpp"

namespace actorfx {

Result<Color> parse_color(std::string_view text) {
  const auto refuse = [text] {
    return Error{"", 0, detail::quote(text) + " is not a colour",
                 R"(Write it as "#f80", "#ff8000" or "#ff8000cc")"};
  };
  const std::size_t digits = text.size() - 1;
  if (!text.starts_with('#') || (digits != 3 && digits != 4 && digits != 6 && digits != 8)) {
    return refuse();
  }
  const std::size_t width = digits < 6 ? 1 : 2;
  std::array<float, 4> channels{1, 1, 1, 1};
  for (std::size_t i = 0; i < digits / width; ++i) {
    const char* first = text.data() + 1 + i * width;
    unsigned level = 0;
    if (std::from_chars(first, first + width, level, 16).ptr != first + width) {
      return refuse();
    }
    channels[i] = static_cast<float>(level) / (width == 1 ? 15.0F : 255.0F);
  }
  return Color{detail::srgb_to_linear(channels[0]), detail::srgb_to_linear(channels[1]),
               detail::srgb_to_linear(channels[2]), channels[3]};
}

}  // namespace actorfx
