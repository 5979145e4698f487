#include "core/world/own_values.hpp"

namespace actorfx::detail {
namespace {

const Pool& pool_with(const WorldState& world, std::uint32_t actor) {
  return world.pools[world.actors[actor].pool];
}

/// Stores a field, unless it is the `usual` one that an actor has without storing it.
void store_field(WorldState& world, std::uint32_t actor, std::uint32_t field, const Words& words,
                 const Words& usual) {
  ActorSlot& slot = world.actors[actor];
  slot.own_values = words == usual ? world.value_lists.erase(slot.own_values, field)
                                   : world.value_lists.put(slot.own_values, field, words);
}

Words offsets_at_birth(const WorldState& world, std::uint32_t actor, int phase) {
  const Pool& pool = pool_with(world, actor);
  return minus({}, turns_after(pool.phase_rates[phase], pool.data->phases[phase].count,
                               world.timings[actor].born));
}

Words phase_offsets(const WorldState& world, std::uint32_t actor, int phase) {
  const Words* stored = world.value_lists.find(world.actors[actor].own_values,
                                               pool_with(world, actor).field_of_phase(phase));
  return stored != nullptr ? *stored : offsets_at_birth(world, actor, phase);
}

/// `rate * time`, at the actor's own rate.
Words own_turns_after(const WorldState& world, std::uint32_t actor, int index, Ticks time) {
  const Pool& pool = pool_with(world, actor);
  const Phase& phase = pool.data->phases[index];
  if (!phase.own_rate || world.actors[actor].own_values == 0) {
    return turns_after(pool.phase_rates[index], phase.count, time);
  }
  const Instance& instance = pool.data->instances[phase.instance];
  const auto factor = [&](int param) {
    return instance.slots[param] < 0 ? instance.settings[param].value
                                     : own_value(world, actor, instance.slots[param]);
  };
  const PhaseDef& def = *phase.def;
  const Value rate = factor(def.rate);
  const Value scale = def.scale < 0 ? Value(Color{}) : factor(def.scale);
  std::array<double, 4> rates{};
  for (int i = 0; i < phase.count; ++i) {
    rates[i] = limit_phase_rate(phase, periods_a_second(def, rate[i], scale[i]), world.flash_limit);
  }
  return turns_after(rates, phase.count, time);
}

}  // namespace

Value own_value(const WorldState& world, std::uint32_t actor, int slot) {
  const Value& initial = pool_with(world, actor).data->initial_value(slot);
  const Words* stored = world.value_lists.find(world.actors[actor].own_values, slot);
  return stored != nullptr ? value_from(*stored, initial.count) : initial;
}

void store_own_value(WorldState& world, std::uint32_t actor, const SlotValue& own) {
  store_field(world, actor, own.slot, words_of(own.value),
              words_of(pool_with(world, actor).data->initial_value(own.slot)));
}

void set_own_value(WorldState& world, std::uint32_t actor, const SlotValue& own, Ticks time) {
  const std::vector<int>& phases = pool_with(world, actor).phases_of_slot[own.slot];
  const SlotValue before{own.slot, phases.empty() ? Value() : own_value(world, actor, own.slot)};
  for (const int phase : phases) {  // Each is read at the old value, and set at the new one.
    store_own_value(world, actor, before);
    const Words turns = phase_turns(world, actor, phase, time);
    store_own_value(world, actor, own);
    set_phase_turns(world, actor, phase, time, turns);
  }
  store_own_value(world, actor, own);
}

void update_idle(WorldState& world, std::uint32_t actor) {
  ActorSlot& slot = world.actors[actor];
  const Pool& pool = world.pools[slot.pool];
  const ValueLists& lists = world.value_lists;
  std::uint64_t active = pool.active_at_first;
  // The first fields are the instances' amounts.
  for (std::uint32_t node = slot.own_values; node != 0 && lists[node].field < pool.parts.size();
       node = lists[node].next) {
    const std::uint64_t bit = instance_bit(static_cast<int>(lists[node].field));
    active = value_from(lists[node].words, 1)[0] > 0 ? active | bit : active & ~bit;
  }
  slot.idle = active == 0 && !slot.first_play ? 1 : 0;
}

Words phase_turns(const WorldState& world, std::uint32_t actor, int phase, Ticks time) {
  return plus(phase_offsets(world, actor, phase), own_turns_after(world, actor, phase, time));
}

void set_phase_turns(WorldState& world, std::uint32_t actor, int phase, Ticks time,
                     const Words& turns) {
  store_field(world, actor, pool_with(world, actor).field_of_phase(phase),
              minus(turns, own_turns_after(world, actor, phase, time)),
              offsets_at_birth(world, actor, phase));
}

void update_phase_rates(WorldState& world) {
  std::vector<std::vector<std::array<double, 4>>> rates(world.pools.size());
  for (std::size_t pool = 0; pool < rates.size(); ++pool) {
    rates[pool] = usual_phase_rates(*world.pools[pool].data, world.flash_limit);
  }
  for (std::uint32_t actor = 0; actor < world.actors.size(); ++actor) {
    const std::uint32_t index = world.actors[actor].pool;
    for (int phase = 0; index != no_index && phase < std::ssize(rates[index]); ++phase) {
      const Pool& pool = world.pools[index];
      if (rates[index][phase] != pool.phase_rates[phase]) {
        const Words usual =
            minus({}, turns_after(rates[index][phase], 4, world.timings[actor].born));
        store_field(world, actor, pool.field_of_phase(phase), phase_offsets(world, actor, phase),
                    usual);
      }
    }
  }
  for (std::size_t pool = 0; pool < rates.size(); ++pool) {
    world.pools[pool].phase_rates = std::move(rates[pool]);
  }
}

}  // namespace actorfx::detail
