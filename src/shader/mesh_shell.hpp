#pragma once

#include <cstdint>
#include <vector>

#include "shader/program_source.hpp"

namespace actorfx::detail {

enum class MeshOutput { color, hull, depth };

/// Which program a draw needs. A software rasteriser runs both sides of every branch, so whatever a
/// whole draw can do without is compiled out.
struct MeshVariant {
  MeshOutput output = MeshOutput::color;
  bool effects = false;  ///< Some actor has an active effect, or is translucent.
  bool skinned = false;
  bool masked = false;
  bool image = false;
  bool emission_image = false;
  bool shadowed = false;
  bool encodes = false;

  [[nodiscard]] std::uint32_t key() const {
    auto key = static_cast<std::uint32_t>(output);
    for (const bool flag : {effects, skinned, masked, image, emission_image, shadowed, encodes}) {
      key = key << 1U | (flag ? 1U : 0U);
    }
    return key;
  }
};

/// Positions in ProgramSource::uniforms and ProgramSource::samplers.
enum MeshUniform : std::size_t {
  mesh_to_view,
  mesh_to_clip,
  mesh_to_shadow,
  mesh_light,
  mesh_part,
  mesh_records
};
enum MeshUnit : int { mesh_data_unit, mesh_image_unit, mesh_emission_unit, mesh_shadow_unit };

Result<ProgramSource> make_mesh_program(const MaterialData& material, const MeshVariant& variant,
                                        std::string_view view);

/// Texels of a record that hold an actor's values and its seed shift.
inline std::size_t mesh_value_texels(const MaterialData& material) {
  return static_cast<std::size_t>(material.value_count + 2 + 3) / 4;
}

/// What a material's instances do on a mesh while active, one bit for each.
struct MeshTraits {
  std::uint64_t applies = 0;
  std::uint64_t cuts = 0;
  std::uint64_t blends = 0;
  std::uint64_t moves = 0;
  std::uint64_t hull = 0;
};
MeshTraits mesh_traits(const MaterialData& material);

/// One for each instance that does not apply to meshes.
std::vector<Error> mesh_warnings(const MaterialData& material);

}  // namespace actorfx::detail
