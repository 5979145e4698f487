#pragma once

#include "gl/gl_object.hpp"

namespace actorfx::detail {

/// Any number of quads whose shaders find their own data. Quad `gl_VertexID >> 2` has attribute 0,
/// a vec2 of 0 or 1, at its corners. Some drivers draw nothing unless that attribute is enabled.
class Quads {
 public:
  /// With the current program, and as that many instances.
  Status draw(GlContext& context, StateGuard& state, std::size_t count, std::size_t instances = 1);

 private:
  GlObject vertex_array_;
  GlObject corners_;
  GlObject indices_;
  std::size_t room_ = 0;
};

}  // namespace actorfx::detail
