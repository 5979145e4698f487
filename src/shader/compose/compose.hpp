#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/definition/material_data.hpp"
#include "shader/compose/shader_text.hpp"

// Joins a material's effects and the sprite or mesh body into GLSL that is valid in ES 1.00,
// ES 3.00 and 3.30. A target adds its bindings, its texel reads and `main`; see
// docs/architecture.md.

namespace actorfx::detail {

/// A bit for each of a material's instances, the first in the lowest.
using InstanceSet = std::uint64_t;
inline constexpr InstanceSet all_instances = ~InstanceSet{0};

/// A number or vector that the code reads and the target declares.
struct ShaderInput {
  std::string identifier;  ///< In GLSL: "dissolve_edge_width".
  std::string name;        ///< For users: "dissolve.edge_width".
  int count = 1;
  int offset = -1;                  ///< In the actor's values; -1 when shared.
  Value value;                      ///< The material's.
  const ParamDef* param = nullptr;  ///< Null for a phase.
  bool in_vertex = false;
  bool in_fragment = false;
};

/// A sampler2D that the code reads and the target declares. It repeats and has no mipmaps. Noise
/// is read from red. An image is sRGB as stored, with premultiplied alpha. Only pieces read one in
/// the vertex shader.
struct ShaderTexture {
  std::string identifier;
  std::string name;
  std::shared_ptr<const TextureData> data;
  const ParamDef* param = nullptr;
};

struct ComposeOptions {
  Target target = Target::sprite;
  std::string_view view;
  /// For depth and shadow passes: only the effects that move vertices or uv, or that cut or blend.
  bool coverage_only = false;
  InstanceSet instances = all_instances;  ///< The others are left out.
  bool pieces = false;                    ///< The target can draw them.
  /// Makes each colour of a ramp an input, so that materials which differ in them share their text.
  bool ramps_as_inputs = false;
};

/// What the composed instances do, read from the tokens of the code that their stages can reach.
struct Traits {
  InstanceSet applies = 0;
  InstanceSet cuts = 0;
  InstanceSet blends = 0;
  InstanceSet moves_vertices = 0;
  InstanceSet widens_hull = 0;
  InstanceSet moves_uv = 0;
  InstanceSet has_margin = 0;
  InstanceSet reads_image = 0;  ///< They call fx_image themselves, perhaps outside the frame.
  InstanceSet reads_distance = 0;
  InstanceSet reads_body = 0;
  InstanceSet reads_seed = 0;
  InstanceSet reads_pixel = 0;  ///< fx_pixel, the size of a screen pixel.
  InstanceSet has_pieces = 0;   ///< Drawn only with ComposeOptions::pieces.
};

struct Composition {
  /// Each ends with its half of the body, src/shader/body/sprite.glsl or mesh.glsl.
  ShaderText vertex;
  ShaderText fragment;
  std::vector<ShaderInput> inputs;  ///< Only those that the code reads.
  std::vector<ShaderTexture> textures;
  Traits traits;
  /// Instances that were left out because they do not apply to the target.
  std::vector<std::string> skipped;
};

Result<Composition> compose(const MaterialData& material, const ComposeOptions& options);

}  // namespace actorfx::detail
