#include "gl/gl_object.hpp"

#include <algorithm>
#include <vector>

namespace actorfx::detail {
namespace {

/// In bands, so that a large image needs no second copy.
template <class Channel, class Multiply>
void write_premultiplied(GlContext& context, StateGuard& state, Size size,
                         const TexelFormat& format, const std::uint8_t* straight,
                         Multiply multiply) {
  const int band_rows = std::max((1 << 20) / size.width, 1);
  std::vector<Channel> band;
  for (int y = 0; y < size.height; y += band_rows) {
    const int rows = std::min(band_rows, size.height - y);
    band.resize(static_cast<std::size_t>(size.width) * rows * 4);
    for (std::size_t i = 0; i < band.size(); i += 4, straight += 4) {
      for (std::size_t channel = 0; channel < 4; ++channel) {
        band[i + channel] = multiply(channel == 3 ? 255 : straight[channel], straight[3]);
      }
    }
    write_texels(context, state, {0, y, size.width, rows}, format, band.data());
  }
}

}  // namespace

GlObject::GlObject(GlContext& context, Kind kind)
    : context_(&context), kind_(kind), epoch_(context.epoch) {
  const GlApi& gl = context.gl;
  if (kind == Kind::program) {
    name_ = gl.CreateProgram();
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
  if (kind_ == Kind::program) {
    gl.DeleteProgram(name_);
    return;
  }
  const std::array deleters = {gl.DeleteTextures, gl.DeleteBuffers, gl.DeleteVertexArrays,
                               gl.DeleteSamplers, gl.DeleteFramebuffers};
  deleters[static_cast<int>(kind_)](1, &name_);
}

GlObject make_texture(GlContext& context, StateGuard& state, Size size, const TexelFormat& format,
                      const void* texels) {
  const GlApi& gl = context.gl;
  GlObject texture(context, GlObject::Kind::texture);
  state.bind_texture(0, texture.name(), 0);
  state.plain_unpacking();
  gl.TexParameteri(glc::texture_2d, glc::texture_min_filter, glc::nearest);
  gl.TexParameteri(glc::texture_2d, glc::texture_mag_filter, glc::nearest);
  gl.TexImage2D(glc::texture_2d, 0, static_cast<int>(format.internal), size.width, size.height, 0,
                format.layout, format.type, texels);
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

GlObject make_color_texture(GlContext& context, StateGuard& state, Size size,
                            const std::uint8_t* straight, const TextureOptions& options) {
  GlObject texture =
      make_texture(context, state, size, options.precise ? texels_rgba16f : texels_rgba8, nullptr);
  if (options.precise) {
    write_premultiplied<float>(
        context, state, size, texels_rgba16f, straight,
        [](int level, int alpha) { return static_cast<float>(level * alpha) / 65025; });
  } else {
    write_premultiplied<std::uint8_t>(
        context, state, size, texels_rgba8, straight, [](int level, int alpha) {
          return static_cast<std::uint8_t>((level * alpha + 127) / 255);
        });
  }
  if (options.mipmaps) {
    context.gl.GenerateMipmap(glc::texture_2d);
  }
  return texture;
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
