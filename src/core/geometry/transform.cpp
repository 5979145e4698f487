#include "actorfx/core/transform.hpp"

#include "core/geometry/math3d.hpp"

namespace actorfx {

Quat rotation_from_degrees(Vec3 degrees) {
  const Vec3 half = detail::operator*(degrees, detail::radians_per_degree / 2);
  const Vec3 s{std::sin(half.x), std::sin(half.y), std::sin(half.z)};
  const Vec3 c{std::cos(half.x), std::cos(half.y), std::cos(half.z)};
  return {s.x * c.y * c.z - c.x * s.y * s.z, c.x * s.y * c.z + s.x * c.y * s.z,
          c.x * c.y * s.z - s.x * s.y * c.z, c.x * c.y * c.z + s.x * s.y * s.z};
}

Mat4 to_matrix(const Transform& transform) {
  const auto [x, y, z, w] = transform.rotation;
  const Vec3 s = transform.scale;
  const Vec3 p = transform.position;
  const float norm = x * x + y * y + z * z + w * w;
  const float k = norm > 0 ? 2 / norm : 0;
  // clang-format off
  return {(1 - k * (y * y + z * z)) * s.x, k * (x * y + z * w) * s.x, k * (x * z - y * w) * s.x, 0,
          k * (x * y - z * w) * s.y, (1 - k * (x * x + z * z)) * s.y, k * (y * z + x * w) * s.y, 0,
          k * (x * z + y * w) * s.z, k * (y * z - x * w) * s.z, (1 - k * (x * x + y * y)) * s.z, 0,
          p.x, p.y, p.z, 1};
  // clang-format on
}

Camera make_camera(const Perspective& perspective) {
  using detail::operator-;
  const float focal = 1 / std::tan(perspective.fov * detail::radians_per_degree / 2);
  const float depth = perspective.near_plane - perspective.far_plane;
  Mat4 projection{};
  projection[0] = focal / perspective.aspect;
  projection[5] = focal;
  projection[10] = (perspective.far_plane + perspective.near_plane) / depth;
  projection[11] = -1;
  projection[14] = 2 * perspective.far_plane * perspective.near_plane / depth;
  return {detail::look_along(perspective.position, perspective.target - perspective.position),
          projection};
}

namespace detail {

Mat4 look_along(Vec3 position, Vec3 direction) {
  const Vec3 back = normalize(direction * -1, {0, 0, 1});
  const Vec3 right = normalize(cross({0, 1, 0}, back), {1, 0, 0});
  const Vec3 up = cross(back, right);
  // clang-format off
  return {right.x, up.x, back.x, 0,
          right.y, up.y, back.y, 0,
          right.z, up.z, back.z, 0,
          -dot(right, position), -dot(up, position), -dot(back, position), 1};
  // clang-format on
}

Vec3 transform_normal(const Mat4& m, Vec3 normal) {
  const Vec3 turned = cross(column(m, 1), column(m, 2)) * normal.x +
                      cross(column(m, 2), column(m, 0)) * normal.y +
                      cross(column(m, 0), column(m, 1)) * normal.z;
  return normalize(determinant(m) < 0 ? turned * -1 : turned);
}

Mat4 multiply(const Mat4& a, const Mat4& b) {
  Mat4 product{};
  for (std::size_t at = 0; at < 16; at += 4) {
    for (std::size_t row = 0; row < 4; ++row) {
      product[at + row] = a[row] * b[at] + a[4 + row] * b[at + 1] + a[8 + row] * b[at + 2] +
                          a[12 + row] * b[at + 3];
    }
  }
  return product;
}

Transform to_transform(const Mat4& m) {
  const float mirror = determinant(m) < 0 ? -1 : 1;
  const Vec3 x = normalize(column(m, 0), normalize(cross(column(m, 1), column(m, 2)))) * mirror;
  const Vec3 y = normalize(column(m, 1), normalize(cross(column(m, 2), x)));
  const Vec3 z = cross(x, y);
  // Each candidate is the rotation times one of its own components: the largest is the most exact.
  const std::array<std::array<float, 4>, 4> candidates = {
      {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
       {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
       {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
       {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
  std::size_t best = 0;
  for (std::size_t i = 1; i < 4; ++i) {
    best = candidates[i][i] > candidates[best][best] ? i : best;
  }
  const auto& q = candidates[best];
  const float k = 0.5F / std::sqrt(q[best]);
  return {column(m, 3),
          {q[0] * k, q[1] * k, q[2] * k, q[3] * k},
          {length(column(m, 0)) * mirror, length(column(m, 1)), length(column(m, 2))}};
}

void include(Bounds& bounds, const Bounds& box, const Mat4& m) {
  const Vec3 half = (box.max - box.min) * 0.5F;
  const auto reach = [&](std::size_t row) {
    return std::abs(m[row]) * half.x + std::abs(m[4 + row]) * half.y +
           std::abs(m[8 + row]) * half.z;
  };
  const Vec3 center = transform_point(m, center_of(box));
  const Vec3 extent{reach(0), reach(1), reach(2)};
  include(bounds, center - extent);
  include(bounds, center + extent);
}

}  // namespace detail
}  // namespace actorfx
