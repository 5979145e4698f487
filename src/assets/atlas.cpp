#include "actorfx/assets/atlas.hpp"

#include <algorithm>
#include <numeric>

#include "assets/atlas_reader.hpp"
#include "assets/descriptor/descriptor.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx {
namespace detail {

std::string format_size(Size size) {
  return std::to_string(size.width) + "x" + std::to_string(size.height);
}

std::string quote_some(const std::vector<std::string>& names, std::size_t most) {
  std::vector<std::string> quoted;
  for (std::size_t i = 0; i < names.size() && i < most; ++i) {
    quoted.push_back(quote(names[i]));
  }
  const std::size_t more = names.size() - quoted.size();
  return join(quoted, ", ") + (more > 0 ? " and " + std::to_string(more) + " more" : "");
}

AtlasAnimation run_of_frames(std::string name, std::size_t first, std::size_t count) {
  AtlasAnimation animation{std::move(name), std::vector<std::size_t>(count)};
  std::iota(animation.frames.begin(), animation.frames.end(), first);
  return animation;
}

void add_whole_animation(Atlas& atlas) {
  if (index_of(atlas.animations, "all") < 0) {
    atlas.animations.push_back(run_of_frames("all", 0, atlas.frames.size()));
  }
}

}  // namespace detail

Result<Atlas> parse_atlas(std::string_view json, std::string_view name) {
  ACTORFX_TAKE(const detail::DataTree root, detail::parse_json(json, name));
  detail::Descriptor descriptor{{std::string(name)}};
  ACTORFX_TRY(detail::read_json_descriptor(root, {}, descriptor));
  const std::string cure = "Use load_atlas, which prepares the image";
  if (descriptor.pages.size() > 1) {
    return Error{std::string(name), 0, "it has several pages, and an Atlas has one image", cure};
  }
  for (const AtlasFrame& item : descriptor.atlas.frames) {
    if (item.frame.rect.width == 0 || item.frame.rect.height == 0) {
      return Error{std::string(name), 0, "the frame " + detail::quote(item.name) + " has no pixels",
                   cure};
    }
  }
  if (std::any_of(descriptor.storage.begin(), descriptor.storage.end(),
                  [](const detail::Storage& stored) { return !stored.triangles.empty(); })) {
    descriptor.warn("its frames are polygons, whose rectangles may show their neighbours", cure);
  }
  descriptor.atlas.image = descriptor.pages.front().image;
  return std::move(descriptor.atlas);
}

Result<Atlas> grid_atlas(Size image, Size cell, std::string_view name) {
  return detail::cut_grid(image, {cell}, name);
}

}  // namespace actorfx
