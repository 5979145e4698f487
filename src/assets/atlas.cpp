#include "actorfx/assets/atlas.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>
#include <set>

#include "assets/atlas_reader.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx {
namespace detail {
namespace {

constexpr std::size_t max_grid_cells = 100'000;

AtlasAnimation run_of_frames(std::string name, std::size_t first, std::size_t count) {
  AtlasAnimation animation{std::move(name), std::vector<std::size_t>(count)};
  std::iota(animation.frames.begin(), animation.frames.end(), first);
  return animation;
}

Status check_frames_inside(const Atlas& atlas, const Image& image, const std::string& path) {
  for (const AtlasFrame& item : atlas.frames) {
    const Rect& rect = item.frame.rect;
    const Size end{rect.x + (item.frame.rotated ? rect.height : rect.width),
                   rect.y + (item.frame.rotated ? rect.width : rect.height)};
    if (end.width > image.width || end.height > image.height) {
      return Error{atlas.name, 0,
                   "the frame " + quote(item.name) + " lies outside " + quote(file_name(path)) +
                       ": it needs " + format_size(end) + " pixels and the image has " +
                       format_size({image.width, image.height}),
                   "Export the descriptor and the image together"};
    }
  }
  return {};
}

}  // namespace

std::string format_size(Size size) {
  return std::to_string(size.width) + "x" + std::to_string(size.height);
}

void add_numbered_animations(Atlas& atlas) {
  std::map<std::string_view, std::vector<std::pair<std::uint64_t, std::size_t>>> runs;
  for (std::size_t index = 0; index < atlas.frames.size(); ++index) {
    const std::string_view stem = without_extension(atlas.frames[index].name);
    const std::string_view prefix = stem.substr(0, stem.find_last_not_of("0123456789") + 1);
    std::uint64_t number = 0;
    if (std::from_chars(stem.data() + prefix.size(), stem.data() + stem.size(), number).ec ==
        std::errc{}) {
      runs[prefix.substr(0, prefix.find_last_not_of(" _-./") + 1)].emplace_back(number, index);
    }
  }
  const std::vector<std::string> names = names_of(atlas.animations);
  const std::set<std::string> taken(names.begin(), names.end());
  for (auto& [prefix, members] : runs) {
    AtlasAnimation animation{prefix.empty() ? "all" : std::string(prefix)};
    if (members.size() > 1 && !taken.contains(animation.name)) {
      std::sort(members.begin(), members.end());
      for (const auto& member : members) {
        animation.frames.push_back(member.second);
      }
      atlas.animations.push_back(std::move(animation));
    }
  }
}

void add_whole_animation(Atlas& atlas) {
  if (index_of(atlas.animations, "all") < 0) {
    atlas.animations.push_back(run_of_frames("all", 0, atlas.frames.size()));
  }
}

Result<Image> read_atlas_image(const Atlas& atlas,
                               const std::function<Result<Image>(const std::string&)>& read) {
  std::vector<std::string> paths;
  if (!atlas.image.empty()) {
    paths = {sibling_path(atlas.name, atlas.image),
             sibling_path(atlas.name, file_name(atlas.image))};
  } else {
    paths = {std::string(without_extension(atlas.name)) + ".png"};
  }
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  Error failure;
  for (const std::string& path : paths) {
    Result<Image> image = read(path);
    if (image) {
      ACTORFX_TRY(check_frames_inside(atlas, *image, path));
      return image;
    }
    failure = image.error();
  }
  return Error{atlas.name, 0,
               "its image " + quote(file_name(paths.back())) + " cannot be used: " + failure.cause,
               "Put the image that was exported with it in the same folder"};
}

}  // namespace detail

Result<Atlas> parse_atlas(std::string_view json, std::string_view name) {
  ACTORFX_TAKE(const detail::DataTree descriptor, detail::parse_json(json, name));
  return detail::read_atlas(descriptor, name);
}

Result<Atlas> grid_atlas(Size image, Size cell, std::string_view name) {
  Atlas atlas{.name = std::string(name), .image = std::string(detail::file_name(name))};
  if (cell.width < 1 || cell.height < 1 || cell.width > image.width || cell.height > image.height ||
      image.width % cell.width != 0 || image.height % cell.height != 0) {
    return Error{atlas.name, 0,
                 "cells of " + detail::format_size(cell) + " do not divide an image of " +
                     detail::format_size(image),
                 "Give the size of one frame in pixels"};
  }
  const auto columns = static_cast<std::size_t>(image.width / cell.width);
  const auto rows = static_cast<std::size_t>(image.height / cell.height);
  if (columns * rows > detail::max_grid_cells) {
    return Error{atlas.name, 0, "the grid has more than 100,000 cells",
                 "Give the size of one frame in pixels, not the number of columns and rows"};
  }
  for (int y = 0; y < image.height; y += cell.height) {
    for (int x = 0; x < image.width; x += cell.width) {
      atlas.frames.push_back({std::to_string(atlas.frames.size()),
                              {.rect = {x, y, cell.width, cell.height}, .size = cell}});
    }
  }
  detail::add_whole_animation(atlas);
  for (std::size_t row = 0; row < rows; ++row) {
    atlas.animations.push_back(
        detail::run_of_frames("row" + std::to_string(row), row * columns, columns));
  }
  return atlas;
}

}  // namespace actorfx
