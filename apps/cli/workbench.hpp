#pragma once

#include "actorfx/gl/device.hpp"
#include "io/disk.hpp"
#include "io/headless_context.hpp"
#include "scene/scene.hpp"

// What joins the portable layers to this machine.

namespace actorfx::cli {

/// A Device in a headless context.
struct Gpu {
  detail::HeadlessContext context;
  Device device;

  static Result<Gpu> open();
};

/// Callbacks into `disk`, which must outlive them.
detail::SceneFiles scene_files(detail::Disk& disk);

}  // namespace actorfx::cli
