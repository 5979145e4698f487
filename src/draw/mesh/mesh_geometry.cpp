#include "draw/mesh/mesh_geometry.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/geometry/math3d.hpp"

namespace actorfx::detail {
namespace {

/// Without normals, every corner becomes a vertex of its own.
PrimitiveGeometry fill_primitive(const Primitive& source, std::span<const Mat4> rest_pose) {
  PrimitiveGeometry primitive{{}, source.indices, source.surface, !source.joints.empty()};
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

/// The faces around a vertex: their normals, each times its angle there, and the sum of the angles.
struct VertexFan {
  MeshVertex* vertex = nullptr;
  Vec3 normals;
  float angles = 0;

  [[nodiscard]] auto place() const {
    const Vec3& own = vertex->position;
    const Vec3& rest = vertex->rest_position;
    return std::tie(own.x, own.y, own.z, rest.x, rest.y, rest.z);
  }
};

void add_fans(PrimitiveGeometry& primitive, std::vector<VertexFan>& fans) {
  const std::size_t first = fans.size();
  for (MeshVertex& vertex : primitive.vertices) {
    fans.push_back({&vertex});
  }
  for (std::size_t at = 0; at < primitive.indices.size(); ++at) {
    const auto corner = [&](std::size_t step) {
      return primitive.vertices[primitive.indices[at - at % 3 + (at + step) % 3]].position;
    };
    const Vec3 out = normalize(corner(1) - corner(0), {});
    const Vec3 back = normalize(corner(2) - corner(0), {});
    const Vec3 face = cross(out, back);
    if (length(face) > 0) {
      VertexFan& fan = fans[first + primitive.indices[at]];
      const float angle = std::atan2(length(face), dot(out, back));
      // The corners of a primitive that its joint mirrors run the other way round.
      const float side = dot(face, fan.vertex->normal) < 0 ? -1 : 1;
      fan.normals = fan.normals + normalize(face) * (angle * side);
      fan.angles += angle;
    }
  }
}

void fill_miters(std::vector<PrimitiveGeometry>& primitives) {
  std::vector<VertexFan> fans;
  for (PrimitiveGeometry& primitive : primitives) {
    add_fans(primitive, fans);
  }
  std::sort(fans.begin(), fans.end(),
            [](const VertexFan& a, const VertexFan& b) { return a.place() < b.place(); });
  for (std::size_t first = 0, end = 0; first < fans.size(); first = end) {
    VertexFan sum;
    for (; end < fans.size() && fans[end].place() == fans[first].place(); ++end) {
      sum.normals = sum.normals + fans[end].normals;
      sum.angles += fans[end].angles;
    }
    const float agreement = sum.angles > 0 ? length(sum.normals) / sum.angles : 1;
    for (std::size_t i = first; i < end; ++i) {
      fans[i].vertex->miter = normalize(sum.normals, {}) * (1 / std::max(agreement, 0.5F));
    }
  }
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
  fill_miters(primitives);
  const float longest = longest_side(bounds);
  for (PrimitiveGeometry& primitive : primitives) {
    for (MeshVertex& vertex : primitive.vertices) {
      vertex.rest_position = (vertex.rest_position - bounds.min) * (1 / longest);
    }
  }
  area = share_out_places(primitives);
}

}  // namespace actorfx::detail
