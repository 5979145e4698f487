#include "assets/sprite_source.hpp"

#include <algorithm>
#include <array>

#include "assets/numbering.hpp"
#include "assets/pages.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

/// A tool's own kind of file, and what to export from that tool.
struct WorkingFile {
  std::string_view extensions;
  const char* cause;
  const char* cure;
};

constexpr std::array<WorkingFile, 4> working_files{{
    {".aseprite .ase ", "Aseprite's own files are not read",
     "Use File > Export > Export Sprite Sheet with Output File, JSON Data and Tags ticked, and "
     "open "
     "the .json"},
    {".spine .skel ", "it is a skeleton, which only its own runtime can pose",
     "Open its atlas for the parts, or export its animations as images"},
    {".tps ", "it is TexturePacker's project, not an atlas",
     "Publish the sprite sheet, and open its data file"},
    {".fbx .obj .dae .blend .usdz .stl .3ds ", "of models, only glTF is read",
     "Open it in Blender, and use File > Export > glTF 2.0 without compression"},
}};

Status refuse_working_file(const std::string& path) {
  const std::string extension = lower_extension(path) + " ";
  for (const WorkingFile& kind : working_files) {
    if (extension.size() > 1 && kind.extensions.find(extension) != std::string_view::npos) {
      return Error{path, 0, kind.cause, kind.cure};
    }
  }
  return {};
}

AtlasFrame whole_frame(std::string name, const Image& image) {
  const Size size{image.width, image.height};
  return {std::move(name), {.rect = {0, 0, size.width, size.height}, .size = size}};
}

/// `atlas` has a frame for each of the images.
Result<LoadedAtlas> join_images(Atlas atlas, std::vector<Image> images) {
  std::vector<Storage> storage(images.size());
  for (std::size_t index = 0; index < storage.size(); ++index) {
    storage[index].page = index;
  }
  atlas.image = file_name(atlas.name);
  return repack(std::move(atlas), storage,
                [&](std::size_t page) -> Result<Image> { return std::move(images[page]); });
}

Result<LoadedAtlas> open_animated_image(const std::string& path, Pictures pictures) {
  Atlas atlas{path};
  for (std::size_t index = 0; index < pictures.frames.size(); ++index) {
    atlas.frames.push_back(whole_frame(std::to_string(index), pictures.frames[index]));
    atlas.frames.back().duration = pictures.durations[index];
  }
  add_whole_animation(atlas);
  atlas.animations.front().steps = pictures.plays * pictures.frames.size();
  return join_images(std::move(atlas), std::move(pictures.frames));
}

Error has_frames_already(const std::string& path) {
  return {path, 0, "a grid is for one still image, and this has frames of its own",
          "Remove the grid"};
}

Result<LoadedAtlas> open_image(const SpriteRequest& request, Pictures pictures) {
  const std::string& path = request.path;
  const bool is_animated = pictures.frames.size() > 1;
  if (is_animated && !request.grid) {
    return open_animated_image(path, std::move(pictures));
  }
  LoadedAtlas loaded{{path}, std::move(pictures.frames.front())};
  if (!request.grid) {
    loaded.atlas.frames.push_back(whole_frame("0", loaded.image));
    return loaded;
  }
  ACTORFX_TAKE(loaded.atlas,
               cut_grid({loaded.image.width, loaded.image.height}, *request.grid, path));
  skip_empty_cells(loaded.atlas, loaded.image, request.keep_empty_cells);
  if (is_animated) {
    loaded.atlas.warnings.push_back(
        {path, 0, "it is animated, and the grid cuts only its first frame", "Remove the grid"});
  }
  return loaded;
}

/// Numbered names follow their numbers: "walk2" is before "walk10".
void sort_by_number(std::vector<std::string>& names) {
  std::vector<std::string> sorted = names;
  for (const NumberedRun& run : numbered_runs(names)) {
    std::vector<std::size_t> places = run.members;
    std::sort(places.begin(), places.end());
    for (std::size_t i = 0; i < places.size(); ++i) {
      sorted[places[i]] = names[run.members[i]];
    }
  }
  names = std::move(sorted);
}

