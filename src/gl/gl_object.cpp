#include "gl/gl_object.hpp"

#include <algorithm>
#include <vector>

#include "core/try.hpp"

namespace actorfx::detail {
namespace {

/// In bands, so that a large image needs no second copy.
template <class Channel, class Multiply>
void write_premultiplied(GlContext& context, StateGuard& state, const Rect& area,
                         const TexelFormat& format, const std::uint8_t* straight,
                         Multiply multiply) {
  const int band_rows = std::max((1 << 20) / area.width, 1);
  std::vector<Channel> band;
  for (int y = 0; y < area.height; y += band_rows) {
    const int rows = std::min(band_rows, area.height - y);
    band.resize(static_cast<std::size_t>(area.width) * rows * 4);
    for (std::size_t i = 0; i < band.size(); i += 4, straight += 4) {
      for (std::size_t channel = 0; channel < 4; ++channel) {
        band[i + channel] = multiply(channel == 3 ? 255 : straight[channel], straight[3]);
      }
    }
    write_texels(context, state, {area.x, area.y + y, area.width, rows}, format, band.data());
  }
}

/// Runs GL calls that take memory. GL reports a failure only by glGetError, and would go on to draw
/// a black or empty picture.
template <class Calls>
Status allocate(GlContext& context, const std::string& what, Calls calls) {
  context.take_error();  // An earlier one is not of these calls.
  calls();
  if (context.take_error()) {
    return no_memory_error(what);
  }
  return {};
}

}  // namespace

Error no_memory_error(const std::string& what) {
  return {"", 0, "the GPU has no memory for " + what,
          "Use smaller images or fewer actors, or free some memory"};
}

ClipControl GlContext::clip_control() const {
  int origin = 0;
  int depth = 0;
  if (gl.has_clip_control) {
    gl.GetIntegerv(glc::clip_origin, &origin);
    gl.GetIntegerv(glc::clip_depth_mode, &depth);
  }
  return {origin == glc::upper_left, depth == glc::zero_to_one};
}

bool GlContext::take_error() {
  // GL keeps a flag for each of its few kinds of error, and a lost context may report for ever.
  int errors = 0;
  while (errors < 8 && gl.GetError() != 0) {
    ++errors;
  }
  return errors > 0;
}

GlObject::GlObject(GlContext& context, Kind kind)
    : context_(&context), kind_(kind), epoch_(context.epoch) {
  const GlApi& gl = context.gl;
  if (kind >= Kind::program) {
    name_ = kind == Kind::program
                ? gl.CreateProgram()
                : gl.CreateShader(kind == Kind::vertex_shader ? glc::vertex_shader
                                                              : glc::fragment_shader);
    return;
  }
  const std::array makers = {gl.GenTextures, gl.GenBuffers, gl.GenVertexArrays, gl.GenSamplers,
                             gl.GenFramebuffers};
  makers[static_cast<int>(kind)](1, &name_);
}

GlObject::~GlObject() {
  if (!*this) {
    return;
  }
  const GlApi& gl = context_->gl;
  if (kind_ >= Kind::program) {
    (kind_ == Kind::program ? gl.DeleteProgram : gl.DeleteShader)(name_);
    return;
  }
  const std::array deleters = {gl.DeleteTextures, gl.DeleteBuffers, gl.DeleteVertexArrays,
                               gl.DeleteSamplers, gl.DeleteFramebuffers};
  deleters[static_cast<int>(kind_)](1, &name_);
}

Result<GlObject> make_texture(GlContext& context, StateGuard& state, Size size,
                              const TexelFormat& format, const void* texels) {
  const GlApi& gl = context.gl;
  GlObject texture(context, GlObject::Kind::texture);
  state.bind_texture(0, texture.name(), 0);
  state.plain_unpacking();
  gl.TexParameteri(glc::texture_2d, glc::texture_min_filter, glc::nearest);
  gl.TexParameteri(glc::texture_2d, glc::texture_mag_filter, glc::nearest);
  const std::string what =
      "a texture of " + std::to_string(size.width) + "x" + std::to_string(size.height);
  ACTORFX_TRY(allocate(context, what, [&] {
    gl.TexImage2D(glc::texture_2d, 0, static_cast<int>(format.internal), size.width, size.height, 0,
                  format.layout, format.type, texels);
  }));
  if (texels != nullptr) {
    context.count_upload(format.bytes * size.width * size.height);
  }
  return texture;
}

void write_texels(GlContext& context, StateGuard& state, const Rect& area,
                  const TexelFormat& format, const void* texels) {
  state.plain_unpacking();
  context.gl.TexSubImage2D(glc::texture_2d, 0, area.x, area.y, area.width, area.height,
                           format.layout, format.type, texels);
  context.count_upload(format.bytes * area.width * area.height);
}

Result<GlObject> make_color_texture(GlContext& context, StateGuard& state, Size size,
                                    const std::uint8_t* straight, const TextureOptions& options) {
  ACTORFX_TAKE(
      GlObject texture,
      make_texture(context, state, size, options.precise ? texels_rgba16f : texels_rgba8, nullptr));
  // A driver may put off finding the memory until the texels come.
  write_colors(context, state, {0, 0, size.width, size.height}, straight, options);
  if (context.take_error()) {
    return no_memory_error("a texture's texels");
  }
  return texture;
}

void write_colors(GlContext& context, StateGuard& state, const Rect& area,
                  const std::uint8_t* straight, const TextureOptions& options) {
  if (options.precise) {
    write_premultiplied<float>(
        context, state, area, texels_rgba16f, straight,
        [](int level, int alpha) { return static_cast<float>(level * alpha) / 65025; });
  } else {
    write_premultiplied<std::uint8_t>(
        context, state, area, texels_rgba8, straight, [](int level, int alpha) {
          return static_cast<std::uint8_t>((level * alpha + 127) / 255);
        });
  }
  if (options.mipmaps) {
    context.gl.GenerateMipmap(glc::texture_2d);
  }
}

Status make_mipmaps(GlContext& context) {
  return allocate(context, "a texture's mipmaps",
                  [&] { context.gl.GenerateMipmap(glc::texture_2d); });
}

Status fill_buffer(GlContext& context, GlEnum target, std::span<const std::byte> bytes) {
  context.count_upload(bytes.size());
  return allocate(context, "a buffer of " + std::to_string(bytes.size()) + " bytes", [&] {
    context.gl.BufferData(target, std::ssize(bytes), bytes.data(), glc::static_draw);
  });
}

GlObject make_sampler(GlContext& context,
                      std::initializer_list<std::pair<GlEnum, GlEnum>> settings) {
  GlObject sampler(context, GlObject::Kind::sampler);
  for (const auto& [key, value] : settings) {
    context.gl.SamplerParameteri(sampler.name(), key, static_cast<int>(value));
  }
  return sampler;
}

Result<GlObject> make_framebuffer(GlContext& context, StateGuard& state, GlName color,
                                  GlName depth) {
  const GlApi& gl = context.gl;
  GlObject framebuffer(context, GlObject::Kind::framebuffer);
  state.bind_draw_framebuffer(framebuffer.name());
  gl.FramebufferTexture2D(glc::draw_framebuffer, glc::color_attachment0, glc::texture_2d, color, 0);
  gl.FramebufferTexture2D(glc::draw_framebuffer, glc::depth_attachment, glc::texture_2d, depth, 0);
  if (gl.CheckFramebufferStatus(glc::draw_framebuffer) != glc::framebuffer_complete) {
    return Error{"", 0, "the GPU cannot draw into a target of this size and format",
                 "Use a smaller size. Baking and precise textures need EXT_color_buffer_float"};
  }
  return framebuffer;
}

Status check_texture_size(const GlContext& context, Size size, const std::string& file) {
  if (std::min(size.width, size.height) < 1 ||
      std::max(size.width, size.height) > context.max_texture_size) {
    return Error{file, 0,
                 "a texture cannot be " + std::to_string(size.width) + "x" +
                     std::to_string(size.height) + " on this GPU",
                 "Keep each side from 1 to " + std::to_string(context.max_texture_size)};
  }
  return {};
}

}  // namespace actorfx::detail
