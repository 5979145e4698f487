#include "gl/data_texture.hpp"

#include <algorithm>

namespace actorfx::detail {

Status DataTexture::upload(GlContext& context, StateGuard& state,
                           std::initializer_list<std::span<const std::byte>> runs) {
  int rows = 0;
  for (const std::span<const std::byte> run : runs) {
    rows += texels_after(run.size()) / data_texture_width;
  }
  if (rows > context.max_texture_size) {
    return Error{"", 0, "there are too many actors between begin and end for this GPU",
                 "Call end and begin again part of the way through"};
  }
  if (!texture_ || rows > rows_) {
    rows_ = std::min(rows + rows / 2 + 1, context.max_texture_size);
    texture_ = make_texture(context, state, {data_texture_width, rows_}, texels_rgba32ui, nullptr);
  }
  state.bind_texture(0, texture_.name(), 0);
  int row = 0;
  for (const std::span<const std::byte> run : runs) {
    const auto full_rows = static_cast<int>(run.size() / 16 / data_texture_width);
    const auto rest = static_cast<int>(run.size() / 16 % data_texture_width);
    if (full_rows > 0) {
      write_texels(context, state, {0, row, data_texture_width, full_rows}, texels_rgba32ui,
                   run.data());
      row += full_rows;
    }
    if (rest > 0) {
      write_texels(context, state, {0, row++, rest, 1}, texels_rgba32ui,
                   run.last(std::size_t{16} * rest).data());
    }
  }
  return {};
}

}  // namespace actorfx::detail
