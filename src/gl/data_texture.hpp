#pragma once

#include <initializer_list>
#include <span>

#include "gl/gl_object.hpp"
#include "shader/program_source.hpp"

namespace actorfx::detail {

/// The texture behind `fx_record`: runs of 16-byte texels that are replaced in every frame.
class DataTexture {
 public:
  /// Where the run after one of `bytes` begins, in texels: each starts a row.
  static int texels_after(std::size_t bytes) {
    constexpr std::size_t row_bytes = std::size_t{16} * data_texture_width;
    return static_cast<int>((bytes + row_bytes - 1) / row_bytes) * data_texture_width;
  }

  /// Each run's size is a multiple of 16 bytes. Leaves the texture bound to unit 0.
  Status upload(GlContext& context, StateGuard& state,
                std::initializer_list<std::span<const std::byte>> runs);
  [[nodiscard]] GlName name() const { return texture_.name(); }

 private:
  GlObject texture_;
  int rows_ = 0;
};

}  // namespace actorfx::detail
