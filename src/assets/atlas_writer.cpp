#include "assets/atlas_writer.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace actorfx::detail {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson size_json(Size size) { return {{"w", size.width}, {"h", size.height}}; }

OrderedJson rect_json(const Rect& rect) {
  return {{"x", rect.x}, {"y", rect.y}, {"w", rect.width}, {"h", rect.height}};
}

/// Without the noise that widening a float adds.
double tidy(double number) { return std::round(number * 1e6) / 1e6; }

std::string plist_entry(int indent, std::string_view key, const std::string& value) {
  std::string text(indent, '\t');
  return text + "<key>" + std::string(key) + "</key>\n" + text + value + "\n";
}

std::string xml_escaped(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '&' || letter == '<' || letter == '>') {
      escaped += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : "&gt;";
    } else {
      // XML cannot hold control characters at all.
      escaped += static_cast<unsigned char>(letter) < 0x20 ? '_' : letter;
    }
  }
  return escaped;
}

std::string plist_string(std::string_view text) {
  return "<string>" + xml_escaped(text) + "</string>";
}

std::string plist_pair(double x, double y) {
  return "{" + format_number(static_cast<float>(x)) + "," + format_number(static_cast<float>(y)) +
         "}";
}

}  // namespace

std::string atlas_json(const Atlas& atlas, Size image) {
  OrderedJson frames = OrderedJson::array();
  const Frame& first = atlas.frames.front().frame;
  const OrderedJson whole = rect_json({0, 0, first.size.width, first.size.height});
  for (const AtlasFrame& item : atlas.frames) {
    frames.push_back({{"filename", item.name},
                      {"frame", rect_json(item.frame.rect)},
                      {"rotated", false},
                      {"trimmed", false},
                      {"spriteSourceSize", whole},
                      {"sourceSize", size_json(first.size)},
                      {"duration", std::lround(item.duration * 1000)},
                      {"pivot", {{"x", tidy(first.pivot.x)}, {"y", tidy(first.pivot.y)}}}});
  }
  OrderedJson tags = OrderedJson::array();
  for (const AtlasAnimation& animation : atlas.animations) {
    tags.push_back({{"name", animation.name},
                    {"from", animation.frames.front()},
                    {"to", animation.frames.back()},
                    {"direction", "forward"}});
    if (animation.steps > 0) {
      tags.back()["repeat"] = std::to_string(animation.steps / animation.frames.size());
    }
  }
  const OrderedJson key = {{"frame", 0},
                           {"bounds", whole},
                           {"pivot",
                            {{"x", std::lround(first.pivot.x * first.size.width)},
                             {"y", std::lround(first.pivot.y * first.size.height)}}}};
  const OrderedJson slice = {
      {"name", "pivot"}, {"color", "#0000ffff"}, {"keys", OrderedJson::array({key})}};
  const OrderedJson document = {{"frames", frames},
                                {"meta",
                                 {{"app", "actorfx"},
                                  {"version", "1"},
                                  {"image", atlas.image},
                                  {"format", "RGBA8888"},
                                  {"size", size_json(image)},
                                  {"scale", "1"},
                                  {"frameTags", tags},
                                  {"layers", OrderedJson::array()},
                                  {"slices", OrderedJson::array({slice})}}}};
  return document.dump(1, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

std::string atlas_plist(const Atlas& atlas, Size image) {
  std::string frames;
  for (const AtlasFrame& item : atlas.frames) {
    const Frame& frame = item.frame;
    const std::string size = plist_pair(frame.size.width, frame.size.height);
    const std::string rect = "{" + plist_pair(frame.rect.x, frame.rect.y) + "," + size + "}";
    const std::string anchor = plist_pair(tidy(frame.pivot.x), tidy(1 - frame.pivot.y));
    frames += plist_entry(2, xml_escaped(item.name) + ".png",
                          "<dict>\n" + plist_entry(3, "aliases", "<array/>") +
                              plist_entry(3, "anchor", plist_string(anchor)) +
                              plist_entry(3, "spriteOffset", plist_string("{0,0}")) +
                              plist_entry(3, "spriteSize", plist_string(size)) +
                              plist_entry(3, "spriteSourceSize", plist_string(size)) +
                              plist_entry(3, "textureRect", plist_string(rect)) +
                              plist_entry(3, "textureRotated", "<false/>") + "\t\t</dict>");
  }
  const std::string metadata =
      plist_entry(2, "format", "<integer>3</integer>") +
      plist_entry(2, "pixelFormat", plist_string("RGBA8888")) +
      plist_entry(2, "premultiplyAlpha", "<false/>") +
      plist_entry(2, "realTextureFileName", plist_string(atlas.image)) +
      plist_entry(2, "size", plist_string(plist_pair(image.width, image.height))) +
      plist_entry(2, "textureFileName", plist_string(atlas.image));
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
         "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" "
         "\"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n"
         "<plist version=\"1.0\">\n<dict>\n" +
         plist_entry(1, "frames", "<dict>\n" + frames + "\t</dict>") +
         plist_entry(1, "metadata", "<dict>\n" + metadata + "\t</dict>") + "</dict>\n</plist>\n";
}

}  // namespace actorfx::detail
