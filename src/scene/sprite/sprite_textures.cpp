#include "scene/sprite/sprite_textures.hpp"

#include <algorithm>
#include <cmath>

#include "core/try.hpp"
#include "gl/device_state.hpp"

namespace actorfx::detail {

Sampling Sampling::at(Filter filter, Vec2 scale) {
  const auto [least, most] = std::minmax({std::abs(scale.x), std::abs(scale.y)});
  // Below half size, bilinear filtering skips texels.
  if (filter != Filter::linear || !(most < 0.5F)) {
    return {filter};
  }
  return {filter, static_cast<int>(std::ceil(-std::log2(std::max(least, 1.0F / max_image_side))))};
}

SpriteTextures::~SpriteTextures() {
  for (const auto& entry : pages_) {
    device_.destroy_texture(entry.second);
  }
  if (!on_sheet_.empty()) {
    device_.destroy_texture(on_sheet_.front().texture);
  }
}

void SpriteTextures::expect(const SpriteLibrary::Look& look, Sampling sampling) {
  const SpriteLibrary::Page& page = library_.pages()[look.page];
  if (sampling.mip_levels == 0 || page.image.pixels.empty()) {
    return;
  }
  for (const std::size_t index : look.animation.frames) {
    const Frame& frame = page.atlas.frames[index].frame;
    const auto [entry, is_new] = shrunk_positions_.try_emplace(&frame, shrunk_.size());
    if (is_new) {
      shrunk_.push_back({&page.image, frame});
    }
    int& levels = shrunk_[entry->second].levels;
    sheet_is_stale_ = sheet_is_stale_ || levels < sampling.mip_levels;
    levels = std::max(levels, sampling.mip_levels);
  }
}

Result<SpriteFrame> SpriteTextures::picture(const SpriteLibrary::Look& look, Sampling sampling,
                                            double actor_time) {
  if (sheet_is_stale_) {
    ACTORFX_TRY(make_sheet());
  }
  const Frame& frame = library_.frame_at(look, actor_time);
  if (sampling.mip_levels > 0 && !on_sheet_.empty()) {
    if (const auto entry = shrunk_positions_.find(&frame); entry != shrunk_positions_.end()) {
      return on_sheet_[entry->second];
    }
  }
  ACTORFX_TAKE(const Texture texture, page_texture(look.page, sampling));
  return SpriteFrame{texture, frame};
}

Status SpriteTextures::make_sheet() {
  if (!on_sheet_.empty()) {
    device_.destroy_texture(on_sheet_.front().texture);
    on_sheet_.clear();
  }
  const int max_side = std::min(Access::state(device_).context.max_texture_size, max_image_side);
  if (std::optional<MipSheet> sheet = pack_mip_sheet(shrunk_, max_side)) {
    ACTORFX_TAKE(
        const Texture texture,
        device_.create_texture(std::move(sheet->image), {.mipmaps = true, .precise = precise_}));
    for (const Frame& frame : sheet->frames) {
      on_sheet_.push_back({texture, frame});
    }
  }
  sheet_is_stale_ = false;
  return {};
}

Result<Texture> SpriteTextures::page_texture(std::size_t position, Sampling sampling) {
  const SpriteLibrary::Page& page = library_.pages()[position];
  if (page.image.pixels.empty()) {
    return Texture{};
  }
  // In an atlas as it was packed, mipmaps would mix frames.
  const bool mipmaps = sampling.mip_levels > 0 && page.atlas.frames.size() == 1;
  const std::tuple key{position, sampling.filter, mipmaps};
  if (const auto known = pages_.find(key); known != pages_.end()) {
    return known->second;
  }
  const Result<Texture> texture = device_.create_texture(
      page.image, {.filter = sampling.filter, .mipmaps = mipmaps, .precise = precise_});
  if (!texture) {
    return Error{page.atlas.name, 0, texture.error().cause, texture.error().cure};
  }
  return pages_[key] = *texture;
}

}  // namespace actorfx::detail
