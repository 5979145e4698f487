#pragma once

#include <span>

#include "actorfx/core/image.hpp"

namespace actorfx::detail {

/// Pixels and where they lie, in a space that all cells of one sheet share. Around them it is
/// clear.
struct Patch {
  int x = 0;
  int y = 0;
  Image image;

  [[nodiscard]] Rect rect() const { return {x, y, image.width, image.height}; }
  [[nodiscard]] bool empty() const { return image.pixels.empty(); }
};

Image clear_image(Size size);
/// Each pixel becomes a square of `factor` pixels a side.
Image enlarge(const Image& image, int factor);

/// The box around the pixels within `within` whose alpha is at least `alpha`. It may be empty.
Rect visible_rect(const Patch& patch, const Rect& within, int alpha = 1);
/// The box around `start` and all the patches. Empty ones do not count.
Rect enclose_all(std::span<const Patch> patches, Rect start = {});
/// `rect` is a part of the patch.
Patch cut_out(const Patch& patch, const Rect& rect);

/// Pixels. One is enough for linear filtering, and the others serve the first mipmaps.
inline constexpr int color_reach = 4;

/// Gives clear pixels in `area` the colour of a visible one within `color_reach`, and leaves them
/// clear. An engine that filters straight alpha would otherwise mix black into every edge.
void continue_colors(Image& image, const Rect& area);

/// Which sides of a rectangle.
struct Sides {
  bool left = false;
  bool top = false;
  bool right = false;
  bool bottom = false;
};
/// Repeats the outermost pixels of `rect` just outside it, as a texture that is clamped does.
void extrude(Image& image, const Rect& rect, Sides sides);

}  // namespace actorfx::detail
