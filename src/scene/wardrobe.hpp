#pragma once

#include <cstddef>
#include <vector>

#include "scene/scene.hpp"
#include "scene/script.hpp"

namespace actorfx::detail {

/// The materials of a scene: as few as its actors' plays and sets allow.
struct Wardrobe {
  /// A value in which one actor differs from others of its material.
  struct OwnValue {
    std::size_t actor = 0;
    int slot = 0;
    Value value;
  };

  std::vector<Material> materials;
  std::vector<std::size_t> material_of;  ///< For each actor.
  std::vector<OwnValue> values;
};

Result<Wardrobe> make_wardrobe(const Scene& scene, const std::vector<Script>& scripts,
                               const FileReader& files, std::vector<Error>& warnings);

}  // namespace actorfx::detail
