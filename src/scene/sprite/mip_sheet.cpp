#include "scene/sprite/mip_sheet.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/geometry/frame.hpp"

namespace actorfx::detail {
namespace {

constexpr int max_mip_levels = 8;

/// A frame on the sheet. The place and size of its room are multiples of `block`.
struct MipCell {
  std::size_t source = 0;
  int block = 1;  ///< Texels across one texel of its smallest mipmap.
  Rect kept;      ///< In the upright, untrimmed frame.
  Rect room;      ///< On the sheet: `kept` and a gutter of one block.
};

int rounded_up(int texels, int block) { return (texels + block - 1) / block * block; }

MipCell cell_for(const ShrunkFrame& shrunk, std::size_t source) {
  const Frame& frame = shrunk.frame;
  const auto longest = static_cast<unsigned>(std::max(frame.size.width, frame.size.height));
  const int block = std::min(1 << std::min(shrunk.levels, max_mip_levels),
                             static_cast<int>(std::bit_ceil(longest)));
  // Where the frame was trimmed it keeps a clear block, into which its mipmaps fade out.
  const int left = std::max(frame.trim_x / block * block - block, 0);
  const int top = std::max(frame.trim_y / block * block - block, 0);
  const int right = rounded_up(frame.trim_x + frame.rect.width, block) + block;
  const int bottom = rounded_up(frame.trim_y + frame.rect.height, block) + block;
  const Rect kept{left, top, std::min(right, frame.size.width) - left,
                  std::min(bottom, frame.size.height) - top};
  return {source,
          block,
          kept,
          {0, 0, rounded_up(kept.width, block) + 2 * block,
           rounded_up(kept.height, block) + 2 * block}};
}

/// Sets cells in rows. Coarser blocks go first, which keeps every later cell on its own grid.
std::optional<Size> place_cells(std::vector<MipCell>& cells, int max_side) {
  std::stable_sort(cells.begin(), cells.end(), [](const MipCell& a, const MipCell& b) {
    return std::pair(a.block, a.room.height) > std::pair(b.block, b.room.height);
  });
  double area = 0;
  for (const MipCell& cell : cells) {
    area += 1.0 * cell.room.width * cell.room.height;
  }
  const double row_width = std::min<double>(std::sqrt(2 * area), max_side);
  Size size;
  int x = 0;
  int y = 0;
  for (MipCell& cell : cells) {
    if (x + cell.room.width > row_width) {
      x = 0;
      y = size.height;
    }
    cell.room.x = x;
    cell.room.y = y;
    x += cell.room.width;
    size = {std::max(size.width, x), std::max(size.height, y + cell.room.height)};
    if (rounded_up(std::max(size.width, size.height), cells.front().block) > max_side) {
      return std::nullopt;
    }
  }
  return Size{rounded_up(size.width, cells.front().block),
              rounded_up(size.height, cells.front().block)};
}

/// Beyond the frame its edge repeats, as it does when a texture of its own is sampled.
void fill_cell(Image& sheet, const MipCell& cell, const ShrunkFrame& shrunk) {
  const Frame& frame = shrunk.frame;
  for (int y = 0; y < cell.room.height; ++y) {
    const int v = std::clamp(cell.kept.y - cell.block + y, 0, frame.size.height - 1) - frame.trim_y;
    for (int x = 0; x < cell.room.width; ++x) {
      const int u =
          std::clamp(cell.kept.x - cell.block + x, 0, frame.size.width - 1) - frame.trim_x;
      if (u >= 0 && u < frame.rect.width && v >= 0 && v < frame.rect.height) {
        std::copy_n(&shrunk.page->pixels[texel_offset(*shrunk.page, frame, u, v)], 4,
                    &sheet.pixels[texel_offset(sheet, {}, cell.room.x + x, cell.room.y + y)]);
      }
    }
  }
}

Frame frame_in_cell(const MipCell& cell, const Frame& frame) {
  return {.rect = {cell.room.x + cell.block, cell.room.y + cell.block, cell.kept.width,
                   cell.kept.height},
          .trim_x = cell.kept.x,
          .trim_y = cell.kept.y,
          .size = frame.size,
          .pivot = frame.pivot};
}

}  // namespace

std::optional<MipSheet> pack_mip_sheet(std::span<const ShrunkFrame> frames, int max_side) {
  std::vector<MipCell> cells(frames.size());
  for (std::size_t i = 0; i < frames.size(); ++i) {
    cells[i] = cell_for(frames[i], i);
  }
  const std::optional<Size> size = cells.empty() ? std::nullopt : place_cells(cells, max_side);
  if (!size) {
    return std::nullopt;
  }
  MipSheet sheet{{size->width, size->height}, std::vector<Frame>(frames.size())};
  sheet.image.pixels.resize(std::size_t{4} * size->width * size->height);
  for (const MipCell& cell : cells) {
    fill_cell(sheet.image, cell, frames[cell.source]);
    sheet.frames[cell.source] = frame_in_cell(cell, frames[cell.source].frame);
  }
  return sheet;
}

}  // namespace actorfx::detail
