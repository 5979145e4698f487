#include <algorithm>

#include "core/geometry/frame.hpp"
#include "core/try.hpp"
#include "core/world/value_reader.hpp"
#include "gl/device_state.hpp"
#include "runtime/sprites.hpp"

// What web/src/engines/ asks in order to draw sprites.

namespace actorfx::web {

using detail::Access;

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
