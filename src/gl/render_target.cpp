#include "gl/render_target.hpp"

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
  const GlApi& gl = context.gl;
  ACTORFX_TRY(check_texture_size(context, size));
  RenderTarget target;
  target.gl_ = &gl;
  target.size_ = size;
  target.format_ = format;
  StateGuard state = context.guard();
  target.framebuffer_ = GlObject(context, GlObject::Kind::framebuffer);
  state.bind_draw_framebuffer(target.framebuffer_.name());
  target.texture_ = make_texture(
      context, state, size, format == TargetFormat::rgba8 ? texels_rgba8 : texels_rgba16f, nullptr);
  gl.FramebufferTexture2D(glc::draw_framebuffer, glc::color_attachment0, glc::texture_2d,
                          target.texture_.name(), 0);
  if (with_depth) {
    target.depth_ = make_texture(context, state, size, texels_depth24, nullptr);
    gl.FramebufferTexture2D(glc::draw_framebuffer, glc::depth_attachment, glc::texture_2d,
                            target.depth_.name(), 0);
  }
  if (gl.CheckFramebufferStatus(glc::draw_framebuffer) != glc::framebuffer_complete) {
    return Error{"", 0,
                 "the GPU cannot draw into a target of " + std::to_string(size.width) + "x" +
                     std::to_string(size.height),
                 "Use a smaller size. Baking also needs EXT_color_buffer_float"};
  }
  return target;
}

void RenderTarget::bind() const {
  gl_->BindFramebuffer(glc::framebuffer, framebuffer_.name());
  gl_->Viewport(0, 0, size_.width, size_.height);
}

void RenderTarget::clear(const Color& stored) const {
  bind();
  gl_->Disable(glc::scissor_test);
  gl_->ColorMask(1, 1, 1, 1);
  gl_->ClearBufferfv(glc::color, 0, Value(stored).numbers.data());
  if (depth_) {
    const float farthest = 1;
    gl_->DepthMask(1);
    gl_->ClearBufferfv(glc::depth, 0, &farthest);
  }
}

Image RenderTarget::read_bytes() const {
  bind();
  return {size_.width, size_.height, read_top_down<std::uint8_t>(*gl_, size_, glc::unsigned_byte)};
}

std::vector<float> RenderTarget::read_floats() const {
  if (format_ == TargetFormat::rgba16f) {
    bind();
    return read_top_down<float>(*gl_, size_, glc::float32);
  }
  const Image image = read_bytes();
  std::vector<float> channels(image.pixels.size());
  std::transform(image.pixels.begin(), image.pixels.end(), channels.begin(),
                 [](std::uint8_t level) { return static_cast<float>(level) / 255; });
  return channels;
}

}  // namespace actorfx::detail
