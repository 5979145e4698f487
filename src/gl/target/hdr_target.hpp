#pragma once

#include <memory>

#include "gl/target/render_target.hpp"

namespace actorfx::detail {

struct ResolveOptions {
  Color background{0, 0, 0, 0};  ///< As the target holds it: encoded, then premultiplied.
  Encoding encoding = Encoding::srgb;
  float bloom = 0;  ///< How strongly light beyond white glows; 1 is usual.
  /// Colour beyond a sample's alpha is light that pieces have added, and not a bright veil.
  bool added_light = false;
};

/// A supersampled float target with depth, for meshes drawn with Encoding::linear and `hdr`. Like a
/// RenderTarget, it leaves its GL state behind. Its own draws are not counted in DeviceStats.
class HdrTarget {
 public:
  /// `samples` a side in each pixel of a picture of `size`.
  static Result<HdrTarget> create(Device& device, Size size, int samples);
  /// As many as a picture of that size can afford, up to 3.
  static int best_samples(Size size);
  HdrTarget(HdrTarget&&) noexcept;
  HdrTarget& operator=(HdrTarget&&) noexcept;
  ~HdrTarget();

  /// Binds it, and makes it transparent and far.
  void clear() const;
  /// Tone-maps, adds bloom and writes premultiplied pixels; with no `target`, to framebuffer 0.
  Status resolve(const ResolveOptions& options, const RenderTarget* target) const;

  /// For MeshPass::size and MeshPass::pixel_ratio.
  [[nodiscard]] Size size() const;
  [[nodiscard]] int samples() const;

 private:
  struct State;
  explicit HdrTarget(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace actorfx::detail
