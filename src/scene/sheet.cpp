#include "scene/sheet.hpp"

#include <algorithm>
#include <cmath>

#include "assets/atlas_reader.hpp"
#include "core/limits.hpp"

namespace actorfx::detail {

Result<Sheet> lay_out_sheet(const Timeline& timeline, const Canvas& canvas, const std::string& path,
                            int columns) {
  const Size cell = canvas.size;
  const int count = timeline.frames;
  const auto parts = [count](int each) { return (count + each - 1) / each; };
  const int most_columns = max_image_side / cell.width;
  const int most_rows = max_image_side / cell.height;
  if (columns <= 0) {
    const auto square = std::ceil(std::sqrt(static_cast<double>(count) * cell.height / cell.width));
    columns = std::min(std::max(static_cast<int>(square), parts(most_rows)), most_columns);
    columns = parts(parts(columns));  // No wider than its rows need.
  }
  columns = std::min(columns, count);
  if (columns > most_columns || parts(columns) > most_rows) {
    return Error{path, 0,
                 std::to_string(count) + " frames of " + format_size(cell) + " in " +
                     std::to_string(columns) +
                     " columns pass a sheet's limit of 16384 pixels a side",
                 "Lower --fps, --duration or --scale, or write frames, as with -o out/%03d.png"};
  }

  Sheet sheet{{columns * cell.width, parts(columns) * cell.height}, columns};
  const std::string stem(without_extension(file_name(path)));
  sheet.atlas = {.name = path, .image = std::string(file_name(path))};
  AtlasAnimation& animation = sheet.atlas.animations.emplace_back();
  animation.name = stem;
  animation.steps = timeline.loops ? 0 : count;
  // Descriptors hold whole milliseconds. Rounding each start down keeps the total, and has the
  // right frame showing at its exact time.
  const auto start = [&](int frame) { return std::floor(frame * 1000 / timeline.fps + 1e-6); };
  for (int frame = 0; frame < count; ++frame) {
    const Rect rect{frame % columns * cell.width, frame / columns * cell.height, cell.width,
                    cell.height};
    sheet.atlas.frames.push_back({stem + "_" + std::to_string(frame),
                                  {.rect = rect, .size = cell, .pivot = canvas.pivot},
                                  (start(frame + 1) - start(frame)) / 1000});
    animation.frames.push_back(frame);
  }
  return sheet;
}

void paste(const Image& picture, int x, int y, Image& sheet) {
  const std::size_t row_bytes = static_cast<std::size_t>(picture.width) * 4;
  for (int row = 0; row < picture.height; ++row) {
    std::copy_n(&picture.pixels[row * row_bytes], row_bytes,
                &sheet.pixels[(static_cast<std::size_t>(y + row) * sheet.width + x) * 4]);
  }
}

}  // namespace actorfx::detail
