#pragma once

#include <string>

#include "actorfx/assets/atlas.hpp"
#include "scene/scene_renderer.hpp"

namespace actorfx::detail {

/// Where the frames of a bake lie in one image: in equal cells, row by row.
struct Sheet {
  Size size;
  int columns = 1;
  /// Its frames with their durations and pivot, and one animation. See assets/atlas_writer.hpp.
  Atlas atlas;
};

/// `path` is that of the image, which also names the frames and the animation. With 0 `columns`
/// the sheet is about square. Refuses a side past the limit.
Result<Sheet> lay_out_sheet(const Timeline& timeline, const Canvas& canvas, const std::string& path,
                            int columns = 0);

/// Copies `picture` into `sheet`, where it must fit, with its top left corner at `x`, `y`.
void paste(const Image& picture, int x, int y, Image& sheet);

}  // namespace actorfx::detail
