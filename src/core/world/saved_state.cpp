// World::save and World::restore.

#include "core/text.hpp"
#include "core/try.hpp"
#include "core/world/state_format.hpp"

namespace actorfx {
namespace detail {
namespace {

Error damaged_state() {
  return {"", 0, "the saved state is damaged or cut short",
          "Pass all the bytes that World::save returned, unchanged"};
}

/// Lists the clocks that are in use: the world's, the groups' by id, and the actors' own by index.
/// Returns where in that list each of `world.clocks.all` has gone.
std::vector<std::uint32_t> list_clocks(const WorldState& world, SavedHead& head) {
  const Clocks& clocks = world.clocks;
  std::vector<std::uint32_t> places(clocks.all.size());
  const auto add = [&](std::uint32_t clock) {
    places[clock] = static_cast<std::uint32_t>(head.clocks.size());
    head.clocks.push_back(clocks.all[clock]);
    head.clocks.back().parent =
        clock == Clocks::world ? no_index : places[clocks.all[clock].parent];
  };
  add(Clocks::world);
  for (const auto& [id, clock] : clocks.groups) {
    if (!clocks.is_spare(clock)) {
      add(clock);
      head.groups.emplace_back(id, places[clock]);
    }
  }
  for (std::size_t actor = 0; actor < world.actors.size(); ++actor) {
    if (world.actors[actor].pool != no_index && clocks.is_own(world.timings[actor].clock)) {
      add(world.timings[actor].clock);
    }
  }
  return places;
}

/// Takes over the saved clocks, if they are sound: the world's is first, each group has one of its
/// own under that, group 0 the second, and all others hang under a group's.
bool adopt_clocks(SavedHead& head, Clocks& clocks) {
  clocks.real = head.real;
  std::vector<Clock>& all = clocks.all = std::move(head.clocks);
  const auto is_group = [&](std::uint32_t clock) {
    return clock < all.size() && all[clock].parent == Clocks::world;
  };
  clocks.groups.clear();
  for (const auto& [id, clock] : head.groups) {
    if (!is_group(clock) || all[clock].next != 0 || (id == 0) != (clock == Clocks::default_group) ||
        clocks.groups.contains(id)) {
      return false;
    }
    clocks.groups[id] = all[clock].next = all[clock].previous = clock;
    all[clock].group_id = id;
  }
  return clocks.groups.contains(0) && all[Clocks::world].parent == no_index &&
         std::all_of(all.begin() + 1, all.end(), [&](const Clock& clock) {
           return clock.parent == Clocks::world ? clock.next != 0 : is_group(clock.parent);
         });
}

Result<Material> match_material(const SavedMaterial& saved, const std::vector<Material>& known) {
  const Material* by_content = nullptr;
  const Material* by_name = nullptr;
  bool ambiguous = false;
  for (const Material& material : known) {
    if (Access::data(material).fingerprint == saved.fingerprint) {
      if (material.name() == saved.name) {
        return material;
      }
      by_content = &material;
    }
    if (material.name() == saved.name) {
      ambiguous = ambiguous || (by_name != nullptr && *by_name != material);
      by_name = &material;
    }
  }
  if (by_content != nullptr) {
    return *by_content;
  }
  if (by_name == nullptr || ambiguous) {
    return Error{saved.name, 0,
                 ambiguous ? "the saved state's material has changed, and several have its name"
                           : "the saved state needs this material",
                 ambiguous ? "Give each material its own name" : "Load it and pass it to restore"};
  }
  return *by_name;
}

/// Reads the actors, and checks that each slot and each clock has at most one owner.
Status restore_actors(StateReader& reader, const SavedHead& head,
                      const std::vector<Material>& known, WorldState& world) {
  std::vector<std::optional<ActorPlacer>> placers(head.materials.size());
  std::vector<bool> clock_taken(world.clocks.all.size());
  std::vector<bool> slot_free;
  ActorRecord record;
  for (std::uint32_t actor = 0; reader.sound && actor < head.actor_slots; ++actor) {
    ActorSlot& slot = world.actors[world.add_slot()];
    ActorTiming& timing = world.timings[actor];
    std::uint32_t material = 0;
    reader.within(slot.generation, 1, no_index);
    reader.number(material);
    slot_free.push_back(material == no_index);
    if (material == no_index) {
      continue;
    }
    if (material >= placers.size()) {
      return damaged_state();
    }
    const SavedMaterial& saved = head.materials[material];
    transfer_actor(reader, slot, timing, record, saved.layout);
    if (!reader.sound || timing.clock == Clocks::world || timing.clock >= clock_taken.size() ||
        clock_taken[timing.clock]) {
      return damaged_state();
    }
    clock_taken[timing.clock] = world.clocks.is_own(timing.clock);
    world.clocks.join(timing.clock);
    if (!placers[material]) {
      ACTORFX_TAKE(const Material match, match_material(saved, known));
      placers[material].emplace(world, world.pool_of(match), saved.layout);
    }
    placers[material]->place(actor, record);
  }
  // Format 1 also holds the clocks of despawned actors and of spare groups.
  for (std::uint32_t clock = 0; clock < clock_taken.size(); ++clock) {
    if (world.clocks.is_own(clock) && !clock_taken[clock]) {
      world.clocks.all[clock].next = world.clocks.all[clock].previous = clock;
      world.clocks.drop_own(clock);
    }
  }
  world.clocks.forget_spare_groups();
  for (const std::uint32_t actor : head.unused_actors) {
    if (actor >= slot_free.size() || !slot_free[actor]) {
      return damaged_state();
    }
    slot_free[actor] = false;
  }
  const bool all_listed = std::find(slot_free.begin(), slot_free.end(), true) == slot_free.end();
  return reader.sound && reader.rest.empty() && all_listed ? Status() : damaged_state();
}

/// An event whose clip or marker no material has any more is dropped.
void restore_events(const SavedHead& head, WorldState& world) {
  for (const SavedEvent& saved : head.raised) {
    const bool is_marker = static_cast<EventKind>(saved.kind) == EventKind::marker;
    for (const Pool& pool : world.pools) {
      const int index = pool.clips.find(saved.clip);
      const Clip* clip = index < 0 ? nullptr : &pool.data->clips[index];
      const int marker = clip != nullptr && is_marker ? index_of(clip->markers, saved.marker) : 0;
      if (clip != nullptr && marker >= 0) {
        world.events.raise({static_cast<double>(world.clocks.real), saved.actor, saved.user, clip,
                            saved.count, static_cast<std::uint16_t>(marker), saved.kind});
        break;
      }
    }
  }
}

}  // namespace
}  // namespace detail

std::vector<std::byte> World::save() const {
  detail::WorldState& world = *state_;
  detail::SavedHead head{.real = world.clocks.real,
                         .next_seed = world.next_seed,
                         .unused_actors = world.unused_actors,
                         .next_flash = world.next_flash,
                         .actor_slots = static_cast<std::uint32_t>(world.actors.size())};
  const std::vector<std::uint32_t> clock_places = detail::list_clocks(world, head);
  for (const detail::Pool& pool : world.pools) {
    head.materials.push_back(
        {pool.data->name, pool.data->fingerprint, detail::MaterialLayout::of(pool)});
  }
  for (const detail::RaisedEvent& raised : world.events.raised()) {
    const Event event = raised.event();
    head.raised.push_back({event.actor, event.user, raised.kind, event.count,
                           std::string(event.clip), std::string(event.marker)});
  }
  detail::StateWriter writer;
  writer.number(detail::state_magic);
  writer.number(detail::newest_state_format);
  detail::transfer_head(writer, head);
  detail::ActorRecord record;
  for (std::uint32_t actor = 0; actor < world.actors.size(); ++actor) {
    detail::ActorSlot slot = world.actors[actor];
    writer.number(slot.generation);
    writer.number(slot.pool);
    if (slot.pool != detail::no_index) {
      detail::read_actor(world, actor, record);
      detail::ActorTiming timing = world.timings[actor];
      timing.clock = clock_places[timing.clock];
      detail::transfer_actor(writer, slot, timing, record, head.materials[slot.pool].layout);
    }
  }
  return std::move(writer.bytes);
}

Status World::restore(std::span<const std::byte> saved, std::span<const Material> materials) {
  detail::StateReader reader{saved};
  std::uint32_t magic = 0;
  reader.within(magic, detail::state_magic, detail::state_magic);
  reader.number(reader.format);
  if (reader.sound && (reader.format == 0 || reader.format > detail::newest_state_format)) {
    return Error{"", 0,
                 "the saved state has format " + std::to_string(reader.format) + ", not 1 or 2",
                 "Update actorfx to the version that saved it"};
  }
  detail::SavedHead head;
  detail::transfer_head(reader, head);
  auto world = std::make_unique<detail::WorldState>();
  if (!reader.sound || head.next_flash.size() > head.actor_slots ||
      !detail::adopt_clocks(head, world->clocks)) {
    return detail::damaged_state();
  }
  world->flash_limit = state_->flash_limit;
  std::vector<Material> known(materials.begin(), materials.end());
  for (const detail::Pool& pool : state_->pools) {
    known.push_back(pool.material);
  }
  for (const Material& material : known) {
    world->pool_of(material);
  }
  ACTORFX_TRY(detail::restore_actors(reader, head, known, *world));
  detail::restore_events(head, *world);
  world->next_seed = head.next_seed;
  world->unused_actors = std::move(head.unused_actors);
  world->next_flash = std::move(head.next_flash);
  state_ = std::move(world);
  return {};
}

}  // namespace actorfx
