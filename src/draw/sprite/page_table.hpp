#pragma once

#include <array>
#include <map>
#include <vector>

#include "actorfx/draw/texture.hpp"

namespace actorfx::detail {

/// What a Texture handle stands for, apart from the back end's object.
struct Page {
  Size size;
  TextureOptions options;
  Image image;                  ///< Of a wrapped texture, only what the host gave as `alpha`.
  std::uint32_t host_name = 0;  ///< 0 for a texture of the library's own.
  bool straight = false;
  bool srgb_format = false;
  bool upside_down = false;
  bool redrawn = false;
  std::uint32_t generation = 1;
  std::uint32_t revision = 0;  ///< Counts changes to its pixels.

  /// Forgets all that was worked out from its pixels.
  void note_change();
  /// The part of a complete frame that is not clear, in texels of the untrimmed frame.
  Rect body_of(const Frame& frame);
  /// Works that out from a copy of the frame's texels, which `in_pixels` finds in `pixels`.
  void learn_body(const Frame& frame, const Image& pixels, const Frame& in_pixels);

  std::map<std::array<int, 5>, Rect> known_bodies;  ///< Within the stored texels, by their place.
};

class PageTable {
 public:
  /// The default Texture is page 0: one white texel.
  PageTable();

  /// Null for a stale handle.
  Page* find(Texture texture) {
    const bool valid =
        texture.index < pages_.size() && pages_[texture.index].generation == texture.generation;
    return valid ? &pages_[texture.index] : nullptr;
  }
  Texture add(Page page);
  void remove(Texture texture);

 private:
  std::vector<Page> pages_;
  std::vector<std::uint32_t> unused_;
};

Error stale_texture_error();

}  // namespace actorfx::detail
