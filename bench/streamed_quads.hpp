#pragma once

#include <span>

#include "gl/device_state.hpp"
#include "harness.hpp"

namespace actorfx::bench {

/// A usual hand-written sprite batch: four vertices a quad, streamed through one buffer. It borrows
/// the library's helpers to set up, and none while it draws.
class StreamedQuads {
 public:
  struct Attribute {
    int count = 4;
    detail::GlEnum type = detail::glc::float32;  ///< Whole numbers are normalised.
    int bytes = 16;
  };

  StreamedQuads(Gpu& gpu, const detail::ProgramSource& source,
                const std::vector<Attribute>& attributes, int quads);
  /// Goes on the next unit, with linear filtering.
  void add_texture(Size size, const detail::TexelFormat& format, const void* texels);
  /// Clears the target, draws and waits.
  void draw(std::span<const std::byte> vertices) const;

 private:
  Gpu& gpu_;
  detail::GlContext& context_;
  int quads_;
  detail::LinkedProgram program_;
  std::vector<detail::GlObject> textures_;
  detail::GlObject vertex_array_;
  detail::GlObject vertex_buffer_;
  detail::GlObject index_buffer_;
};

}  // namespace actorfx::bench
