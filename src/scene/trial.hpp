#pragma once

#include "actorfx/core/world.hpp"
#include "core/definition/material_data.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "material/builtin.hpp"

// Finding GLSL errors with one program, where a renderer's `prepare` makes one for each clip.

namespace actorfx::detail {

/// These are known to compile. A user's effects must be tried.
inline bool is_builtin(const EffectDef& effect) {
  const int index = index_of(builtin_effects(), effect.name);
  return index >= 0 && builtin_effects()[index].path == effect.file;
}

/// Drawing this actor compiles the code of all of the material's effects.
inline Result<Actor> spawn_with_all_active(World& world, const Material& material) {
  const Actor actor = world.spawn(material);
  for (const Instance& instance : Access::data(material).instances) {
    ACTORFX_TRY(world.set(actor, instance.name + ".amount", 0.5));
  }
  return actor;
}

}  // namespace actorfx::detail
