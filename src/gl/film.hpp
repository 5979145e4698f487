#pragma once

#include <memory>

#include "gl/render_target.hpp"

namespace actorfx::detail {

struct PrintOptions {
  Color background{0, 0, 0, 0};  ///< As the target holds it: encoded, then premultiplied.
  Encoding encoding = Encoding::srgb;
  float bloom = 0;  ///< How strongly light beyond white glows; 1 is usual.
};

/// A supersampled float target with depth, for meshes drawn with Encoding::linear and `hdr`. Like a
/// RenderTarget, it leaves its GL state behind. Its own draws are not counted in DeviceStats.
class Film {
 public:
  /// `samples` a side in each pixel of a picture of `size`.
  static Result<Film> create(Device& device, Size size, int samples);
  /// As many as a picture of that size can afford, up to 3.
  static int best_samples(Size size);
  Film(Film&&) noexcept;
  Film& operator=(Film&&) noexcept;
  ~Film();

  /// Binds it, and makes it transparent and far.
  void clear() const;
  /// Tone-maps, adds bloom and writes premultiplied pixels; with no `target`, to framebuffer 0.
  void print(const PrintOptions& options, const RenderTarget* target) const;

  /// For MeshPass::size and MeshPass::pixel_ratio.
  [[nodiscard]] Size size() const;
  [[nodiscard]] int samples() const;

 private:
  struct State;
  explicit Film(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace actorfx::detail
