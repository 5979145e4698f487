// The JSON of TexturePacker (hash, array, Phaser's pages and PixiJS's multipacks) and of Aseprite.

#include <algorithm>
#include <map>

#include "assets/descriptor/descriptor.hpp"
#include "assets/descriptor/fields.hpp"
#include "assets/numbering.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

constexpr std::size_t max_related_packs = 1000;

/// Aseprite's Inner Padding is inside "frame" but outside "spriteSourceSize".
void remove_inner_padding(Rect& stored, Size art) {
  const int extra = stored.width - art.width;
  if (extra > 0 && extra % 2 == 0 && stored.height - art.height == extra) {
    stored = {stored.x + extra / 2, stored.y + extra / 2, art.width, art.height};
  }
}

void read_json_frame(const DataTree& node, bool from_aseprite, Fields& fields, AtlasFrame& item) {
  Frame& frame = item.frame;
  frame.rect = fields.rect("frame");
  if (fields.has("sourceSize")) {
    frame.size = fields.size("sourceSize");
  }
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
  if (const Size art = stated_size(node, "spriteSourceSize");
      art.width > 0 && (from_aseprite || fields.has("duration"))) {
    remove_inner_padding(frame.rect, art);
  }
  for (const DataTree& alias : node["aliases"].items) {
    item.aliases.push_back(alias.text);
  }
}

/// `meta` names the image on which `frames` lie.
Status read_json_page(const DataTree& frames, const DataTree& meta, const std::string& file,
                      Descriptor& out) {
  const bool premultiplied =
      meta["premultiplyAlpha"].number != 0 || meta["premultipliedAlpha"].number != 0;
  out.pages.push_back(
      {meta["image"].text, stated_size(meta, "size"),
       premultiplied ? DescribedPage::Alpha::premultiplied : DescribedPage::Alpha::straight, file});
  const bool from_aseprite = meta["app"].text.find("aseprite") != std::string::npos;
  for (const DataTree& node : frames.items) {
    AtlasFrame item{frames.kind == DataTree::Kind::table ? node.name : node["filename"].text};
    if (item.name.empty()) {
      item.name = std::to_string(out.atlas.frames.size());
    }
    Fields fields(node, file, "the frame " + quote(item.name));
    read_json_frame(node, from_aseprite, fields, item);
    if (node["frame"]["idx"].number != 0) {
      fields.fail("is on a further page of a LayaAir atlas, which is not read");
    }
    Storage stored{out.pages.size() - 1, fields.flag("rotated") ? 1 : 0, fields.polygon()};
    ACTORFX_TRY(fields.status());
    ACTORFX_TRY(out.add_frame(std::move(item), std::move(stored)));
  }
  return {};
}

/// Adds the frames of the other files of a multipack, and gives their lists of animations.
Result<std::vector<DataTree>> read_related_packs(const DataTree& names, const SpriteFiles& files,
                                                 Descriptor& out) {
  if (names.items.size() > max_related_packs) {
    return Error{out.atlas.name, 0, "it has more than 1,000 pages", "Split the atlas"};
  }
  std::vector<DataTree> lists;
  std::vector<std::string> missing;
  for (const DataTree& name : names.items) {
    const std::string path = sibling_path(out.atlas.name, name.text);
    if (!files.text || path == out.atlas.name ||
        std::count(out.companions.begin(), out.companions.end(), path) > 0) {
      continue;
    }
    const Result<std::string> text = files.text(path);
    if (!text) {
      missing.push_back(name.text);
      continue;
    }
    out.companions.push_back(path);
    ACTORFX_TAKE(const DataTree pack, parse_json(*text, path));
    ACTORFX_TRY(read_json_page(pack["frames"], pack["meta"], path, out));
    lists.push_back(pack["animations"]);
  }
  if (!missing.empty()) {
    out.warn("its other pages cannot be read: " + quote_some(missing),
             "For their frames, put them beside it with their images");
  }
  return lists;
}

/// TexturePacker's lists of frame names. Each file of a multipack may hold a part of one, or all.
void read_named_animations(const std::vector<DataTree>& lists, Descriptor& out) {
  Atlas& atlas = out.atlas;
  std::map<std::string_view, std::size_t> positions;
  for (std::size_t index = 0; index < atlas.frames.size(); ++index) {
    positions.emplace(atlas.frames[index].name, index);
  }
  std::map<std::string_view, std::size_t> listed;
  std::vector<std::string> lacking;
  for (const DataTree& of_one_file : lists) {
    for (const DataTree& list : of_one_file.items) {
      std::vector<std::size_t> frames;
      for (const DataTree& member : list.items) {
        if (const auto found = positions.find(member.text); found != positions.end()) {
          frames.push_back(found->second);
        }
      }
      if (frames.size() < list.items.size()) {
        lacking.push_back(list.name);
      }
      if (frames.empty()) {
        continue;
      }
      const auto [known, is_new] = listed.try_emplace(list.name, atlas.animations.size());
      if (is_new) {
        atlas.animations.push_back({list.name, std::move(frames)});
      } else if (auto& whole = atlas.animations[known->second].frames; whole != frames) {
        whole.insert(whole.end(), frames.begin(), frames.end());
        // Numbers of one length sort as text.
        std::stable_sort(whole.begin(), whole.end(), [&](std::size_t a, std::size_t b) {
          const std::string& first = atlas.frames[a].name;
          const std::string& second = atlas.frames[b].name;
          return first.size() != second.size() ? first.size() < second.size() : first < second;
        });
      }
    }
  }
  if (!lacking.empty()) {
    out.warn("it has no frames for all or part of " + quote_some(lacking),
             "Export the atlas again, with every frame that its animations name");
  }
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

Error why_no_frames(const DataTree& root, const Descriptor& out) {
  if (root["bones"].present() || root["armature"].present()) {
    return out.not_an_atlas("it is a skeleton, which only its own runtime can pose",
                            "Open its atlas for the parts, or export its animations as images");
  }
  return out.not_an_atlas("it has no \"frames\"");
}

}  // namespace

Status read_json_descriptor(const DataTree& root, const SpriteFiles& files, Descriptor& out) {
  const DataTree& meta = root["meta"];
  if (root["metadata"].present() && !meta.present()) {
    return read_plist_descriptor(root, out);  // As `plutil -convert json` leaves one.
  }
  const DataTree* frames = &root["frames"];
  if (frames->present()) {
    ACTORFX_TRY(read_json_page(*frames, meta, out.atlas.name, out));
  }
  for (const DataTree& texture : root["textures"].items) {
    if (!texture["frames"].items.empty()) {
      frames = out.atlas.frames.empty() ? &texture["frames"] : frames;
      ACTORFX_TRY(read_json_page(texture["frames"], texture, out.atlas.name, out));
    }
  }
  if (out.atlas.frames.empty()) {
    return why_no_frames(root, out);
  }
  ACTORFX_TAKE(std::vector<DataTree> lists,
               read_related_packs(meta["related_multi_packs"], files, out));
  lists.insert(lists.begin(), root["animations"]);

  // Frames with durations are a timeline. Others are loose pictures, related only by their names.
  const bool is_timeline = frames->items.front()["duration"].present();
  if (is_timeline || !meta["frameTags"].items.empty()) {
    ACTORFX_TRY(read_aseprite_tags(meta, out));
  }
  read_named_animations(lists, out);
  if (!frames->items.front()["pivot"].present()) {
    ACTORFX_TRY(read_slice_pivots(meta["slices"], out.atlas));
  }
  (is_timeline ? add_whole_animation : add_numbered_animations)(out.atlas);
  return {};
}

}  // namespace actorfx::detail
