#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "actorfx/core/image.hpp"
#include "actorfx/core/world.hpp"
#include "actorfx/gl/device.hpp"

namespace actorfx {

namespace detail {
class SpriteRendererState;
}

/// A picture to draw: `{texture}` is all of a texture, `{texture, frame}` a part of an atlas.
/// With no texture it is a white rectangle of the frame's size.
struct SpriteFrame {
  Texture texture;
  Frame frame;
  bool operator==(const SpriteFrame&) const = default;
};

struct Placement {
  Vec2 position;       ///< Of the pivot.
  Vec2 scale{1, 1};    ///< Units a texel.
  float rotation = 0;  ///< Degrees about the pivot, clockwise on the screen.
  bool flip_x = false;
  bool flip_y = false;
  std::optional<Vec2> pivot;  ///< Replaces the frame's.
  Color tint;                 ///< Multiplies the image before the effects.
  float opacity = 1;          ///< Multiplies the result after them.
};

/// One of many, for the draw that takes a span.
struct Sprite {
  Actor actor;
  const SpriteFrame* frame = nullptr;  ///< Read during the call only.
  Placement placement;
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
};

/// Of the last begin and end.
struct SpriteStats {
  std::size_t sprites = 0;
  std::size_t draw_calls = 0;
  /// Why batches ended early. Their sum is `draw_calls` less one.
  std::size_t material_breaks = 0;
  std::size_t texture_breaks = 0;
};

/// Draws actors as sprites, in the order given, with premultiplied blending and no depth test.
/// Consecutive sprites of one material, on up to four textures, are one draw call.
class SpriteRenderer {
 public:
  explicit SpriteRenderer(Device& device);
  SpriteRenderer(SpriteRenderer&&) noexcept;
  SpriteRenderer& operator=(SpriteRenderer&&) noexcept;
  ~SpriteRenderer();

  /// Compiles every program that the material can need in such a pass, and makes the distance
  /// fields of `frames`, so that no first use stutters. Reports GLSL errors at their line.
  Status prepare(const Material& material, const SpritePass& pass = {},
                 std::span<const SpriteFrame> frames = {});

  void begin(const SpritePass& pass);
  /// Queues a sprite with the values that its actor has now. The default Actor draws plainly.
  void draw(const World& world, Actor actor, const SpriteFrame& frame,
            const Placement& placement = {});
  void draw(const World& world, std::span<const Sprite> sprites);
  /// Draws the queue into the bound framebuffer. A sprite that cannot be drawn (a despawned actor,
  /// a frame outside its texture) is left out, and the first such error is returned.
  Status end();

  [[nodiscard]] SpriteStats stats() const;

 private:
  std::unique_ptr<detail::SpriteRendererState> state_;
};

}  // namespace actorfx
