#pragma once

#include "actorfx/gl/mesh_renderer.hpp"
#include "gl/gl_object.hpp"

namespace actorfx::detail {

/// The renderer's own shadow map.
class ShadowMap {
 public:
  /// Fits the map to the casters, whose bounds are as `light_view` sees them, then binds and clears
  /// it. Its texels keep their size and place in the world as they move, so no edge crawls.
  Result<HostShadowMap> open(GlContext& context, StateGuard& state, const Mat4& light_view,
                             const Bounds& casters, float softness);
  /// Compares and blends four texels. It serves a host's map too.
  GlName sampler(GlContext& context);

 private:
  int size_ = 0;
  GlObject framebuffer_;
  GlObject depth_;
  GlObject color_;  ///< OpenGL 3.3 finds a framebuffer without one incomplete.
  GlObject sampler_;
};

}  // namespace actorfx::detail
