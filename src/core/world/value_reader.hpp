#pragma once

#include <vector>

#include "core/world/world_state.hpp"

namespace actorfx::detail {

/// What a renderer needs of one actor.
struct ActorValues {
  const Material* material = nullptr;  ///< Valid until the world changes.
  const MaterialData* data = nullptr;
  std::uint32_t seed = 0;
  std::uint64_t active = 0;  ///< A bit for each instance whose amount is above 0.
  /// `value_count` floats, valid until the next read. The phases of instances that are not active
  /// are 0. May be null if `active` is 0.
  const float* values = nullptr;
};

/// An actor's values are stored nowhere as a whole. This takes the material's `values`, and lays
/// over them the actor's own, then those of its plays in the order of their starts, then the phases
/// of the instances in `phases_of`.
void overlay_values(const WorldState& world, std::uint32_t actor, std::uint64_t phases_of,
                    float* values);

/// The one door through which renderers read actors, many at a time while the world stands still.
class ValueReader {
 public:
  /// Call before reading, and again whenever the world is another or may have changed.
  void reset() { pool_ = nullptr; }

  /// True for no actor, and for one that is known to be idle, so that there is nothing to read.
  static bool is_plain(const WorldState& world, Actor actor) {
    if (actor.index >= world.actors.size()) [[unlikely]] {
      return actor == Actor{};
    }
    // Without branches, as props and actors come in no order.
    const ActorSlot& slot = world.actors[actor.index];
    return (int{(actor.index | actor.generation) == 0} |
            (int{slot.generation == actor.generation} & int{slot.idle != 0})) != 0;
  }
  /// Starts to load what is_plain needs. Actors that are sorted by y lie all over the memory.
  static void expect([[maybe_unused]] const WorldState& world, [[maybe_unused]] Actor actor) {
#ifdef __GNUC__
    if (actor.index < world.actors.size()) {
      __builtin_prefetch(&world.actors[actor.index]);
    }
#endif
  }

  /// False for a stale handle, and for no actor.
  bool read(const WorldState& world, Actor actor, ActorValues& out) {
    if (actor.index >= world.actors.size()) {
      return false;
    }
    const ActorSlot& slot = world.actors[actor.index];
    if (slot.generation != actor.generation) {
      return false;
    }
    if (slot.idle != 0) {
      const Pool& pool = world.pools[slot.pool];
      out = {&pool.material, pool.data, slot.seed};
      return true;
    }
    return read_amounts(world, slot, out) || compose(world, actor, /*idle_phases=*/false, out);
  }
  /// The same, but `values` is never null and holds every phase, for debug views.
  bool read_all(const WorldState& world, Actor actor, ActorValues& out) {
    return compose(world, actor, /*idle_phases=*/true, out);
  }

 private:
  /// The short way, for an actor whose plays drive only the amounts of effects that have no other
  /// values, as flashes and dissolves do, after one like it. False if `compose` is needed.
  [[gnu::always_inline]] bool read_amounts(const WorldState& world, const ActorSlot& slot,
                                           ActorValues& out) {
    if (slot.pool == no_index || slot.own_values != 0 || world.flash_limit) {
      return false;
    }
    const Pool& pool = world.pools[slot.pool];
    if (pool_ != &pool || pool.active_at_first != 0) {
      return false;
    }
    float* const values = values_.data();
    std::uint64_t changed = 0;
    std::uint64_t active = 0;
    for (PlayLink play = slot.first_play; play;) {
      const Lane& lane = pool.lanes[play.lane];
      if (!lane.extras.empty() || (lane.instances & pool.with_parts) != 0) {
        changed_ |= changed;
        return false;
      }
      const float* output = lane.outputs.data() + play.index * lane.width();
      // An amount lies at its instance's number.
      for (const std::uint32_t instance : lane.targets) {
        const float amount = values[instance] = *output++;
        active = (active & ~(std::uint64_t{1} << instance)) | std::uint64_t{amount > 0} << instance;
      }
      changed |= lane.instances;
      play = lane.states[play.index].next;
    }
    if ((changed_ & ~changed) != 0) {
      put_back(pool, changed_ & ~changed);
    }
    changed_ = changed;
    out = {&pool.material, pool.data, slot.seed, active, values};
    return true;
  }
  bool compose(const WorldState& world, Actor actor, bool idle_phases, ActorValues& out);
  void start_from_material(const Pool& pool);
  /// Gives these instances the material's values again.
  void put_back(const Pool& pool, std::uint64_t instances);

  const Pool* pool_ = nullptr;
  /// The values of `pool_`'s material, except for the instances in `changed_`. Putting back only
  /// those keeps the cost of a read apart from the size of the material.
  std::vector<float> values_;
  std::uint64_t changed_ = 0;
};

}  // namespace actorfx::detail
