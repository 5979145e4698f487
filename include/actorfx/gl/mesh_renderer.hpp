#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "actorfx/draw/mesh.hpp"
#include "actorfx/gl/device.hpp"

namespace actorfx {

namespace detail {
class MeshRendererState;
}

/// A directional light, and ambient light from above and below. White shows as `color` plus the
/// ambient where the light falls straight on it.
struct Light {
  Vec3 direction{0.5F, -0.8F, -0.45F};  ///< The way it travels, in the world.
  Color color{0.7F, 0.66F, 0.58F, 1};
  Color ambient_above{0.3F, 0.34F, 0.43F, 1};
  Color ambient_below{0.2F, 0.17F, 0.16F, 1};
  bool shadows = false;
  /// The width of a shadow's edge in the world. It is wider where the casters span more than
  /// 400 times this.
  float softness = 0.05F;
};

/// The host's own shadow map of the directional light: a square depth texture.
struct HostShadowMap {
  std::uint32_t name = 0;  ///< As from glGenTextures. Its parameters are never changed.
  int size = 0;            ///< Texels a side.
  Camera camera;           ///< Orthographic; the one that it was drawn with.
};

struct MeshPass {
  /// Pixels of the bound framebuffer to draw into, from its lower left corner. Zero keeps the
  /// host's viewport.
  Size size;
  /// Framebuffer pixels in one screen pixel, for outlines on a dense or supersampled target.
  float pixel_ratio = 1;
  Camera camera;
  Light light;
  /// Shadows come from this, and the renderer makes none of its own.
  std::optional<HostShadowMap> shadow_map;
  /// Writes only depth, with the holes that the colour would have: for the host's shadow map.
  /// Whatever is translucent is dithered. The host's polygon offset applies.
  bool depth_only = false;
  Encoding encoding = Encoding::srgb;
  /// The target holds floats, so colours may exceed 1.
  bool hdr = false;
  /// Keeps to the host's scissor rectangle and stencil test, which are otherwise turned off.
  bool host_clipping = false;
  /// A debug view: "uv", "alpha", or one that an effect declares, such as "noise" or "edge".
  std::string view;
};

/// Of the last begin and end.
struct MeshStats {
  std::size_t actors = 0;
  std::size_t draw_calls = 0;
  /// Those of `draw_calls` that are not the one for each opaque primitive.
  std::size_t shadow_draws = 0;
  std::size_t outline_draws = 0;
  std::size_t translucent_draws = 0;
  std::size_t piece_draws = 0;
};

/// Draws actors as lit meshes, against the depth buffer of the bound framebuffer, which the host
/// clears. Actors of one mesh and material are one draw call for each primitive and pass, in
/// whatever order they are given. Translucent ones follow the opaque, back to front.
class MeshRenderer {
 public:
  explicit MeshRenderer(Device& device);
  MeshRenderer(MeshRenderer&&) noexcept;
  MeshRenderer& operator=(MeshRenderer&&) noexcept;
  ~MeshRenderer();

  /// Checks and uploads the model, and keeps a copy for a lost context.
  Result<Mesh> create_mesh(const Model& model);
  /// Not between begin and end.
  Status destroy_mesh(Mesh mesh);

  /// Compiles the material's programs for this mesh in such a pass and has the driver finish them,
  /// so that no later frame waits for one. Call it with the pass's framebuffer bound, which it
  /// leaves as it is. Reports GLSL errors at their line.
  Status prepare(const Material& material, Mesh mesh, const MeshPass& pass = {});

  void begin(const MeshPass& pass);
  /// Queues a mesh with the values that its actor has now. The default Actor draws plainly.
  void draw(const World& world, Actor actor, Mesh mesh, const MeshPlacement& placement = {});
  void draw(const World& world, std::span<const MeshInstance> instances);
  /// Queues up to 4,096 meshes as one actor, with one set of bounds, one front and one fade. Only
  /// the parts have poses. `prepare` each of their meshes.
  void draw_parts(const World& world, Actor actor, std::span<const MeshPart> parts,
                  const MeshPlacement& placement = {});
  /// Draws the queue into the bound framebuffer. An actor that cannot be drawn (despawned, or with
  /// a pose of the wrong length) is left out, and the first such error is returned.
  Status end();

  [[nodiscard]] MeshStats stats() const;
  /// One for each effect that was left out so far because it does not apply to meshes.
  [[nodiscard]] std::span<const Error> warnings() const;

 private:
  std::unique_ptr<detail::MeshRendererState> state_;
};

}  // namespace actorfx
