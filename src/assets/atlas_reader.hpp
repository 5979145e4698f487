#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "actorfx/assets/atlas.hpp"
#include "assets/data_tree.hpp"
#include "assets/path.hpp"

namespace actorfx::detail {

/// Tells the formats apart by their keys, so a plist that was turned into JSON reads too.
Result<Atlas> read_atlas(const DataTree& descriptor, std::string_view file);

/// Adds what a descriptor implies: an animation for each run of numbered frames ("walk_01.png",
/// "walk_02.png" give "walk"), unless the name is taken.
void add_numbered_animations(Atlas& atlas);
/// Adds "all", of every frame in order, unless the name is taken.
void add_whole_animation(Atlas& atlas);

/// Reads the atlas's image and checks that every frame lies inside it. Descriptors often name a
/// folder or file of the machine that packed them, so it also looks beside the descriptor.
Result<Image> read_atlas_image(const Atlas& atlas,
                               const std::function<Result<Image>(const std::string&)>& read);

/// "640x480"
std::string format_size(Size size);

}  // namespace actorfx::detail
