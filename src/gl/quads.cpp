#include "gl/quads.hpp"

#include <vector>

#include "core/try.hpp"

namespace actorfx::detail {

Status Quads::draw(GlContext& context, StateGuard& state, std::size_t count,
                   std::size_t instances) {
  constexpr std::size_t most_quads = std::size_t{1} << 24U;
  if (count > most_quads) {
    return Error{"", 0, "one draw call has more than 16 million sprites and pieces",
                 "Give effects fewer pieces, or call end and begin again part of the way through"};
  }
  const GlApi& gl = context.gl;
  if (!vertex_array_) {
    vertex_array_ = GlObject(context, GlObject::Kind::vertex_array);
    corners_ = GlObject(context, GlObject::Kind::buffer);
    indices_ = GlObject(context, GlObject::Kind::buffer);
    room_ = 0;
  }
  state.bind_vertex_array(vertex_array_.name());
  if (count > room_) {
    room_ = 0;
    const std::size_t room = std::max<std::size_t>(count + count / 2, 1024);
    std::vector<std::uint32_t> indices;
    std::vector<std::uint8_t> corners;  // Four bytes each, the least that Metal and Direct3D take.
    indices.reserve(room * 6);
    corners.reserve(room * 16);
    for (std::uint32_t first = 0; first < room * 4; first += 4) {
      indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
      corners.insert(corners.end(), {0, 0, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 255, 255, 0, 0});
    }
    gl.BindBuffer(glc::element_array_buffer, indices_.name());
    ACTORFX_TRY(fill_buffer(context, glc::element_array_buffer, std::as_bytes(std::span(indices))));
    state.bind_array_buffer(corners_.name());
    ACTORFX_TRY(fill_buffer(context, glc::array_buffer, std::as_bytes(std::span(corners))));
    gl.EnableVertexAttribArray(0);
    gl.VertexAttribPointer(0, 4, glc::unsigned_byte, 1, 0, nullptr);
    room_ = room;
  }
  const auto index_count = static_cast<int>(count * 6);
  if (instances == 1) {
    gl.DrawElements(glc::triangles, index_count, glc::unsigned_int, nullptr);
  } else {
    gl.DrawElementsInstanced(glc::triangles, index_count, glc::unsigned_int, nullptr,
                             static_cast<int>(instances));
  }
  return {};
}

}  // namespace actorfx::detail
