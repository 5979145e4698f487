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

/// Gives three floats for each vertex.
ACTORFX_EXPORT(three_miters) {
  ACTORFX_TAKE(const Model model, read_triangles(in));
  const Primitive& given = model.primitives[0];
  const detail::MeshGeometry geometry(model);
  const std::vector<detail::MeshVertex>& vertices = geometry.primitives[0].vertices;
  // Without normals, each index has become a vertex of its own.
  const bool split = given.normals.empty() && !given.indices.empty();
  std::vector<Vec3> miters(given.positions.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    miters[split ? given.indices[i] : i] = vertices[i].miter;
  }
  put_bytes(miters.data(), miters.size() * sizeof(Vec3));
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
