#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "actorfx/core/value.hpp"
#include "core/time/ease.hpp"
#include "core/time/ticks.hpp"

namespace actorfx::detail {

/// A frame at a key's time must reach that key, despite the rounding of a speed or a yoyo.
inline constexpr float key_slack = 2.5e-7F;

struct Key {
  Ticks time = 0;
  float position = 0;  ///< `time` as a share of the clip's length; see share_of.
  Value value;
  Ease ease = Ease::linear;  ///< Shapes the segment that arrives here.
};

/// Drives one per-actor parameter. A constant has one key. Disabled tracks are not kept.
struct Track {
  int slot = 0;  ///< In MaterialData::slots.
  std::vector<Key> keys;
  /// On a flashing amount: the shortest share of a loop between two peaks, or 0 if it has no two.
  float peak_gap = 0;
  float mean = 0;  ///< On a flashing amount: what a flash limit shows instead of a strobe.

  /// Not yet clamped to the parameter's range.
  [[nodiscard]] Value sample(float position) const;
};

/// A named moment, which raises an event when a play passes it.
struct Marker {
  Ticks time = 0;
  std::string name;
};
inline constexpr std::size_t max_markers = 1024;  ///< In one clip.

inline constexpr std::uint32_t loops_forever = 0;
inline constexpr std::uint32_t max_loops = 1'000'000'000;

struct Clip {
  std::string name;
  std::uint64_t id = 0;  ///< Name(name).id()
  std::vector<Track> tracks;
  std::vector<Marker> markers;  ///< In order of time.
  Ticks length = 0;             ///< One way. With 0 it ends as it starts, unless it loops forever.
  std::uint32_t loops = 1;
  bool yoyo = false;
  bool hold = false;
  bool ignore_retrigger = false;
  bool real_clock = false;
  bool hides = false;  ///< It takes the actor away, until a clip that `reveals` starts.
  bool reveals = false;
  bool flashes = false;  ///< It drives the amount of an effect that flashes.

  [[nodiscard]] Ticks loop_length() const { return yoyo ? 2 * length : length; }
  [[nodiscard]] Ticks period_at(double speed) const {
    const Ticks period = round_ticks(static_cast<double>(loop_length()) / speed);
    return length == 0 ? 0 : std::max<Ticks>(period, 1);
  }
  /// Where the tracks stand, given the share of a loop that has passed.
  [[nodiscard]] float position_at(float share, bool reversed = false) const {
    if (yoyo) {
      return 1 - std::abs(2 * share - 1);
    }
    return reversed ? 1 - share : share;
  }
  /// What `hold` keeps of a track. Not yet clamped to the parameter's range.
  [[nodiscard]] Value last_value(const Track& track, bool reversed) const {
    if (yoyo) {
      return track.sample(0);
    }
    return reversed ? track.keys.front().value : track.keys.back().value;
  }
};

/// Shares of a span that pass in one tick.
inline float rate_of(Ticks span) {
  return span > 0 ? static_cast<float>(1 / static_cast<double>(span)) : 0;
}

/// Keys and clocks use this one formula, so a frame at a key's time lands on that key.
inline float share_of(Ticks elapsed, float rate) { return static_cast<float>(elapsed) * rate; }

}  // namespace actorfx::detail
