#pragma once

#include "actorfx/gl/device.hpp"
#include "io/headless_context.hpp"

namespace actorfx::cli {

/// A Device in a headless context.
struct Gpu {
  detail::HeadlessContext context;
  Device device;

  static Result<Gpu> open();
};

}  // namespace actorfx::cli
