// Aseprite writes each tag's range as it is in the sprite's timeline, whichever frames it exports.
// With one tag, Ignore Empty, split layers or tags, or several files, the sheet's frames are other
// ones, and only their names tell which: "TITLE (LAYER) #TAG NUMBER.aseprite", unless changed.
// See src/app/doc_exporter.cpp and filename_formatter.cpp in Aseprite.

#include <algorithm>
#include <map>
#include <set>

#include "assets/descriptor/descriptor.hpp"
#include "assets/descriptor/fields.hpp"
#include "assets/numbering.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

/// Of all animations together, as a short tag can stand for many frames.
constexpr std::size_t max_animation_frames = 4'000'000;

struct Tag {
  std::string name;
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t repeat = 0;
  bool reverse = false;
  bool pingpong = false;
  bool found = false;  ///< It has become an animation.

  [[nodiscard]] std::size_t length() const { return to - from + 1; }
};

/// Frames in a row whose names differ only in a rising number: one layer, tag or file.
struct Strip {
  std::string label;  ///< "hero (Hat) #walk"
  std::size_t first = 0;
  std::vector<std::uint64_t> numbers;
  bool has_default_name = false;
};

Result<Tag> read_tag(const DataTree& node, const std::string& file) {
  constexpr double last_frame = 1'000'000;
  Tag tag{node["name"].text};
  Fields fields(node, file, "the tag " + quote(tag.name));
  const double from = fields.number("from", 0, last_frame);
  tag.from = static_cast<std::size_t>(from);
  tag.to = static_cast<std::size_t>(fields.number("to", from, last_frame));
  if (fields.has("repeat")) {
    tag.repeat = static_cast<std::size_t>(fields.number("repeat", 0, 65535));
  }
  const std::string& direction = node["direction"].text;
  tag.reverse = direction == "reverse" || direction == "pingpong_reverse";
  tag.pingpong = direction == "pingpong" || direction == "pingpong_reverse";
  if (!tag.reverse && !tag.pingpong && !direction.empty() && direction != "forward") {
    fields.fail("has the unknown direction " + quote(direction));
  }
  ACTORFX_TRY(fields.status());
  return tag;
}

AtlasAnimation directed(const Tag& tag, AtlasAnimation animation) {
  if (tag.reverse) {
    std::reverse(animation.frames.begin(), animation.frames.end());
  }
  const std::size_t count = animation.frames.size();
  animation.steps = tag.repeat * count;
  if (tag.pingpong && count > 1) {
    for (std::size_t back = count - 2; back > 0; --back) {
      animation.frames.push_back(animation.frames[back]);
    }
    // Aseprite counts each way as one repeat, and shows the turning frame once.
    animation.steps = tag.repeat == 0 ? 0 : 1 + tag.repeat * (count - 1);
  }
  return animation;
}

std::vector<Strip> find_strips(const std::vector<AtlasFrame>& frames) {
  std::vector<Strip> strips;
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const std::string extension = lower_extension(frames[index].name);
    const bool is_default = extension == ".aseprite" || extension == ".ase";
    const std::string_view stem = picture_stem(frames[index].name);
    const std::vector<NumberedName> numbers = numbers_in_name(stem);
    // A sprite or a tag of one frame has no number, though its own name may end in one.
    const bool is_numbered = !numbers.empty() && numbers[0].after.empty() &&
                             (!is_default || numbers[0].before.ends_with(' '));
    const std::string label = is_numbered ? numbers[0].label() : std::string(stem);
    const std::uint64_t number = is_numbered ? numbers[0].number : 0;
    if (strips.empty() || strips.back().label != label || strips.back().numbers.back() >= number) {
      strips.push_back({label, index, {}, is_default});
    }
    strips.back().numbers.push_back(number);
  }
  // Under the name format "{frame}", layers have nothing but their order.
  if (strips.size() > 1 && std::all_of(strips.begin(), strips.end(), [&](const Strip& strip) {
        return strip.label.empty() && strip.numbers == strips.front().numbers;
      })) {
    for (std::size_t index = 0; index < strips.size(); ++index) {
      strips[index].label = "layer" + std::to_string(index + 1);
    }
  }
  return strips;
}

