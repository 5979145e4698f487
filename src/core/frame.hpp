#pragma once

#include <cstdint>

#include "actorfx/core/image.hpp"
#include "core/limits.hpp"

namespace actorfx::detail {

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
