#pragma once

#include "actorfx/gl/sprite_renderer.hpp"
#include "gl/device_state.hpp"

namespace actorfx::detail {

/// Where batches are drawn to.
struct SpriteTarget {
  Mat4 matrix{};
  Vec2 half_viewport;      ///< Pixels, with y negated if the picture is upside down.
  std::uint32_t kind = 0;  ///< SpriteKinds.
  float alpha_cutoff = 0;
  std::string_view view;
  bool host_blending = false;
};

/// Issues the GL calls for sprite batches, whose bytes are in the device's data texture.
class SpritePainter {
 public:
  /// The order of the runs in that texture.
  enum Run : std::size_t { records, frames, extras, quad_blocks, part_records, fields };

  SpritePainter(DeviceState& device, StateGuard& state, const DataTexture::Starts& starts)
      : device_(device), state_(state), starts_(starts) {}

  /// Sets the state for drawing into the host's framebuffer.
  void start(const SpritePass& pass);
  /// `status` gets the error of a page that is gone, whose sprites alone are left out.
  Status draw(const SpriteBatch& batch, Run run, const SpriteTarget& target, Status& status);
  /// Flattens `parts` into the offscreen atlas and makes the round's fields, then binds the host's
  /// framebuffer again. Returns the number of draws.
  Result<std::size_t> draw_offscreen(const OffscreenRound& round,
                                     std::span<const SpriteBatch> parts, bool precise,
                                     Status& status);
  /// The offscreen textures of a device that has needed none, for programs that name them.
  Status make_offscreen_ready(bool precise);

  /// The program that a batch needs.
  static Result<ProgramRequest> request_for(DeviceState& device, const SpriteBatch& batch,
                                            const SpriteTarget& target);
  /// These two lack the matrix and the viewport. The first refers to the pass's view.
  static SpriteTarget target_of(const SpritePass& pass);
  static SpriteTarget offscreen_target(bool encoded_tints);

 private:
  Status bind_pages(const SpriteBatch& batch, const MaterialProgram& program, Status& status);

  DeviceState& device_;
  StateGuard& state_;
  DataTexture::Starts starts_;
  bool host_blending_ = false;
  bool encoded_tints_ = false;
};

}  // namespace actorfx::detail
