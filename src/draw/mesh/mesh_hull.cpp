// The outline is an inverted hull: the mesh's back faces, pushed out along each vertex's miter.

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/geometry/math3d.hpp"
#include "draw/mesh/mesh_geometry.hpp"

namespace actorfx::detail {
namespace {

/// Where one or more vertices lie, and the faces around it.
struct HullPoint {
  Vec3 normals;  ///< Their normals, each times its angle here.
  Vec3 inward;   ///< The integral of the direction over their corners. Zero inside a flat surface.
  float angles = 0;
  std::uint32_t parent = 0;  ///< Union-find, towards the point that stands for its island.

  // Of the whole island, at that point only.
  Bounds bounds = empty_bounds;
  Vec3 facing;  ///< The sum of the normals, each times its face's area.
  float area = 0;
  bool two_sided = true;

  /// A cape or a leaf: its faces look much the same way, so from the front none is a back face.
  [[nodiscard]] bool is_sheet() const { return two_sided && length(facing) > 0.7F * area; }
};

class Hull {
 public:
  explicit Hull(std::vector<PrimitiveGeometry>& primitives) {
    weld(primitives);
    // Islands are complete only after the first round.
    for (const auto visit : {&Hull::add_corner, &Hull::measure, &Hull::finish}) {
      const std::uint32_t* points = point_of_.data();
      for (PrimitiveGeometry& primitive : primitives) {
        for (std::size_t at = 0; at < primitive.indices.size(); ++at) {
          const auto index = [&](std::size_t step) {
            return primitive.indices[at - at % 3 + (at + step) % 3];
          };
          MeshVertex& vertex = primitive.vertices[index(0)];
          (this->*visit)({primitive, vertex, points[index(0)], points[index(1)],
                          primitive.vertices[index(1)].position - vertex.position,
                          primitive.vertices[index(2)].position - vertex.position,
                          primitive.indices[at - at % 3 + 2 - at % 3]});
        }
        points += primitive.vertices.size();
      }
    }
  }

 private:
  /// One of a triangle's three.
  struct Corner {
    PrimitiveGeometry& primitive;
    MeshVertex& vertex;
    std::uint32_t point;
    std::uint32_t next_point;
    Vec3 to_next;
    Vec3 to_previous;
    std::uint32_t reversed;  ///< The index in its place, were the triangle turned over.
  };

  void weld(const std::vector<PrimitiveGeometry>& primitives) {
    std::vector<const MeshVertex*> vertices;
    for (const PrimitiveGeometry& primitive : primitives) {
      for (const MeshVertex& vertex : primitive.vertices) {
        vertices.push_back(&vertex);
      }
    }
    const auto is_before = [&](std::uint32_t a, std::uint32_t b) {
      const auto place = [](const MeshVertex* vertex) {
        const Vec3& own = vertex->position;
        const Vec3& rest = vertex->rest_position;
        return std::tie(own.x, own.y, own.z, rest.x, rest.y, rest.z);
      };
      return place(vertices[a]) < place(vertices[b]);
    };
    std::vector<std::uint32_t> order(vertices.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), is_before);
    point_of_.resize(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
      if (i == 0 || is_before(order[i - 1], order[i])) {
        points_.push_back({.parent = static_cast<std::uint32_t>(points_.size())});
      }
      point_of_[order[i]] = points_.back().parent;
    }
  }

  HullPoint& island_of(std::uint32_t point) {
    while (points_[point].parent != point) {
      point = points_[point].parent = points_[points_[point].parent].parent;
    }
    return points_[point];
  }

  void add_corner(const Corner& corner) {
    const std::uint32_t other = island_of(corner.next_point).parent;
    island_of(corner.point).parent = other;
    const Vec3 out = normalize(corner.to_next, {});
    const Vec3 back = normalize(corner.to_previous, {});
    const Vec3 face = cross(out, back);
    if (length(face) > 0) {
      HullPoint& point = points_[corner.point];
      const float angle = std::atan2(length(face), dot(out, back));
      // The corners of a primitive that its joint mirrors run the other way round.
      const float side = dot(face, corner.vertex.normal) < 0 ? -1 : 1;
      point.normals = point.normals + normalize(face) * (angle * side);
      point.inward = point.inward + normalize(out + back, {}) * length(out - back);
      point.angles += angle;
    }
  }

  void measure(const Corner& corner) {
    HullPoint& island = island_of(corner.point);
    const Surface& surface = corner.primitive.surface;
    const Vec3 face = cross(corner.to_next, corner.to_previous);
    include(island.bounds, corner.vertex.position);
    island.facing = island.facing + face;
    island.area += length(face);
    // A hull would show through a translucent sheet.
    island.two_sided =
        island.two_sided && surface.double_sided && surface.alpha_mode != AlphaMode::blend;
  }

  void finish(const Corner& corner) {
    const HullPoint& point = points_[corner.point];
    const HullPoint& island = island_of(corner.point);
    const float agreement = point.angles > 0 ? length(point.normals) / point.angles : 1;
    // A sheet may also be modelled as two layers, back to back.
    const bool is_doubled = agreement < 1e-3F;
    const float angle = is_doubled ? point.angles / 2 : point.angles;
    constexpr float nearly_all_round = 6;
    if ((is_doubled || island.is_sheet()) && angle < nearly_all_round) {
      // The rim of a sheet grows within the sheet.
      corner.vertex.miter =
          normalize(point.inward, {}) * (-1 / std::max(std::sin(angle / 2), 0.5F));
    } else if (!is_doubled) {
      corner.vertex.miter = normalize(point.normals, {}) * (1 / std::max(agreement, 0.5F));
    }
    corner.vertex.island_size = longest_side(island.bounds);
    if (island.is_sheet()) {
      corner.primitive.sheet_backs.push_back(corner.reversed);
    }
  }

  std::vector<HullPoint> points_;
  std::vector<std::uint32_t> point_of_;  ///< For the vertices of all primitives, in order.
};

}  // namespace

void fill_hull(std::vector<PrimitiveGeometry>& primitives) { Hull{primitives}; }

}  // namespace actorfx::detail