/// "hero (Hat)" gives "hero" and "Hat"; "hero" gives it twice.
std::pair<std::string, std::string> title_and_layer(const std::string& label) {
  const std::size_t open = label.rfind(" (");
  if (open == std::string::npos || !label.ends_with(')')) {
    return {label, label};
  }
  return {label.substr(0, open), label.substr(open + 2, label.size() - open - 3)};
}

class TagReader {
 public:
  TagReader(std::vector<Tag> tags, std::string version, Descriptor& out)
      : tags_(std::move(tags)),
        version_(std::move(version)),
        strips_(find_strips(out.atlas.frames)),
        out_(out) {
    for (const Tag& tag : tags_) {
      tags_end_ = std::max(tags_end_, tag.to + 1);
      named_.insert(tag.name);
    }
  }

  Status read() {
    if (std::all_of(strips_.begin(), strips_.end(),
                    [this](const Strip& strip) { return tag_mark(strip) != std::string::npos; })) {
      strips_lie_in_their_tags() ? read_by_position() : read_split_tags();
    } else if (strips_.size() == 1) {
      add_tags(tags_.begin(), tags_.end(), strips_.front(), "");
    } else if (has_split_timelines()) {
      read_split_timelines();
    } else {
      read_by_position();
    }
    if (total_ > max_animation_frames) {
      return Error{out_.atlas.name, 0, "its tags hold more than 4,000,000 frames",
                   "Split the atlas"};
    }
    warn_of_what_is_missing();
    return {};
  }

 private:
  using TagIterator = std::vector<Tag>::iterator;

  /// Where " #TAG" begins in the label, or npos.
  [[nodiscard]] std::size_t tag_mark(const Strip& strip) const {
    const std::size_t mark = strip.label.find(" #");
    const bool is_tag =
        mark != std::string::npos &&
        (tags_.empty() ? strip.has_default_name : named_.contains(strip.label.substr(mark + 2)));
    return is_tag ? mark : std::string::npos;
  }

  /// Then the names tell the tags, but the sheet is the whole timeline all the same.
  [[nodiscard]] bool strips_lie_in_their_tags() const {
    std::map<std::string, const Tag*> by_name;
    for (const Tag& tag : tags_) {
      by_name.emplace(tag.name, &tag);
    }
    return tags_end_ == out_.atlas.frames.size() &&
           std::all_of(strips_.begin(), strips_.end(), [&](const Strip& strip) {
             const Tag& tag = *by_name[strip.label.substr(tag_mark(strip) + 2)];
             return strip.first >= tag.from && strip.first + strip.numbers.size() <= tag.to + 1;
           });
  }

  /// Whether each strip is the whole timeline of a layer or a file.
  [[nodiscard]] bool has_split_timelines() const {
    std::set<std::string_view> labels;
    std::size_t longest = 0;
    for (const Strip& strip : strips_) {
      if (!labels.insert(strip.label).second || named_.contains(strip.label)) {
        return false;
      }
      longest = std::max(longest, strip.numbers.size());
    }
    const auto all = [this](auto holds) {
      return std::all_of(strips_.begin(), strips_.end(), holds);
    };
    if (all([](const Strip& strip) { return strip.has_default_name; })) {
      return true;
    }
    return longest > 1 && !tags_.empty() && tags_end_ <= longest && all([this](const Strip& strip) {
             return strip.numbers.front() == strips_.front().numbers.front();
           });
  }

