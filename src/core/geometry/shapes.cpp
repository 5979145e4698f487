#include "core/geometry/shapes.hpp"

#include "actorfx/core/model.hpp"
#include "core/geometry/math3d.hpp"

namespace actorfx {
namespace detail {
namespace {

constexpr int shape_segments = 48;

struct SurfacePoint {
  Vec3 position;
  Vec3 normal;
};

/// Adds the surface that `point(u, v)` traces. Seen from outside, u runs right and v down.
template <class Point>
void add_patch(Primitive& out, int columns, int rows, Point point) {
  const auto first = static_cast<std::uint32_t>(out.positions.size());
  for (int row = 0; row <= rows; ++row) {
    for (int at = 0; at <= columns; ++at) {
      const Vec2 uv{static_cast<float>(at) / static_cast<float>(columns),
                    static_cast<float>(row) / static_cast<float>(rows)};
      const SurfacePoint traced = point(uv.x, uv.y);
      out.positions.push_back(traced.position);
      out.normals.push_back(traced.normal);
      out.uvs.push_back(uv);
      if (row > 0 && at > 0) {
        const std::uint32_t here = first + row * (columns + 1) + at;
        const std::uint32_t above = here - (columns + 1);
        out.indices.insert(out.indices.end(), {above - 1, here - 1, here, above - 1, here, above});
      }
    }
  }
}

void add_square(Primitive& out, Vec3 normal, Vec3 right, float distance) {
  const Vec3 down = cross(right, normal);
  add_patch(out, 1, 1, [&](float u, float v) {
    return SurfacePoint{normal * distance + right * (u - 0.5F) + down * (v - 0.5F), normal};
  });
}

/// The sine and cosine of a share of a turn. Both ends of a seam get the very same numbers.
Vec2 around(float share) {
  if (share == 0.5F) {
    return {0, -1};
  }
  const float angle = (share - std::floor(share)) * 360 * radians_per_degree;
  return {std::sin(angle), std::cos(angle)};
}

/// Turns `profile(v)`, which gives distance from the y axis as x, about that axis.
template <class Profile>
void add_lathe(Primitive& out, int rows, Profile profile) {
  add_patch(out, shape_segments, rows, [&](float u, float v) {
    const Vec2 turn = around(u);
    const auto spin = [&](Vec3 p) { return Vec3{-p.x * turn.x, p.y, -p.x * turn.y}; };
    const SurfacePoint flat = profile(v);
    return SurfacePoint{spin(flat.position), spin(flat.normal)};
  });
}

void add_cylinder(Primitive& out) {
  add_lathe(out, 1, [](float v) { return SurfacePoint{{v / 2, 0.5F, 0}, {0, 1, 0}}; });
  add_lathe(out, 1, [](float v) { return SurfacePoint{{0.5F - v / 2, -0.5F, 0}, {0, -1, 0}}; });
  for (std::size_t i = 0; i < out.positions.size(); ++i) {
    out.uvs[i] = {0.5F + out.positions[i].x, 0.5F + out.positions[i].z * out.normals[i].y};
  }
  add_lathe(out, 1, [](float v) { return SurfacePoint{{0.5F, 0.5F - v, 0}, {1, 0, 0}}; });
}

Primitive shape_primitive(Shape shape) {
  Primitive out;
  switch (shape) {
    case Shape::cube:
      for (const float side : {1.0F, -1.0F}) {
        add_square(out, {0, 0, side}, {side, 0, 0}, 0.5F);
        add_square(out, {side, 0, 0}, {0, 0, -side}, 0.5F);
        add_square(out, {0, side, 0}, {1, 0, 0}, 0.5F);
      }
      break;
    case Shape::sphere:
      add_lathe(out, shape_segments / 2, [](float v) {
        const Vec2 turn = around(v / 2);
        return SurfacePoint{{turn.x / 2, turn.y / 2, 0}, {turn.x, turn.y, 0}};
      });
      break;
    case Shape::cylinder:
      add_cylinder(out);
      break;
    case Shape::torus:
      add_lathe(out, shape_segments / 2, [](float v) {
        const Vec2 turn = around(v);
        const Vec3 normal{-turn.y, turn.x, 0};
        return SurfacePoint{Vec3{0.35F, 0, 0} + normal * 0.15F, normal};
      });
      break;
    case Shape::plane:
      add_square(out, {0, 1, 0}, {1, 0, 0}, 0);
      out.surface.double_sided = true;
      break;
  }
  return out;
}

}  // namespace
}  // namespace detail

Model make_shape(Shape shape) {
  return {.name = std::string(detail::shape_names[static_cast<std::size_t>(shape)]),
          .primitives = {detail::shape_primitive(shape)}};
}

}  // namespace actorfx
