#include <memory>

#include "crowd.hpp"
#include "streamed_quads.hpp"

namespace actorfx::bench {
namespace {

detail::ProgramSource textured_program() {
  detail::ProgramSource source;
  source.vertex.add(R"(
layout(location = 0) in vec4 corner;
out vec2 uv;
void main() {
  uv = corner.zw;
  gl_Position = vec4(corner.xy / vec2(640, -360) + vec2(-1, 1), 0, 1);
})");
  source.fragment.add(R"(
uniform sampler2D art;
in vec2 uv;
out vec4 color;
void main() { color = texture(art, uv); })");
  return source;
}

class TexturedBatch {
 public:
  TexturedBatch(Gpu& gpu, const CrowdScript& script)
      : script_(script),
        positions_(script.actors),
        vertices_(positions_.size() * 16),
        quads_(gpu, textured_program(), {{}}, script.actors) {
    quads_.add_texture({script.size, script.size}, detail::texels_rgba8,
                       premultiplied(script.art).pixels.data());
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
    quads_.draw(std::as_bytes(std::span(vertices_)));
  }

 private:
  const CrowdScript& script_;
  std::vector<Vec2> positions_;
  std::vector<float> vertices_;
  int frame_ = 0;
  StreamedQuads quads_;
};

}  // namespace

Contender textured_peer(Gpu& gpu, const CrowdScript& script) {
  const auto batch = std::make_shared<TexturedBatch>(gpu, script);
  return {[batch] { batch->draw(); }, [batch] { batch->move(); }};
}

}  // namespace actorfx::bench
