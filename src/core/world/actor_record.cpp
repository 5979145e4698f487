#include "core/world/actor_record.hpp"

#include "core/text.hpp"
#include "core/world/own_values.hpp"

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

/// The slots in a list; phases are left out.
void read_list(const WorldState& world, const Pool& pool, std::uint32_t list,
               std::vector<SlotValue>& values) {
  const ValueLists& lists = world.value_lists;
  values.clear();
  for (; list != 0 && pool.is_slot(lists[list].field); list = lists[list].next) {
    const auto slot = static_cast<int>(lists[list].field);
    values.push_back({slot, value_from(lists[list].words, pool.data->slots[slot].count)});
  }
}

/// Those that the actor has set, or whose rate it has.
void read_phases(const WorldState& world, std::uint32_t actor, ActorRecord& record) {
  const ActorSlot& slot = world.actors[actor];
  const Pool& pool = world.pools[slot.pool];
  const ValueLists& lists = world.value_lists;
  const auto add = [&](int phase) {
    if (std::none_of(record.phases.begin(), record.phases.end(),
                     [phase](const auto& listed) { return listed.phase == phase; })) {
      record.phases.push_back({phase, phase_turns(world, actor, phase, world.now(actor))});
    }
  };
  record.phases.clear();
  for (std::uint32_t node = slot.own_values; node != 0; node = lists[node].next) {
    if (!pool.is_slot(lists[node].field)) {
      add(static_cast<int>(lists[node].field - pool.field_of_phase(0)));
      continue;
    }
    for (const int phase : pool.phases_of_slot[lists[node].field]) {
      add(phase);
    }
  }
}

}  // namespace

MaterialLayout MaterialLayout::of(const Pool& pool) {
  const MaterialData& material = *pool.data;
  MaterialLayout layout;
  for (const Slot& slot : material.slots) {
    layout.slots.push_back({slot.name, slot.count});
  }
  for (const Phase& phase : material.phases) {
    layout.phases.push_back({phase.name, phase.count, pool.phase_rates[layout.phases.size()]});
  }
  for (const Clip& clip : material.clips) {
    layout.clips.push_back({clip.name, clip.loop_length()});
  }
  return layout;
}

void read_actor(WorldState& world, std::uint32_t actor, ActorRecord& record) {
  const ActorSlot& slot = world.actors[actor];
  const Pool& pool = world.pools[slot.pool];
  read_list(world, pool, slot.own_values, record.own);
  read_phases(world, actor, record);
  const Playback playback(world, actor);
  const auto add_play = [&](const PlayRecord& timing, std::uint32_t given) {
    record.plays.push_back({timing, {}});
    read_list(world, pool, given, record.plays.back().given);
  };
  record.plays.clear();
  for (std::uint32_t at = world.timings[actor].newest_waiting; at != no_index;
       at = world.waiting[at].older) {
    add_play(playback.record(world.waiting[at]), world.waiting[at].given);
  }
  std::reverse(record.plays.begin(), record.plays.end());
  for (PlayLink play = slot.first_play; play; play = pool.state(play).next) {
    add_play(playback.record(play), pool.extra(play).given);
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
  for (int phase = 0; phase < std::ssize(material_.phases); ++phase) {
    const auto known =
        static_cast<int>(std::find(phases_.begin(), phases_.end(), phase) - phases_.begin());
    if (known == std::ssize(phases_)) {
      changed_phases_.push_back({phase, -1});
    } else if (layout_.phases[known].rates != world.pools[pool].phase_rates[phase]) {
      changed_phases_.push_back({phase, known});
    }
  }
}

void ActorPlacer::translate(const std::vector<SlotValue>& values) {
  translated_.clear();
  for (const SlotValue& given : values) {
    if (const int slot = slots_[given.slot]; slot >= 0) {
      translated_.push_back({slot, material_.slots[slot].def->clamp(given.value)});
    }
  }
}

void ActorPlacer::place(std::uint32_t actor, const ActorRecord& record) {
  world_.actors[actor].pool = pool_;
  translate(record.own);
  for (const SlotValue& own : translated_) {
    store_own_value(world_, actor, own);
  }
  place_phases(actor, record);
  place_plays(actor, record);
}

/// Each carries on from where it stood, and a new one from 0.
void ActorPlacer::place_phases(std::uint32_t actor, const ActorRecord& record) {
  const Ticks now = world_.now(actor);
  for (const ChangedPhase& changed : changed_phases_) {
    Words turns{};
    if (changed.in_layout >= 0) {
      const MaterialLayout::Field& old = layout_.phases[changed.in_layout];
      turns = minus(turns_after(old.rates, old.count, now),
                    turns_after(old.rates, old.count, world_.timings[actor].born));
    }
    set_phase_turns(world_, actor, changed.phase, now, turns);
  }
  for (const ActorRecord::PhaseTurns& listed : record.phases) {
    if (phases_[listed.phase] >= 0) {
      set_phase_turns(world_, actor, phases_[listed.phase], now, listed.turns);
    }
  }
}

void ActorPlacer::place_plays(std::uint32_t actor, const ActorRecord& record) {
  Playback playback(world_, actor);
  for (const ActorRecord::Play& play : record.plays) {
    PlayRecord timing = play.timing;
    const Ticks old_length = layout_.clips[timing.clip].loop_length;
    timing.clip = clips_[timing.clip];
    if (timing.clip < 0 || (timing.started && playback.started(timing.clip))) {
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
    translate(play.given);
    playback.add(timing, translated_);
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
  const std::uint32_t new_pool = world.pool_of(to);
  detail::ActorPlacer placer(world, new_pool, detail::MaterialLayout::of(world.pools[old_pool]));
  detail::ActorRecord record;
  for (std::uint32_t actor = 0; actor < world.actors.size(); ++actor) {
    if (world.actors[actor].pool == old_pool) {
      detail::read_actor(world, actor, record);
      world.clear(actor);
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
