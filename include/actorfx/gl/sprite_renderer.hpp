#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "actorfx/draw/sprite.hpp"
#include "actorfx/gl/device.hpp"

namespace actorfx {

namespace detail {
class SpriteRendererState;
}

/// Where a sprite shows, given the depth that the bound framebuffer already holds.
enum class DepthTest {
  always,
  in_front,  ///< Where nothing is nearer.
  behind     ///< Only where something is nearer: for the silhouette of a hidden actor.
};

struct SpritePass {
  /// Pixels of the bound framebuffer to draw into, from its lower left corner. Without `matrix`,
  /// positions are in these pixels. Zero keeps the host's viewport.
  Size size;
  /// From positions to clip space.
  std::optional<Mat4> matrix;
  /// Positions have y up, as `matrix` must then too. Pictures stay upright.
  bool y_up = false;
  Encoding encoding = Encoding::srgb;
  /// The target holds floats, so colours may exceed 1.
  bool hdr = false;
  /// Keeps to the host's scissor rectangle and stencil test, which are otherwise turned off.
  bool host_clipping = false;
  /// A debug view: "uv", "alpha", or one that an effect declares, such as "noise" or "edge".
  std::string view;
  DepthTest depth_test = DepthTest::always;
  bool depth_write = false;
  /// Pixels whose alpha is at most this are discarded. With `depth_write`, the default is 0.
  std::optional<float> alpha_cutoff;
  /// Keeps to the host's blending and colour mask, so every `Placement::blend` should be normal.
  /// What is drawn is premultiplied.
  bool host_blending = false;
  /// Tints are sRGB numbers that multiply the encoded texel, as in most 2D engines.
  bool encoded_tints = false;
};

/// Of the last begin and end.
struct SpriteStats {
  std::size_t sprites = 0;  ///< A whole actor counts as one.
  std::size_t draw_calls = 0;
  /// Why batches ended early. Their sum is `draw_calls` less one.
  std::size_t material_breaks = 0;
  std::size_t texture_breaks = 0;
  std::size_t blend_breaks = 0;
  /// Draws that flattened whole actors and made distance fields. They are not among `draw_calls`.
  std::size_t offscreen_draws = 0;
};

/// Draws actors as sprites, in the order given, with premultiplied blending. Consecutive sprites on
/// up to four textures are one draw call, if those with an active effect are of one material.
class SpriteRenderer {
 public:
  explicit SpriteRenderer(Device& device);
  SpriteRenderer(SpriteRenderer&&) noexcept;
  SpriteRenderer& operator=(SpriteRenderer&&) noexcept;
  ~SpriteRenderer();

  /// Compiles the material's programs for such a pass and has the driver finish them, so that no
  /// later frame waits for one. Call it with the pass's framebuffer bound, which it leaves as it
  /// is. `frames` of the kind that will be drawn give leaner programs. Reports GLSL errors at their
  /// line.
  Status prepare(const Material& material, const SpritePass& pass = {},
                 std::span<const SpriteFrame> frames = {});

  void begin(const SpritePass& pass);
  /// Queues a sprite with the values that its actor has now. The default Actor draws plainly.
  void draw(const World& world, Actor actor, const SpriteFrame& frame,
            const Placement& placement = {});
  void draw(const World& world, std::span<const Sprite> sprites);
  /// Queues a whole actor: its parts look as if flattened, in order, into one sprite whose frame is
  /// `size` texels. They may reach beyond it. Up to 4,096 parts, with 100,000 triangles in all.
  void draw_parts(const World& world, Actor actor, Size size, std::span<const Part> parts,
                  const Placement& placement = {});
  /// Draws the queue into the bound framebuffer. A sprite that cannot be drawn (a despawned actor,
  /// a frame outside its texture) is left out, and the first such error is returned.
  Status end();

  [[nodiscard]] SpriteStats stats() const;

 private:
  friend struct detail::Access;
  std::unique_ptr<detail::SpriteRendererState> state_;
};

}  // namespace actorfx
