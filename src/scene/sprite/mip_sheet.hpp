#pragma once

#include <optional>
#include <span>
#include <vector>

#include "actorfx/core/image.hpp"

namespace actorfx::detail {

/// A frame that will be drawn small, from up to `levels` mipmaps below its own size.
struct ShrunkFrame {
  const Image* page = nullptr;
  Frame frame;
  int levels = 0;
};

struct MipSheet {
  Image image;
  std::vector<Frame> frames;  ///< In the order given.
};

/// Packs frames so that their mipmaps depend on neither their neighbours nor where they lie. That
/// holds until a frame is 1/256 of its size, or one pixel. Empty if a side would exceed `max_side`.
std::optional<MipSheet> pack_mip_sheet(std::span<const ShrunkFrame> frames, int max_side);

}  // namespace actorfx::detail
