#include "assets/atlas_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <locale>
#include <map>
#include <sstream>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

using TreeKind = DataTree::Kind;
/// Up to four numbers of a rectangle, size or point.
using Numbers = std::array<double, 4>;

/// Of all animations together, as a short tag can stand for many frames.
constexpr std::size_t max_animation_frames = 4'000'000;

/// The numbers of a string such as "2" or "{{158,348},{18,24}}".
std::optional<Numbers> numbers_in_text(std::string text, std::size_t count) {
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == '{' || c == '}' || c == ','; }, ' ');
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  Numbers numbers{};
  for (std::size_t index = 0; index < count; ++index) {
    stream >> numbers[index];
  }
  char more = 0;
  return !stream || stream >> more ? std::nullopt : std::optional(numbers);
}

/// Reads the fields of one frame or tag and keeps the first fault.
class Fields {
 public:
  Fields(const DataTree& table, const std::string& file, std::string owner)
      : table_(table), file_(file), owner_(std::move(owner)) {}

  [[nodiscard]] bool has(std::string_view key) const { return table_[key].present(); }
  [[nodiscard]] bool flag(std::string_view key) const {
    return table_[key].number != 0 || table_[key].text == "true";
  }

  double number(std::string_view key, double min, double max) {
    const std::optional<double> value = number_of(table_[key]);
    if (!value || *value < min || *value > max) {
      fail("needs a number from " + format_number(static_cast<float>(min)) + " to " +
           format_number(static_cast<float>(max)) + " in " + quote(key));
      return min;
    }
    return *value;
  }

  /// `members` are the one-letter keys of the JSON form. A plist has the numbers in a string.
  Numbers numbers(std::string_view key, std::string_view members, double min = 0) {
    const DataTree& node = table_[key];
    Numbers values{};
    if (node.kind == TreeKind::string) {
      values = numbers_in_text(node.text, members.size()).value_or(Numbers{NAN});
    } else {
      for (std::size_t index = 0; index < members.size(); ++index) {
        values[index] = number_of(node[members.substr(index, 1)]).value_or(NAN);
      }
    }
    if (!std::all_of(values.begin(), values.end(),
                     [min](double value) { return value >= min && value <= max_image_side; })) {
      fail("needs " + std::to_string(members.size()) + " numbers from " +
           format_number(static_cast<float>(min)) + " to 16384 in " + quote(key));
      return {};
    }
    return values;
  }

  Rect rect(std::string_view key) {
    const Numbers values = numbers(key, "xywh");
    return {whole(values[0]), whole(values[1]), whole(values[2]), whole(values[3])};
  }
  Size size(std::string_view key) {
    const Numbers values = numbers(key, "wh");
    return {whole(values[0]), whole(values[1])};
  }
  Vec2 point(std::string_view key) {
    const Numbers values = numbers(key, "xy", -max_image_side);
    return {static_cast<float>(values[0]), static_cast<float>(values[1])};
  }

  void fail(const std::string& fault) {
    if (status_) {
      status_ = Error{file_, 0, owner_ + " " + fault, "Export the atlas again"};
    }
  }
  [[nodiscard]] const Status& status() const { return status_; }

  static int whole(double value) { return static_cast<int>(std::lround(value)); }

 private:
  /// Aseprite and TexturePacker write some numbers as strings.
  static std::optional<double> number_of(const DataTree& node) {
    if (node.kind == TreeKind::string) {
      const std::optional<Numbers> values = numbers_in_text(node.text, 1);
      return values ? std::optional(values->front()) : std::nullopt;
    }
    return node.kind == TreeKind::number ? std::optional(node.number) : std::nullopt;
  }

  const DataTree& table_;
  const std::string& file_;
  std::string owner_;
  Status status_;
};

void read_json_frame(Fields& fields, AtlasFrame& item) {
  Frame& frame = item.frame;
  frame.rect = fields.rect("frame");
  frame.rotated = fields.flag("rotated");
  frame.size = fields.has("sourceSize") ? fields.size("sourceSize")
                                        : Size{frame.rect.width, frame.rect.height};
  if (fields.has("spriteSourceSize")) {
    const Vec2 trim = fields.point("spriteSourceSize");
    frame.trim_x = Fields::whole(trim.x);
    frame.trim_y = Fields::whole(trim.y);
  }
  for (const char* key : {"pivot", "anchor"}) {
    frame.pivot = fields.has(key) ? fields.point(key) : frame.pivot;
  }
  if (fields.has("duration")) {
    item.duration = std::max(1.0, fields.number("duration", 0, 3'600'000)) / 1000;
  }
}

