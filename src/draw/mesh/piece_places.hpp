#pragma once

#include <vector>

#include "draw/mesh/mesh_geometry.hpp"

namespace actorfx::detail {

/// A point of a mesh's surface from which a piece may start: six texels for mesh_piece.glsl.
struct PiecePlace {
  Vec3 position;
  float u = 0;
  Vec3 normal;
  float v = 0;
  Vec3 rest_position;
  std::uint32_t first_joints = 0;  ///< Two of 16 bits each, the first in the low ones.
  Vec3 rest_normal;
  std::uint32_t last_joints = 0;
  Color color;
  std::array<float, 4> weights{};
};
inline constexpr int piece_place_texels = sizeof(PiecePlace) / 16;

/// `piece_place_count` places, spread by area in the rest pose. Those of a primitive are together,
/// and ordered as the leaves of a k-d tree, so that evenly spaced picks lie evenly on the surface.
std::vector<PiecePlace> make_piece_places(const MeshGeometry& geometry);

}  // namespace actorfx::detail
