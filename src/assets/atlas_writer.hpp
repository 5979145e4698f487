#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "actorfx/assets/atlas.hpp"

// Descriptors for a baked sheet, whose frames share one untrimmed size and one pivot and are not
// rotated. `image` is the size of the sheet.

namespace actorfx::detail {

/// An animation as Aseprite holds it.
struct FrameTag {
  std::size_t from = 0;
  std::size_t to = 0;
  std::string_view direction;
  std::size_t repeat = 0;  ///< 0 is for ever.
};
/// Nothing, unless its frames are a run, played in one of Aseprite's four directions.
std::optional<FrameTag> as_tag(const AtlasAnimation& animation);

enum class JsonShape {
  array,      ///< Aseprite's list of frames. Every animation must be a tag.
  hash,       ///< The same, with frames by name.
  with_lists  ///< Frames by name, and TexturePacker's `animations` in place of tags.
};

/// The pivot is in each frame, as TexturePacker has it, and in a slice. `more_meta` is the text of
/// an object whose members join those of `meta`.
std::string atlas_json(const Atlas& atlas, Size image, JsonShape shape = JsonShape::array,
                       std::string_view more_meta = "{}");
/// A Cocos plist of format 3, which has no place for durations. It adds ".png" to each name.
std::string atlas_plist(const Atlas& atlas, Size image);

}  // namespace actorfx::detail
