#pragma once

#include "crowd.hpp"

namespace actorfx::bench {

/// The crowd that a game really has: animated atlas frames on four pages, sorted by y, some
/// flipped, tinted or translucent, with plain props between the actors. One in a hundred plays a
/// clip.
struct GameScript : CrowdScript {
  static constexpr int pages = 4;
  static constexpr int page_columns = 8;  ///< And as many rows.
  static constexpr int frame_count = pages * page_columns * page_columns;
  static constexpr int playing_every = 100;

  explicit GameScript(const Options& options);

  static bool is_prop(int sprite) { return sprite % 5 == 4; }
  static bool is_flipped(int sprite) { return sprite % 7 < 3; }
  /// Linear light and opacity, in 255ths.
  static std::array<std::uint8_t, 4> color_of(int sprite);
  static int frame_of(int sprite, int frame);
  /// The rectangle of a frame in its page.
  [[nodiscard]] Rect rect_of(int frame) const;
  /// Frames since a sprite's clip began. It begins again after `period`, just before it would end.
  static int clip_frame(int sprite, int frame, int period) {
    return (frame + sprite / playing_every * 7) % period;
  }
  static int period_of(double length) {
    return static_cast<int>(length / frame_seconds + 1e-6) - 1;
  }
  /// The sprites from the back to the front.
  const std::vector<int>& order(int frame);

  Image page;  ///< All pages have these pixels.

 private:
  std::vector<int> order_;
  int ordered_frame_ = -1;
};

/// A hand-written batch that has only a flash and a dissolve, in its vertices, and works out their
/// amounts from its own timers. Its playing sprites take turns at the two.
Contender hand_written_peer(Gpu& gpu, GameScript& script);

}  // namespace actorfx::bench
