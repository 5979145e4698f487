#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "actorfx/assets/atlas.hpp"
#include "assets/path.hpp"

// What the readers of 2D inputs share.

namespace actorfx::detail {

AtlasAnimation run_of_frames(std::string name, std::size_t first, std::size_t count);
/// Adds "all", of every frame in order, unless the name is taken.
void add_whole_animation(Atlas& atlas);

/// As grid_atlas. `name` is the image's path.
Result<Atlas> cut_grid(Size image, const Grid& grid, std::string_view name);
/// Takes the empty cells that end a row out of the animations of a grid. One between two pictures
/// is a blink, and stays.
void skip_empty_cells(Atlas& atlas, const Image& image, bool keep_as_frames);

/// "640x480"
std::string format_size(Size size);
/// `"a", "b" and 3 more`
std::string quote_some(const std::vector<std::string>& names, std::size_t most = 6);

}  // namespace actorfx::detail
