#pragma once

#include <cstdint>

#include "actorfx/core/image.hpp"

namespace actorfx {

/// A handle into one Device. The default is no texture, which draws as white.
struct Texture {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;
  bool operator==(const Texture&) const = default;
};

struct TextureOptions {
  Filter filter = Filter::linear;
  bool mipmaps = false;
  /// Holds 16-bit floats, so that faint texels keep their colour. For baking.
  bool precise = false;
};

}  // namespace actorfx