void read_plist_frame(Fields& fields, AtlasFrame& item) {
  Frame& frame = item.frame;
  const bool format3 = fields.has("textureRect");
  frame.rect = fields.rect(format3 ? "textureRect" : "frame");
  frame.rotated = fields.flag(format3 ? "textureRotated" : "rotated");
  frame.size = fields.size(format3 ? "spriteSourceSize" : "sourceSize");
  if (format3) {
    // Packers disagree on whether a rotated textureRect has its sides swapped.
    const Size upright = fields.size("spriteSize");
    frame.rect.width = upright.width;
    frame.rect.height = upright.height;
  }
  // From the centre of the untrimmed frame to that of the stored one, with y up.
  const Vec2 offset = fields.point(format3 ? "spriteOffset" : "offset");
  frame.trim_x =
      static_cast<int>(std::floor((frame.size.width - frame.rect.width) / 2.0 + offset.x));
  frame.trim_y =
      static_cast<int>(std::floor((frame.size.height - frame.rect.height) / 2.0 - offset.y));
  if (fields.has("anchor")) {
    const Vec2 anchor = fields.point("anchor");
    frame.pivot = {anchor.x, 1 - anchor.y};
  }
}

/// Packers round offsets and extrude borders, so the stored texels may overhang a little.
void grow_around_stored(Frame& frame) {
  frame.trim_x = std::max(frame.trim_x, 0);
  frame.trim_y = std::max(frame.trim_y, 0);
  frame.size.width = std::max(frame.size.width, frame.trim_x + frame.rect.width);
  frame.size.height = std::max(frame.size.height, frame.trim_y + frame.rect.height);
}

Status read_frames(const DataTree& frames, bool is_plist, Atlas& atlas) {
  for (const DataTree& node : frames.items) {
    AtlasFrame item{frames.kind == TreeKind::table ? node.name : node["filename"].text};
    if (item.name.empty()) {
      item.name = std::to_string(atlas.frames.size());
    }
    Fields fields(node, atlas.name, "the frame " + quote(item.name));
    (is_plist ? read_plist_frame : read_json_frame)(fields, item);
    grow_around_stored(item.frame);
    if (item.frame.rect.width == 0 || item.frame.rect.height == 0) {
      fields.fail("has no pixels");
    }
    ACTORFX_TRY(fields.status());
    for (const DataTree& alias : node["aliases"].items) {
      item.aliases.push_back(alias.text);
    }
    atlas.frames.push_back(std::move(item));
  }
  return {};
}

Result<AtlasAnimation> read_tag(const DataTree& tag, const Atlas& atlas) {
  AtlasAnimation animation{tag["name"].text};
  Fields fields(tag, atlas.name, "the tag " + quote(animation.name));
  const auto last = static_cast<double>(atlas.frames.size() - 1);
  const double from = fields.number("from", 0, last);
  const auto to = static_cast<std::size_t>(fields.number("to", from, last));
  const auto repeat =
      static_cast<std::size_t>(fields.has("repeat") ? fields.number("repeat", 0, 65535) : 0);
  const std::string& direction = tag["direction"].text;
  const bool reverse = direction == "reverse" || direction == "pingpong_reverse";
  const bool pingpong = direction == "pingpong" || direction == "pingpong_reverse";
  if (!reverse && !pingpong && !direction.empty() && direction != "forward") {
    fields.fail("has the unknown direction " + quote(direction));
  }
  ACTORFX_TRY(fields.status());

  for (auto index = static_cast<std::size_t>(from); index <= to; ++index) {
    animation.frames.push_back(index);
  }
  if (reverse) {
    std::reverse(animation.frames.begin(), animation.frames.end());
  }
  const std::size_t count = animation.frames.size();
  animation.steps = repeat * count;
  if (pingpong && count > 1) {
    for (std::size_t back = count - 2; back > 0; --back) {
      animation.frames.push_back(animation.frames[back]);
    }
    // Aseprite counts each way as one repeat, and shows the turning frame once.
    animation.steps = repeat == 0 ? 0 : 1 + repeat * (count - 1);
  }
  return animation;
}

