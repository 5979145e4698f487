#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/world/event_queue.hpp"
#include "core/world/pool.hpp"
#include "core/world/value_lists.hpp"

namespace actorfx::detail {

/// All that a renderer reads of an idle actor. Aligned, so that none straddles two cache lines.
struct alignas(32) ActorSlot {
  std::uint32_t generation = 1;
  std::uint32_t pool = no_index;  ///< no_index while the slot is free.
  std::uint32_t seed = 0;
  std::uint32_t own_values : 31 = 0;  ///< A list in WorldState::value_lists; see own_values.hpp.
  std::uint32_t idle : 1 = 0;         ///< It lives, no play has started, and every amount is 0.
  PlayLink first_play;
  std::uint64_t user = 0;
};
static_assert(sizeof(ActorSlot) == 32);

/// The rest of an actor.
struct ActorTiming {
  Ticks born = 0;  ///< When, on its clock, its phases stood at 0.
  std::uint32_t clock = Clocks::default_group;
  std::uint32_t newest_waiting = no_index;  ///< In WorldState::waiting.
};

/// A call of World::play, until its delay is over.
struct WaitingPlay {
  Ticks start = 0;  ///< On its clock.
  Ticks period = 0;
  std::uint64_t serial = 0;  ///< Rises with each call, which decides between equal starts.
  std::uint32_t actor = 0;
  int clip = 0;
  std::uint32_t given = 0;  ///< As in PlayExtra.
  // The same actor's other waiting plays.
  std::uint32_t older = no_index;
  std::uint32_t newer = no_index;
  bool real_clock = false;
  bool reversed = false;
};

struct DueStart {
  double real = 0;  ///< When it starts, in ticks of real time.
  WaitingPlay play;
};

/// A value for one of MaterialData::slots.
struct SlotValue {
  int slot = 0;
  Value value;
};

struct WorldState {
  Clocks clocks;
  std::vector<ActorSlot> actors;
  std::vector<ActorTiming> timings;  ///< One for each of `actors`.
  std::vector<std::uint32_t> unused_actors;
  std::vector<Pool> pools;
  std::map<const MaterialData*, std::uint32_t> pool_by_material;
  ValueLists value_lists;
  std::vector<WaitingPlay> waiting;  ///< In no order.
  std::uint64_t next_serial = 0;
  std::uint32_t next_seed = 0;

  std::optional<FlashLimit> flash_limit;
  /// By actor, the real time before which a new flash is muted. It grows only under a flash limit.
  std::vector<Ticks> next_flash;

  EventQueue events;
  std::vector<Material> replaced;  ///< By hot reload, and kept while events may name their clips.

  // Scratch space, kept so that a steady frame allocates nothing.
  std::vector<SlotValue> given_values;
  std::vector<DueStart> due_starts;
  std::vector<std::uint32_t> due_plays;
  std::vector<std::uint32_t> unsettled;

  /// Null for a stale handle.
  [[nodiscard]] const ActorSlot* find(Actor actor) const {
    if (actor.index >= actors.size()) {
      return nullptr;
    }
    const ActorSlot& slot = actors[actor.index];
    return slot.generation == actor.generation && slot.pool != no_index ? &slot : nullptr;
  }
  /// What the actor's clock shows.
  [[nodiscard]] Ticks now(std::uint32_t actor) const { return clocks.now(timings[actor].clock); }
  /// For a play whose start has come.
  [[nodiscard]] double real_start_of(const WaitingPlay& play) const {
    return play.real_clock ? static_cast<double>(play.start)
                           : clocks.all[timings[play.actor].clock].real_at(play.start, clocks.real);
  }

  /// Adds a pool if the material is new to this world.
  std::uint32_t pool_of(const Material& material);
  /// Adds a free slot, and returns its index.
  std::uint32_t add_slot();
  /// Drops the actor's plays and own values. Follow it by Playback::settle, or free the slot.
  void clear(std::uint32_t actor);

  void add_waiting(WaitingPlay play);
  /// The last one takes its place. The caller becomes the owner of the list `given`.
  WaitingPlay take_waiting(std::uint32_t index);

  /// Gives back the memory of plays and values that are gone.
  void release_spare_memory();
};

Error stale_actor_error();

}  // namespace actorfx::detail
