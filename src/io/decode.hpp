#pragma once

#include <string_view>

#include "actorfx/core/image.hpp"
#include "actorfx/core/result.hpp"

namespace actorfx::detail {

/// PNG, JPEG or a still WebP, told apart by content. `file` is for messages.
Result<Image> decode_image(std::string_view bytes, std::string_view file);

}  // namespace actorfx::detail
