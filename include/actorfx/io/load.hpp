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

/// A PNG, a JPEG, or a still WebP or GIF. Gamma, colour profiles and EXIF rotation are ignored.
Result<Image> load_image(const std::string& path);

/// A `.gltf` or `.glb` file, with the buffers and images that it names.
Result<Model> load_model(const std::string& path);

/// Any 2D input: a descriptor (JSON, plist, XML or `.atlas`) with its pages, a still or animated
/// image, a folder of images, or numbered files ("walk%d.png"). The image has straight alpha.
/// Frames from several pages or files, or cut as polygons, are packed into it anew.
Result<LoadedAtlas> load_atlas(const std::string& path);

/// An image cut as by grid_atlas, except that the empty cells that end a row are in no animation.
Result<LoadedAtlas> load_grid(const std::string& path, const Grid& grid);

}  // namespace actorfx
