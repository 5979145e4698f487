#include "draw/mesh/piece_places.hpp"

#include <algorithm>
#include <span>

#include "core/geometry/math3d.hpp"

namespace actorfx::detail {
namespace {

using TriangleCorners = std::array<const MeshVertex*, 3>;

/// A place has room for four joints, and a triangle's corners for twelve. The strongest stay.
void blend_joints(const TriangleCorners& corners, const std::array<float, 3>& shares,
                  PiecePlace& place) {
  struct Pull {
    float joint = 0;
    float weight = 0;
  };
  std::array<Pull, 12> pulls{};
  for (std::size_t at = 0; at < pulls.size(); ++at) {
    const MeshVertex& corner = *corners[at / 4];
    pulls[at].joint = corner.joints[at % 4];
    const auto is_same = [&](const Pull& pull) { return pull.joint == pulls[at].joint; };
    std::find_if(pulls.begin(), pulls.end(), is_same)->weight +=
        corner.weights[at % 4] * shares[at / 4];
  }
  std::partial_sort(pulls.begin(), pulls.begin() + 4, pulls.end(),
                    [](const Pull& a, const Pull& b) { return a.weight > b.weight; });
  const auto joint = [&](std::size_t at) { return static_cast<std::uint32_t>(pulls[at].joint); };
  place.first_joints = joint(0) | joint(1) << 16U;
  place.last_joints = joint(2) | joint(3) << 16U;
  place.weights =
      unit_weights({pulls[0].weight, pulls[1].weight, pulls[2].weight, pulls[3].weight});
}

/// `along` and `across` run from 0 to 1; equal steps of each cover equal areas.
PiecePlace place_in_triangle(const TriangleCorners& corners, float along, float across,
                             bool skinned) {
  const float far = std::sqrt(along);
  const std::array shares = {1 - far, far * (1 - across), far * across};
  PiecePlace place{.color = {0, 0, 0, 0}};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const MeshVertex& corner = *corners[i];
    const float share = shares[i];
    place.position = place.position + corner.position * share;
    place.normal = place.normal + corner.normal * share;
    place.rest_position = place.rest_position + corner.rest_position * share;
    place.rest_normal = place.rest_normal + corner.rest_normal * share;
    place.u += corner.uv.x * share;
    place.v += corner.uv.y * share;
    const Color& sum = place.color;
    place.color = {sum.r + corner.color.r * share, sum.g + corner.color.g * share,
                   sum.b + corner.color.b * share, sum.a + corner.color.a * share};
  }
  place.normal = normalize(place.normal);
  place.rest_normal = normalize(place.rest_normal);
  if (skinned) {
    blend_joints(corners, shares, place);
  }
  return place;
}

void spread_over(const PrimitiveGeometry& primitive, std::span<PiecePlace> places) {
  constexpr double golden_step = 0.6180339887498949;
  std::size_t first = 0;  // Of the triangle's indices.
  double before = 0;      // The area of earlier triangles.
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto index = static_cast<double>(i);
    const double wanted = (index + 0.5) / static_cast<double>(places.size()) * primitive.area;
    while (first + 3 < primitive.indices.size() &&
           before + primitive.triangle_area(first) < wanted) {
      before += primitive.triangle_area(first);
      first += 3;
    }
    const auto corner = [&](std::size_t k) {
      return &primitive.vertices[primitive.indices[first + k]];
    };
    const double along = (wanted - before) / std::max(primitive.triangle_area(first), 1e-30);
    places[i] = place_in_triangle(
        {corner(0), corner(1), corner(2)}, static_cast<float>(std::clamp(along, 0.0, 1.0)),
        static_cast<float>(std::fmod(0.5 + index * golden_step, 1)), primitive.skinned);
  }
}

/// Halves them along their longest side, again and again. The sort is stable, so that every
/// standard library gives the same order.
void order_by_neighbourhood(std::span<const PiecePlace*> places) {
  if (places.size() < 2) {
    return;
  }
  Bounds bounds = empty_bounds;
  for (const PiecePlace* place : places) {
    include(bounds, place->rest_position);
  }
  const Vec3 size = bounds.max - bounds.min;
  float Vec3::*axis = size.x >= size.y ? &Vec3::x : &Vec3::y;
  axis = size.*axis >= size.z ? axis : &Vec3::z;
  std::stable_sort(places.begin(), places.end(), [&](const PiecePlace* a, const PiecePlace* b) {
    return a->rest_position.*axis < b->rest_position.*axis;
  });
  order_by_neighbourhood(places.first(places.size() / 2));
  order_by_neighbourhood(places.subspan(places.size() / 2));
}

}  // namespace

std::vector<PiecePlace> make_piece_places(const MeshGeometry& geometry) {
  std::vector<PiecePlace> spread(piece_place_count);
  std::vector<const PiecePlace*> order(spread.size());
  std::transform(spread.begin(), spread.end(), order.begin(),
                 [](const PiecePlace& place) { return &place; });
  for (const PrimitiveGeometry& primitive : geometry.primitives) {
    const auto count = static_cast<std::size_t>(primitive.end_place - primitive.first_place);
    spread_over(primitive, std::span(spread).subspan(primitive.first_place, count));
    order_by_neighbourhood(std::span(order).subspan(primitive.first_place, count));
  }
  std::vector<PiecePlace> places(spread.size());
  std::transform(order.begin(), order.end(), places.begin(),
                 [](const PiecePlace* place) { return *place; });
  return places;
}

}  // namespace actorfx::detail
