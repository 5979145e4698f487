#pragma once

#include <cstdint>
#include <vector>

#include "gl/gl_object.hpp"

namespace actorfx::detail {

enum class TargetFormat { rgba8, rgba16f };

/// An offscreen framebuffer for baking, tests and benchmarks. Unlike the renderers, it leaves its
/// GL state behind.
class RenderTarget {
 public:
  static Result<RenderTarget> create(Device& device, Size size, TargetFormat format,
                                     bool with_depth = false);

  /// Binds it and sets the viewport.
  void bind() const;
  /// Binds it and fills it with these numbers as they are, and depth with 1.
  void clear(const Color& stored) const;
  /// An rgba8 target as stored (premultiplied), top row first.
  [[nodiscard]] Image read_bytes() const;
  /// Either format as stored, RGBA, top row first.
  [[nodiscard]] std::vector<float> read_floats() const;
  /// The same for its lower left.
  [[nodiscard]] std::vector<float> read_floats(Size part) const;
  /// Call after reading: it fails if GL has, in which case the picture cannot be trusted.
  Status check() const;

  [[nodiscard]] Size size() const { return size_; }
  /// The GL name of its colour texture.
  [[nodiscard]] std::uint32_t texture() const { return texture_.name(); }

 private:
  RenderTarget() = default;

  GlContext* context_ = nullptr;
  Size size_;
  TargetFormat format_ = TargetFormat::rgba8;
  GlObject framebuffer_;
  GlObject texture_;
  GlObject depth_;
};

}  // namespace actorfx::detail
