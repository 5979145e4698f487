#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/decode.hpp"

// What decode.cpp and decode_animation.cpp share.

namespace actorfx::detail {

Error undecodable(std::string_view file, const std::string& format, const std::string& reason);
/// Clear, and refused if a side is out of range.
Result<Image> blank_image(std::int64_t width, std::int64_t height, std::string_view file);
Result<Image> decode_png(std::string_view bytes, std::string_view file, bool check_sums = true);

Result<Pictures> decode_gif(std::string_view bytes, std::string_view file);
bool is_animated_webp(std::string_view bytes);
Result<Pictures> decode_animated_webp(std::string_view bytes, std::string_view file);
bool is_animated_png(std::string_view bytes);
Result<Pictures> decode_animated_png(std::string_view bytes, std::string_view file);

}  // namespace actorfx::detail
