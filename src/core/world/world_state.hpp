#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "actorfx/core/world.hpp"
#include "core/definition/material_data.hpp"
#include "core/time/clocks.hpp"

namespace actorfx::detail {

/// Where a play is stored, within its actor's pool.
struct PlayLink {
  std::uint32_t lane = no_index;
  std::uint32_t index = 0;

  explicit operator bool() const { return lane != no_index; }
  bool operator==(const PlayLink&) const = default;
};

/// The sweep is exact only for loops shorter than this, which is 18 days.
inline constexpr Ticks longest_swept_period = Ticks{1} << 50U;

struct PlayState {
  PlayLink next;                      ///< An actor's plays are listed so that the later one wins.
  std::uint32_t loops_done : 30 = 0;  ///< An endless play stops counting at `max_loops`.
  std::uint32_t started : 1 = 0;
  std::uint32_t muted : 1 = 0;  ///< It began too soon after another flash.
};
static_assert(max_loops < 1U << 30U);

struct Override {
  int slot = 0;
  Value value;
};

/// What only a play with a speed or values of its own needs.
struct PlayExtra {
  Ticks period = 0;
  std::vector<Override> overrides;
};

/// Plays of one clip, side by side. Each clip has two lanes: the even one for plays that share a
/// clock (the real one or the default group's), and the odd one for the rest.
struct Lane {
  // `advance` reads the first three in every frame.
  std::vector<Ticks> starts;  ///< Of the current loop, on the play's clock.
  /// Loops a tick, if the lane's sweep may write its values. Infinity while it waits for its start,
  /// and NaN if its actor needs `settle` in every frame.
  std::vector<float> rates;
  std::vector<std::uint32_t> rows;
  std::vector<PlayState> states;
  /// In WorldState::extras; 0 for none. Empty until a play has one, as most lanes never need it.
  std::vector<std::uint32_t> extras;

  /// Returns its index. Playback::settle gives it a rate.
  std::uint32_t add(Ticks start, std::uint32_t row, PlayState state, std::uint32_t extra);
  /// The last play takes its place.
  void remove(std::uint32_t index);
};

struct RowOwner {
  std::uint32_t actor = 0;
  std::uint32_t seed = 0;
};

/// The actors of one material. Each has a row in the arrays, which never moves.
struct Pool {
  explicit Pool(const Material& source);

  Material material;
  const MaterialData* data;
  std::size_t stride;                        ///< Floats a row in `shown` and `own`.
  std::size_t phase_stride;                  ///< Numbers a row in `phase_offsets`.
  std::vector<float> shown;                  ///< With the clips applied.
  std::vector<float> own;                    ///< What shows when no clip drives it.
  std::vector<std::uint32_t> phase_offsets;  ///< In 2^-32 of a period, at time 0 of its clock.
  std::vector<RowOwner> owners;
  std::vector<std::uint32_t> unused_rows;
  std::vector<Lane> lanes;

  Ticks& start(PlayLink play) { return lanes[play.lane].starts[play.index]; }
  PlayState& state(PlayLink play) { return lanes[play.lane].states[play.index]; }
  [[nodiscard]] const PlayState& state(PlayLink play) const {
    return lanes[play.lane].states[play.index];
  }
  [[nodiscard]] std::uint32_t extra(PlayLink play) const {
    const Lane& lane = lanes[play.lane];
    return lane.extras.empty() ? 0 : lane.extras[play.index];
  }
  [[nodiscard]] const Clip& clip(PlayLink play) const { return data->clips[play.lane / 2]; }
};

/// Aligned, so that none straddles two cache lines.
struct alignas(32) ActorSlot {
  std::uint32_t generation = 1;
  std::uint32_t pool = no_index;  ///< no_index while the slot is free.
  std::uint32_t row = 0;
  std::uint32_t clock = Clocks::default_group;
  PlayLink first_play;
  std::uint64_t user = 0;
};

struct TimedEvent {
  double real = 0;  ///< Ticks.
  Event event;
};

struct WorldState {
  Clocks clocks;
  std::vector<ActorSlot> actors;
  std::vector<std::uint32_t> unused_actors;
  std::vector<Pool> pools;
  std::unordered_map<const MaterialData*, std::uint32_t> pool_by_material;
  std::vector<PlayExtra> extras{1};
  std::vector<std::uint32_t> unused_extras;
  std::uint32_t next_seed = 0;

  std::optional<FlashLimit> flash_limit;
  /// By actor, the real time before which a new flash is muted. It grows only under a flash limit.
  std::vector<Ticks> next_flash;

  std::vector<TimedEvent> raised;  ///< For the next advance to deliver.
  std::vector<Event> events;
  std::vector<Material> replaced;  ///< Kept while `raised` or `events` may name their clips.

  // Scratch space, kept so that a steady frame allocates nothing.
  std::vector<Override> given_values;
  std::vector<std::uint32_t> due_plays;
  std::vector<std::uint32_t> unsettled;
  std::vector<std::uint32_t> bucket_ends;
  std::vector<std::uint32_t> event_order;

  /// Null for a stale handle.
  [[nodiscard]] const ActorSlot* find(Actor actor) const {
    if (actor.index >= actors.size()) {
      return nullptr;
    }
    const ActorSlot& slot = actors[actor.index];
    return slot.generation == actor.generation && slot.pool != no_index ? &slot : nullptr;
  }

  std::uint32_t pool_of(const Material& material);
  /// Gives the actor a row with the material's values, and phases at 0.
  void attach(std::uint32_t actor, std::uint32_t pool, std::uint32_t seed);
  /// Frees the actor's plays and row.
  void detach(std::uint32_t actor);

  /// One component of a phase at `time` on the actor's clock, in 2^-32 of its period.
  [[nodiscard]] std::uint32_t phase_at(const ActorSlot& actor, const Phase& phase, int component,
                                       Ticks time) const;
  void set_phase(const ActorSlot& actor, const Phase& phase, int component, Ticks time,
                 std::uint32_t turn);
  /// Changes an own value at `time` on the actor's clock. Phases carry on from where they stood.
  void set_own(const ActorSlot& actor, const Slot& slot, const Value& value, Ticks time);
  void read_phase(const ActorSlot& actor, const Phase& phase, float* out) const;
  /// Writes the actor's `value_count` finished values.
  void read_values(const ActorSlot& actor, float* out) const;
};

/// What is left after whole periods, in 2^-32 of one.
inline std::uint32_t to_turn(double periods) {
  return static_cast<std::uint32_t>(
      static_cast<std::int64_t>((periods - std::floor(periods)) * 0x1p32));
}

/// What a shader gets for a turn. It is rounded to the 24 bits of a float while it can still wrap,
/// so it never reaches the period.
inline float phase_value(const Phase& phase, std::uint32_t turn) {
  return static_cast<float>(((turn + 128U) >> 8U) * 0x1p-24 * phase.def->period);
}

Error stale_actor_error();

}  // namespace actorfx::detail
