#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/time/ticks.hpp"

namespace actorfx::detail {

inline constexpr std::uint32_t no_index = 0xffffffffU;
inline constexpr double max_time_scale = 1000;

/// A straight line over real time. It bends only when a control changes, so reading it costs the
/// same at any age, nothing accumulates from frame to frame, and no clock needs stepping.
struct Clock {
  // The controls of this level alone.
  double scale = 1;
  bool paused = false;
  Ticks stopped_until = 0;  ///< Real time.
  std::uint32_t parent = no_index;

  // The line, which takes in the controls of the parents too.
  Ticks anchor_real = 0;  ///< In the future during a hit-stop.
  Ticks anchor_time = 0;
  double rate = 1;

  [[nodiscard]] Ticks time_at(Ticks real) const {
    const Ticks passed = std::max<Ticks>(real - anchor_real, 0);
    const Ticks scaled = rate == 1 ? passed : round_ticks(static_cast<double>(passed) * rate);
    return std::min(anchor_time + scaled, max_ticks);
  }
  /// When it showed `time`, which it has reached by the real time `now`.
  [[nodiscard]] double real_at(Ticks time, Ticks now) const {
    const double ahead = rate > 0 ? static_cast<double>(time - anchor_time) / rate : 0;
    return std::min(static_cast<double>(anchor_real) + ahead, static_cast<double>(now));
  }
};

/// The world's clock, one for each group under it, and one under its group for each actor that
/// was ever paused, scaled or stopped by itself.
struct Clocks {
  static constexpr std::uint32_t world = 0;
  static constexpr std::uint32_t default_group = 1;

  Ticks real = 0;
  std::vector<Clock> all{Clock{}, Clock{.parent = world}};
  std::map<std::uint32_t, std::uint32_t> groups{{0, default_group}};  ///< From Group::id.
  std::vector<std::uint32_t> unused;

  [[nodiscard]] Ticks now(std::uint32_t clock) const { return all[clock].time_at(real); }
  [[nodiscard]] bool is_own(std::uint32_t clock) const {
    return clock != world && all[clock].parent != world;
  }
  std::uint32_t of_group(std::uint32_t id);
  /// A clock that shows the same time as its parent until its own controls change.
  std::uint32_t branch(std::uint32_t parent);
  /// Call after changing a clock's controls.
  void retune(std::uint32_t clock);
};

}  // namespace actorfx::detail
