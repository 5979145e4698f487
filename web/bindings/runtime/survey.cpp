#include "actorfx/core/world.hpp"
#include "bridge/call.hpp"
#include "core/world/playback.hpp"

// What web/src/engines/ asks about actors and their plays.

namespace actorfx::web {

using detail::Access;

/// A 16-bit number for each place in the world. Bit 0 is set if its actor may show an effect now.
/// The rest changes when the actor's plays start or end.
ACTORFX_EXPORT(world_survey) {
  const detail::WorldState& world = Access::state(in.object<World>());
  std::vector<std::uint16_t> states(world.actors.size());
  std::uint16_t* state = states.data();
  for (const detail::ActorSlot& slot : world.actors) {
    if (slot.idle == 0 && slot.pool != detail::no_index) {
      const detail::Pool& pool = world.pools[slot.pool];
      *state = 1;
      for (detail::PlayLink play = slot.first_play; play; play = pool.state(play).next) {
        const auto& extras = pool.lanes[play.lane].extras;
        *state += !extras.empty() && extras[play.index].fades() ? 0 : 2;
      }
    }
    ++state;
  }
  for (const detail::WaitingPlay& play : world.waiting) {
    states[play.actor] += 256;
  }
  put_bytes(states.data(), 2 * states.size());
  return {};
}

/// Whether the clip runs, and whether it ignores a retrigger; then a number for each of its plays
/// that wait, which stays the same while they do, newest first.
ACTORFX_EXPORT(world_clip_plays) {
  detail::WorldState& world = Access::state(in.object<World>());
  const auto actor = in.handle<Actor>();
  const detail::ActorSlot* slot = world.find(actor);
  const int clip = slot == nullptr ? -1 : world.pools[slot->pool].clips.find(in.text());
  put_flag(clip >= 0 && detail::Playback(world, actor.index).running(clip));
  put_flag(clip >= 0 && world.pools[slot->pool].data->clips[clip].ignore_retrigger);
  for (std::uint32_t at = clip < 0 ? detail::no_index : world.timings[actor.index].newest_waiting;
       at != detail::no_index; at = world.waiting[at].older) {
    if (world.waiting[at].clip == clip) {
      put_number(static_cast<double>(world.waiting[at].serial));
    }
  }
  return {};
}

}  // namespace actorfx::web
