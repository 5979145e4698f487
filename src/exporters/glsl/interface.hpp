#pragma once

#include <string>
#include <vector>

#include "exporters/glsl/glsl.hpp"
#include "shader/compose/compose.hpp"

namespace actorfx::detail {

struct GlslVariable {
  enum class Stage { vertex, fragment, both };
  std::string name;
  std::string type;
  std::string help;
  Stage stage = Stage::fragment;  ///< Of a uniform.
  int length = 0;                 ///< Of an array; 0 for anything else.
};

/// What passes between the host and the two exported shaders. Both their declarations and the
/// JSON description are written from it.
struct GlslInterface {
  std::vector<GlslVariable> attributes;  ///< In order of location.
  std::vector<GlslVariable> uniforms;
  std::vector<GlslVariable> varyings;
  int value_vectors = 0;  ///< How many vec4s hold an actor's values and seed.
  /// They would not fit the attributes, so each actor is a draw call.
  bool values_are_uniform = false;
  std::vector<int> passed_vectors;  ///< Those that travel on to the fragment shader.
};

GlslInterface glsl_interface(const MaterialData& material, const Composition& composition,
                             Target target);

}  // namespace actorfx::detail
