#pragma once

#include "actorfx/gl/sprite_renderer.hpp"
#include "gl/device_state.hpp"

namespace actorfx::detail {

/// SpriteRenderer::prepare. Afterwards every batch of that material and kind of pass has a program
/// that can draw it, and the batches that are to be expected have leaner ones.
Status prepare_sprites(DeviceState& device, const Material& material, const SpritePass& pass,
                       std::span<const SpriteFrame> frames);

}  // namespace actorfx::detail
