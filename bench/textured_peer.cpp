#include <memory>

#include "crowd.hpp"
#include "gl/device_state.hpp"

namespace actorfx::bench {
namespace {

namespace glc = detail::glc;
constexpr detail::GlEnum stream_draw = 0x88E0;

/// A usual sprite batch. It borrows the library's helpers to set up, and none while it draws.
class TexturedBatch {
 public:
  TexturedBatch(Gpu& gpu, const CrowdScript& script)
      : gpu_(gpu), script_(script), positions_(script.actors), vertices_(positions_.size() * 16) {
    detail::GlContext& context = detail::Access::state(gpu.device).context;
    const detail::GlApi& gl = context.gl;
    detail::StateGuard state = context.guard();
    detail::ProgramSource source;
    source.vertex.add(
        "layout(location = 0) in vec4 corner; out vec2 uv;\n"
        "void main() { uv = corner.zw; gl_Position = vec4(corner.xy / vec2(640, -360) + vec2(-1, "
        "1), 0, 1); }\n");
    source.fragment.add(
        "uniform sampler2D art; in vec2 uv; out vec4 color; void main() { color = texture(art, "
        "uv); }\n");
    program_ = must(link_program(context, state, source));
    texture_ = must(make_texture(context, state, {script.size, script.size}, detail::texels_rgba8,
                                 premultiplied(script.art).pixels.data()));
    sampler_ = detail::Access::state(gpu.device).sampler(Filter::linear, false);

    using Kind = detail::GlObject::Kind;
    vertex_array_ = {context, Kind::vertex_array};
    vertex_buffer_ = {context, Kind::buffer};
    index_buffer_ = {context, Kind::buffer};
    state.bind_vertex_array(vertex_array_.name());
    state.bind_array_buffer(vertex_buffer_.name());
    gl.EnableVertexAttribArray(0);
    gl.VertexAttribPointer(0, 4, glc::float32, 0, 0, nullptr);
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < positions_.size() * 4; i += 4) {
      indices.insert(indices.end(), {i, i + 1, i + 2, i + 2, i + 1, i + 3});
    }
    gl.BindBuffer(glc::element_array_buffer, index_buffer_.name());
    gl.BufferData(glc::element_array_buffer, std::ssize(indices) * 4, indices.data(),
                  glc::static_draw);
  }

  void move() {
    ++frame_;
    for (int i = 0; i < script_.actors; ++i) {
      positions_[i] = script_.position(i, frame_);
    }
  }

  void draw() {
    const auto size = static_cast<float>(script_.size);
    float* out = vertices_.data();
    for (const Vec2 at : positions_) {
      for (const Vec2 uv : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
        *out++ = at.x + uv.x * size;
        *out++ = at.y + uv.y * size;
        *out++ = uv.x;
        *out++ = uv.y;
      }
    }
    const detail::GlApi& gl = gpu_.gl();
    gpu_.target.clear({0, 0, 0, 0});
    gl.Enable(glc::blend);
    gl.BlendFuncSeparate(glc::one, glc::one_minus_src_alpha, glc::one, glc::one_minus_src_alpha);
    gl.UseProgram(program_.object.name());
    gl.BindTexture(glc::texture_2d, texture_.name());
    gl.BindSampler(0, sampler_);
    gl.BindVertexArray(vertex_array_.name());
    gl.BindBuffer(glc::array_buffer, vertex_buffer_.name());
    gl.BufferData(glc::array_buffer, std::ssize(vertices_) * 4, vertices_.data(), stream_draw);
    gl.DrawElements(glc::triangles, script_.actors * 6, glc::unsigned_int, nullptr);
    gl.Finish();
  }

 private:
  Gpu& gpu_;
  const CrowdScript& script_;
  std::vector<Vec2> positions_;
  std::vector<float> vertices_;
  int frame_ = 0;
  detail::LinkedProgram program_;
  detail::GlObject texture_;
  detail::GlName sampler_ = 0;
  detail::GlObject vertex_array_;
  detail::GlObject vertex_buffer_;
  detail::GlObject index_buffer_;
};

}  // namespace

Contender textured_peer(Gpu& gpu, const CrowdScript& script) {
  const auto batch = std::make_shared<TexturedBatch>(gpu, script);
  return {[batch] { batch->draw(); }, [batch] { batch->move(); }};
}

}  // namespace actorfx::bench
