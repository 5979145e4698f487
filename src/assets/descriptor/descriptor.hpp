#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assets/atlas_reader.hpp"
#include "assets/sprite_source.hpp"

// What a descriptor of any format says, before its images are read.

namespace actorfx::detail {

struct DescribedPage {
  enum class Alpha { straight, premultiplied, unstated };

  std::string image;  ///< As the descriptor has it. May be empty.
  Size size;          ///< Zero if it is not stated.
  Alpha alpha = Alpha::straight;
  std::string named_by;  ///< The descriptor's path, if it is not the atlas's own.
};

/// What a Frame cannot say about where a picture is stored.
struct Storage {
  std::size_t page = 0;
  int turns = 0;  ///< Clockwise quarter turns, from upright to stored.
  /// Corners in the page's pixels, three for each triangle. None: the whole rectangle.
  std::vector<Vec2> triangles;
};

struct Descriptor {
  Atlas atlas;                   ///< A frame that is all clear may have a rectangle of no area.
  std::vector<Storage> storage;  ///< One for each frame.
  std::vector<DescribedPage> pages;
  std::vector<std::string> companions;  ///< The paths of further descriptors that were read.

  /// Sets the frame's `rotated`, and makes its size hold its stored texels.
  Status add_frame(AtlasFrame item, Storage stored);
  void warn(std::string cause, std::string cure);
  /// For a file that is sound, but about something else.
  [[nodiscard]] Error not_an_atlas(const std::string& reason, std::string cure = "") const;
};

/// Tells the formats apart by their content. The result has at least one frame and one page.
Result<Descriptor> read_descriptor(const std::string& path, const SpriteFiles& files);
/// Whether an error of read_descriptor came from Descriptor::not_an_atlas.
bool is_about_something_else(const Error& error);

// Each format's reader fills a Descriptor that has only its atlas's name.

/// `files` reach the other descriptors of a multipack, and may be empty.
Status read_json_descriptor(const DataTree& root, const SpriteFiles& files, Descriptor& out);
Status read_plist_descriptor(const DataTree& root, Descriptor& out);
/// Sparrow's, and TexturePacker's generic XML. `root` is the TextureAtlas element.
Status read_xml_descriptor(const DataTree& root, Descriptor& out);
/// libGDX's and Spine's text.
Status read_gdx_descriptor(std::string_view text, Descriptor& out);
/// Adds the animations of Aseprite's `meta` to frames that are already read.
Status read_aseprite_tags(const DataTree& meta, Descriptor& out);

/// The value that a plist element holds.
Result<DataTree> plist_of_xml(const DataTree& plist, std::string_view file);
Result<DataTree> parse_binary_plist(std::string_view bytes, std::string_view file);
std::string utf8_of_utf16(std::string_view bytes, bool big_endian);

}  // namespace actorfx::detail
