#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "actorfx/core/model.hpp"
#include "actorfx/core/world.hpp"

namespace actorfx {

/// A handle into one MeshRenderer. The default is no mesh.
struct Mesh {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;
  bool operator==(const Mesh&) const = default;
};

struct MeshPlacement {
  Mat4 transform = identity_matrix;  ///< From the model to the world; see to_matrix.
  /// One matrix for each of the model's joints, as from sample_pose. Empty: at rest.
  /// Read during the call only.
  std::span<const Mat4> pose;
  Color tint;         ///< Multiplies the surface before the effects.
  float opacity = 1;  ///< Multiplies the result after them.
  bool casts_shadow = true;
};

/// One of many, for the draw that takes a span.
struct MeshInstance {
  Actor actor;
  Mesh mesh;
  MeshPlacement placement;
};

/// One of several meshes that are one actor, such as a knight and his sword.
struct MeshPart {
  Mesh mesh;
  /// Its `transform` leads into the actor's space. Its tint and opacity multiply the actor's.
  MeshPlacement placement;
  /// Its transform while the actor is at rest, which the actor's bounds and patterns are made from.
  /// Give it for a part that moves, so that they stick to it. By default it rests where it is.
  std::optional<Mat4> rest;
};

}  // namespace actorfx
