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
  // The line, which takes in the controls of the parents too.
  Ticks anchor_real = 0;  ///< In the future during a hit-stop.
  Ticks anchor_time = 0;
  double rate = 1;

  // The controls of this level alone.
  double scale = 1;
  Ticks stopped_until = 0;  ///< Real time.
  bool paused = false;

  std::uint32_t parent = no_index;
  // A group's clock and the own clocks of its actors form a ring.
  std::uint32_t next = 0;
  std::uint32_t previous = 0;
  // For a group's clock.
  std::uint32_t group_id = 0;
  std::uint32_t members = 0;  ///< Living actors.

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
/// was ever paused, scaled or stopped by itself. A clock is known by its index in `all`.
class Clocks {
 public:
  static constexpr std::uint32_t world = 0;
  static constexpr std::uint32_t default_group = 1;

  Ticks real = 0;
  std::vector<Clock> all{Clock{},
                         Clock{.parent = world, .next = default_group, .previous = default_group}};
  std::map<std::uint32_t, std::uint32_t> groups{{0, default_group}};  ///< From Group::id.

  [[nodiscard]] Ticks now(std::uint32_t clock) const { return all[clock].time_at(real); }
  /// Whether real time and the world's clock would both stay short of `max_ticks`.
  [[nodiscard]] bool can_reach(Ticks later) const {
    return later < max_ticks && all[world].time_at(later) < max_ticks;
  }
  [[nodiscard]] bool is_own(std::uint32_t clock) const {
    return clock != world && all[clock].parent != world;
  }
  [[nodiscard]] std::uint32_t group_of(std::uint32_t clock) const {
    return is_own(clock) ? all[clock].parent : clock;
  }

  /// The clock of a group, made if need be. Follow it by `join` or `retune`.
  std::uint32_t of_group(std::uint32_t id);
  /// A group with no actors and no control in force is as good as new, and need not be kept.
  [[nodiscard]] bool is_spare(std::uint32_t group) const;
  void forget_spare_groups();

  /// An actor begins or ceases to live by a clock, its group's or its own.
  void join(std::uint32_t clock);
  void leave(std::uint32_t clock);
  /// These return the clock by which a member of a group lives from now on.
  std::uint32_t make_own(std::uint32_t group);
  std::uint32_t drop_own(std::uint32_t clock);

  /// Call after changing a clock's controls.
  void retune(std::uint32_t clock);

 private:
  std::uint32_t branch(std::uint32_t parent);
  void release(std::uint32_t index);
  void forget_if_spare(std::uint32_t group);
  void bend(std::uint32_t index);
  void bend_followers(std::uint32_t group);

  std::vector<std::uint32_t> unused_;
  /// A group also becomes spare when its hit-stop runs out, which no call tells. So they are all
  /// looked through whenever there are this many.
  std::size_t next_search_ = 16;
};

}  // namespace actorfx::detail