  void add(Tag& tag, std::string name, std::vector<std::size_t> frames) {
    if (frames.empty() || total_ > max_animation_frames) {
      return;
    }
    tag.found = true;
    if (frames.size() < tag.length()) {
      shortened_.push_back(name);
    }
    if (const int use = ++uses_[name]; use > 1) {
      name += "#" + std::to_string(use);
    }
    out_.atlas.animations.push_back(directed(tag, {std::move(name), std::move(frames)}));
    total_ += out_.atlas.animations.back().frames.size();
  }

  void add_whole(Tag& tag, std::string name, const Strip& strip) {
    add(tag, std::move(name), run_of_frames("", strip.first, strip.numbers.size()).frames);
  }

  void add_range(Tag& tag, std::string name, std::size_t first, std::size_t count) {
    if (tag.from < count && total_ <= max_animation_frames) {
      add(tag, std::move(name),
          run_of_frames("", first + tag.from, std::min(tag.length(), count - tag.from)).frames);
    }
  }

  /// Ignore Empty leaves gaps in a strip's numbers. Only some releases of 1.2, and the first betas
  /// of 1.3, moved the tags to match.
  void add_tags(TagIterator begin, TagIterator end, const Strip& strip, const std::string& prefix) {
    const std::vector<std::uint64_t>& numbers = strip.numbers;
    std::size_t reach = 0;
    std::for_each(begin, end, [&](const Tag& tag) { reach = std::max(reach, tag.to + 1); });
    const bool may_be_moved = version_.starts_with("1.2.") || version_.starts_with("1.3-beta");
    const bool has_gaps = numbers.back() - numbers.front() >= numbers.size();
    const bool by_number =
        reach > numbers.size() || (has_gaps && strip.has_default_name && !may_be_moved);
    // A changed name format may count from 1.
    const std::uint64_t base =
        numbers.front() > 0 && (numbers.back() == reach || !strip.has_default_name) ? 1 : 0;
    for (auto tag = begin; tag != end && total_ <= max_animation_frames; ++tag) {
      if (!by_number) {
        add_range(*tag, prefix + tag->name, strip.first, numbers.size());
        continue;
      }
      const auto from = std::lower_bound(numbers.begin(), numbers.end(), tag->from + base);
      const auto to = std::upper_bound(from, numbers.end(), tag->to + base);
      add(*tag, prefix + tag->name,
          run_of_frames("", strip.first + (from - numbers.begin()), to - from).frames);
    }
  }

  void read_split_tags() {
    std::map<std::string, std::vector<Tag*>> by_name;
    for (Tag& tag : tags_) {
      by_name[tag.name].push_back(&tag);
    }
    const auto owner = [this](const Strip& strip) {
      return strip.label.substr(0, tag_mark(strip));
    };
    const std::string first_owner = owner(strips_.front());
    std::vector<std::string> others;
    std::map<std::string, std::size_t> seen;
    for (const Strip& strip : strips_) {
      const std::string name = strip.label.substr(tag_mark(strip) + 2);
      const std::vector<Tag*>& alike = by_name[name];
      Tag unlisted{name};
      Tag& tag = alike.empty() ? unlisted : *alike[seen[name]++ % alike.size()];
      const bool is_first = owner(strip) == first_owner;
      const std::string prefix = is_first ? "" : title_and_layer(owner(strip)).second + "/";
      add_whole(tag, prefix + name, strip);
      if (!is_first) {
        others.push_back(prefix + name);
      }
    }
    warn_of_split(first_owner, others);
  }

  /// The tags of several files are one list. Within a file they are in order of their first frames.
  std::vector<TagIterator> starts_of_files() {
    std::vector<TagIterator> starts{tags_.begin()};
    for (auto tag = tags_.begin(); tag != tags_.end(); ++tag) {
      const auto next = tag + 1;
      if (next == tags_.end() || next->from < tag->from ||
          (next->from == tag->from && next->to >= tag->to)) {
        starts.push_back(next);
      }
    }
    return starts;
  }

