#pragma once

#include <nlohmann/json.hpp>

#include "actorfx/core/own_renderer.hpp"
#include "embedding/host.hpp"
#include "exporters/glsl/glsl.hpp"

namespace actorfx::test {

using detail::GlslDialect;

inline ContextApi api_for(GlslDialect dialect) {
  return dialect == GlslDialect::gl330 ? ContextApi::gl33_core : ContextApi::gles3;
}

/// The exported file whose name ends so.
const detail::ExportContent& exported_file(const detail::Export& exported, const std::string& name);

/// A renderer as a user would write it, from the exported files and the public headers alone.
/// Its objects go with the context.
class OwnRenderer {
 public:
  /// `defines` goes after the #version line of both shaders.
  OwnRenderer(const Material& material, GlslDialect dialect,
              detail::Target target = detail::Target::sprite, const std::string& defines = "");

  void set(const std::string& uniform, const std::vector<float>& numbers) const;
  /// `image` has straight alpha, and is uploaded premultiplied.
  void use_image(const Image& image, const Frame& frame, Filter filter,
                 GLint wrap = GL_CLAMP_TO_EDGE);
  /// Unrotated or turned by `placement.rotation`, about the frame's centre.
  void draw_sprite(const World& world, Actor actor, const Placement& placement) const;
  /// Triangles: position, normal and uv for each vertex.
  void draw_mesh(const World& world, Actor actor, const std::vector<float>& vertices) const;

 private:
  void bind_image(const std::string& sampler, const Image& image, GLint filter, GLint wrap);
  [[nodiscard]] GLuint location(const std::string& attribute) const;
  [[nodiscard]] std::vector<float> send_values(const World& world, Actor actor) const;

  Material material_;
  nlohmann::json description_;
  GLuint program_ = 0;
  int material_units_ = 0;  ///< Those that the material's own textures take.
  int units_ = 0;
  Frame frame_;
};

}  // namespace actorfx::test
