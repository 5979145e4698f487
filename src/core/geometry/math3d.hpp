#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "actorfx/core/model.hpp"

namespace actorfx::detail {

inline constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/// `fallback` stands for a vector that has no direction.
inline Vec3 normalize(Vec3 a, Vec3 fallback = {0, 1, 0}) {
  const double x = a.x;
  const double y = a.y;
  const double z = a.z;
  const double size = std::sqrt(x * x + y * y + z * z);
  if (size == 0 || !std::isfinite(size)) {
    return fallback;
  }
  return {static_cast<float>(x / size), static_cast<float>(y / size), static_cast<float>(z / size)};
}

inline Vec3 column(const Mat4& m, std::size_t index) {
  return {m[4 * index], m[4 * index + 1], m[4 * index + 2]};
}
inline Vec3 transform_vector(const Mat4& m, Vec3 v) {
  return column(m, 0) * v.x + column(m, 1) * v.y + column(m, 2) * v.z;
}
inline Vec3 transform_point(const Mat4& m, Vec3 p) { return transform_vector(m, p) + column(m, 3); }
/// Negative for a matrix that mirrors.
inline float determinant(const Mat4& m) {
  return dot(column(m, 0), cross(column(m, 1), column(m, 2)));
}
/// The longest of the three axes.
inline float largest_scale(const Mat4& m) {
  return std::sqrt(std::max({dot(column(m, 0), column(m, 0)), dot(column(m, 1), column(m, 1)),
                             dot(column(m, 2), column(m, 2))}));
}
/// Unit length, and still at right angles to its surface after an uneven scale.
Vec3 transform_normal(const Mat4& m, Vec3 normal);
Mat4 multiply(const Mat4& a, const Mat4& b);
/// The reverse of to_matrix. Shear is lost.
Transform to_transform(const Mat4& m);
Mat4 look_along(Vec3 position, Vec3 direction);

inline constexpr float largest_float = std::numeric_limits<float>::max();
/// Holds nothing until a point is included.
inline constexpr Bounds empty_bounds = {{largest_float, largest_float, largest_float},
                                        {-largest_float, -largest_float, -largest_float}};
inline bool is_empty(const Bounds& bounds) { return bounds.min.x > bounds.max.x; }
inline Vec3 center_of(const Bounds& bounds) { return (bounds.min + bounds.max) * 0.5F; }
inline void include(Bounds& bounds, Vec3 p) {
  bounds.min = {std::min(bounds.min.x, p.x), std::min(bounds.min.y, p.y),
                std::min(bounds.min.z, p.z)};
  bounds.max = {std::max(bounds.max.x, p.x), std::max(bounds.max.y, p.y),
                std::max(bounds.max.z, p.z)};
}
/// Includes all of `box` as `m` places it.
void include(Bounds& bounds, const Bounds& box, const Mat4& m);

/// The blend of joint matrices that moves one vertex.
Mat4 skin_matrix(const Primitive& primitive, std::size_t vertex, std::span<const Mat4> pose);
/// A vertex's weights, scaled to a sum of 1.
std::array<float, 4> unit_weights(const std::array<float, 4>& weights);

}  // namespace actorfx::detail
