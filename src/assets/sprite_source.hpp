#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "actorfx/assets/atlas.hpp"
#include "assets/data_tree.hpp"
#include "assets/path.hpp"

// Every 2D input, opened as one image and its atlas.

namespace actorfx::detail {

/// What an image file holds. A still one has one frame.
struct Pictures {
  std::vector<Image> frames;      ///< Each is the whole canvas.
  std::vector<double> durations;  ///< Seconds, one for each frame of an animated image.
  std::size_t plays = 0;          ///< 0 loops for ever.
};

inline constexpr std::size_t max_picture_frames = 10'000;
/// Fails when that many frames, of that many bytes together, are more than one input may have.
Status check_picture_limits(std::size_t frames, std::uint64_t bytes, std::string_view file);

/// What the readers leave to the host: its files, its image codecs and its XML parser.
struct SpriteFiles {
  std::function<Result<std::string>(const std::string& path)> text;
  /// Of a model, which may be larger. Only sort_inputs calls it.
  std::function<Result<std::string>(const std::string& path)> bytes;
  std::function<Result<Pictures>(const std::string& path)> pictures;
  /// Gives the form that data_tree.hpp describes.
  std::function<Result<DataTree>(std::string_view text, const std::string& path)> xml;
  /// The names in a folder, sorted; a folder's ends in a slash. "" is the working folder.
  std::function<Result<std::vector<std::string>>(const std::string& folder)> list;
};

struct SpriteRequest {
  /// An image, an animated image, a descriptor, a folder of images, or a pattern for several files:
  /// "walk%d.png" or "hero_*.png".
  std::string path;
  std::optional<Grid> grid;
  /// Keeps the empty cells that end a grid as frames, which no animation shows.
  bool keep_empty_cells = false;
};

/// The image has straight alpha and holds every frame: several pages, files or polygons are packed
/// into one. A plain image has the one frame "0", no animation, and an empty Atlas::image.
Result<LoadedAtlas> open_sprite(const SpriteRequest& request, const SpriteFiles& files);

}  // namespace actorfx::detail