  void read_split_timelines() {
    std::map<std::string, std::size_t> titles;
    for (const Strip& strip : strips_) {
      titles.try_emplace(title_and_layer(strip.label).first, titles.size());
    }
    std::vector<TagIterator> starts = starts_of_files();
    // Under a changed name format, layers look like files that have one set of tags.
    const bool one_file =
        titles.size() == 1 || (starts.size() == 2 && !strips_.front().has_default_name);
    if (one_file) {
      starts = {tags_.begin(), tags_.end()};
    } else if (starts.size() - 1 != titles.size() && !tags_.empty()) {
      out_.warn("it holds " + std::to_string(titles.size()) +
                    " sprites and does not say whose each tag is, so its tags are left out",
                "Export with Split Tags, or each sprite to a sheet of its own");
      tags_.clear();
    }
    const std::size_t plain = tags_.size();
    for (const Strip& strip : strips_) {
      const auto [title, layer] = title_and_layer(strip.label);
      const std::string name = titles.size() == 1 ? layer : strip.label;
      const std::size_t file = one_file ? 0 : titles[title];
      if (plain > 0) {
        add_tags(starts[file], starts[file + 1], strip, &strip == strips_.data() ? "" : name + "/");
      }
      if (strip.numbers.size() > 1) {
        Tag whole;
        add_whole(whole, name, strip);
      }
    }
    std::vector<std::string> others = names_of(out_.atlas.animations);
    std::erase_if(others, [this](const std::string& name) { return named_.contains(name); });
    warn_of_split(strips_.front().label, plain > 0 ? others : std::vector<std::string>());
  }

  /// With names such as "walk_0", a strip is its tag's frames wherever it lies.
  void read_by_position() {
    std::map<std::string_view, std::vector<const Strip*>> by_label;
    for (const Strip& strip : strips_) {
      by_label[strip.label].push_back(&strip);
    }
    const std::size_t count = out_.atlas.frames.size();
    const bool all_named = std::all_of(strips_.begin(), strips_.end(), [this](const Strip& strip) {
      return named_.contains(strip.label);
    });
    for (Tag& tag : tags_) {
      const std::vector<const Strip*>& own = by_label[tag.name];
      if (own.size() == 1 && (own[0]->numbers.size() == tag.length() || tags_end_ > count)) {
        add_whole(tag, tag.name, *own[0]);
      } else if (!own.empty() || !all_named || tags_end_ <= count) {
        add_range(tag, tag.name, 0, count);
      }
    }
  }

  void warn_of_split(const std::string& first, const std::vector<std::string>& others) {
    if (!others.empty()) {
      out_.warn(
          "it holds several layers or sprites, and a tag's own name plays only " + quote(first),
          "Choose among " + quote_some(others) + ", or export without Split Layers");
    }
  }

  void warn_of_what_is_missing() {
    std::vector<std::string> missing;
    for (const Tag& tag : tags_) {
      if (!tag.found) {
        missing.push_back(tag.name);
      }
    }
    const std::string cure = "To have them, export all frames, without Ignore Empty";
    if (!missing.empty()) {
      out_.warn("it has no frames for " + quote_some(missing, 40), cure);
    }
    if (!shortened_.empty()) {
      out_.warn("it lacks some frames of " + quote_some(shortened_), cure);
    }
  }

  std::vector<Tag> tags_;
  std::string version_;
  std::vector<Strip> strips_;
  Descriptor& out_;
  std::set<std::string> named_;  ///< The names of the tags.
  std::size_t tags_end_ = 0;     ///< One past the last frame of any tag.
  std::size_t total_ = 0;
  std::map<std::string, int> uses_;
  std::vector<std::string> shortened_;
};

}  // namespace

Status read_aseprite_tags(const DataTree& meta, Descriptor& out) {
  std::vector<Tag> tags;
  for (const DataTree& node : meta["frameTags"].items) {
    ACTORFX_TAKE(tags.emplace_back(), read_tag(node, out.atlas.name));
  }
  return TagReader(std::move(tags), meta["version"].text, out).read();
}

}  // namespace actorfx::detail
