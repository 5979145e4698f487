#include "streamed_quads.hpp"

namespace actorfx::bench {

namespace glc = detail::glc;

StreamedQuads::StreamedQuads(Gpu& gpu, const detail::ProgramSource& source,
                             const std::vector<Attribute>& attributes, int quads)
    : gpu_(gpu),
      context_(detail::Access::state(gpu.device).context),
      quads_(quads),
      vertex_array_(context_, detail::GlObject::Kind::vertex_array),
      vertex_buffer_(context_, detail::GlObject::Kind::buffer),
      index_buffer_(context_, detail::GlObject::Kind::buffer) {
  const detail::GlApi& gl = context_.gl;
  detail::StateGuard state = context_.guard();
  program_ = must(link_program(context_, state, source));
  state.bind_vertex_array(vertex_array_.name());
  state.bind_array_buffer(vertex_buffer_.name());
  int stride = 0;
  for (const Attribute& attribute : attributes) {
    stride += attribute.bytes;
  }
  std::size_t offset = 0;
  for (detail::GlName i = 0; i < attributes.size(); offset += attributes[i++].bytes) {
    gl.EnableVertexAttribArray(i);
    gl.VertexAttribPointer(i, attributes[i].count, attributes[i].type, 1, stride,
                           reinterpret_cast<const void*>(offset));
  }
  std::vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; i < 4U * quads; i += 4) {
    indices.insert(indices.end(), {i, i + 1, i + 2, i + 2, i + 1, i + 3});
  }
  gl.BindBuffer(glc::element_array_buffer, index_buffer_.name());
  must(fill_buffer(context_, glc::element_array_buffer, std::as_bytes(std::span(indices))));
}

void StreamedQuads::add_texture(Size size, const detail::TexelFormat& format, const void* texels) {
  detail::StateGuard state = context_.guard();
  textures_.push_back(must(make_texture(context_, state, size, format, texels)));
  // Noise repeats, and art does not.
  const detail::GlEnum wrap = format.layout == glc::red ? glc::repeat : glc::clamp_to_edge;
  for (const auto& [key, value] : {std::pair(glc::texture_min_filter, glc::linear),
                                   {glc::texture_mag_filter, glc::linear},
                                   {glc::texture_wrap_s, wrap},
                                   {glc::texture_wrap_t, wrap}}) {
    context_.gl.TexParameteri(glc::texture_2d, key, static_cast<int>(value));
  }
}

void StreamedQuads::draw(std::span<const std::byte> vertices) const {
  constexpr detail::GlEnum stream_draw = 0x88E0;
  const detail::GlApi& gl = context_.gl;
  gpu_.target.clear({0, 0, 0, 0});
  gl.Enable(glc::blend);
  gl.BlendFuncSeparate(glc::one, glc::one_minus_src_alpha, glc::one, glc::one_minus_src_alpha);
  gl.UseProgram(program_.object.name());
  for (detail::GlName unit = 0; unit < textures_.size(); ++unit) {
    gl.ActiveTexture(glc::texture0 + unit);
    gl.BindTexture(glc::texture_2d, textures_[unit].name());
  }
  gl.BindVertexArray(vertex_array_.name());
  gl.BindBuffer(glc::array_buffer, vertex_buffer_.name());
  gl.BufferData(glc::array_buffer, std::ssize(vertices), vertices.data(), stream_draw);
  gl.DrawElements(glc::triangles, quads_ * 6, glc::unsigned_int, nullptr);
  gl.Finish();
}

}  // namespace actorfx::bench
