#include "core/world/actor_record.hpp"

#include "core/text.hpp"

namespace actorfx {
namespace detail {
namespace {

template <class Items>
std::vector<int> match_fields(const std::vector<MaterialLayout::Field>& fields,
                              const Items& items) {
  std::vector<int> places;
  for (const MaterialLayout::Field& field : fields) {
    const int place = index_of(items, field.name);
    places.push_back(place >= 0 && items[place].count == field.count ? place : -1);
  }
  return places;
}

}  // namespace

MaterialLayout MaterialLayout::of(const MaterialData& material) {
  MaterialLayout layout;
  for (const Slot& slot : material.slots) {
    layout.slots.push_back({slot.name, slot.count});
  }
  for (const Phase& phase : material.phases) {
    layout.phases.push_back({phase.name, phase.count});
  }
  for (const Clip& clip : material.clips) {
    layout.clips.push_back({clip.name, clip.loop_length()});
  }
  return layout;
}

void read_actor(WorldState& world, std::uint32_t actor, ActorRecord& record) {
  const ActorSlot& slot = world.actors[actor];
  const Pool& pool = world.pools[slot.pool];
  const MaterialData& material = *pool.data;
  record.seed = pool.owners[slot.row].seed;
  record.own.clear();
  for (std::size_t i = 0; i < material.slots.size(); ++i) {
    const Instance& instance = material.instances[material.slots[i].instance];
    const int param = material.slots[i].param;
    const Value own = material.value_of(instance, param, pool.own.data() + slot.row * pool.stride);
    if (own != instance.settings[param].value) {
      record.own.push_back({static_cast<int>(i), own});
    }
  }
  record.phase_turns.clear();
  for (const Phase& phase : material.phases) {
    for (int i = 0; i < phase.count; ++i) {
      record.phase_turns.push_back(world.phase_at(slot, phase, i, world.clocks.now(slot.clock)));
    }
  }
  record.plays.clear();
  for (PlayLink play = slot.first_play; play; play = pool.state(play).next) {
    PlayRecord timing = Playback(world, actor).record(play);
    const std::span<const Override> overrides = std::exchange(timing.overrides, {});
    record.plays.push_back({timing, {overrides.begin(), overrides.end()}});
  }
}

ActorPlacer::ActorPlacer(WorldState& world, std::uint32_t pool, MaterialLayout layout)
    : world_(world),
      pool_(pool),
      material_(*world.pools[pool].data),
      layout_(std::move(layout)),
      slots_(match_fields(layout_.slots, material_.slots)),
      phases_(match_fields(layout_.phases, material_.phases)) {
  for (const MaterialLayout::ClipEntry& clip : layout_.clips) {
    clips_.push_back(index_of(material_.clips, clip.name));
  }
}

void ActorPlacer::translate(const std::vector<Override>& values) {
  translated_.clear();
  for (const Override& given : values) {
    if (const int slot = slots_[given.slot]; slot >= 0) {
      translated_.push_back({slot, material_.slots[slot].def->clamp(given.value)});
    }
  }
}

void ActorPlacer::place(std::uint32_t actor, const ActorRecord& record) {
  world_.attach(actor, pool_, record.seed);
  const ActorSlot& slot = world_.actors[actor];
  const Ticks now = world_.clocks.now(slot.clock);
  translate(record.own);
  for (const Override& own : translated_) {
    world_.set_own(slot, material_.slots[own.slot], own.value, now);
  }
  const std::uint32_t* turn = record.phase_turns.data();
  for (std::size_t phase = 0; phase < phases_.size(); ++phase) {
    for (int i = 0; i < layout_.phases[phase].count; ++i, ++turn) {
      if (phases_[phase] >= 0) {
        world_.set_phase(slot, material_.phases[phases_[phase]], i, now, *turn);
      }
    }
  }
  Playback playback(world_, actor);
  for (const ActorRecord::Play& play : record.plays) {
    PlayRecord timing = play.timing;
    const Ticks old_length = layout_.clips[timing.clip].loop_length;
    timing.clip = clips_[timing.clip];
    if (timing.clip < 0 || (timing.started && playback.running(timing.clip))) {
      continue;
    }
    const Clip& clip = material_.clips[timing.clip];
    if (clip.loop_length() != old_length) {
      const bool has_speed = timing.period > 0 && old_length > 0;
      timing.period = clip.period_at(
          has_speed ? static_cast<double>(old_length) / static_cast<double>(timing.period) : 1);
    }
    if (clip.loops != loops_forever) {
      timing.loops_done = std::min(timing.loops_done, clip.loops - 1);
    }
    translate(play.overrides);
    timing.overrides = translated_;
    playback.add(timing);
  }
  playback.settle();
}

}  // namespace detail

void World::replace_material(const Material& from, const Material& to) {
  detail::WorldState& world = *state_;
  const auto entry = world.pool_by_material.find(&detail::Access::data(from));
  if (entry == world.pool_by_material.end() || from == to) {
    return;
  }
  const std::uint32_t old_pool = entry->second;
  world.pool_by_material.erase(entry);
  world.replaced.push_back(from);
  detail::ActorPlacer placer(world, world.pool_of(to),
                             detail::MaterialLayout::of(detail::Access::data(from)));
  detail::ActorRecord record;
  for (std::uint32_t actor = 0; actor < world.actors.size(); ++actor) {
    if (world.actors[actor].pool == old_pool) {
      detail::read_actor(world, actor, record);
      world.detach(actor);
      placer.place(actor, record);
    }
  }
  // The last pool takes the empty one's place, so that reloading often leaves nothing behind.
  const auto last = static_cast<std::uint32_t>(world.pools.size() - 1);
  if (old_pool != last) {
    world.pools[old_pool] = std::move(world.pools[last]);
    world.pool_by_material[world.pools[old_pool].data] = old_pool;
    for (detail::ActorSlot& actor : world.actors) {
      actor.pool = actor.pool == last ? old_pool : actor.pool;
    }
  }
  world.pools.pop_back();
}

}  // namespace actorfx
