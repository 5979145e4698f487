#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "actorfx/core/image.hpp"
#include "actorfx/core/result.hpp"

namespace actorfx {

struct AtlasFrame {
  std::string name;
  Frame frame;
  double duration = 0.1;  ///< Seconds that an animation shows it.
  std::vector<std::string> aliases;
};

struct AtlasAnimation {
  std::string name;
  /// One cycle, as positions in Atlas::frames. Reverse and ping-pong are written out.
  std::vector<std::size_t> frames;
  /// How many frames it shows, going round the cycle, before it holds the last. 0 loops for ever.
  std::size_t steps = 0;
};

/// The named pictures in one image.
struct Atlas {
  std::string name;                ///< The descriptor's path, for messages.
  std::string image;               ///< The image's path, as the descriptor has it. May be empty.
  std::vector<AtlasFrame> frames;  ///< In the order of the file.
  std::vector<AtlasAnimation> animations;
  std::vector<Error> warnings;  ///< What the file has and this lacks, such as a tag with no frames.

  /// The position in `frames` for a name, with or without its extension, an alias, or else a
  /// number such as "2". The error lists the nearest names.
  [[nodiscard]] Result<std::size_t> find_frame(std::string_view frame) const;
  [[nodiscard]] Result<AtlasAnimation> find_animation(std::string_view animation) const;

  /// Seconds until an animation of this atlas holds, or of one cycle if it loops.
  [[nodiscard]] double length(const AtlasAnimation& animation) const;
  /// What an animation of this atlas shows `seconds` after its start. It goes through the frames,
  /// which may have changed since the last call; for hundreds of them, keep a FrameSchedule.
  [[nodiscard]] const AtlasFrame& frame_at(const AtlasAnimation& animation, double seconds) const;
};

/// Atlas::frame_at for one animation, by binary search. It copies what it needs, so make another
/// after changing the animation or its frames' durations.
class FrameSchedule {
 public:
  /// Shows the first frame for ever.
  FrameSchedule() = default;
  FrameSchedule(const Atlas& atlas, const AtlasAnimation& animation);
  /// The position in Atlas::frames of what shows `seconds` after the start.
  [[nodiscard]] std::size_t frame_at(double seconds) const;

 private:
  AtlasAnimation animation_{"", {0}};
  std::vector<std::int64_t> ends_{1};  ///< When each step of the first cycle is over.
};

struct LoadedAtlas {
  Atlas atlas;
  Image image;  ///< Every frame lies inside it.
};

/// How an image with no descriptor is cut, in pixels.
struct Grid {
  Size cell;
  int margin = 0;   ///< From the image's top and left to the first cell.
  int spacing = 0;  ///< Between two cells.
};

/// Reads Aseprite, TexturePacker or Phaser JSON of one page. `name` is the file's path. It leaves
/// the image to you; load_atlas reads every format, and prepares the image too.
Result<Atlas> parse_atlas(std::string_view json, std::string_view name = "atlas");

/// Cuts an image with no descriptor into cells, row by row. Its frames are "0", "1" and so on,
/// and its animations "all", "row0", "row1" and so on. `name` is the image's path.
Result<Atlas> grid_atlas(Size image, Size cell, std::string_view name = "atlas");

}  // namespace actorfx
