#pragma once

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
  Rect body;  ///< Empty until an effect is fitted to it.

  [[nodiscard]] Rect stored() const {
    return {frame.trim_x, frame.trim_y, frame.rect.width, frame.rect.height};
  }
};

/// The frames of one pass. Each is checked and uploaded once, however many sprites show it.
class FrameTable {
 public:
  explicit FrameTable(PageTable& pages) : pages_(pages) {}

  void clear();
  /// The host may have changed its frames since the last `find`.
  void forget_addresses() { ++epoch_; }
  /// Null if it is new to this pass. Valid until the next `add`.
  KnownFrame* find(const SpriteFrame& given) {
    Recent& recent =
        recent_[reinterpret_cast<std::uintptr_t>(&given) / sizeof(SpriteFrame) % recent_count];
    return recent.address == &given && recent.epoch == epoch_ ? &known_[recent.position]
                                                              : find_by_content(given, recent);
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
  static constexpr std::size_t recent_count = 1024;
  /// A frame that was found at this address, which identifies it while `epoch` is current.
  struct Recent {
    const SpriteFrame* address = nullptr;
    std::uint64_t epoch = 0;
    std::size_t position = 0;
  };

  KnownFrame* find_by_content(const SpriteFrame& given, Recent& recent);
  Result<std::uint32_t> add_texel(const Frame& frame);
  void place(std::size_t index);

  PageTable& pages_;
  std::vector<KnownFrame> known_;
  /// Open addressing, at most a quarter full: 1 more than a position in `known_`, or 0.
  std::vector<std::uint32_t> places_ = std::vector<std::uint32_t>(64);
  std::vector<Recent> recent_ = std::vector<Recent>(recent_count);
  std::uint64_t epoch_ = 1;
};

}  // namespace actorfx::detail
