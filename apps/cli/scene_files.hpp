#pragma once

#include "io/decode.hpp"
#include "io/disk.hpp"
#include "scene/scene.hpp"

namespace actorfx::cli {

/// Callbacks into `disk`, which must outlive them.
inline detail::SceneFiles scene_files(detail::Disk& disk) {
  return {.reader = disk.reader(),
          .bytes = [&disk](const std::string& path) { return disk.bytes(path); },
          .sprite = [&disk](const detail::SpriteRequest& request) { return disk.sprite(request); },
          .decode = detail::decode_image};
}

}  // namespace actorfx::cli
