#include "draw/mesh/mesh_geometry.hpp"

#include <algorithm>
#include <numeric>

#include "core/geometry/math3d.hpp"

namespace actorfx::detail {
namespace {

/// Without normals, every corner becomes a vertex of its own.
PrimitiveGeometry fill_primitive(const Primitive& source, std::span<const Mat4> rest_pose) {
  PrimitiveGeometry primitive{{}, source.indices, {}, source.surface, !source.joints.empty()};
  std::vector<std::uint32_t> origins(source.positions.size());
  std::iota(origins.begin(), origins.end(), 0);
  if (primitive.indices.empty()) {
    primitive.indices = origins;
  } else if (source.normals.empty()) {
    origins = primitive.indices;
    std::iota(primitive.indices.begin(), primitive.indices.end(), 0);
  }
  primitive.vertices.reserve(origins.size());
  for (std::size_t at = 0; at < origins.size(); ++at) {
    const std::uint32_t i = origins[at];
    const Mat4 rest = skin_matrix(source, i, rest_pose);
    MeshVertex vertex{source.positions[i]};
    if (source.normals.empty()) {
      const auto corner = [&](std::size_t k) { return source.positions[origins[at - at % 3 + k]]; };
      const Vec3 face = cross(corner(1) - corner(0), corner(2) - corner(0));
      vertex.normal = normalize(determinant(rest) < 0 ? face * -1 : face);
    } else {
      vertex.normal = normalize(source.normals[i]);
    }
    vertex.uv = source.uvs.empty() ? Vec2{} : source.uvs[i];
    vertex.color = source.colors.empty() ? Color{} : source.colors[i];
    if (primitive.skinned) {
      std::copy(source.joints[i].begin(), source.joints[i].end(), vertex.joints.begin());
      vertex.weights = unit_weights(source.weights[i]);
    }
    vertex.rest_position = transform_point(rest, vertex.position);
    vertex.rest_normal = transform_normal(rest, vertex.normal);
    primitive.vertices.push_back(vertex);
  }
  return primitive;
}

/// Gives each primitive its area and its piece places, and returns the area of all.
double share_out_places(std::vector<PrimitiveGeometry>& primitives) {
  double whole = 0;
  for (PrimitiveGeometry& primitive : primitives) {
    for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
      primitive.area += primitive.triangle_area(first);
    }
    whole += primitive.area;
  }
  double before = 0;
  const auto place = [&] {
    return whole > 0 ? static_cast<int>(std::lround(before / whole * piece_place_count)) : 0;
  };
  for (PrimitiveGeometry& primitive : primitives) {
    primitive.first_place = place();
    before += primitive.area;
    primitive.end_place = place();
  }
  return whole;
}

}  // namespace

double PrimitiveGeometry::triangle_area(std::size_t first) const {
  const auto corner = [&](std::size_t k) { return vertices[indices[first + k]].rest_position; };
  return length(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
}

float longest_side(const Bounds& bounds) {
  const Vec3 size = bounds.max - bounds.min;
  return std::max({size.x, size.y, size.z, 1e-18F});
}

MeshGeometry::MeshGeometry(const Model& model)
    : bounds(empty_bounds),
      joint_bounds(model.joints.size(), empty_bounds),
      rigid_bounds(empty_bounds) {
  sample_pose(model, -1, 0, rest_pose);
  for (const Primitive& primitive : model.primitives) {
    primitives.push_back(fill_primitive(primitive, rest_pose));
    blends = blends || primitive.surface.alpha_mode == AlphaMode::blend;
    for (MeshVertex& vertex : primitives.back().vertices) {
      // Nodes that are each within range can multiply to infinity, which would not sort.
      if (!std::isfinite(length(vertex.rest_position))) {
        vertex.rest_position = {};
      }
      include(bounds, vertex.rest_position);
      if (!primitives.back().skinned) {
        include(rigid_bounds, vertex.position);
      }
      for (std::size_t slot = 0; slot < 4; ++slot) {
        if (vertex.weights[slot] > 0) {
          include(joint_bounds[static_cast<std::size_t>(vertex.joints[slot])], vertex.position);
        }
      }
    }
  }
  fill_hull(primitives);
  const float longest = longest_side(bounds);
  for (PrimitiveGeometry& primitive : primitives) {
    for (MeshVertex& vertex : primitive.vertices) {
      vertex.rest_position = (vertex.rest_position - bounds.min) * (1 / longest);
    }
  }
  area = share_out_places(primitives);
}

}  // namespace actorfx::detail
