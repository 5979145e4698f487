#pragma once

#include <vector>

#include "core/definition/clip.hpp"
#include "core/time/clocks.hpp"

namespace actorfx::detail {

/// Where a started play is stored, within its actor's pool.
struct PlayLink {
  std::uint32_t lane = no_index;
  std::uint32_t index = 0;

  explicit operator bool() const { return lane != no_index; }
  bool operator==(const PlayLink&) const = default;
};

/// The sweep is exact only for loops shorter than this, which is 18 days.
inline constexpr Ticks longest_swept_period = Ticks{1} << 50U;

struct PlayState {
  PlayLink next;  ///< An actor's plays are listed in the order of their starts.
  std::uint32_t actor = 0;
  std::uint32_t loops_done : 30 = 0;  ///< An endless play stops counting at `max_loops`.
  std::uint32_t reversed : 1 = 0;
  std::uint32_t muted : 1 = 0;  ///< Under a flash limit: it began too soon after another flash.
};
static_assert(max_loops < 1U << 30U);

/// What only a play with a speed, given values, markers or a fade needs. Times are on its clock.
struct PlayExtra {
  Ticks period = 0;  ///< One loop at the play's speed.
  Ticks fade_end = 0;
  Ticks fade_length = 0;    ///< From full weight to none. 0 unless it was stopped with a fade.
  Ticks marked = 0;         ///< Its markers have been raised up to and including this time.
  Ticks next_marker = 0;    ///< When the first of the others is due.
  std::uint32_t given = 0;  ///< PlayOptions::set, as a list in WorldState::value_lists.

  [[nodiscard]] bool fades() const { return fade_length > 0; }
};

/// The started plays of one clip, side by side, with one entry in each array for each play.
struct Lane {
  // The same for all of its plays.
  const Clip* clip = nullptr;
  /// For each float that the tracks give, its place among an actor's values.
  std::vector<std::uint32_t> targets;
  std::uint64_t instances = 0;  ///< A bit for each instance that the tracks drive.

  // `advance` reads the first two and writes the third in every frame.
  std::vector<Ticks> starts;  ///< Of the current loop, on the play's clock.
  /// Loops a tick, or NaN for a play that the sweep must leave to Playback::settle in every frame.
  std::vector<float> rates;
  std::vector<float> outputs;  ///< What its tracks give now: `width()` floats for each play.
  std::vector<PlayState> states;
  std::vector<PlayExtra> extras;  ///< Empty until a play needs one, as most lanes never do.
  std::uint32_t reversed_plays = 0;

  [[nodiscard]] std::size_t size() const { return starts.size(); }
  [[nodiscard]] std::size_t width() const { return targets.size(); }
  [[nodiscard]] PlayExtra extra(std::uint32_t index) const {
    return extras.empty() ? PlayExtra{.period = clip->loop_length()} : extras[index];
  }
  void set_extra(std::uint32_t index, const PlayExtra& extra);

  /// Returns its index. Playback::settle gives it a rate and outputs.
  std::uint32_t add(Ticks start, PlayState state, const PlayExtra& extra);
  /// The last play takes its place.
  void remove(std::uint32_t index);
  void release_spare_memory();
};

}  // namespace actorfx::detail
