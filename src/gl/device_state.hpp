#pragma once

#include <array>
#include <optional>
#include <vector>

#include "actorfx/gl/device.hpp"
#include "gl/field_atlas.hpp"
#include "gl/program_cache.hpp"

namespace actorfx::detail {

/// What a Texture handle stands for.
struct Page {
  std::uint32_t generation = 1;
  Size size;  ///< Zero while the slot is free.
  TextureOptions options;
  Image image;  ///< Of a wrapped texture, only what the host gave as `alpha`.
  std::optional<HostTexture> host;
  GlObject texture;
  FieldAtlas fields;
};

class DeviceState {
 public:
  explicit DeviceState(DeviceOptions options);
  /// Takes up the context that is current.
  Status connect();

  /// Null for a stale handle. The default Texture is page 0: one white texel.
  Page* find(Texture texture) {
    const bool valid =
        texture.index < pages_.size() && pages_[texture.index].generation == texture.generation;
    return valid ? &pages_[texture.index] : nullptr;
  }
  Texture add(Page page);
  void remove(Texture texture);
  /// The page's GL texture, uploaded if need be. May rebind unit 0.
  GlName texture_of(StateGuard& state, Page& page);
  /// Clamps to the edge.
  GlName sampler(Filter filter, bool mipmaps);

  // First, so that it outlives every GlObject below.
  GlContext context;
  ProgramCache programs{context};
  std::string renderer;

 private:
  DeviceOptions options_;
  std::vector<Page> pages_;
  std::vector<std::uint32_t> unused_pages_;
  std::array<GlObject, 4> samplers_;
};

Error stale_texture_error();

}  // namespace actorfx::detail
