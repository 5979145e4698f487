#pragma once

#include <string>
#include <vector>

#include "assets/sprite_source.hpp"

namespace actorfx::detail {

/// One character among many files.
struct Input {
  std::string name;  ///< "hero" for hero.json and its pages; "walk" for walk0.png and walk1.png.
  std::string path;  ///< For open_sprite or parse_gltf. For numbered files it is a pattern.
  /// The files that are read for it, the main one first. A damaged input may read others.
  std::vector<std::string> files;
  bool is_model = false;
};

/// Sorts files into inputs, in the order of their paths. A descriptor takes its pages and a model
/// its textures. Files of other kinds are left out, as is JSON or XML that is about something else;
/// a damaged descriptor stays, so that opening it gives its error.
///
/// With `join_numbered`, numbered images are one input if they are frames of one animation: they
/// are named for a motion ("walk0"), or look alike. Otherwise ("enemy1", "enemy2") each is its own.
std::vector<Input> sort_inputs(std::vector<std::string> paths, const SpriteFiles& files,
                               bool join_numbered = true);

}  // namespace actorfx::detail
