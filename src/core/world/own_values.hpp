#pragma once

#include "core/world/world_state.hpp"

// An actor's own values and phases. Only those that differ from a new actor's are stored.
//
// A phase is kept in *turns*, of 2^-32 of its period, which wrap as unsigned numbers do. At time t
// on the actor's clock it stands at `offset + rate * t`. Until a phase is set or its rate changes,
// its offset is the one that made it 0 when the actor was born, and needs no storage.

namespace actorfx::detail {

/// What is left after whole periods, in turns.
inline std::uint32_t to_turn(double periods) {
  return static_cast<std::uint32_t>(
      static_cast<std::int64_t>((periods - std::floor(periods)) * 0x1p32));
}

/// How far a phase turns from time 0 to `time`, at these periods a second.
inline Words turns_after(const std::array<double, 4>& rates, int count, Ticks time) {
  Words turns{};
  for (int component = 0; component < count; ++component) {
    turns[component] = to_turn(rates[component] * to_seconds(time));
  }
  return turns;
}

inline Words plus(const Words& a, const Words& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]};
}
inline Words minus(const Words& a, const Words& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]};
}

/// What a shader gets for a turn. It is rounded to the 24 bits of a float while it can still wrap,
/// so it never reaches the period.
inline float phase_value(const Phase& phase, std::uint32_t turn) {
  return static_cast<float>(((turn + 128U) >> 8U) * 0x1p-24 * phase.def->period);
}

// `actor` is the index of a living actor, and `time` is on its clock. `slot` and `phase` are
// positions in its MaterialData. Follow a change of an amount by `update_idle`.

Value own_value(const WorldState& world, std::uint32_t actor, int slot);
/// Phases that the slot drives carry on from where they stand at `time`.
void set_own_value(WorldState& world, std::uint32_t actor, const SlotValue& own, Ticks time);
/// The same, for a caller that sets those phases itself.
void store_own_value(WorldState& world, std::uint32_t actor, const SlotValue& own);
void update_idle(WorldState& world, std::uint32_t actor);

Words phase_turns(const WorldState& world, std::uint32_t actor, int phase, Ticks time);
void set_phase_turns(WorldState& world, std::uint32_t actor, int phase, Ticks time,
                     const Words& turns);
/// Gives the pools the rates of `world.flash_limit`, after that has changed. Offsets stay.
void update_phase_rates(WorldState& world);

}  // namespace actorfx::detail
