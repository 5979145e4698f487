#include "core/world/world_state.hpp"

#include "core/world/playback.hpp"
#include "core/world/storage.hpp"

namespace actorfx::detail {
namespace {

void compact_value_lists(WorldState& world) {
  ValueLists compact;
  const auto moved = [&](std::uint32_t list) { return compact.copy_from(world.value_lists, list); };
  for (ActorSlot& actor : world.actors) {
    actor.own_values = moved(actor.own_values);
  }
  for (WaitingPlay& play : world.waiting) {
    play.given = moved(play.given);
  }
  for (Pool& pool : world.pools) {
    for (Lane& lane : pool.lanes) {
      for (PlayExtra& extra : lane.extras) {
        extra.given = moved(extra.given);
      }
    }
  }
  world.value_lists = std::move(compact);
}

}  // namespace

Error stale_actor_error() {
  return {"", 0, "the actor was despawned, or is not of this world",
          "Drop a handle when you despawn it, or ask World::alive first"};
}

std::uint32_t WorldState::pool_of(const Material& material) {
  const auto [entry, is_new] = pool_by_material.try_emplace(
      &Access::data(material), static_cast<std::uint32_t>(pools.size()));
  if (is_new) {
    pools.emplace_back(material, flash_limit);
  }
  return entry->second;
}

std::uint32_t WorldState::add_slot() {
  append(actors, {});
  append(timings, {});
  return static_cast<std::uint32_t>(actors.size() - 1);
}

void WorldState::clear(std::uint32_t actor) {
  Playback(*this, actor).stop(Playback::all_clips, 0);
  ActorSlot& slot = actors[actor];
  value_lists.release(slot.own_values);
  slot.own_values = 0;
  slot.idle = 0;
}

void WorldState::add_waiting(WaitingPlay play) {
  const auto index = static_cast<std::uint32_t>(waiting.size());
  play.serial = next_serial++;
  play.older = std::exchange(timings[play.actor].newest_waiting, index);
  if (play.older != no_index) {
    waiting[play.older].newer = index;
  }
  append(waiting, play);
}

WaitingPlay WorldState::take_waiting(std::uint32_t index) {
  // Points the neighbours of a play somewhere else.
  const auto relink = [this](const WaitingPlay& play, std::uint32_t older, std::uint32_t newer) {
    (play.newer == no_index ? timings[play.actor].newest_waiting : waiting[play.newer].older) =
        older;
    if (play.older != no_index) {
      waiting[play.older].newer = newer;
    }
  };
  const WaitingPlay taken = waiting[index];
  relink(taken, taken.older, taken.newer);
  if (index + 1 != waiting.size()) {
    waiting[index] = waiting.back();
    relink(waiting[index], index, index);
  }
  waiting.pop_back();
  return taken;
}

void WorldState::release_spare_memory() {
  for (Pool& pool : pools) {
    for (Lane& lane : pool.lanes) {
      if (lane.size() < lane.starts.capacity() / 4) {
        lane.release_spare_memory();
      }
    }
  }
  release_spare(waiting);
  release_spare(unused_actors);
  if (value_lists.worth_compacting(actors.size())) {
    compact_value_lists(*this);
  }
}

}  // namespace actorfx::detail
