#include "gl/mesh/mesh_shadow.hpp"

#include "core/geometry/math3d.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

constexpr int largest_shadow_map = 2048;
/// Texels across a shadow's edge; see fx_unshadowed.
constexpr float shadow_edge_texels = 5;
/// Clear texels around the casters, for the filter and for snapping.
constexpr float shadow_border_texels = 12;

}  // namespace

Result<HostShadowMap> ShadowMap::open(GlContext& context, StateGuard& state, const Mat4& light_view,
                                      const Bounds& casters, float softness) {
  const Vec3 span = casters.max - casters.min;
  const float width = std::clamp(std::max(span.x, span.y), 1e-6F, 1e30F);
  const float finest = width / (largest_shadow_map - shadow_border_texels);
  float texel = softness / shadow_edge_texels;
  if (!(texel >= finest)) {
    // In half octaves, so that it seldom changes.
    texel = std::exp2(std::ceil(2 * std::log2(finest)) / 2);
  }
  int size = 256;
  while (size < largest_shadow_map &&
         static_cast<float>(size) < width / texel + shadow_border_texels) {
    size *= 2;
  }

  const GlApi& gl = context.gl;
  if (!framebuffer_ || size > size_ || size < size_ / 2) {
    framebuffer_ = {};
    size_ = size;
    ACTORFX_TAKE(depth_, make_texture(context, state, {size, size}, texels_depth24, nullptr));
    ACTORFX_TAKE(color_, make_texture(context, state, {size, size}, texels_r8, nullptr));
    ACTORFX_TAKE(framebuffer_, make_framebuffer(context, state, color_.name(), depth_.name()));
  }
  state.bind_draw_framebuffer(framebuffer_.name());
  state.viewport({0, 0, size_, size_});
  state.plain_rasterizing(false);
  state.set_enabled(glc::polygon_offset_fill, false);
  state.depth_mask(true);
  const float farthest = 1;
  gl.ClearBufferfv(glc::depth, 0, &farthest);

  const Vec3 center = center_of(casters);
  Mat4 projection = identity_matrix;
  projection[0] = projection[5] = 2 / (texel * static_cast<float>(size_));
  projection[10] = -2 / (span.z * 1.01F + 8 * texel);
  projection[12] = -std::round(center.x / texel) * texel * projection[0];
  projection[13] = -std::round(center.y / texel) * texel * projection[5];
  projection[14] = -center.z * projection[10];
  if (context.clip_control().depth_from_zero) {
    projection[10] /= 2;
    projection[14] = projection[14] / 2 + 0.5F;
  }
  return HostShadowMap{depth_.name(), size_, {light_view, projection}};
}

GlName ShadowMap::sampler(GlContext& context) {
  if (!sampler_) {
    sampler_ = make_sampler(context, {{glc::texture_mag_filter, glc::linear},
                                      {glc::texture_min_filter, glc::linear},
                                      {glc::texture_wrap_s, glc::clamp_to_edge},
                                      {glc::texture_wrap_t, glc::clamp_to_edge},
                                      {glc::texture_compare_mode, glc::compare_ref_to_texture}});
  }
  return sampler_.name();
}

}  // namespace actorfx::detail
