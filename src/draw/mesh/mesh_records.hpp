#pragma once

#include <array>
#include <cstdint>

#include "actorfx/core/value.hpp"

// What a mesh's vertex shader reads of actors, in texels of four 32-bit words. The *extras* hold
// all but the MeshRecords, and places in them count from their start.

namespace actorfx::detail {

/// Four columns of three.
using PackedAffine = std::array<float, 12>;

/// One mesh of one actor.
struct MeshRecord {
  PackedAffine transform{};  ///< From the mesh to the world.
  Color tint;
  float opacity = 1;
  /// The lowest bit: it casts a shadow. The others: 1 more than the texel of its PartRecord, or 0.
  std::uint32_t shadow_and_part = 0;
  std::uint32_t pose = 0;   ///< Its texel: three for each joint.
  std::uint32_t block = 0;  ///< 1 more than the texel of its value block, or 0 while idle.
};
inline constexpr int mesh_record_texels = sizeof(MeshRecord) / 16;

/// How one of an active actor's several meshes lies within it.
struct PartRecord {
  Vec3 bounds_min;  ///< Of the whole actor at rest.
  /// The actor's pieces are spread from 0 to 1 by area. This part has those from here to `area_to`.
  float area_from = 0;
  Vec3 bounds_size;
  float area_to = 0;
  PackedAffine to_actor{};
  PackedAffine actor_to_world{};
  PackedAffine to_rest{};  ///< From the mesh's MeshVertex::rest_position to the actor's.
};

/// One instance of a draw of pieces. Small runs, so that actors with few pieces waste little beside
/// those with many.
struct PieceRunRecord {
  static constexpr int most_pieces = 64;
  std::uint32_t record = 0;  ///< The texel of a copy of the actor's MeshRecord.
  std::uint32_t owner = 0;   ///< The effect's position in the material.
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

}  // namespace actorfx::detail
