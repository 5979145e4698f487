#pragma once

#include <string_view>

#include "actorfx/core/image.hpp"
#include "actorfx/core/result.hpp"
#include "assets/sprite_source.hpp"

// PNG, JPEG, WebP and GIF, told apart by content. `file` is for messages.

namespace actorfx::detail {

/// Refuses an animated GIF or WebP. Of an animated PNG it gives the still that the file holds.
Result<Image> decode_image(std::string_view bytes, std::string_view file);
/// Every frame, as a browser shows it.
Result<Pictures> decode_pictures(std::string_view bytes, std::string_view file);

}  // namespace actorfx::detail
