#pragma once

#include <bit>
#include <vector>

#include "draw/growing_array.hpp"
#include "draw/sprite/page_table.hpp"
#include "draw/sprite/sprite_records.hpp"

namespace actorfx::detail {

/// A frame that was checked in this pass.
struct KnownFrame {
  SpriteFrame given;
  std::uint32_t record_word =
      0;  ///< For SpriteRecord::frame: its texel, and whether it is rotated.
  std::uint32_t features = 0;
  Vec2 size;
  Frame frame;  ///< With its defaults filled in.
  /// The last distance field that was asked of it, as a position in the pass's offscreen jobs.
  int field_padding = 0;
  std::size_t field_job = 0;

  [[nodiscard]] Rect stored() const {
    return {frame.trim_x, frame.trim_y, frame.rect.width, frame.rect.height};
  }
};

/// The frames of one pass. Each is checked and uploaded once, however many sprites show it.
class FrameTable {
 public:
  explicit FrameTable(PageTable& pages) : pages_(pages) {}

  void clear();
  /// Null if it is new to this pass. Valid until the next `add`.
  KnownFrame* find(const SpriteFrame& given) {
    for (std::size_t at = hash_of(given);; ++at) {
      const std::uint32_t place = places_[at & (places_.size() - 1)];
      if (place == 0 || known_[place - 1].given == given) [[likely]] {
        return place == 0 ? nullptr : &known_[place - 1];
      }
    }
  }
  /// A position stays valid for the whole pass.
  [[nodiscard]] std::size_t position_of(const KnownFrame& known) const {
    return static_cast<std::size_t>(&known - known_.data());
  }
  [[nodiscard]] const KnownFrame& at(std::size_t position) const { return known_[position]; }
  Result<KnownFrame*> add(const SpriteFrame& given);
  /// Adds the texel of a frame of that size whose `stored` part lies in the offscreen atlas.
  Result<std::uint32_t> add_flattened(Size size, const Rect& stored);

  GrowingArray<FrameTexel> texels;

 private:
  static std::size_t hash_of(const SpriteFrame& given) {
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
  Result<std::uint32_t> add_texel(const Frame& frame);
  void place(std::size_t index);

  PageTable& pages_;
  std::vector<KnownFrame> known_;
  /// Open addressing, at most a quarter full: 1 more than a position in `known_`, or 0.
  std::vector<std::uint32_t> places_ = std::vector<std::uint32_t>(64);
};

}  // namespace actorfx::detail
