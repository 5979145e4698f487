// The four formats of property list that SpriteFrameCache reads in Cocos2d-x.

#include <cmath>
#include <utility>

#include "assets/descriptor/descriptor.hpp"
#include "assets/descriptor/fields.hpp"
#include "assets/numbering.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

Result<DataTree> read_plist_value(const DataTree& element, std::size_t depth,
                                  std::string_view file) {
  using Kind = DataTree::Kind;
  const std::string& type = element.name;
  if (type == "true" || type == "false") {
    return DataTree{.kind = Kind::boolean, .number = type == "true" ? 1.0 : 0.0};
  }
  if (type != "dict" && type != "array") {
    return DataTree{.kind = Kind::string, .text = element[""].text};  // Fields reads numbers so.
  }
  ACTORFX_TRY(check_tree_limits(depth + 1, 0, file));
  DataTree tree{.kind = type == "dict" ? Kind::table : Kind::array};
  std::string key;
  for (const DataTree& child : element.items) {
    if (child.name == "key") {
      key = child[""].text;
    } else if (child.kind == Kind::table) {
      ACTORFX_TAKE(DataTree item, read_plist_value(child, depth + 1, file));
      item.name = std::exchange(key, {});
      tree.items.push_back(std::move(item));
    }
  }
  return tree;
}

/// Each format has keys of its own, so the number in the metadata is not needed.
void read_plist_frame(Fields& fields, Frame& frame) {
  // From the centre of the untrimmed frame to that of the stored one, with y up.
  Vec2 offset;
  if (fields.has("textureRect")) {
    frame.rect = fields.rect("textureRect");
    // Packers disagree on whether a rotated textureRect has its sides swapped.
    const Size upright = fields.size("spriteSize");
    frame.rect.width = upright.width;
    frame.rect.height = upright.height;
    frame.size = fields.size("spriteSourceSize");
    offset = fields.point("spriteOffset");
  } else if (fields.has("x")) {
    frame.rect = fields.rect("x", "y", "width", "height");
    // Zwoptex writes some of these negative, and its first versions leave them out.
    frame.size = {std::abs(fields.offset("originalWidth")),
                  std::abs(fields.offset("originalHeight"))};
    const auto half_pixels = [&](const char* key) {
      return fields.has(key)
                 ? static_cast<float>(fields.number(key, -max_image_side, max_image_side))
                 : 0;
    };
    offset = {half_pixels("offsetX"), half_pixels("offsetY")};
  } else {
    frame.rect = fields.rect("frame");
    frame.size = fields.size("sourceSize");
    offset = fields.point("offset");
  }
  if (frame.size.width > 0 && frame.size.height > 0) {
    frame.trim_x =
        static_cast<int>(std::floor((frame.size.width - frame.rect.width) / 2.0 + offset.x));
    frame.trim_y =
        static_cast<int>(std::floor((frame.size.height - frame.rect.height) / 2.0 - offset.y));
  }
  if (fields.has("anchor")) {
    const Vec2 anchor = fields.point("anchor");
    frame.pivot = {anchor.x, 1 - anchor.y};
  }
}

DescribedPage read_plist_page(const DataTree& root, const std::string& file) {
  const DataTree& metadata = root["metadata"];
  DescribedPage page{metadata["realTextureFileName"].text, stated_size(metadata, "size")};
  if (page.image.empty()) {
    page.image = metadata["textureFileName"].text;
  }
  if (page.size.width == 0) {
    page.size = stated_size(root["texture"], "width", "height");
  }
  // The second is where Zwoptex puts it.
  if (Fields(metadata, file, "").flag("premultiplyAlpha") ||
      Fields(metadata["target"], file, "").flag("premultipliedAlpha")) {
    page.alpha = DescribedPage::Alpha::premultiplied;
  }
  return page;
}

}  // namespace

Result<DataTree> plist_of_xml(const DataTree& plist, std::string_view file) {
  return read_plist_value(plist["dict"], 0, file);
}

Status read_plist_descriptor(const DataTree& root, Descriptor& out) {
  const DataTree& frames = root["frames"];
  if (frames.items.empty() || frames.kind != DataTree::Kind::table) {
    return out.not_an_atlas(root["maxParticles"].present() ? "it is a particle system"
                                                           : "it has no \"frames\"");
  }
  out.pages.push_back(read_plist_page(root, out.atlas.name));
  for (const DataTree& node : frames.items) {
    AtlasFrame item{node.name};
    Fields fields(node, out.atlas.name, "the frame " + quote(item.name));
    read_plist_frame(fields, item.frame);
    const bool rotated = fields.flag("rotated") || fields.flag("textureRotated");
    Storage stored{0, rotated ? 1 : 0, fields.polygon()};
    ACTORFX_TRY(fields.status());
    for (const DataTree& alias : node["aliases"].items) {
      item.aliases.push_back(alias.text);
    }
    ACTORFX_TRY(out.add_frame(std::move(item), std::move(stored)));
  }
  add_numbered_animations(out.atlas);
  return {};
}

}  // namespace actorfx::detail
