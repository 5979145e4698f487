#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "actorfx/core/world.hpp"
#include "actorfx/draw/texture.hpp"

namespace actorfx {

/// A picture to draw: `{texture}` is all of a texture, `{texture, frame}` a part of an atlas.
/// With no texture it is a white rectangle of the frame's size.
struct SpriteFrame {
  Texture texture;
  Frame frame;
  bool operator==(const SpriteFrame&) const = default;
};

/// How a sprite meets what lies behind it. Added and normal sprites share a draw call.
enum class Blend : std::uint8_t { normal, add, multiply, screen };

struct Placement {
  Vec2 position;       ///< Of the pivot.
  Vec2 scale{1, 1};    ///< Units a texel.
  float rotation = 0;  ///< Degrees about the pivot, clockwise on the screen.
  bool flip_x = false;
  bool flip_y = false;
  std::optional<Vec2> pivot;  ///< Replaces the frame's.
  Color tint;                 ///< Multiplies the image before the effects.
  float opacity = 1;          ///< Multiplies the result after them.
  Blend blend = Blend::normal;
  float z = 0;  ///< The third coordinate that the pass's matrix sees. It does not sort.
};

/// One of many, for the draw that takes a span.
struct Sprite {
  Actor actor;
  const SpriteFrame* frame = nullptr;  ///< Read during the call only.
  Placement placement;
};

/// Takes (x, y) to `origin + right * x + down * y`: a matrix a, b, c, d, tx, ty, in that order.
struct Affine {
  Vec2 right{1, 0};
  Vec2 down{0, 1};
  Vec2 origin;
  bool operator==(const Affine&) const = default;
};

struct PartVertex {
  Vec2 position;
  Vec2 uv;      ///< 0 to 1 over the part's untrimmed frame, y down.
  Color color;  ///< Multiplies the image.
};

/// One part of a whole actor: a sprite or, with `indices`, triangles. It lies in the actor's frame,
/// in texels from the top left with y down. What it points at is read during the call only.
struct Part {
  const SpriteFrame* frame = nullptr;
  Placement placement;  ///< Its `z` is not used. Triangles have their pivot at (0, 0).
  Affine transform;     ///< Applied after `placement`, as a bone is.
  std::span<const PartVertex> vertices;
  std::span<const std::uint16_t> indices;  ///< Three for each triangle.
};

}  // namespace actorfx
