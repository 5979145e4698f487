// The text that libGDX's and Spine's TextureAtlas read. A line without a colon names a page if it
// is the first or follows an empty one, and otherwise a region. The "key: values" lines below it
// are its fields: xy, size, orig and offset, or since libGDX 1.9.13 and Spine 4, bounds and
// offsets.

#include <algorithm>
#include <set>

#include "assets/descriptor/descriptor.hpp"
#include "assets/descriptor/fields.hpp"
#include "assets/numbering.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

struct GdxBlock {
  DataTree fields;  ///< Its name is the page's or the region's.
  int line = 0;
  bool is_page = false;
};

std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view blanks = " \t";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

Result<std::vector<GdxBlock>> split_gdx_blocks(std::string_view text, std::string_view file) {
  std::vector<GdxBlock> blocks;
  bool page_is_next = true;
  for (int number = 1; !text.empty(); ++number) {
    ACTORFX_TRY(check_tree_limits(0, number, file));
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = without_blanks(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    const std::size_t colon = line.find(':');
    if (line.empty()) {
      page_is_next = true;
    } else if (colon == std::string_view::npos || (page_is_next && is_image(line))) {
      blocks.push_back({{.name = std::string(line)}, number, page_is_next});
      page_is_next = false;
    } else if (!blocks.empty()) {
      blocks.back().fields.items.push_back(
          {.kind = DataTree::Kind::string,
           .name = std::string(without_blanks(line.substr(0, colon))),
           .text = std::string(without_blanks(line.substr(colon + 1)))});
    }
  }
  return blocks;
}

bool is_gdx_region(const GdxBlock& block) {
  return block.fields["xy"].present() || block.fields["bounds"].present();
}

/// The file counts degrees anticlockwise.
int read_gdx_turns(const DataTree& region, Fields& fields) {
  const std::string& text = region["rotate"].text;
  if (text.empty() || text == "false" || text == "true") {
    return text == "true" ? 3 : 0;
  }
  const int degrees = Fields::whole(fields.number("rotate", 0, 360));
  if (degrees % 90 != 0) {
    fields.fail("is turned by " + std::to_string(degrees) + " degrees, not by quarter turns");
  }
  return (4 - degrees / 90) % 4;
}

Frame read_gdx_frame(Fields& fields) {
  Frame frame;
  if (fields.has("bounds")) {
    frame.rect = fields.rect("bounds");
  } else {
    const Size corner = fields.size("xy");
    const Size size = fields.size("size");
    frame.rect = {corner.width, corner.height, size.width, size.height};
  }
  Vec2 from_bottom_left;
  if (fields.has("offsets")) {
    const auto values = fields.numbers("offsets", "xywh", -max_image_side);
    from_bottom_left = {static_cast<float>(values[0]), static_cast<float>(values[1])};
    frame.size = {Fields::whole(values[2]), Fields::whole(values[3])};
  } else if (fields.has("orig")) {
    frame.size = fields.size("orig");
    from_bottom_left = fields.has("offset") ? fields.point("offset") : Vec2{};
  }
  if (frame.size.height > 0) {
    frame.trim_x = Fields::whole(from_bottom_left.x);
    frame.trim_y = frame.size.height - frame.rect.height - Fields::whole(from_bottom_left.y);
  }
  return frame;
}

}  // namespace

Status read_gdx_descriptor(std::string_view text, Descriptor& out) {
  ACTORFX_TAKE(const std::vector<GdxBlock> blocks, split_gdx_blocks(text, out.atlas.name));
  if (std::none_of(blocks.begin(), blocks.end(), is_gdx_region)) {
    return out.not_an_atlas(R"(it has no region with "bounds" or "xy")");
  }
  std::set<std::string> indexed;
  for (const GdxBlock& block : blocks) {
    const std::string& name = block.fields.name;
    Fields fields(block.fields, out.atlas.name, "the region " + quote(name), block.line);
    if (block.is_page && !is_gdx_region(block)) {
      out.pages.push_back({name, stated_size(block.fields, "size"),
                           fields.flag("pma") ? DescribedPage::Alpha::premultiplied
                                              : DescribedPage::Alpha::straight});
      continue;
    }
    if (out.pages.empty()) {
      fields.fail("comes before the name of any image");
      return fields.status();
    }
    // The older syntax has no "pma", though Spine premultiplied by default.
    if (fields.has("xy") && out.pages.back().alpha == DescribedPage::Alpha::straight) {
      out.pages.back().alpha = DescribedPage::Alpha::unstated;
    }
    AtlasFrame item{name, read_gdx_frame(fields)};
    const int turns = read_gdx_turns(block.fields, fields);
    // The packer took this number off the end of the picture's file name.
    if (const double index = fields.has("index") ? fields.number("index", -1, 2e9) : -1;
        index >= 0) {
      item.name += "_" + std::to_string(Fields::whole(index));
      if (indexed.insert(name).second) {
        item.aliases.push_back(name);
      }
    }
    // Spine's exported sequences: pixels from the bottom left.
    if (const Size size = item.frame.size;
        fields.has("origin") && size.width > 0 && size.height > 0) {
      const Vec2 origin = fields.point("origin");
      item.frame.pivot = {origin.x / static_cast<float>(size.width),
                          1 - origin.y / static_cast<float>(size.height)};
    }
    ACTORFX_TRY(fields.status());
    ACTORFX_TRY(out.add_frame(std::move(item), {out.pages.size() - 1, turns}));
  }
  add_numbered_animations(out.atlas);
  return {};
}

}  // namespace actorfx::detail
