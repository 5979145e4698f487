#include <algorithm>

#include "core/geometry/frame.hpp"
#include "core/try.hpp"
#include "core/world/playback.hpp"
#include "core/world/value_reader.hpp"
#include "gl/device_state.hpp"
#include "runtime/sprites.hpp"

// What web/src/engines/ asks about actors, materials and textures.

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

/// Whether any of a material's effects is fitted to a sprite's body.
ACTORFX_EXPORT(host_fits_body) {
  auto& device = Access::state(in.object<Device>());
  const Result<detail::EffectPlan>& plan = device.sprites.plans.of(in.object<Material>());
  put_flag(plan && plan->traits.reads_body != 0);
  return {};
}

/// Texels beyond a frame that the actor may draw on now.
ACTORFX_EXPORT(host_reach) {
  // Pieces declare no limit. The built-in ones have faded within this many lengths of the frame.
  constexpr float reach_of_pieces = 2;
  auto& device = Access::state(in.object<Device>());
  const detail::WorldState& world = Access::state(in.object<World>());
  const auto actor = in.handle<Actor>();
  const Size size = in.size();
  detail::ValueReader reader;
  detail::ActorValues values;
  float reach = 0;
  if (reader.read(world, actor, values) && values.active != 0) {
    for (const float side : values.data->margin(values.values, size, in.real())) {
      reach = std::max(reach, side);
    }
    const Result<detail::EffectPlan>& plan = device.sprites.plans.of(*values.material);
    if (plan && (plan->traits.has_pieces & values.active) != 0) {
      reach += reach_of_pieces * static_cast<float>(std::max(size.width, size.height));
    }
  }
  put_number(reach);
  return {};
}

/// Takes a frame of a wrapped texture, and an image of its stored texels alone.
ACTORFX_EXPORT(host_learn_body) {
  auto& device = Access::state(in.object<Device>());
  const SpriteFrame given = read_sprite_frame(in);
  const Image image = in.image();
  const Rect& rect = given.frame.rect;
  const Frame alone{.rect = {0, 0, rect.width, rect.height},
                    .rotated = given.frame.rotated,
                    .size = {rect.width, rect.height}};
  detail::Page* page = device.sprites.pages.find(given.texture);
  if (page != nullptr && detail::frame_fits(alone, {image.width, image.height}) &&
      image.pixels.size() == std::size_t{4} * image.width * image.height) {
    page->learn_body(given.frame, image, alone);
  }
  return {};
}

}  // namespace actorfx::web
