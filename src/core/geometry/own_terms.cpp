#include "core/geometry/own_terms.hpp"

#include "core/geometry/math3d.hpp"

namespace actorfx::detail {
namespace {

/// A step in the world as one in the space that `m` leads from. All 0 if `m` flattens that space.
Vec3 undo_step(const Mat4& m, Vec3 step) {
  const Vec3 x = column(m, 0);
  const Vec3 y = column(m, 1);
  const Vec3 z = column(m, 2);
  const Vec3 own = Vec3{dot(cross(y, z), step), dot(cross(z, x), step), dot(cross(x, y), step)} *
                   (1 / determinant(m));
  return std::isfinite(own.x + own.y + own.z) ? own : Vec3{};
}

/// Shortens a step until it fits the range, as clamping each number would turn it.
Vec3 fit_step(Vec3 step, const WorldParam& param) {
  float share = 1;
  for (const float number : {step.x, step.y, step.z}) {
    const float limit = number > 0 ? param.max : param.min;
    share = number * limit > 0 ? std::min(share, limit / number) : share;
  }
  return step * share;
}

/// `given` has 0 for the numbers that the parameter lacks.
Vec3 in_own_terms(const WorldParam& param, const OwnSpace& space, Vec3 given) {
  const Mat4& m = space.to_world;
  // Angles and pairs of numbers have y down, also on a mesh, whose own y is up.
  const bool flat = param.count < 3;
  const float down = flat && space.target == Target::mesh ? -1 : 1;
  const auto own_step = [&](Vec3 step) {
    const Vec3 own = undo_step(m, step);
    return Vec3{own.x, own.y * down, flat ? 0 : own.z};
  };
  switch (param.kind) {
    case ParamKind::angle: {
      const float radians = given.x * radians_per_degree;
      const Vec3 way = own_step({std::cos(radians), std::sin(radians), 0});
      const float degrees = std::atan2(way.y, way.x) / radians_per_degree;
      return {degrees < param.min ? degrees + 360 : degrees, 0, 0};
    }
    case ParamKind::direction:
      return fit_step(normalize(own_step(given), {}) * length(given), param);
    case ParamKind::offset:
      return fit_step(own_step(given), param);
    case ParamKind::lean:
      return {given.x * normalize(column(m, 0), {}).x, 0, 0};
    case ParamKind::point:
      break;
  }
  const Vec3 away = given - column(m, 3);
  if (!flat) {
    return undo_step(m, away);
  }
  const Vec3 at = undo_step(m, {away.x, away.y, 0}) - space.bounds.min;
  const Vec3 size = space.bounds.max - space.bounds.min;
  const float along = at.y / std::max(size.y, 1e-18F);
  return {at.x / std::max(size.x, 1e-18F), down > 0 ? along : 1 - along, 0};
}

}  // namespace

OwnSpace sprite_space(Vec3 right, Vec3 down, Vec3 origin, Size frame) {
  const Vec3 out = normalize(cross(right, down), {});
  return {Target::sprite,
          {right.x, right.y, right.z, 0, down.x, down.y, down.z, 0, out.x, out.y, out.z, 0,
           origin.x, origin.y, origin.z, 1},
          {{}, {static_cast<float>(frame.width), static_cast<float>(frame.height), 0}}};
}

void localize(const MaterialData& material, const OwnSpace& space, float* values) {
  for (const WorldParam& param : material.in_world) {
    std::array<float, 3> numbers{};
    std::copy_n(values + param.offset, param.count, numbers.begin());
    const Vec3 own = in_own_terms(param, space, {numbers[0], numbers[1], numbers[2]});
    numbers = {own.x, own.y, own.z};
    std::transform(numbers.begin(), numbers.begin() + param.count, values + param.offset,
                   [&](float number) { return std::clamp(number, param.min, param.max); });
  }
}

const float* localized(const MaterialData& material, const OwnSpace& space, const float* values,
                       std::vector<float>& copy) {
  copy.assign(values, values + material.value_count);
  localize(material, space, copy.data());
  return copy.data();
}

}  // namespace actorfx::detail