Status read_tags(const DataTree& tags, Atlas& atlas) {
  std::map<std::string, int> uses;
  std::size_t total = 0;
  for (const DataTree& tag : tags.items) {
    ACTORFX_TAKE(AtlasAnimation animation, read_tag(tag, atlas));
    total += animation.frames.size();
    if (total > max_animation_frames) {
      return Error{atlas.name, 0, "its tags hold more than 4,000,000 frames", "Split the atlas"};
    }
    if (const int use = ++uses[animation.name]; use > 1) {
      animation.name += "#" + std::to_string(use);
    }
    atlas.animations.push_back(std::move(animation));
  }
  return {};
}

/// TexturePacker's lists of frame names.
Status read_named_animations(const DataTree& lists, Atlas& atlas) {
  std::map<std::string_view, std::size_t> positions;
  for (std::size_t index = 0; index < atlas.frames.size(); ++index) {
    positions.emplace(atlas.frames[index].name, index);
  }
  for (const DataTree& list : lists.items) {
    AtlasAnimation animation{list.name};
    for (const DataTree& member : list.items) {
      const auto found = positions.find(member.text);
      if (found == positions.end()) {
        return Error{
            atlas.name, 0,
            "the animation " + quote(list.name) + " names the missing frame " + quote(member.text),
            "Export the atlas again, on one page"};
      }
      animation.frames.push_back(found->second);
    }
    if (!animation.frames.empty()) {
      atlas.animations.push_back(std::move(animation));
    }
  }
  return {};
}

/// Aseprite keeps a pivot in a slice, in pixels from that slice's corner, from a key's frame on.
Status read_slice_pivots(const DataTree& slices, Atlas& atlas) {
  for (const DataTree& slice : slices.items) {
    std::map<std::size_t, Vec2> pivots;
    for (const DataTree& key : slice["keys"].items) {
      Fields fields(key, atlas.name, "the slice " + quote(slice["name"].text));
      if (fields.has("pivot")) {
        const Vec2 corner = fields.point("bounds");
        const Vec2 pivot = fields.point("pivot");
        pivots[static_cast<std::size_t>(fields.number("frame", 0, 65535))] = {corner.x + pivot.x,
                                                                              corner.y + pivot.y};
        ACTORFX_TRY(fields.status());
      }
    }
    if (pivots.empty()) {
      continue;
    }
    Vec2 pivot = pivots.begin()->second;
    for (std::size_t index = 0; index < atlas.frames.size(); ++index) {
      pivot = pivots.contains(index) ? pivots[index] : pivot;
      Frame& frame = atlas.frames[index].frame;
      frame.pivot = {pivot.x / static_cast<float>(frame.size.width),
                     pivot.y / static_cast<float>(frame.size.height)};
    }
    break;
  }
  return {};
}

}  // namespace

Result<Atlas> read_atlas(const DataTree& descriptor, std::string_view file) {
  Atlas atlas{std::string(file)};
  const DataTree& frames = descriptor["frames"];
  if (frames.items.empty()) {
    return Error{atlas.name, 0, "it has no \"frames\"",
                 "Export Aseprite JSON, TexturePacker JSON (hash or array) or a Cocos plist"};
  }
  const DataTree& metadata = descriptor["metadata"];
  const bool is_plist = metadata.present() && !descriptor["meta"].present();
  if (is_plist) {
    const double format = metadata["format"].number;
    if (format != 2 && format != 3) {
      return Error{atlas.name, 0, "it is not a plist of format 2 or 3",
                   "Export it again for cocos2d-x"};
    }
    const std::string& real_name = metadata["realTextureFileName"].text;
    atlas.image = real_name.empty() ? metadata["textureFileName"].text : real_name;
  } else {
    atlas.image = descriptor["meta"]["image"].text;
  }
  ACTORFX_TRY(read_frames(frames, is_plist, atlas));
  ACTORFX_TRY(read_tags(descriptor["meta"]["frameTags"], atlas));
  ACTORFX_TRY(read_named_animations(descriptor["animations"], atlas));
  if (!frames.items.front()["pivot"].present()) {
    ACTORFX_TRY(read_slice_pivots(descriptor["meta"]["slices"], atlas));
  }
  // Frames with durations are a timeline. Others are loose pictures, related only by their names.
  if (frames.items.front()["duration"].present()) {
    add_whole_animation(atlas);
  } else {
    add_numbered_animations(atlas);
  }
  return atlas;
}

}  // namespace actorfx::detail
