#pragma once

#include <functional>
#include <string>
#include <vector>

#include "assets/descriptor/descriptor.hpp"

// From a descriptor's pages to the one image of an Atlas.

namespace actorfx::detail {

/// The file that load_pages takes for a page, or else the one that the descriptor names.
std::string find_page_path(const Descriptor& descriptor, std::size_t page,
                           const SpriteFiles& files);

/// Reads each page, with straight alpha, and joins them.
Result<LoadedAtlas> load_pages(Descriptor descriptor, const SpriteFiles& files);

/// Copies every frame, upright and cut to its polygon, into one new image. `page` is asked once for
/// each page that has a frame, and its image must hold them.
Result<LoadedAtlas> repack(Atlas atlas, const std::vector<Storage>& storage,
                           const std::function<Result<Image>(std::size_t page)>& page);

}  // namespace actorfx::detail
