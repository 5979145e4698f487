#pragma once

#include "actorfx/gl/sprite_renderer.hpp"
#include "draw/sprite/sprite_queue.hpp"

namespace actorfx::detail {

/// For the engine plug-ins, which add to it between the renderer's begin and end.
SpriteQueue& queue_of(SpriteRenderer& renderer);

}  // namespace actorfx::detail
