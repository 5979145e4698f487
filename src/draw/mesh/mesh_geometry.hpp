#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "actorfx/core/model.hpp"

namespace actorfx::detail {

/// The attributes of mesh_vertex.glsl, in order.
struct MeshVertex {
  Vec3 position;
  Vec3 normal;
  Vec2 uv;
  Color color;
  std::array<float, 4> joints{};
  std::array<float, 4> weights{};
  Vec3 rest_position;  ///< As Pixel::position.
  Vec3 rest_normal;
  /// The step that moves all faces at this point out by about one unit. Vertices that share a place
  /// share it, so a hull has no gaps.
  Vec3 miter;
  /// The longest side of all that is connected to it, as `position` measures. An island that is
  /// scaled away loses its outline by this.
  float island_size = 0;
};
inline constexpr std::array<int, 9> mesh_attribute_widths = {3, 3, 2, 4, 4, 4, 3, 3, 4};

/// Points of a mesh's surface from which pieces start; see piece_places.hpp.
inline constexpr int piece_place_count = 8192;

struct PrimitiveGeometry {
  /// Of the triangle whose indices begin at `first`, in the units of `area`.
  [[nodiscard]] double triangle_area(std::size_t first) const;

  std::vector<MeshVertex> vertices;
  std::vector<std::uint32_t> indices;
  /// Further triangles for the hull alone: those of flat, two-sided parts, turned over.
  std::vector<std::uint32_t> sheet_backs;
  Surface surface;
  bool skinned = false;
  double area = 0;  ///< At rest, in squares of the mesh's longest side.
  /// Its share of the mesh's piece places.
  int first_place = 0;
  int end_place = 0;
};

/// Sets each vertex's `miter` and `island_size`, and each primitive's `sheet_backs`.
void fill_hull(std::vector<PrimitiveGeometry>& primitives);

/// Never 0, so that it can divide.
float longest_side(const Bounds& bounds);

/// A checked model, with all that was missing filled in.
struct MeshGeometry {
  explicit MeshGeometry(const Model& model);

  std::vector<PrimitiveGeometry> primitives;
  bool blends = false;  ///< Some primitive has AlphaMode::blend.
  std::vector<Mat4> rest_pose;
  Bounds bounds;    ///< At rest.
  double area = 0;  ///< The sum of the primitives'.
  /// Of the vertices that each joint moves, before it does; and of those that none moves.
  std::vector<Bounds> joint_bounds;
  Bounds rigid_bounds;
};

}  // namespace actorfx::detail
