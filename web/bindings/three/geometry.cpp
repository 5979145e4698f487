#include <algorithm>

#include "bridge/call.hpp"
#include "bridge/items.hpp"
#include "core/try.hpp"
#include "draw/mesh/piece_places.hpp"

// The exports behind web/src/three/geometry.ts: what outlines and pieces need to know of a mesh.

namespace actorfx::web {
namespace {

Result<Model> read_triangles(Arguments& in) {
  Model model{.name = std::string(in.text()), .primitives = {read_vertices(in)}};
  int joints = 0;
  for (const auto& four : model.primitives[0].joints) {
    joints = std::max(joints, *std::max_element(four.begin(), four.end()) + 1);
  }
  model.joints.resize(joints);
  ACTORFX_TRY(check_model(model));
  return model;
}

}  // namespace

/// Also takes whether the triangles are two-sided. Gives each vertex's miter and island size, and
/// the indices of the triangles that only the hull has.
ACTORFX_EXPORT(three_hull) {
  ACTORFX_TAKE(Model model, read_triangles(in));
  Primitive& given = model.primitives[0];
  given.surface.double_sided = in.flag();
  detail::MeshGeometry geometry(model);
  detail::PrimitiveGeometry& made = geometry.primitives[0];
  // Without normals, each index has become a vertex of its own.
  const bool split = given.normals.empty() && !given.indices.empty();
  const auto origin_of = [&](std::uint32_t index) { return split ? given.indices[index] : index; };
  std::vector<std::array<float, 4>> miters(given.positions.size());
  for (std::uint32_t i = 0; i < made.vertices.size(); ++i) {
    const detail::MeshVertex& vertex = made.vertices[i];
    miters[origin_of(i)] = {vertex.miter.x, vertex.miter.y, vertex.miter.z, vertex.island_size};
  }
  std::vector<std::uint32_t>& backs = made.sheet_backs;
  std::transform(backs.begin(), backs.end(), backs.begin(), origin_of);
  put_bytes(miters.data(), miters.size() * sizeof(miters[0]));
  put_bytes(backs.data(), backs.size() * sizeof(backs[0]));
  return {};
}

/// Gives as many PiecePlaces as are asked for; none for triangles that have no area.
ACTORFX_EXPORT(three_places) {
  ACTORFX_TAKE(const Model model, read_triangles(in));
  detail::MeshGeometry geometry(model);
  int& count = geometry.primitives[0].end_place;
  count = std::clamp(in.integer(), 0, count);
  put_bytes(make_piece_places(geometry).data(), count * sizeof(detail::PiecePlace));
  return {};
}

}  // namespace actorfx::web
