#pragma once

#include <cstddef>
#include <vector>

#include "scene/actor_plan.hpp"
#include "scene/scene.hpp"

namespace actorfx::detail {

/// The materials of a scene: as few as its actors' plays and sets allow.
struct SceneMaterials {
  /// A value in which one actor differs from others of its material.
  struct OwnValue {
    std::size_t actor = 0;
    int slot = 0;
    Value value;
  };

  std::vector<Material> materials;
  std::vector<Material> firsts;  ///< Of `materials`, the first that was made from each file.
  std::vector<std::size_t> material_of;  ///< For each actor.
  std::vector<OwnValue> values;
};

Result<SceneMaterials> make_scene_materials(const Scene& scene, const std::vector<ActorPlan>& plans,
                                            const FileReader& files, std::vector<Error>& warnings);

}  // namespace actorfx::detail
