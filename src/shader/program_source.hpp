#pragma once

#include <string>
#include <vector>

#include "shader/compose.hpp"

// What the runtime's own shells share. They are GLSL ES 3.00 and 3.30, and read each actor's record
// from a data texture, so no material can run out of attributes.

namespace actorfx::detail {

/// A whole program, but for its `#version` and precision lines.
struct ProgramSource {
  ShaderText vertex;
  ShaderText fragment;
  /// The shell's own samplers. Each is on the texture unit of its position; `textures` follow.
  std::vector<std::string> samplers;
  /// The shell's own uniforms, whose locations are looked up in this order.
  std::vector<std::string> uniforms;
  std::vector<ShaderTexture> textures;
  std::vector<float> shared;  ///< For `uniform vec4 fx_shared[]`.
};

/// Texels in a row of a data texture: the widest that every device takes.
inline constexpr int data_texture_width = 2048;

/// Declares a composition's inputs and textures, and `uvec4 fx_record(int texel)` over the sampler
/// `fx_data`. Adds `void fx_read_inputs(int first_texel)` to the vertex shader, given where the
/// actor's values begin, and `void fx_read_inputs()` to the fragment shader; call each first.
/// Values travel in up to `free_varyings` varyings, and the fragment shader fetches the rest.
/// With `shared_as_varyings`, the material's shared values take those that are left.
void declare_inputs(const Composition& composition, int free_varyings, bool shared_as_varyings,
                    ProgramSource& program);

}  // namespace actorfx::detail
