#include "io/frame_writer.hpp"

#include <algorithm>
#include <cmath>

namespace actorfx::detail {

int frame_delay(int frame, double fps, int units_a_second) {
  const auto start = [&](double index) {
    return std::llround(index * units_a_second / fps + 1e-6);
  };
  return static_cast<int>(start(frame + 1) - start(frame));
}

Rect changed_area(const Image& before, const Image& now) {
  if (before.pixels.empty()) {
    return {0, 0, now.width, now.height};
  }
  int left = now.width;
  int right = 0;
  int top = now.height;
  int bottom = 0;
  const std::ptrdiff_t row_bytes = std::ptrdiff_t{now.width} * 4;
  for (int y = 0; y < now.height; ++y) {
    const auto row = now.pixels.begin() + y * row_bytes;
    const auto old = before.pixels.begin() + y * row_bytes;
    if (std::equal(row, row + row_bytes, old)) {
      continue;
    }
    const auto first = std::mismatch(row, row + row_bytes, old).first;
    const auto last =
        std::mismatch(std::reverse_iterator(row + row_bytes), std::reverse_iterator(row),
                      std::reverse_iterator(old + row_bytes));
    left = std::min(left, static_cast<int>((first - row) / 4));
    right = std::max(right, static_cast<int>((last.first.base() - row + 3) / 4));
    top = std::min(top, y);
    bottom = y + 1;
  }
  return bottom == 0 ? Rect{0, 0, 1, 1} : Rect{left, top, right - left, bottom - top};
}

}  // namespace actorfx::detail
