// Sparrow's XML, as Starling's TextureAtlas reads it, and TexturePacker's generic XML. Both give
// the sides of a rotated frame as they lie in the image.

#include <map>
#include <utility>

#include "assets/descriptor/descriptor.hpp"
#include "assets/descriptor/fields.hpp"
#include "assets/numbering.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

Vec2 read_pivot(Fields& fields, const char* x, const char* y) {
  const auto coordinate = [&](const char* key) {
    return static_cast<float>(fields.number(key, -max_image_side, max_image_side));
  };
  return {coordinate(x), coordinate(y)};
}

Frame read_sub_texture(Fields& fields) {
  return {.rect = fields.rect("x", "y", "width", "height"),
          .trim_x = -fields.offset("frameX"),
          .trim_y = -fields.offset("frameY"),
          .size = {fields.offset("frameWidth"), fields.offset("frameHeight")}};
}

Frame read_generic_sprite(Fields& fields) {
  Frame frame{.rect = fields.rect("x", "y", "w", "h"),
              .trim_x = fields.offset("oX"),
              .trim_y = fields.offset("oY"),
              .size = {fields.offset("oW"), fields.offset("oH")}};
  if (fields.has("pX")) {
    frame.pivot = read_pivot(fields, "pX", "pY");
  }
  return frame;
}

}  // namespace

Status read_xml_descriptor(const DataTree& root, Descriptor& out) {
  out.pages.push_back({root["imagePath"].text, stated_size(root, "width", "height")});
  // In pixels. Adobe Animate gives one only to the first frame of each symbol.
  std::map<std::string, Vec2> pivots;
  std::vector<std::string> flipped;
  for (const DataTree& node : root.items) {
    const bool is_sparrow = node.name == "SubTexture";
    if (!is_sparrow && node.name != "sprite") {
      continue;
    }
    const std::string& name = node[is_sparrow ? "name" : "n"].text;
    Fields fields(node, out.atlas.name, "the frame " + quote(name));
    Frame frame = is_sparrow ? read_sub_texture(fields) : read_generic_sprite(fields);
    const bool rotated = fields.flag("rotated") || node["r"].text == "y";
    if (rotated) {
      std::swap(frame.rect.width, frame.rect.height);
    }
    if (frame.size.width <= 0 || frame.size.height <= 0) {
      // Animate writes an empty frame with no size at all.
      frame.size = {1, 1};
    }
    const std::vector<NumberedName> numbers = numbers_in_name(picture_stem(name));
    const std::string symbol = numbers.empty() ? name : numbers[0].label();
    if (fields.has("pivotX")) {
      pivots[symbol] = read_pivot(fields, "pivotX", "pivotY");
    }
    if (fields.flag("flipX") || fields.flag("flipY")) {
      flipped.push_back(name);
    }
    Storage stored{0, rotated ? 1 : 0, fields.polygon()};
    ACTORFX_TRY(fields.status());
    ACTORFX_TRY(out.add_frame({name, frame}, std::move(stored)));
    if (const auto pivot = pivots.find(symbol); pivot != pivots.end()) {
      Frame& added = out.atlas.frames.back().frame;
      added.pivot = {pivot->second.x / static_cast<float>(added.size.width),
                     pivot->second.y / static_cast<float>(added.size.height)};
    }
  }
  if (out.atlas.frames.empty()) {
    return out.not_an_atlas("it has no SubTexture");
  }
  if (!flipped.empty()) {
    out.warn("flipX and flipY are ignored on " + quote_some(flipped), "Flip the actor instead");
  }
  add_numbered_animations(out.atlas);
  return {};
}

}  // namespace actorfx::detail
