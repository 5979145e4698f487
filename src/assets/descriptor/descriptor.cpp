#include "assets/descriptor/descriptor.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

constexpr std::string_view not_an_atlas_cause = "it is not an atlas: ";
constexpr std::size_t max_pages = 1000;

/// Adobe Animate exports UTF-16.
std::string descriptor_text(std::string bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    bytes = utf8_of_utf16(bytes, bytes[0] == '\xfe');
  }
  return bytes.erase(0, bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

Status read_xml_document(std::string_view text, const SpriteFiles& files, Descriptor& out) {
  const std::string& path = out.atlas.name;
  ACTORFX_TAKE(const DataTree document, files.xml(text, path));
  if (const DataTree& plist = document["plist"]; plist.present()) {
    ACTORFX_TAKE(const DataTree root, plist_of_xml(plist, path));
    return read_plist_descriptor(root, out);
  }
  if (!document["TextureAtlas"].present()) {
    return out.not_an_atlas("its root element is neither TextureAtlas nor plist");
  }
  return read_xml_descriptor(document["TextureAtlas"], out);
}

Status read_any_format(std::string bytes, const SpriteFiles& files, Descriptor& out) {
  const std::string& path = out.atlas.name;
  if (bytes.starts_with("bplist")) {
    ACTORFX_TAKE(const DataTree root, parse_binary_plist(bytes, path));
    return read_plist_descriptor(root, out);
  }
  const std::string text = descriptor_text(std::move(bytes));
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string::npos) {
    return Error{path, 0, "the file is empty", "Export the atlas again"};
  }
  const std::string extension = lower_extension(path);
  if (text[start] == '{' || (extension == ".json" && text[start] != '<')) {
    ACTORFX_TAKE(const DataTree root, parse_json(text, path));
    return read_json_descriptor(root, files, out);
  }
  if (text[start] == '<' || extension == ".xml" || extension == ".plist") {
    return read_xml_document(text, files, out);
  }
  return read_gdx_descriptor(text, out);
}

}  // namespace

Status Descriptor::add_frame(AtlasFrame item, Storage stored) {
  Frame& frame = item.frame;
  frame.rotated = stored.turns % 2 == 1;
  // Packers round offsets and extrude borders, so the stored texels may overhang a little.
  frame.trim_x = std::max(frame.trim_x, 0);
  frame.trim_y = std::max(frame.trim_y, 0);
  frame.size.width = std::max(frame.size.width, frame.trim_x + frame.rect.width);
  frame.size.height = std::max(frame.size.height, frame.trim_y + frame.rect.height);
  if (frame.size.width == 0 || frame.size.height == 0) {
    return Error{atlas.name, 0, "the frame " + quote(item.name) + " has no pixels",
                 "Export the atlas again"};
  }
  atlas.frames.push_back(std::move(item));
  storage.push_back(std::move(stored));
  return {};
}

void Descriptor::warn(std::string cause, std::string cure) {
  atlas.warnings.push_back({atlas.name, 0, std::move(cause), std::move(cure)});
}

Error Descriptor::not_an_atlas(const std::string& reason, std::string cure) const {
  if (cure.empty()) {
    cure =
        "Name a sprite sheet's descriptor: JSON of Aseprite, PixiJS or Phaser, a Cocos plist, "
        "Sparrow XML, or a libGDX or Spine .atlas";
  }
  return {atlas.name, 0, std::string(not_an_atlas_cause) + reason, std::move(cure)};
}

bool is_about_something_else(const Error& error) {
  return error.cause.starts_with(not_an_atlas_cause);
}

Result<Descriptor> read_descriptor(const std::string& path, const SpriteFiles& files) {
  ACTORFX_TAKE(std::string bytes, files.text(path));
  Descriptor descriptor{{path}};
  ACTORFX_TRY(read_any_format(std::move(bytes), files, descriptor));
  if (descriptor.pages.size() > max_pages) {
    return Error{path, 0, "it has more than 1,000 pages", "Split the atlas"};
  }
  return descriptor;
}

std::string utf8_of_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> std::uint32_t {
    return static_cast<std::uint8_t>(bytes[at + (big_endian ? 0 : 1)]) * 256U +
           static_cast<std::uint8_t>(bytes[at + (big_endian ? 1 : 0)]);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    std::uint32_t point = unit(at);
    if (point >> 10U == 0x36 && at + 3 < bytes.size()) {  // The first of a surrogate pair.
      at += 2;
      point = 0x10000 + ((point & 0x3ffU) << 10U) + (unit(at) & 0x3ffU);
    }
    const unsigned more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    text += static_cast<char>(more == 0 ? point : (0xff80U >> more) | (point >> (6 * more)));
    for (unsigned left = more; left-- > 0;) {
      text += static_cast<char>(0x80U | ((point >> (6 * left)) & 0x3fU));
    }
  }
  return text;
}

}  // namespace actorfx::detail
