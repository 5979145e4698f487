#pragma once

#include <cstdint>

#include "actorfx/core/image.hpp"
#include "core/limits.hpp"

namespace actorfx::detail {

/// For pixels that a host hands over.
inline Status check_image(const Image& image, const std::string& file = "") {
  const std::string size = std::to_string(image.width) + "x" + std::to_string(image.height);
  if (image.width < 1 || image.height < 1 || image.width > max_image_side ||
      image.height > max_image_side) {
    return Error{file, 0, "an image cannot be " + size, "Keep each side from 1 to 16,384"};
  }
  if (image.pixels.size() != static_cast<std::size_t>(image.width) * image.height * 4) {
    return Error{file, 0,
                 "an image of " + size + " has " + std::to_string(image.pixels.size()) + " bytes",
                 "Pass RGBA, four bytes a pixel, with no padding"};
  }
  return {};
}

/// The frame with its defaults filled in from the image that it lies in.
inline Frame complete_frame(Frame frame, Size image) {
  if (frame.rect == Rect{}) {
    frame.rect = {0, 0, image.width, image.height};
  }
  if (frame.size == Size{}) {
    frame.size = {frame.rect.width, frame.rect.height};
  }
  return frame;
}

/// Where the bytes of a frame's stored texel begin, `u` and `v` being upright.
inline std::size_t texel_offset(const Image& image, const Frame& frame, int u, int v) {
  const Rect& rect = frame.rect;
  const std::size_t x = rect.x + (frame.rotated ? rect.height - 1 - v : u);
  const std::size_t y = rect.y + (frame.rotated ? u : v);
  return (y * image.width + x) * 4;
}

/// A complete frame lies inside its image, and its trimmed part inside its own size.
inline bool frame_fits(const Frame& frame, Size image) {
  const auto within = [](std::int64_t start, std::int64_t length, std::int64_t limit) {
    return start >= 0 && length > 0 && start + length <= limit && limit <= max_image_side;
  };
  const Rect& rect = frame.rect;
  return within(rect.x, frame.rotated ? rect.height : rect.width, image.width) &&
         within(rect.y, frame.rotated ? rect.width : rect.height, image.height) &&
         within(frame.trim_x, rect.width, frame.size.width) &&
         within(frame.trim_y, rect.height, frame.size.height);
}

}  // namespace actorfx::detail
