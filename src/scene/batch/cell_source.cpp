#include "scene/batch/cell_source.hpp"

#include <algorithm>
#include <cmath>

#include "core/try.hpp"

namespace actorfx::detail {

Result<Rect> pixels_around(double left, double top, double right, double bottom,
                           const std::string& file) {
  // Float error in a whole number must not add a pixel.
  constexpr double hair = 1e-3;
  const double x = std::floor(left + hair);
  const double y = std::floor(top + hair);
  const Result<Size> size =
      canvas_size(std::ceil(right - hair) - x, std::ceil(bottom - hair) - y, file);
  if (!size || !(std::max(std::abs(x), std::abs(y)) < 1e8)) {
    return Error{file, 0, "a cell would pass the limit of 16384 pixels a side",
                 "Lower --scale or --size"};
  }
  return Rect{static_cast<int>(x), static_cast<int>(y), size->width, size->height};
}

void add_tagged_cells(Atlas& atlas, const std::string& sheet, const std::string& tag,
                      std::size_t count, double seconds) {
  // Descriptors hold whole milliseconds. Rounding the starts, not the lengths, keeps the total.
  const auto start = [&](std::size_t cell) {
    return std::round(seconds * 1000 * static_cast<double>(cell) / static_cast<double>(count));
  };
  AtlasAnimation& animation = atlas.animations.emplace_back();
  animation.name = tag;
  for (std::size_t cell = 0; cell < count; ++cell) {
    animation.frames.push_back(atlas.frames.size());
    atlas.frames.push_back({.name = sheet + "_" + tag + "_" + std::to_string(cell),
                            .duration = std::max(start(cell + 1) - start(cell), 1.0) / 1000});
  }
}

}  // namespace actorfx::detail
