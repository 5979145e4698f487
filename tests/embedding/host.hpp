#pragma once

#include <GLES3/gl3.h>

#include "support/canvas.hpp"

namespace actorfx::test {

using detail::ContextApi;

/// A current context with a cleared target.
struct Host {
  Host(ContextApi api, Size size, detail::TargetFormat format = detail::TargetFormat::rgba8)
      : device(shared_device(api)),
        target(must(detail::RenderTarget::create(device, size, format))) {
    clear();
  }
  void clear() const { target.clear({0, 0, 0, 0}); }

  Device& device;
  detail::RenderTarget target;
};

inline Image premultiplied(Image image) {
  for (std::size_t at = 0; at < image.pixels.size(); ++at) {
    if (at % 4 != 3) {
      image.pixels[at] = (image.pixels[at] * image.pixels[at | 3U] + 127) / 255;
    }
  }
  return image;
}

inline double light_of(int stored) { return decode(stored / 255.0); }

/// The premultiplied sRGB bytes of linear light.
inline Rgba stored_as(std::array<double, 3> light, double alpha) {
  return {level(encode(light[0]) * alpha), level(encode(light[1]) * alpha),
          level(encode(light[2]) * alpha), level(alpha)};
}

/// Makes and binds a texture with no mipmaps and no texels.
inline GLuint new_texture(GLint filter, GLint wrap = GL_CLAMP_TO_EDGE) {
  GLuint name = 0;
  glGenTextures(1, &name);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
  return name;
}

inline void fill_texture(const Image& image, GLint format = GL_RGBA8) {
  glTexImage2D(GL_TEXTURE_2D, 0, format, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image.pixels.data());
}

}  // namespace actorfx::test
