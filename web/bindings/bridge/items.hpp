#pragma once

#include <cstring>
#include <vector>

#include "actorfx/core/model.hpp"
#include "bridge/call.hpp"

namespace actorfx::web {

/// A typed array of `Number` as items of several each. A last, partial item is left out.
template <class Item, class Number>
std::vector<Item> read_items(Arguments& in) {
  const auto numbers = in.array<Number>();
  std::vector<Item> items(numbers.size_bytes() / sizeof(Item));
  std::memcpy(static_cast<void*>(items.data()), numbers.data(), items.size() * sizeof(Item));
  return items;
}

/// All of a primitive but its surface.
inline Primitive read_vertices(Arguments& in) {
  Primitive primitive;
  primitive.positions = read_items<Vec3, float>(in);
  primitive.normals = read_items<Vec3, float>(in);
  primitive.uvs = read_items<Vec2, float>(in);
  primitive.colors = read_items<Color, float>(in);
  primitive.weights = read_items<std::array<float, 4>, float>(in);
  primitive.joints = read_items<std::array<std::uint16_t, 4>, std::uint16_t>(in);
  primitive.indices = read_items<std::uint32_t, std::uint32_t>(in);
  return primitive;
}

}  // namespace actorfx::web
