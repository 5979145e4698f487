#include "core/world/value_reader.hpp"

#include <bit>

#include "core/world/own_values.hpp"

namespace actorfx::detail {
namespace {

/// Calls `visit` with the number of each instance whose bit is set.
template <class Visit>
void for_each_instance(std::uint64_t instances, Visit visit) {
  for (; instances != 0; instances &= instances - 1) {
    visit(std::countr_zero(instances));
  }
}

/// Moves a slot's floats towards `numbers`; with a weight of 1, exactly there.
void blend_slot(const Slot& slot, const float* numbers, float weight, float* values) {
  for (int i = 0; i < slot.count; ++i) {
    float& value = values[slot.offset + i];
    value = weight == 1 ? numbers[i] : value + (numbers[i] - value) * weight;
  }
}

/// Returns a bit for each instance that it wrote to. Phases in the list are left out.
std::uint64_t blend_list(const WorldState& world, const Pool& pool, std::uint32_t list,
                         float weight, float* values) {
  const ValueLists& lists = world.value_lists;
  std::uint64_t instances = 0;
  for (; list != 0 && pool.is_slot(lists[list].field); list = lists[list].next) {
    const Slot& slot = pool.data->slots[lists[list].field];
    blend_slot(slot, value_from(lists[list].words, slot.count).numbers.data(), weight, values);
    instances |= instance_bit(slot.instance);
  }
  return instances;
}

/// A play that may fade, have given values, or be muted by a flash limit. Returns a bit for each
/// instance that it has given values for.
std::uint64_t blend_play(const WorldState& world, const Pool& pool, PlayLink play, float* values) {
  const Lane& lane = pool.lanes[play.lane];
  const PlayExtra extra = lane.extra(play.index);
  float weight = 1;
  if (extra.fades()) {
    const Ticks now =
        lane.clip->real_clock ? world.clocks.real : world.now(lane.states[play.index].actor);
    weight = static_cast<float>(static_cast<double>(extra.fade_end - now) /
                                static_cast<double>(extra.fade_length));
  }
  const float* output = lane.outputs.data() + play.index * lane.width();
  for (const Track& track : lane.clip->tracks) {
    const Slot& slot = pool.data->slots[track.slot];
    const bool is_muted = slot.flashes && output[0] < 0;
    if (!is_muted && world.value_lists.find(extra.given, track.slot) == nullptr) {
      blend_slot(slot, output, weight, values);
    }
    output += slot.count;
  }
  return blend_list(world, pool, extra.given, weight, values);
}

/// Whether a list of own values has a phase in it, or the rate or scale of one.
bool alters_phases(const WorldState& world, const Pool& pool, std::uint32_t list) {
  for (; list != 0; list = world.value_lists[list].next) {
    const std::uint32_t field = world.value_lists[list].field;
    if (!pool.is_slot(field) || !pool.phases_of_slot[field].empty()) {
      return true;
    }
  }
  return false;
}

void write_phases(const WorldState& world, const Pool& pool, std::uint32_t actor,
                  std::uint64_t instances, float* values) {
  const Ticks now = world.now(actor);
  const double seconds = to_seconds(now);
  const double born = to_seconds(world.timings[actor].born);
  const bool altered = alters_phases(world, pool, world.actors[actor].own_values);
  for_each_instance(instances, [&](int instance) {
    const IndexRange phases = pool.parts[instance].phases;
    for (int index = phases.first; index < phases.end; ++index) {
      const Phase& phase = pool.data->phases[index];
      const Words own = altered ? phase_turns(world, actor, index, now) : Words{};
      for (int i = 0; i < phase.count; ++i) {
        // For most actors, phase_turns comes to this.
        const double rate = pool.phase_rates[index][i];
        const std::uint32_t turn =
            altered ? own[i] : to_turn(rate * seconds) - to_turn(rate * born);
        values[phase.offset + i] = phase_value(phase, turn);
      }
    }
  });
}

/// Returns a bit for each instance that it wrote to.
[[gnu::always_inline]] inline std::uint64_t overlay_slots(const WorldState& world, const Pool& pool,
                                                          const ActorSlot& actor, float* values) {
  std::uint64_t changed =
      actor.own_values == 0 ? 0 : blend_list(world, pool, actor.own_values, 1, values);
  for (PlayLink play = actor.first_play; play;) {
    const Lane& lane = pool.lanes[play.lane];
    if (lane.extras.empty() && !world.flash_limit) {
      const float* output = lane.outputs.data() + play.index * lane.width();
      for (const std::uint32_t target : lane.targets) {
        values[target] = *output++;
      }
    } else {
      changed |= blend_play(world, pool, play, values);
    }
    changed |= lane.instances;
    play = lane.states[play.index].next;
  }
  if (world.flash_limit) {
    const std::uint64_t limited = (changed | pool.active_at_first) & pool.flashing;
    const float strength = world.flash_limit->strength;
    for_each_instance(limited, [&](int i) { values[i] = std::min(values[i], strength); });
    changed |= limited;
  }
  return changed;
}

}  // namespace

void overlay_values(const WorldState& world, std::uint32_t actor, std::uint64_t phases_of,
                    float* values) {
  const Pool& pool = world.pools[world.actors[actor].pool];
  overlay_slots(world, pool, world.actors[actor], values);
  write_phases(world, pool, actor, phases_of, values);
}

inline void ValueReader::start_from_material(const Pool& pool) {
  const std::vector<float>& initial = pool.data->initial;
  if (pool_ != &pool) [[unlikely]] {
    pool_ = &pool;
    values_.resize(initial.size() + 1);  // One more, so that it is never null.
    std::copy(initial.begin(), initial.end(), values_.begin());
    return;
  }
  put_back(pool, changed_);
}

void ValueReader::put_back(const Pool& pool, std::uint64_t instances) {
  const std::vector<float>& initial = pool.data->initial;
  for_each_instance(instances, [&](int instance) { values_[instance] = initial[instance]; });
  for_each_instance(instances & pool.with_parts, [&](int instance) {
    const InstanceParts& parts = pool.parts[instance];
    for (int i = parts.slot_floats.first; i < parts.slot_floats.end; ++i) {
      values_[i] = initial[i];
    }
    for (int i = parts.phase_floats.first; i < parts.phase_floats.end; ++i) {
      values_[i] = initial[i];
    }
  });
}

bool ValueReader::compose(const WorldState& world, Actor actor, bool idle_phases,
                          ActorValues& out) {
  const ActorSlot* slot = world.find(actor);
  if (slot == nullptr) {
    return false;
  }
  const Pool& pool = world.pools[slot->pool];
  start_from_material(pool);
  float* values = values_.data();
  const std::uint64_t changed = overlay_slots(world, pool, *slot, values);
  std::uint64_t active = pool.active_at_first & ~changed;
  for_each_instance(changed, [&](int i) { active |= values[i] > 0 ? instance_bit(i) : 0; });
  const std::uint64_t running = idle_phases ? pool.with_phases : pool.with_phases & active;
  if (running != 0) {
    write_phases(world, pool, actor.index, running, values);
  }
  changed_ = changed | running;
  out = {&pool.material, pool.data, slot->seed, active, values};
  return true;
}

}  // namespace actorfx::detail
