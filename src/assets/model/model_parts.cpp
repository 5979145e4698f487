#include <algorithm>
#include <set>

#include "actorfx/assets/gltf.hpp"
#include "assets/atlas_reader.hpp"
#include "assets/numbering.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx {
namespace detail {
namespace {

/// For each part, whether the pattern fits it, its node or a node above that.
std::vector<bool> parts_that_fit(const Model& model, std::string_view pattern) {
  std::vector<bool> nodes;
  for (const ModelNode& node : model.nodes) {
    nodes.push_back((node.parent >= 0 && nodes[node.parent]) ||
                    (!node.name.empty() && fits_pattern(node.name, pattern)));
  }
  std::vector<bool> parts;
  for (const ModelPart& part : model.parts) {
    parts.push_back((part.node >= 0 && nodes[part.node]) || fits_pattern(part.name, pattern));
  }
  return parts;
}

Error no_such_part(const Model& model, const std::string& pattern) {
  constexpr std::size_t most_listed = 40;
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  for (const ModelPart& part : model.parts) {
    if (seen.insert(part.name).second) {
      names.push_back(part.name);
    }
  }
  return {model.name, 0, "there is no part " + quote(pattern),
          names.empty() || names.size() > most_listed
              ? suggest(pattern, names)
              : "Its parts are " + quote_some(names, most_listed) + ". In a name, * is any text"};
}

bool lies_in_model(const ModelPart& part, const Model& model) {
  if (part.node >= std::ssize(model.nodes) || part.primitive >= model.primitives.size()) {
    return false;
  }
  const Primitive& primitive = model.primitives[part.primitive];
  return !primitive.indices.empty() && part.first_vertex < primitive.positions.size() &&
         part.vertex_count <= primitive.positions.size() - part.first_vertex;
}

/// Gives each old vertex's new place.
std::vector<std::uint32_t> remove_vertices(Primitive& primitive, const std::vector<bool>& gone) {
  std::vector<std::uint32_t> places;
  std::uint32_t kept = 0;
  for (const bool is_gone : gone) {
    places.push_back(kept);
    kept += is_gone ? 0 : 1;
  }
  const auto close_up = [&](auto& values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!gone[i]) {
        values[places[i]] = values[i];
      }
    }
    values.resize(values.empty() ? 0 : kept);
  };
  close_up(primitive.positions);
  close_up(primitive.normals);
  close_up(primitive.uvs);
  close_up(primitive.colors);
  close_up(primitive.joints);
  close_up(primitive.weights);
  std::vector<std::uint32_t> indices;
  for (std::size_t at = 0; at + 2 < primitive.indices.size(); at += 3) {
    const std::uint32_t* corner = &primitive.indices[at];
    if (!gone[corner[0]] && !gone[corner[1]] && !gone[corner[2]]) {
      indices.insert(indices.end(), {places[corner[0]], places[corner[1]], places[corner[2]]});
    }
  }
  primitive.indices = std::move(indices);
  return places;
}

void remove_parts(Model& model, const std::vector<bool>& hidden) {
  std::vector<std::vector<std::size_t>> members(model.primitives.size());
  for (std::size_t index = 0; index < model.parts.size(); ++index) {
    members[model.parts[index].primitive].push_back(index);
  }
  std::vector<Primitive> primitives;
  std::vector<ModelPart> parts;
  for (std::size_t old = 0; old < members.size(); ++old) {
    Primitive& primitive = model.primitives[old];
    std::vector<bool> gone(primitive.positions.size());
    for (const std::size_t index : members[old]) {
      const ModelPart& part = model.parts[index];
      for (std::size_t i = 0; hidden[index] && i < part.vertex_count; ++i) {
        gone[part.first_vertex + i] = true;
      }
    }
    const std::vector<std::uint32_t> places = remove_vertices(primitive, gone);
    if (primitive.indices.empty() && !members[old].empty()) {
      continue;
    }
    for (const std::size_t index : members[old]) {
      if (!hidden[index]) {
        ModelPart& part = parts.emplace_back(std::move(model.parts[index]));
        part.primitive = primitives.size();
        part.first_vertex = places[part.first_vertex];
      }
    }
    primitives.push_back(std::move(primitive));
  }
  model.primitives = std::move(primitives);
  model.parts = std::move(parts);
}

}  // namespace
}  // namespace detail

Status hide_parts(Model& model, const std::vector<std::string>& names) {
  if (names.empty()) {
    return {};
  }
  ACTORFX_TRY(check_model(model));
  if (!std::all_of(model.parts.begin(), model.parts.end(),
                   [&](const ModelPart& part) { return detail::lies_in_model(part, model); })) {
    return Error{model.name, 0, "its parts do not match its primitives",
                 "Hide parts before changing the model"};
  }
  std::vector<bool> hidden(model.parts.size());
  for (const std::string& name : names) {
    const std::vector<bool> fitting = detail::parts_that_fit(model, name);
    if (std::count(fitting.begin(), fitting.end(), true) == 0) {
      return detail::no_such_part(model, name);
    }
    std::transform(hidden.begin(), hidden.end(), fitting.begin(), hidden.begin(),
                   std::logical_or<>());
  }
  if (std::count(hidden.begin(), hidden.end(), false) == 0) {
    return Error{model.name, 0, "hiding " + detail::quote_some(names) + " leaves nothing",
                 "Name fewer parts. A part takes those below it along"};
  }
  detail::remove_parts(model, hidden);
  return {};
}

}  // namespace actorfx
