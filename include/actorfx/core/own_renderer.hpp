#pragma once

#include <span>

#include "actorfx/core/image.hpp"
#include "actorfx/core/material.hpp"
#include "actorfx/core/model.hpp"
#include "actorfx/core/result.hpp"

// What a renderer of your own needs besides World::values and `actorfx export glsl`.

namespace actorfx {

/// Texels beyond each side of a sprite's untrimmed frame.
struct SpriteMargin {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;
};

/// How far an actor's quad must grow for the effects that are active in `values`, which come from
/// World::values. `texels_per_pixel` matters only to widths that are given in screen pixels.
Result<SpriteMargin> sprite_margin(const Material& material, std::span<const float> values,
                                   Size frame, float texels_per_pixel = 1);

/// Turns those of an actor's `values` that its material lists under `in_world` into the actor's own
/// terms, in place. Call it once after World::values, before sprite_margin and the upload.
/// `transform` leads to the world from texels of the untrimmed `frame`, counted from its top left.
Status localize_values(const Material& material, std::span<float> values, const Mat4& transform,
                       Size frame);
/// The same for a mesh with these bounds at rest; `transform` leads from its object space.
Status localize_values(const Material& material, std::span<float> values, const Mat4& transform,
                       const Bounds& bounds);

/// The distances to a frame's edge that outline, glow, shadow and rim read: the upright, untrimmed
/// frame with the material's reach added on every side. It is data, not colour: upload the bytes
/// as they are, with nearest filtering. Make it once for each material and frame.
Result<Image> distance_image(const Material& material, const Image& image, const Frame& frame = {});

}  // namespace actorfx
