#include <algorithm>

#include "assets/atlas_reader.hpp"
#include "core/limits.hpp"

namespace actorfx::detail {
namespace {

constexpr std::size_t max_grid_cells = 100'000;

/// The cells along one side, or 0 if they do not fill it. Tools differ on whether the margin and
/// the spacing also follow the last cell, so that much may be left over.
int cells_along(int side, int cell, const Grid& grid) {
  const auto in_range = [](int value, int least) {
    return value >= least && value <= max_image_side;
  };
  if (cell < 1 || !in_range(grid.margin, 0) || !in_range(grid.spacing, 0) ||
      cell > side - grid.margin) {
    return 0;
  }
  const int after_first = side - grid.margin - cell;
  const int step = cell + grid.spacing;
  // With a margin on both sides that is as wide as a cell, one more would seem to fit.
  if (after_first >= grid.margin && (after_first - grid.margin) % step == 0) {
    return 1 + (after_first - grid.margin) / step;
  }
  const int left = after_first % step;
  return left == 0 || left == grid.spacing || left == grid.margin + grid.spacing
             ? 1 + after_first / step
             : 0;
}

bool is_empty_cell(const Image& image, const Rect& cell) {
  for (int y = cell.y; y < cell.y + cell.height; ++y) {
    const std::size_t row = static_cast<std::size_t>(y) * image.width;
    for (int x = cell.x; x < cell.x + cell.width; ++x) {
      if (image.pixels[(row + x) * 4 + 3] != 0) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

Result<Atlas> cut_grid(Size image, const Grid& grid, std::string_view name) {
  Atlas atlas{.name = std::string(name), .image = std::string(file_name(name))};
  const Size cell = grid.cell;
  const int columns = cells_along(image.width, cell.width, grid);
  const int rows = cells_along(image.height, cell.height, grid);
  if (columns == 0 || rows == 0) {
    const std::string gaps = grid.margin == 0 && grid.spacing == 0
                                 ? ""
                                 : ", with a margin of " + std::to_string(grid.margin) +
                                       " and a spacing of " + std::to_string(grid.spacing) + ",";
    return Error{
        atlas.name, 0,
        "cells of " + format_size(cell) + gaps + " do not divide an image of " + format_size(image),
        "Give the size of one frame in pixels, and the grid's margin and spacing if it "
        "has any"};
  }
  if (static_cast<std::uint64_t>(columns) * rows > max_grid_cells) {
    return Error{atlas.name, 0, "the grid has more than 100,000 cells",
                 "Give the size of one frame in pixels, not the number of columns and rows"};
  }
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Rect rect{grid.margin + column * (cell.width + grid.spacing),
                      grid.margin + row * (cell.height + grid.spacing), cell.width, cell.height};
      atlas.frames.push_back({std::to_string(atlas.frames.size()), {.rect = rect, .size = cell}});
    }
  }
  add_whole_animation(atlas);
  for (int row = 0; row < rows; ++row) {
    atlas.animations.push_back(run_of_frames("row" + std::to_string(row),
                                             static_cast<std::size_t>(row) * columns, columns));
  }
  return atlas;
}

void skip_empty_cells(Atlas& atlas, const Image& image, bool keep_as_frames) {
  const auto is_empty = [&](std::size_t cell) {
    return is_empty_cell(image, atlas.frames[cell].frame.rect);
  };
  std::vector<std::size_t> shown;
  for (auto row = atlas.animations.begin() + 1; row != atlas.animations.end(); ++row) {
    while (row->frames.size() > 1 && is_empty(row->frames.back())) {
      row->frames.pop_back();
    }
    if (row->frames.size() > 1 || !is_empty(row->frames.front())) {
      shown.insert(shown.end(), row->frames.begin(), row->frames.end());
    }
  }
  if (shown.empty()) {
    shown = {0};
  }
  if (!keep_as_frames) {
    atlas.frames.resize(shown.back() + 1);
    std::erase_if(atlas.animations,
                  [&](const AtlasAnimation& row) { return row.frames.front() > shown.back(); });
  }
  atlas.animations.front().frames = std::move(shown);
}

}  // namespace actorfx::detail
