#pragma once

#include <array>
#include <vector>

#include "actorfx/gl/device.hpp"
#include "draw/sprite/sprite_queue.hpp"
#include "gl/data_texture.hpp"
#include "gl/program_cache.hpp"
#include "gl/quads.hpp"
#include "gl/sprite/offscreen_textures.hpp"

namespace actorfx::detail {

/// What a device's renderers share.
class DeviceState {
 public:
  explicit DeviceState(DeviceOptions options);
  /// Takes up the context that is current.
  Status connect();

  /// The GL texture of a live page, uploaded if need be. May rebind unit 0.
  Result<GlName> texture_of(StateGuard& state, Texture texture);
  void remove(Texture texture);
  /// Clamps to the edge.
  GlName sampler(Filter filter, bool mipmaps);
  /// Frees what only dead materials used.
  void collect();

  // First, so that it outlives every GlObject below.
  GlContext context;
  std::string renderer;
  ProgramCache programs{context};
  DataTexture data;
  Quads quads;
  SpriteResources sprites;
  OffscreenTextures offscreen;
  EffectPlans mesh_plans{Target::mesh};
  const Material plain;

 private:
  DeviceOptions options_;
  std::vector<GlObject> textures_;  ///< By the page's index.
  std::array<GlObject, 4> samplers_;
};

/// `renderer` is the name of its class.
Error no_begin_error(const std::string& renderer);
Error begun_twice_error(const std::string& renderer);

}  // namespace actorfx::detail
