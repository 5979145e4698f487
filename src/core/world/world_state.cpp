#include "core/world/world_state.hpp"

#include "core/world/playback.hpp"

namespace actorfx::detail {
namespace {

std::size_t phase_index(const Pool& pool, std::uint32_t row, const Phase& phase, int component) {
  return row * pool.phase_stride + (phase.offset - pool.data->slot_floats) + component;
}

}  // namespace

std::uint32_t Lane::add(Ticks start, std::uint32_t row, PlayState state, std::uint32_t extra) {
  starts.push_back(start);
  rates.push_back(0);
  rows.push_back(row);
  states.push_back(state);
  if (extra != 0 || !extras.empty()) {
    extras.reserve(rows.capacity());  // So that it allocates no more often than the others.
    extras.resize(rows.size());
    extras.back() = extra;
  }
  return static_cast<std::uint32_t>(rows.size() - 1);
}

void Lane::remove(std::uint32_t index) {
  const auto remove_from = [index](auto& column) {
    column[index] = column.back();
    column.pop_back();
  };
  remove_from(starts);
  remove_from(rates);
  remove_from(rows);
  remove_from(states);
  if (!extras.empty()) {
    remove_from(extras);
  }
}

Pool::Pool(const Material& source)
    : material(source),
      data(&Access::data(source)),
      stride(data->slot_floats),
      phase_stride(data->value_count - data->slot_floats),
      lanes(2 * data->clips.size()) {}

Error stale_actor_error() {
  return {"", 0, "the actor was despawned, or is not of this world",
          "Drop a handle when you despawn it, or ask World::alive first"};
}

std::uint32_t WorldState::pool_of(const Material& material) {
  const auto [entry, is_new] = pool_by_material.try_emplace(
      &Access::data(material), static_cast<std::uint32_t>(pools.size()));
  if (is_new) {
    pools.emplace_back(material);
  }
  return entry->second;
}

void WorldState::attach(std::uint32_t actor, std::uint32_t pool, std::uint32_t seed) {
  Pool& home = pools[pool];
  if (home.unused_rows.empty()) {
    home.unused_rows.push_back(static_cast<std::uint32_t>(home.owners.size()));
    home.owners.emplace_back();
    home.shown.resize(home.shown.size() + home.stride);
    home.own.resize(home.own.size() + home.stride);
    home.phase_offsets.resize(home.phase_offsets.size() + home.phase_stride);
  }
  ActorSlot& slot = actors[actor];
  slot.pool = pool;
  slot.row = home.unused_rows.back();
  home.unused_rows.pop_back();
  home.owners[slot.row] = {actor, seed};
  std::copy_n(home.data->initial.data(), home.stride, home.own.data() + slot.row * home.stride);
  for (const Phase& phase : home.data->phases) {
    for (int component = 0; component < phase.count; ++component) {
      set_phase(slot, phase, component, clocks.now(slot.clock), 0);
    }
  }
}

void WorldState::detach(std::uint32_t actor) {
  ActorSlot& slot = actors[actor];
  Playback playback(*this, actor);
  while (slot.first_play) {
    playback.remove(slot.first_play);
  }
  pools[slot.pool].unused_rows.push_back(slot.row);
  slot.pool = no_index;
}

std::uint32_t WorldState::phase_at(const ActorSlot& actor, const Phase& phase, int component,
                                   Ticks time) const {
  const Pool& pool = pools[actor.pool];
  double rate = pool.data->phase_rate(phase, component, pool.own.data() + actor.row * pool.stride);
  if (flash_limit && phase.def->flashes > 0) {
    const double fastest = flash_limit->rate / phase.def->flashes;
    rate = std::clamp(rate, -fastest, fastest);
  }
  return pool.phase_offsets[phase_index(pool, actor.row, phase, component)] +
         to_turn(rate * to_seconds(time));
}

void WorldState::set_phase(const ActorSlot& actor, const Phase& phase, int component, Ticks time,
                           std::uint32_t turn) {
  Pool& pool = pools[actor.pool];
  const std::uint32_t change = turn - phase_at(actor, phase, component, time);
  pool.phase_offsets[phase_index(pool, actor.row, phase, component)] += change;
}

void WorldState::set_own(const ActorSlot& actor, const Slot& slot, const Value& value, Ticks time) {
  Pool& pool = pools[actor.pool];
  float* own = pool.own.data() + actor.row * pool.stride + slot.offset;
  for (int component = 0; component < slot.count; ++component) {
    const float before = own[component];
    for (const Phase& phase : pool.data->phases) {
      if (phase.instance == slot.instance &&
          (phase.def->rate == slot.param || phase.def->scale == slot.param)) {
        own[component] = before;
        const std::uint32_t turn = phase_at(actor, phase, component, time);
        own[component] = value[component];
        set_phase(actor, phase, component, time, turn);
      }
    }
    own[component] = value[component];
  }
}

void WorldState::read_phase(const ActorSlot& actor, const Phase& phase, float* out) const {
  for (int component = 0; component < phase.count; ++component) {
    out[component] = phase_value(phase, phase_at(actor, phase, component, clocks.now(actor.clock)));
  }
}

void WorldState::read_values(const ActorSlot& actor, float* out) const {
  const Pool& pool = pools[actor.pool];
  std::copy_n(pool.shown.data() + actor.row * pool.stride, pool.stride, out);
  for (const Phase& phase : pool.data->phases) {
    read_phase(actor, phase, out + phase.offset);
  }
}

}  // namespace actorfx::detail
