#include "scene/batch/cell_pixels.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "draw/sprite/placing.hpp"

namespace actorfx::detail {
namespace {

std::size_t offset_in(const Image& image, int x, int y) {
  return (static_cast<std::size_t>(y) * image.width + x) * 4;
}

}  // namespace

Image clear_image(Size size) {
  return {size.width, size.height,
          std::vector<std::uint8_t>(static_cast<std::size_t>(size.width) * size.height * 4)};
}

Image enlarge(const Image& image, int factor) {
  Image large = clear_image({image.width * factor, image.height * factor});
  std::uint8_t* out = large.pixels.data();
  for (int y = 0; y < large.height; ++y) {
    for (int x = 0; x < large.width; ++x) {
      out = std::copy_n(&image.pixels[offset_in(image, x / factor, y / factor)], 4, out);
    }
  }
  return large;
}

Rect visible_rect(const Patch& patch, const Rect& within, int alpha) {
  const int first = std::max(within.x - patch.x, 0);
  const int end = std::min(within.x + within.width - patch.x, patch.image.width);
  const int end_row = std::min(within.y + within.height - patch.y, patch.image.height);
  int left = end;
  int right = first;
  int top = end_row;
  int bottom = 0;
  for (int y = std::max(within.y - patch.y, 0); y < end_row && first < end; ++y) {
    const std::uint8_t* row = &patch.image.pixels[offset_in(patch.image, 0, y)];
    const auto shows = [&](int x) { return row[static_cast<std::size_t>(x) * 4 + 3] >= alpha; };
    int from = first;
    while (from < end && !shows(from)) {
      ++from;
    }
    if (from < end) {
      int to = end;
      while (!shows(to - 1)) {
        --to;
      }
      left = std::min(left, from);
      right = std::max(right, to);
      top = std::min(top, y);
      bottom = y + 1;
    }
  }
  return bottom == 0 ? Rect{} : Rect{patch.x + left, patch.y + top, right - left, bottom - top};
}

Rect enclose_all(std::span<const Patch> patches, Rect start) {
  for (const Patch& patch : patches) {
    if (!patch.empty()) {
      start = start.width == 0 ? patch.rect() : enclose(start, patch.rect());
    }
  }
  return start;
}

Patch cut_out(const Patch& patch, const Rect& rect) {
  Patch part{rect.x, rect.y, clear_image({rect.width, rect.height})};
  for (int y = 0; y < rect.height; ++y) {
    std::copy_n(&patch.image.pixels[offset_in(patch.image, rect.x - patch.x, rect.y - patch.y + y)],
                rect.width * 4, &part.image.pixels[offset_in(part.image, 0, y)]);
  }
  return part;
}

void continue_colors(Image& image, const Rect& area) {
  // For each pixel of the area and of a border round it: 0 while it has no colour, 1 if it is
  // visible, and one more for each step away from that. The border is never given or taken from.
  constexpr std::uint8_t border = 255;
  constexpr std::uint8_t waiting = 254;
  const int stride = area.width + 2;
  std::vector<std::uint8_t> steps(static_cast<std::size_t>(stride) * (area.height + 2), border);
  const auto pixel = [&](int at) {
    return &image.pixels[offset_in(image, area.x + at % stride - 1, area.y + at / stride - 1)];
  };
  for (int y = 0; y < area.height; ++y) {
    const std::uint8_t* row = &image.pixels[offset_in(image, area.x, area.y + y)];
    for (int x = 0; x < area.width; ++x) {
      steps[(y + 1) * stride + x + 1] = row[x * 4 + 3] > 0 ? 1 : 0;
    }
  }
  // Sides before corners, which are further away.
  const std::array around = {-1,          1,           -stride,    stride,
                             -stride - 1, -stride + 1, stride - 1, stride + 1};
  std::vector<int> ring;
  const auto queue_around = [&](int at) {
    for (const int step : around) {
      if (steps[at + step] == 0) {
        steps[at + step] = waiting;
        ring.push_back(at + step);
      }
    }
  };
  for (int at = stride; at < stride * (area.height + 1); ++at) {
    if (steps[at] == 1 && (steps[at - 1] == 0 || steps[at + 1] == 0 || steps[at - stride] == 0 ||
                           steps[at + stride] == 0)) {
      queue_around(at);
    }
  }
  for (int distance = 1; distance <= color_reach; ++distance) {
    const std::vector<int> now = std::exchange(ring, {});
    for (const int at : now) {
      // A copy, not a mean, so that no new colour enters a palette.
      const int from = *std::find_if(around.begin(), around.end(),
                                     [&](int step) { return steps[at + step] == distance; });
      std::memcpy(pixel(at), pixel(at + from), 3);
      steps[at] = static_cast<std::uint8_t>(distance + 1);
      queue_around(at);
    }
  }
}

void extrude(Image& image, const Rect& rect, Sides sides) {
  const auto copy = [&](int from_x, int from_y, int to_x, int to_y, int count) {
    std::copy_n(&image.pixels[offset_in(image, from_x, from_y)], count * 4,
                &image.pixels[offset_in(image, to_x, to_y)]);
  };
  const int right = rect.x + rect.width;
  const int bottom = rect.y + rect.height;
  for (int y = rect.y; y < bottom; ++y) {
    copy(rect.x, y, rect.x - 1, y, sides.left ? 1 : 0);
    copy(right - 1, y, right, y, sides.right ? 1 : 0);
  }
  copy(rect.x - 1, rect.y, rect.x - 1, rect.y - 1, sides.top ? rect.width + 2 : 0);
  copy(rect.x - 1, bottom - 1, rect.x - 1, bottom, sides.bottom ? rect.width + 2 : 0);
}

}  // namespace actorfx::detail
