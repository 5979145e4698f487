#pragma once

#include <string>

#include "actorfx/assets/atlas.hpp"
#include "actorfx/core/image.hpp"
#include "actorfx/core/material.hpp"
#include "actorfx/core/model.hpp"
#include "actorfx/core/result.hpp"

// Reading from disk. Paths are UTF-8.

namespace actorfx {

/// A `.fx.toml` file, with the images and effect files that it names.
Result<Material> load_material(const std::string& path);

/// A PNG, a JPEG or a still WebP. Gamma, colour profiles and EXIF rotation are ignored.
Result<Image> load_image(const std::string& path);

/// A `.gltf` or `.glb` file, with the buffers and images that it names.
Result<Model> load_model(const std::string& path);

struct LoadedAtlas {
  Atlas atlas;
  Image image;  ///< Every frame lies inside it.
};

/// Aseprite or TexturePacker JSON, or a Cocos plist, with its image.
Result<LoadedAtlas> load_atlas(const std::string& path);

}  // namespace actorfx
