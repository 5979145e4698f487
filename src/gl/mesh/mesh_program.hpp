#pragma once

#include <cstdint>
#include <vector>

#include "gl/program_cache.hpp"

namespace actorfx::detail {

/// The bits of ProgramKey::kind. With none of MeshOutput, it draws the surface's colour.
enum MeshKind : std::uint32_t {
  mesh_hull = 1,
  mesh_depth = 2,
  mesh_effects = 4,  ///< Some actor has an active effect, or is translucent.
  mesh_skinned = 8,
  mesh_masked = 16,
  mesh_image = 32,
  mesh_emission_image = 64,
  mesh_shadowed = 128,
  mesh_encodes = 256,
  mesh_pieces = 512
};
enum class MeshOutput : std::uint32_t {
  color = 0,
  hull = mesh_hull,
  depth = mesh_depth,
  pieces = mesh_pieces
};

/// Positions in ProgramSource::uniforms and ProgramSource::samplers.
enum MeshUniform : std::size_t {
  mesh_to_view,
  mesh_to_clip,
  mesh_to_shadow,
  mesh_light,
  mesh_surface,
  mesh_records
};
enum MeshUnit : int { mesh_data_unit, mesh_image_unit, mesh_emission_unit, mesh_shadow_unit };
/// Pieces take no shadows.
inline constexpr int mesh_places_unit = mesh_shadow_unit;

Result<ProgramSource> make_mesh_program(const MaterialData& material, const EffectPlan& plan,
                                        const ProgramKey& key);

/// One for each instance that does not apply to meshes.
std::vector<Error> mesh_warnings(const MaterialData& material);

}  // namespace actorfx::detail
