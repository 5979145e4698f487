#include "gl/field_atlas.hpp"

#include <algorithm>

#include "core/try.hpp"

namespace actorfx::detail {

Result<Rect> FieldAtlas::reserve(Size needed, int max_side) {
  for (Size size{std::max(size_.width, 64), std::max(size_.height, 64)};;) {
    const int top = shelves_.empty() ? 0 : shelves_.back().y + shelves_.back().height;
    auto shelf = std::find_if(shelves_.begin(), shelves_.end(), [&](const Shelf& candidate) {
      return needed.height <= candidate.height && candidate.used + needed.width <= size.width;
    });
    if (shelf == shelves_.end() && needed.width <= size.width &&
        top + needed.height <= size.height) {
      shelf = shelves_.insert(shelf, {top, needed.height, 0});
    }
    if (shelf != shelves_.end()) {
      size_ = size;
      shelf->used += needed.width;
      return Rect{shelf->used - needed.width, shelf->y, needed.width, needed.height};
    }
    int& side = needed.width > size.width || size.width < size.height ? size.width : size.height;
    side *= 2;
    if (side > max_side) {
      return Error{"", 0, "the distance fields of a texture's frames do not fit this GPU",
                   "Use narrower outlines and glows, or fewer or smaller frames a texture"};
    }
  }
}

Result<Rect> FieldAtlas::place(const Image* image, const Frame& frame, int padding, int max_side) {
  const Rect& rect = frame.rect;
  const std::array key = {
      rect.x,       rect.y,       rect.width,       rect.height,       frame.rotated ? 1 : 0,
      frame.trim_x, frame.trim_y, frame.size.width, frame.size.height, padding};
  if (const auto known = by_frame_.find(key); known != by_frame_.end()) {
    return known->second;
  }
  ACTORFX_TAKE(
      const Rect area,
      reserve({frame.size.width + 2 * padding, frame.size.height + 2 * padding}, max_side));
  Image solid;
  if (image == nullptr) {
    solid = {rect.width, rect.height,
             std::vector<std::uint8_t>(std::size_t{4} * rect.width * rect.height, 255)};
  }
  placed_.push_back({area, make_distance_field(image != nullptr ? *image : solid, frame, padding)});
  return by_frame_[key] = {area.x + padding, area.y + padding, frame.size.width, frame.size.height};
}

GlName FieldAtlas::upload(GlContext& context, StateGuard& state) {
  if (!placed_.empty() && (!texture_ || texture_size_ != size_)) {
    // Filled, as filtering at a field's very edge gives its neighbour a weight of 0, and 0 * NaN is
    // NaN.
    const std::vector<float> zeros(std::size_t{2} * size_.width * size_.height);
    texture_ = make_texture(context, state, size_, texels_rg16f, zeros.data());
    texture_size_ = size_;
    uploaded_ = 0;
  }
  for (; uploaded_ < placed_.size(); ++uploaded_) {
    state.bind_texture(0, texture_.name(), 0);
    write_texels(context, state, placed_[uploaded_].area, texels_rg16f,
                 placed_[uploaded_].field.distances.data());
  }
  return texture_.name();
}

}  // namespace actorfx::detail
