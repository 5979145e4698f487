#pragma once

#include <vector>

#include "actorfx/core/model.hpp"
#include "core/definition/material_data.hpp"

// Turns the values that a material lists under `in_world` into what effects expect: a sprite's
// texels and shares of its frame, or a mesh's object space.

namespace actorfx::detail {

/// Where one actor lies in the world.
struct OwnSpace {
  Target target = Target::mesh;
  Mat4 to_world = identity_matrix;  ///< From object space, or from texels of a sprite's frame.
  Bounds bounds;                    ///< In those same units.
};

/// `right` and `down` are the steps of one texel, and `origin` the frame's top left.
OwnSpace sprite_space(Vec3 right, Vec3 down, Vec3 origin, Size frame);

/// Changes an actor's `values` in place. Each result is within its parameter's declared range.
void localize(const MaterialData& material, const OwnSpace& space, float* values);
/// The same in a `copy`, whose floats it returns.
const float* localized(const MaterialData& material, const OwnSpace& space, const float* values,
                       std::vector<float>& copy);

}  // namespace actorfx::detail
