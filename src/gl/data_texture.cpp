#include "gl/data_texture.hpp"

#include <algorithm>
#include <cassert>

#include "core/try.hpp"

namespace actorfx::detail {
namespace {

constexpr std::size_t data_row_bytes = std::size_t{16} * data_texture_width;
/// Large passes take turns at fewer textures: as many as fit 32 MB, but at least three.
constexpr int rows_for_all_turns = 1024;
constexpr std::size_t fewest_turns = 3;

int rows_for(std::span<const std::byte> run) {
  return static_cast<int>((run.size() + data_row_bytes - 1) / data_row_bytes);
}

}  // namespace

Result<DataTexture::Starts> DataTexture::upload(
    GlContext& context, StateGuard& state, std::initializer_list<std::span<const std::byte>> runs) {
  assert(runs.size() <= max_runs);
  Starts starts{};
  int rows = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    starts[i] = rows * data_texture_width;
    rows += rows_for(std::data(runs)[i]);
  }
  if (rows > context.max_texture_size) {
    return Error{"", 0, "there are too many actors between begin and end for this GPU",
                 "Call end and begin again part of the way through"};
  }
  int held = rows;
  for (std::size_t i = 0; i <= current_; ++i) {
    held += turns_[i].rows;
  }
  const bool wraps = current_ + 1 >= fewest_turns && held > rows_for_all_turns;
  for (std::size_t i = current_ + 1; wraps && i < turns_.size(); ++i) {
    turns_[i] = {};
  }
  current_ = wraps ? 0 : (current_ + 1) % turns_.size();
  Turn& turn = turns_[current_];
  if (!turn.texture || rows > turn.rows) {
    const int room = std::min(rows + rows / 4 + 1, context.max_texture_size);
    ACTORFX_TAKE(turn.texture, make_texture(context, state, {data_texture_width, room},
                                            texels_rgba32ui, nullptr));
    turn.rows = room;
  }
  state.bind_texture(0, turn.texture.name(), 0);
  int row = 0;
  for (const std::span<const std::byte> run : runs) {
    const auto full_rows = static_cast<int>(run.size() / data_row_bytes);
    const auto rest = static_cast<int>(run.size() % data_row_bytes / 16);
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
  return starts;
}

}  // namespace actorfx::detail
