#include "draw/sprite/page_table.hpp"

#include <algorithm>

#include "core/geometry/frame.hpp"

namespace actorfx::detail {
namespace {

/// Fainter texels are dust that an eraser left, or the far end of a soft shadow.
constexpr int least_body_alpha = 8;
constexpr std::size_t most_known_bodies = 16384;

Rect find_body(const Image& image, const Frame& frame) {
  int left = frame.rect.width;
  int top = frame.rect.height;
  int right = 0;
  int bottom = 0;
  for (int v = 0; v < frame.rect.height; ++v) {
    for (int u = 0; u < frame.rect.width; ++u) {
      if (image.pixels[texel_offset(image, frame, u, v) + 3] >= least_body_alpha) {
        left = std::min(left, u);
        top = std::min(top, v);
        right = std::max(right, u + 1);
        bottom = v + 1;
      }
    }
  }
  return right == 0 ? Rect{0, 0, frame.rect.width, frame.rect.height}
                    : Rect{left, top, right - left, bottom - top};
}

std::array<int, 5> place_of(const Frame& frame) {
  const Rect& rect = frame.rect;
  return {rect.x, rect.y, rect.width, rect.height, frame.rotated ? 1 : 0};
}

}  // namespace

void Page::note_change() {
  ++revision;
  known_bodies.clear();
}

void Page::learn_body(const Frame& frame, const Image& pixels, const Frame& in_pixels) {
  if (known_bodies.size() == most_known_bodies) {
    known_bodies.clear();
  }
  known_bodies[place_of(frame)] = find_body(pixels, in_pixels);
}

Rect Page::body_of(const Frame& frame) {
  auto known = known_bodies.find(place_of(frame));
  // The white texel stands for a rectangle of any size.
  if (known == known_bodies.end() && image.pixels.size() > 4 && !redrawn) {
    learn_body(frame, image, frame);
    known = known_bodies.find(place_of(frame));
  }
  const Rect body =
      known == known_bodies.end() ? Rect{0, 0, frame.rect.width, frame.rect.height} : known->second;
  return {frame.trim_x + body.x, frame.trim_y + body.y, body.width, body.height};
}

PageTable::PageTable() {
  pages_.push_back({.size = {1, 1},
                    .options = {.filter = Filter::nearest},
                    .image = {1, 1, {255, 255, 255, 255}},
                    .generation = 0});
}

Texture PageTable::add(Page page) {
  if (unused_.empty()) {
    unused_.push_back(static_cast<std::uint32_t>(pages_.size()));
    pages_.emplace_back();
  }
  const std::uint32_t index = unused_.back();
  unused_.pop_back();
  page.generation = pages_[index].generation;
  pages_[index] = std::move(page);
  return {index, pages_[index].generation};
}

void PageTable::remove(Texture texture) {
  pages_[texture.index] = {.generation = texture.generation + 1};
  unused_.push_back(texture.index);
}

Error stale_texture_error() {
  return {"", 0, "the texture was destroyed, or is not of this device",
          "Drop a handle when you destroy it"};
}

}  // namespace actorfx::detail
