#pragma once

#include <array>
#include <initializer_list>
#include <span>

#include "gl/gl_object.hpp"

namespace actorfx::detail {

/// Texels in a row of a data texture: the widest that every device takes.
inline constexpr int data_texture_width = 2048;

/// What lies behind `fx_record`: runs of 16-byte texels that are replaced in every pass.
///
/// Passes take turns at many textures. Writing to one that the GPU has yet to read makes a driver
/// wait for it or copy it, and a game has several passes a frame and several frames under way.
class DataTexture {
 public:
  static constexpr std::size_t max_runs = 6;
  /// The texel at which each run begins.
  using Starts = std::array<int, max_runs>;

  /// Each run's size is a multiple of 16 bytes. May rebind unit 0.
  Result<Starts> upload(GlContext& context, StateGuard& state,
                        std::initializer_list<std::span<const std::byte>> runs);
  /// Of the last upload.
  [[nodiscard]] GlName name() const { return turns_[current_].texture.name(); }

 private:
  struct Turn {
    GlObject texture;
    int rows = 0;
  };
  std::array<Turn, 32> turns_;
  std::size_t current_ = 0;
};

}  // namespace actorfx::detail
