#pragma once

#include <string>
#include <vector>

#include "draw/effect_plan.hpp"

// What the runtime's sprite and mesh programs share. They are GLSL ES 3.00 and 3.30, and read each
// actor's record from a data texture, so no material can run out of attributes. Those of sprites
// are also valid in ES 1.00, given another definition of what records.glsl has.

namespace actorfx::detail {

/// A whole program, but for its `#version` and precision lines.
struct ProgramSource {
  ShaderText vertex;
  ShaderText fragment;
  /// The renderer's own samplers. Each is on the texture unit of its position; `textures` follow.
  std::vector<std::string> samplers;
  /// The renderer's own uniforms, whose locations are looked up in this order.
  std::vector<std::string> uniforms;
  std::vector<ShaderTexture> textures;
  std::vector<float> shared;  ///< For `uniform vec4 fx_shared[]`.

  void add_to_both(std::string_view text) {
    vertex.add(text);
    fragment.add(text);
  }
  /// A macro for each pair of a name and a number, and those that all programs have.
  void define(std::initializer_list<std::pair<const char*, std::uint32_t>> macros);
};

/// The text of NAME.glsl in a folder of src/gl/, which must exist.
std::string_view gl_shader_file(std::string_view name);

/// Declares a composition's inputs and textures, and adds its code. Each `main` first calls
/// `fx_load_values`: the vertex shader's with whether the actor is active and the texel of its
/// value block (see EffectPlan), the fragment shader's with the former. The block's seed and
/// sections are then in the vertex shader's `uint fx_head[]`. Values travel as varyings if they fit
/// `free_varyings`; otherwise the fragment shader reads the block again, and FX_FETCHES_VALUES
/// is 1.
void add_composition(const Composition& composition, const EffectPlan& plan, int free_varyings,
                     ProgramSource& program);

/// The position in `fx_head` of a section's first word. The seed is at 0.
std::uint32_t head_position(BlockSection section);

}  // namespace actorfx::detail
