#include "assets/atlas_writer.hpp"

#include <algorithm>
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

OrderedJson frames_json(const Atlas& atlas, JsonShape shape) {
  OrderedJson frames = shape == JsonShape::array ? OrderedJson::array() : OrderedJson::object();
  for (const AtlasFrame& item : atlas.frames) {
    const Frame& frame = item.frame;
    const Size stored{frame.rect.width, frame.rect.height};
    OrderedJson entry = OrderedJson::object();
    if (shape == JsonShape::array) {
      entry["filename"] = item.name;
    }
    entry["frame"] = rect_json(frame.rect);
    entry["rotated"] = false;
    entry["trimmed"] = stored != frame.size;
    entry["spriteSourceSize"] =
        rect_json({frame.trim_x, frame.trim_y, stored.width, stored.height});
    entry["sourceSize"] = size_json(frame.size);
    entry["duration"] = std::lround(item.duration * 1000);
    entry[shape == JsonShape::with_lists ? "anchor" : "pivot"] = {{"x", tidy(frame.pivot.x)},
                                                                  {"y", tidy(frame.pivot.y)}};
    (shape == JsonShape::array ? frames.emplace_back() : frames[item.name]) = std::move(entry);
  }
  return frames;
}

OrderedJson tags_json(const Atlas& atlas) {
  OrderedJson tags = OrderedJson::array();
  for (const AtlasAnimation& animation : atlas.animations) {
    const FrameTag tag = *as_tag(animation);
    tags.push_back({{"name", animation.name},
                    {"from", tag.from},
                    {"to", tag.to},
                    {"direction", tag.direction}});
    if (tag.repeat > 0) {
      tags.back()["repeat"] = std::to_string(tag.repeat);
    }
  }
  return tags;
}

OrderedJson lists_json(const Atlas& atlas) {
  OrderedJson lists = OrderedJson::object();
  for (const AtlasAnimation& animation : atlas.animations) {
    OrderedJson& names = lists[animation.name];
    for (const std::size_t index : animation.frames) {
      names.push_back(atlas.frames[index].name);
    }
  }
  return lists;
}

}  // namespace

std::optional<FrameTag> as_tag(const AtlasAnimation& animation) {
  const std::vector<std::size_t>& frames = animation.frames;
  const auto [least, most] = std::minmax_element(frames.begin(), frames.end());
  const std::size_t count = *most - *least + 1;
  const bool reverse = frames.front() != *least;
  // Aseprite counts each way as one repeat, and shows the turning frame once. With two frames only
  // the number of steps tells a ping-pong from a loop.
  const bool pingpong =
      count > 1 && frames.size() == 2 * count - 2 && (count > 2 || animation.steps % count != 0);
  if (!pingpong && frames.size() != count) {
    return std::nullopt;
  }
  for (std::size_t step = 0; step < frames.size(); ++step) {
    const std::size_t along = step < count ? step : frames.size() - step;
    if (frames[step] != (reverse ? *most - along : *least + along)) {
      return std::nullopt;
    }
  }
  if (!pingpong) {
    return FrameTag{*least, *most, reverse ? "reverse" : "forward",
                    (animation.steps + count - 1) / count};
  }
  return FrameTag{*least, *most, reverse ? "pingpong_reverse" : "pingpong",
                  animation.steps == 0 ? 0 : (animation.steps + count - 3) / (count - 1)};
}

std::string atlas_json(const Atlas& atlas, Size image, JsonShape shape,
                       std::string_view more_meta) {
  const Frame& first = atlas.frames.front().frame;
  const OrderedJson whole = rect_json({0, 0, first.size.width, first.size.height});
  const OrderedJson key = {{"frame", 0},
                           {"bounds", whole},
                           {"pivot",
                            {{"x", std::lround(first.pivot.x * first.size.width)},
                             {"y", std::lround(first.pivot.y * first.size.height)}}}};
  const OrderedJson slice = {
      {"name", "pivot"}, {"color", "#0000ffff"}, {"keys", OrderedJson::array({key})}};
  OrderedJson document = {{"frames", frames_json(atlas, shape)}};
  OrderedJson meta = {{"app", "actorfx"},     {"version", "1"},           {"image", atlas.image},
                      {"format", "RGBA8888"}, {"size", size_json(image)}, {"scale", "1"}};
  if (shape == JsonShape::with_lists) {
    document["animations"] = lists_json(atlas);
  } else {
    meta["frameTags"] = tags_json(atlas);
    meta["layers"] = OrderedJson::array();
    meta["slices"] = OrderedJson::array({slice});
  }
  meta.update(OrderedJson::parse(more_meta));
  document["meta"] = std::move(meta);
  return document.dump(1, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

std::string atlas_plist(const Atlas& atlas, Size image) {
  std::string frames;
  for (const AtlasFrame& item : atlas.frames) {
    const Frame& frame = item.frame;
    const std::string size = plist_pair(frame.rect.width, frame.rect.height);
    const std::string whole = plist_pair(frame.size.width, frame.size.height);
    // From the centre of the untrimmed frame to that of the stored one, with y up.
    const std::string offset =
        plist_pair((2 * frame.trim_x + frame.rect.width - frame.size.width) / 2.0,
                   (frame.size.height - frame.rect.height - 2 * frame.trim_y) / 2.0);
    const std::string rect = "{" + plist_pair(frame.rect.x, frame.rect.y) + "," + size + "}";
    const std::string anchor = plist_pair(tidy(frame.pivot.x), tidy(1 - frame.pivot.y));
    frames += plist_entry(2, xml_escaped(item.name) + ".png",
                          "<dict>\n" + plist_entry(3, "aliases", "<array/>") +
                              plist_entry(3, "anchor", plist_string(anchor)) +
                              plist_entry(3, "spriteOffset", plist_string(offset)) +
                              plist_entry(3, "spriteSize", plist_string(size)) +
                              plist_entry(3, "spriteSourceSize", plist_string(whole)) +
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