/// One frame for each of a folder's images that fit the pattern.
Result<LoadedAtlas> open_files(const std::string& path, const std::string& folder,
                               std::vector<std::string> names, std::string_view pattern,
                               const SpriteFiles& files) {
  std::erase_if(names, [&](const std::string& name) {
    return name.starts_with('.') || !is_image(name) || !fits_pattern(name, pattern);
  });
  if (names.empty()) {
    return Error{path, 0, pattern == "*" ? "the folder holds no image" : "no image has such a name",
                 "Name a file, or numbered images as in walk%d.png"};
  }
  if (names.size() > max_picture_frames) {
    return Error{path, 0, "it names more than 10,000 images", "Name fewer, as in walk%d.png"};
  }
  sort_by_number(names);
  Atlas atlas{path};
  std::vector<Image> images;
  std::vector<std::string> animated;
  std::uint64_t bytes = 0;
  for (const std::string& name : names) {
    ACTORFX_TAKE(Pictures pictures, files.pictures(folder + name));
    if (pictures.frames.size() > 1) {
      animated.push_back(name);
    }
    images.push_back(std::move(pictures.frames.front()));
    atlas.frames.push_back(whole_frame(name, images.back()));
    ACTORFX_TRY(check_picture_limits(images.size(), bytes += images.back().pixels.size(), path));
  }
  if (!animated.empty()) {
    atlas.warnings.push_back({path, 0, "only the first frame is taken from " + quote_some(animated),
                              "Open an animated image on its own"});
  }
  add_numbered_animations(atlas);
  if (atlas.animations.empty() && pattern != "*") {
    add_whole_animation(atlas);
  }
  return join_images(std::move(atlas), std::move(images));
}

Result<LoadedAtlas> open_descriptor(const SpriteRequest& request, const SpriteFiles& files) {
  if (request.grid) {
    return has_frames_already(request.path);
  }
  ACTORFX_TAKE(Descriptor descriptor, read_descriptor(request.path, files));
  return load_pages(std::move(descriptor), files);
}

}  // namespace

Status check_picture_limits(std::size_t frames, std::uint64_t bytes, std::string_view file) {
  if (frames > max_picture_frames) {
    return Error{std::string(file), 0, "it has more than 10,000 frames", "Shorten it"};
  }
  if (bytes > std::uint64_t{4} * max_image_side * max_image_side) {
    return Error{std::string(file), 0, "its frames together do not fit an image of 16384x16384",
                 "Scale them down, or split them into several inputs"};
  }
  return {};
}

Result<LoadedAtlas> open_sprite(const SpriteRequest& request, const SpriteFiles& files) {
  const std::string& path = request.path;
  ACTORFX_TRY(refuse_working_file(path));
  if (is_descriptor(path)) {
    return open_descriptor(request, files);
  }
  std::string folder(folder_of(path));
  std::string_view pattern = file_name(path);
  if (!is_pattern(pattern)) {
    folder = path + (pattern.empty() ? "" : "/");
    pattern = "*";
  }
  if (!is_image(path) || is_pattern(file_name(path))) {
    Result<std::vector<std::string>> names = files.list(folder);
    // A file may really have a name like a pattern.
    if (names && (pattern == "*" || std::count(names->begin(), names->end(), pattern) == 0)) {
      if (request.grid) {
        return has_frames_already(path);
      }
      return open_files(path, folder, *std::move(names), pattern, files);
    }
  }
  Result<Pictures> pictures = files.pictures(path);
  if (pictures) {
    return open_image(request, *std::move(pictures));
  }
  // Engines give a descriptor many other extensions.
  if (!is_image(path)) {
    if (const Result<std::string> text = files.text(path);
        text && text->find("\"frames\"") != std::string::npos) {
      return open_descriptor(request, files);
    }
  }
  return pictures.error();
}

}  // namespace actorfx::detail
