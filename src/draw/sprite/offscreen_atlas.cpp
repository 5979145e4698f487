#include "draw/sprite/offscreen_atlas.hpp"

#include <algorithm>

namespace actorfx::detail {

const Rect* OffscreenAtlas::find(const FieldKey& key) const {
  const auto known = fields_.find(key);
  return known == fields_.end() ? nullptr : &known->second;
}

std::optional<Rect> OffscreenAtlas::place(Size cell, const std::optional<FieldKey>& key) {
  std::vector<Shelf>& shelves = key ? kept_ : passing_;
  auto shelf = std::find_if(shelves.begin(), shelves.end(), [&](const Shelf& candidate) {
    return cell.height <= candidate.height && 2 * cell.height + 16 > candidate.height &&
           candidate.used + cell.width <= size_.width;
  });
  if (shelf == shelves.end()) {
    const int room = size_.height - height_of(kept_) - height_of(passing_);
    if (cell.width > size_.width || cell.height > room) {
      return std::nullopt;
    }
    // A little higher, as the actors of a crowd differ by a few texels with their poses.
    const int height = std::min((cell.height + 7) / 8 * 8, room);
    shelf = shelves.insert(shelf, {height_of(shelves), height, 0});
  }
  const Rect placed{shelf->used, key ? shelf->y : size_.height - shelf->y - cell.height, cell.width,
                    cell.height};
  shelf->used += cell.width;
  if (key) {
    fields_.emplace(*key, placed);
  }
  return placed;
}

void OffscreenAtlas::forget() {
  kept_.clear();
  fields_.clear();
}

bool OffscreenAtlas::grow(Size limit) {
  constexpr int first_side = 128;
  const Size before = size_;
  if (size_ == Size{}) {
    size_ = {std::min(first_side, limit.width), std::min(first_side, limit.height)};
  } else if (size_.width < limit.width &&
             (size_.width <= size_.height || size_.height == limit.height)) {
    size_.width = std::min(2 * size_.width, limit.width);
  } else {
    size_.height = std::min(2 * size_.height, limit.height);
  }
  if (size_ != before) {
    forget();
  }
  return size_ != before;
}

void OffscreenAtlas::keep_within(Size limit) {
  if (size_.width > limit.width || size_.height > limit.height) {
    size_ = {};
    forget();
  }
}

}  // namespace actorfx::detail
