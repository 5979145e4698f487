#include "gl/target/render_target.hpp"

#include <algorithm>

#include "core/try.hpp"
#include "gl/device_state.hpp"

namespace actorfx::detail {
namespace {

template <class Channel>
std::vector<Channel> read_top_down(const GlApi& gl, Size size, GlEnum type) {
  const auto row = static_cast<std::ptrdiff_t>(size.width) * 4;
  std::vector<Channel> channels(row * size.height);
  gl.BindBuffer(glc::pixel_pack_buffer, 0);
  gl.PixelStorei(glc::pack_alignment, 1);
  for (const GlEnum key : {glc::pack_row_length, glc::pack_skip_pixels, glc::pack_skip_rows}) {
    gl.PixelStorei(key, 0);
  }
  gl.ReadPixels(0, 0, size.width, size.height, glc::rgba, type, channels.data());
  for (int y = 0; y < size.height / 2; ++y) {
    std::swap_ranges(channels.begin() + y * row, channels.begin() + (y + 1) * row,
                     channels.end() - (y + 1) * row);
  }
  return channels;
}

}  // namespace

Result<RenderTarget> RenderTarget::create(Device& device, Size size, TargetFormat format,
                                          bool with_depth) {
  GlContext& context = Access::state(device).context;
  ACTORFX_TRY(check_texture_size(context, size));
  RenderTarget target;
  target.context_ = &context;
  target.size_ = size;
  target.format_ = format;
  StateGuard state = context.guard();
  ACTORFX_TAKE(
      target.texture_,
      make_texture(context, state, size,
                   format == TargetFormat::rgba8 ? texels_rgba8 : texels_rgba16f, nullptr));
  if (with_depth) {
    ACTORFX_TAKE(target.depth_, make_texture(context, state, size, texels_depth24, nullptr));
  }
  ACTORFX_TAKE(target.framebuffer_,
               make_framebuffer(context, state, target.texture_.name(), target.depth_.name()));
  return target;
}

void RenderTarget::bind() const {
  context_->gl.BindFramebuffer(glc::framebuffer, framebuffer_.name());
  context_->gl.Viewport(0, 0, size_.width, size_.height);
}

void RenderTarget::clear(const Color& stored) const {
  bind();
  context_->gl.Disable(glc::scissor_test);
  context_->gl.ColorMask(1, 1, 1, 1);
  context_->gl.ClearBufferfv(glc::color, 0, Value(stored).numbers.data());
  if (depth_) {
    const float farthest = 1;
    context_->gl.DepthMask(1);
    context_->gl.ClearBufferfv(glc::depth, 0, &farthest);
  }
}

Status RenderTarget::check() const {
  if (context_->take_error()) {
    return Error{"", 0, "the graphics driver failed while drawing or reading the picture",
                 "Use a smaller size or smaller images, or free some memory"};
  }
  return {};
}

Image RenderTarget::read_bytes() const {
  bind();
  return {size_.width, size_.height,
          read_top_down<std::uint8_t>(context_->gl, size_, glc::unsigned_byte)};
}

std::vector<float> RenderTarget::read_floats(Size part) const {
  bind();
  if (format_ == TargetFormat::rgba16f) {
    return read_top_down<float>(context_->gl, part, glc::float32);
  }
  const auto levels = read_top_down<std::uint8_t>(context_->gl, part, glc::unsigned_byte);
  std::vector<float> channels(levels.size());
  std::transform(levels.begin(), levels.end(), channels.begin(),
                 [](std::uint8_t level) { return static_cast<float>(level) / 255; });
  return channels;
}

std::vector<float> RenderTarget::read_floats() const { return read_floats(size_); }

}  // namespace actorfx::detail
