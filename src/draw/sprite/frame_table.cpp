#include "draw/sprite/frame_table.hpp"

#include <algorithm>
#include <bit>

#include "core/geometry/frame.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

std::size_t hash_of(const SpriteFrame& given) {
  const Frame& frame = given.frame;
  const std::uint64_t place = pack_pair(frame.rect.x, frame.rect.y);
  const std::uint64_t sizes = pack_pair(frame.rect.width, frame.rect.height) +
                              31 * pack_pair(frame.size.width, frame.size.height);
  const std::uint64_t rest = given.texture.index +
                             std::uint64_t{std::bit_cast<std::uint32_t>(frame.pivot.x)} * 3 +
                             std::bit_cast<std::uint32_t>(frame.pivot.y) * std::uint64_t{5};
  // Fibonacci hashing: the high bits of the product depend on all of the key.
  constexpr std::uint64_t golden = 0x9e3779b97f4a7c15U;
  return ((place << 32U | sizes) * golden + rest) * golden >> 40U;
}

}  // namespace

KnownFrame* FrameTable::find_by_content(const SpriteFrame& given, Recent& recent) {
  // A host that draws actor by actor comes back with the same frames at the same addresses.
  if (recent.position < known_.size() && known_[recent.position].given == given) {
    recent = {&given, epoch_, recent.position};
    return &known_[recent.position];
  }
  for (std::size_t at = hash_of(given);; ++at) {
    const std::uint32_t place = places_[at & (places_.size() - 1)];
    if (place == 0) {
      return nullptr;
    }
    if (known_[place - 1].given == given) {
      recent = {&given, epoch_, place - 1};
      return &known_[place - 1];
    }
  }
}

void FrameTable::clear() {
  // Room for as many as the last pass had, so that a small pass after a large one clears little.
  places_.assign(std::bit_ceil(std::max<std::size_t>(4 * known_.size(), 64)), 0);
  known_.clear();
  texels.truncate();
}

void FrameTable::place(std::size_t index) {
  std::size_t at = hash_of(known_[index].given);
  while (places_[at & (places_.size() - 1)] != 0) {
    ++at;
  }
  places_[at & (places_.size() - 1)] = static_cast<std::uint32_t>(index + 1);
}

Result<std::uint32_t> FrameTable::add_texel(const Frame& frame) {
  if (texels.size() == max_frames_a_pass) {
    return Error{"", 0, "there are too many different frames between begin and end",
                 "Call end and begin again part of the way through"};
  }
  *texels.append() = {
      pack_pair(frame.size.width, frame.size.height), pack_pair(frame.trim_x, frame.trim_y),
      pack_pair(frame.rect.width, frame.rect.height), pack_pair(frame.rect.x, frame.rect.y)};
  return static_cast<std::uint32_t>(texels.size() - 1);
}

Result<std::uint32_t> FrameTable::add_flattened(Size size, const Rect& stored) {
  return add_texel({.rect = stored, .trim_x = stored.x, .trim_y = stored.y, .size = size});
}

Result<KnownFrame*> FrameTable::add(const SpriteFrame& given) {
  const Page* page = pages_.find(given.texture);
  if (page == nullptr) {
    return stale_texture_error();
  }
  const bool is_blank = given.texture.index == 0;
  Frame frame = complete_frame(given.frame, page->size);
  if (is_blank) {
    frame = {.rect = {0, 0, frame.size.width, frame.size.height},
             .size = frame.size,
             .pivot = frame.pivot};
  }
  if (!frame_fits(frame, is_blank ? frame.size : page->size)) {
    return Error{"", 0, "a frame lies outside its texture, or its trimmed part outside its size",
                 "Check that the atlas and the image belong together"};
  }
  ACTORFX_TAKE(const std::uint32_t texel, add_texel(frame));
  const bool is_whole = frame.size == page->size && !frame.rotated && page->host_name == 0 &&
                        frame.rect == Rect{0, 0, page->size.width, page->size.height};
  known_.push_back(
      {.given = given,
       .record_word = texel << record_flag_bits | (frame.rotated ? record_rotated : 0U),
       .features = (is_whole || is_blank ? 0U : feature_cropped) |
                   (page->srgb_format ? feature_recolored : 0U),
       .size = {static_cast<float>(frame.size.width), static_cast<float>(frame.size.height)},
       .frame = frame});
  const bool grows = 4 * known_.size() > places_.size();
  if (grows) {
    places_.assign(2 * places_.size(), 0);
  }
  for (std::size_t index = grows ? 0 : known_.size() - 1; index < known_.size(); ++index) {
    place(index);
  }
  return &known_.back();
}

}  // namespace actorfx::detail
