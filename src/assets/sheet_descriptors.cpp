#include "assets/sheet_descriptors.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "assets/atlas_writer.hpp"
#include "assets/path.hpp"
#include "core/text.hpp"

namespace actorfx::detail {
namespace {

/// An animation that repeats for more steps than this is written once, where repeats are written
/// out.
constexpr std::size_t most_written_steps = 1000;

std::string json_text(const nlohmann::ordered_json& value) {
  return value.dump(1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

/// `name`, or else `name_2`, `name_3` and so on. Case is ignored, as file systems may.
std::string unused_name(const std::string& name, std::set<std::string>& used) {
  std::string chosen = name;
  for (int use = 2; !used.insert(lower_case(chosen)).second; ++use) {
    chosen = name + "_" + std::to_string(use);
  }
  return chosen;
}

/// For an engine that knows no repeat count: all the steps of an animation that ends.
AtlasAnimation written_out(AtlasAnimation animation) {
  const std::size_t cycle = animation.frames.size();
  if (animation.steps > 0 && animation.steps <= most_written_steps) {
    animation.frames.resize(animation.steps);
    for (std::size_t step = cycle; step < animation.steps; ++step) {
      animation.frames[step] = animation.frames[step - cycle];
    }
  }
  return animation;
}

/// For an engine that holds frames only in animations: those of none come first, under this name.
std::vector<AtlasAnimation> with_loose_frames(const Atlas& atlas, const std::string& name) {
  std::vector<bool> tagged(atlas.frames.size());
  std::vector<AtlasAnimation> animations{{name}};
  for (const AtlasAnimation& animation : atlas.animations) {
    animations.push_back(written_out(animation));
    for (const std::size_t index : animation.frames) {
      tagged[index] = true;
    }
  }
  for (std::size_t index = 0; index < tagged.size(); ++index) {
    if (!tagged[index]) {
      animations[0].frames.push_back(index);
    }
  }
  while (index_of(atlas.animations, animations[0].name) >= 0) {
    animations[0].name += "_";
  }
  std::erase_if(animations, [](const AtlasAnimation& one) { return one.frames.empty(); });
  return animations;
}

/// Puts the frames in the order in which the animations first show them.
void order_by_animations(Atlas& atlas) {
  constexpr auto unplaced = static_cast<std::size_t>(-1);
  std::vector<std::size_t> places(atlas.frames.size(), unplaced);
  std::vector<AtlasFrame> ordered;
  const auto place = [&](std::size_t index) {
    if (places[index] == unplaced) {
      places[index] = ordered.size();
      ordered.push_back(atlas.frames[index]);
    }
    return places[index];
  };
  for (AtlasAnimation& animation : atlas.animations) {
    std::transform(animation.frames.begin(), animation.frames.end(), animation.frames.begin(),
                   place);
  }
  for (std::size_t index = 0; index < places.size(); ++index) {
    place(index);
  }
  atlas.frames = std::move(ordered);
}

/// A tag is a run of frames. Loose pictures are put in order, and an animation that `is_playable`
/// still refuses gets a run of its own, which points at the same cells.
template <class IsPlayable>
Atlas with_tags(Atlas atlas, IsPlayable is_playable) {
  if (!std::all_of(atlas.animations.begin(), atlas.animations.end(),
                   [](const AtlasAnimation& one) { return as_tag(one).has_value(); })) {
    order_by_animations(atlas);
  }
  for (AtlasAnimation& animation : atlas.animations) {
    if (const std::optional<FrameTag> tag = as_tag(animation);
        !tag || !is_playable(*tag, animation)) {
      for (std::size_t& index : animation.frames) {
        atlas.frames.push_back(AtlasFrame(atlas.frames[index]));
        index = atlas.frames.size() - 1;
      }
    }
  }
  return atlas;
}

Atlas for_aseprite(const Atlas& baked) {
  Atlas atlas = with_tags(baked, [](const FrameTag&, const AtlasAnimation&) { return true; });
  // Aseprite allows two tags of one name, which our readers tell apart as "fall" and "fall#2".
  std::set<std::string> seen;
  for (AtlasAnimation& animation : atlas.animations) {
    const std::string plain = animation.name.substr(0, animation.name.rfind('#'));
    const bool is_numbered =
        animation.name.find_first_not_of("0123456789", plain.size() + 1) == std::string::npos;
    animation.name = is_numbered && seen.contains(plain) ? plain : animation.name;
    seen.insert(animation.name);
  }
  return atlas;
}

/// Phaser looks frames up by their position. It has no reversed ping-pong and no repeat count.
Atlas for_phaser(const Atlas& baked) {
  Atlas atlas = baked;
  for (AtlasAnimation& animation : atlas.animations) {
    animation = written_out(animation);
  }
  atlas = with_tags(std::move(atlas), [](const FrameTag& tag, const AtlasAnimation& animation) {
    return tag.direction != "pingpong_reverse" &&
           (tag.direction != "pingpong" || animation.steps == 0);
  });
  for (std::size_t index = 0; index < atlas.frames.size(); ++index) {
    atlas.frames[index].name = std::to_string(index);
  }
  return atlas;
}

/// PixiJS and Cocos keep the frames of all sheets in one cache, where bare numbers would collide.
Atlas with_distinct_names(const SheetLayout& sheet, SheetForm form) {
  Atlas atlas = sheet.atlas;
  std::set<std::string> used;
  for (AtlasFrame& frame : atlas.frames) {
    std::string name = frame.name;
    if (form == SheetForm::cocos) {
      // As Cocos Creator names what it imports.
      name = lower_extension(name) == ".png" ? without_extension(frame.name) : frame.name;
      std::replace_if(
          name.begin(), name.end(), [](char c) { return c == '/' || c == '\\'; }, '-');
    }
    const bool is_number = name.find_first_not_of("0123456789") == std::string::npos;
    frame.name = unused_name(is_number ? sheet.name + "_" + name : name, used);
  }
  for (AtlasAnimation& animation : atlas.animations) {
    animation = written_out(animation);
  }
  return atlas;
}

std::vector<long> milliseconds_of(const Atlas& atlas, const AtlasAnimation& animation) {
  std::vector<long> durations;
  for (const std::size_t index : animation.frames) {
    durations.push_back(std::max(std::lround(atlas.frames[index].duration * 1000), 1L));
  }
  return durations;
}

/// Durations as engines with one speed for an animation hold them.
struct Tempo {
  double fps = 0;
  std::vector<double> lengths;  ///< Of each step, in frames at that speed.
};

Tempo tempo_of(const Atlas& atlas, const AtlasAnimation& animation) {
  const std::vector<long> durations = milliseconds_of(atlas, animation);
  const auto [least, most] = std::minmax_element(durations.begin(), durations.end());
  // An even rate is 83, 84, 83 in whole milliseconds.
  const bool is_even = *most - *least <= 1;
  const double beat = is_even ? std::accumulate(durations.begin(), durations.end(), 0.0) /
                                    static_cast<double>(durations.size())
                              : static_cast<double>(*least);
  const auto rounded = [](double number) { return std::round(number * 1e4) / 1e4; };
  Tempo tempo{rounded(1000 / beat)};
  for (const long duration : durations) {
    tempo.lengths.push_back(is_even ? 1 : rounded(static_cast<double>(duration) / beat));
  }
  return tempo;
}

/// A plist has no place for them.
std::string cocos_animations(const Atlas& atlas) {
  nlohmann::ordered_json animations = nlohmann::ordered_json::object();
  for (const AtlasAnimation& animation : atlas.animations) {
    std::vector<std::string> names;
    for (const std::size_t index : animation.frames) {
      names.push_back(atlas.frames[index].name);
    }
    animations[animation.name] = {{"loop", animation.steps == 0},
                                  {"frames", names},
                                  {"durations", milliseconds_of(atlas, animation)}};
  }
  const Vec2 pivot = atlas.frames.front().frame.pivot;
  const nlohmann::ordered_json anchor = {{"x", std::round(pivot.x * 1e6) / 1e6},
                                         {"y", std::round((1 - pivot.y) * 1e6) / 1e6}};
  return json_text({{"anchor", anchor}, {"animations", animations}}) + "\n";
}

std::string godot_string(const std::string& text) {
  // Godot's text resources know JSON's escapes.
  return json_text(text);
}

std::string godot_rect(float x, float y, float width, float height) {
  return "Rect2(" +
         join({format_number(x), format_number(y), format_number(width), format_number(height)},
              ", ") +
         ")";
}

/// Godot has no pivot, and centres a sprite on its node. The margin, which costs no texels, grows
/// each frame until the pivot is its centre.
std::string godot_texture(const Frame& frame, std::size_t index) {
  const auto real = [](int number) { return static_cast<float>(number); };
  const auto halves = [&](float share, int side) { return std::round(2 * share * real(side)) / 2; };
  const Vec2 pivot{halves(frame.pivot.x, frame.size.width),
                   halves(frame.pivot.y, frame.size.height)};
  const Vec2 half{std::max(pivot.x, real(frame.size.width) - pivot.x),
                  std::max(pivot.y, real(frame.size.height) - pivot.y)};
  const Rect& rect = frame.rect;
  return "[sub_resource type=\"AtlasTexture\" id=\"AtlasTexture_" + std::to_string(index) +
         "\"]\natlas = ExtResource(\"1_sheet\")\nregion = " +
         godot_rect(real(rect.x), real(rect.y), real(rect.width), real(rect.height)) +
         "\nmargin = " +
         godot_rect(half.x - pivot.x + real(frame.trim_x), half.y - pivot.y + real(frame.trim_y),
                    2 * half.x - real(rect.width), 2 * half.y - real(rect.height)) +
         "\n\n";
}

/// A SpriteFrames resource of Godot 4.
std::string godot_sprite_frames(const Atlas& atlas) {
  const auto real = [](double number) { return json_text(number); };
  std::string text =
      "[gd_resource type=\"SpriteFrames\" load_steps=" + std::to_string(atlas.frames.size() + 2) +
      " format=3]\n\n[ext_resource type=\"Texture2D\" path=" + godot_string(atlas.image) +
      " id=\"1_sheet\"]\n\n";
  for (std::size_t index = 0; index < atlas.frames.size(); ++index) {
    text += godot_texture(atlas.frames[index].frame, index);
  }
  std::vector<std::string> animations;
  for (const AtlasAnimation& animation : with_loose_frames(atlas, "default")) {
    const Tempo tempo = tempo_of(atlas, animation);
    std::vector<std::string> steps;
    for (const std::size_t index : animation.frames) {
      steps.push_back("{\n\"duration\": " + real(tempo.lengths[steps.size()]) +
                      ",\n\"texture\": SubResource(\"AtlasTexture_" + std::to_string(index) +
                      "\")\n}");
    }
    animations.push_back("{\n\"frames\": [" + join(steps, ", ") + "],\n\"loop\": " +
                         (animation.steps == 0 ? "true" : "false") + ",\n\"name\": &" +
                         godot_string(animation.name) + ",\n\"speed\": " + real(tempo.fps) + "\n}");
  }
  return text + "[resource]\nanimations = [" + join(animations, ", ") + "]\n";
}

/// What a strip's file cannot say, and the user types into GameMaker's sprite editor.
std::string strip_settings(const SheetLayout& sheet) {
  nlohmann::ordered_json strips = nlohmann::ordered_json::array();
  for (const SheetStrip& strip : strips_of(sheet)) {
    const Tempo tempo = tempo_of(sheet.atlas, strip.animation);
    strips.push_back({{"file", strip.file},
                      {"fps", tempo.fps},
                      {"lengths", tempo.lengths},
                      {"loop", strip.animation.steps == 0}});
  }
  const nlohmann::ordered_json origin = {{"x", std::lround(sheet.strip_origin.x)},
                                         {"y", std::lround(sheet.strip_origin.y)}};
  return json_text({{"origin", origin}, {"strips", strips}});
}

}  // namespace

std::vector<SheetStrip> strips_of(const SheetLayout& sheet) {
  std::vector<SheetStrip> strips;
  std::set<std::string> used;
  for (AtlasAnimation& animation : with_loose_frames(sheet.atlas, "")) {
    std::string tag = animation.name;
    // A tag's name may hold anything, and becomes part of a file's and an asset's.
    std::replace_if(
        tag.begin(), tag.end(), [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; },
        '_');
    const std::string name = unused_name(tag.empty() ? sheet.name : sheet.name + "_" + tag, used);
    strips.push_back(
        {name + "_strip" + std::to_string(animation.frames.size()) + ".png", std::move(animation)});
  }
  return strips;
}

std::vector<SheetText> describe_sheet(const SheetLayout& sheet, SheetForm form) {
  const std::string json = sheet.name + ".json";
  switch (form) {
    case SheetForm::phaser:
      return {{json, atlas_json(for_phaser(sheet.atlas), sheet.size, JsonShape::hash)}};
    case SheetForm::pixi:
      return {
          {json, atlas_json(with_distinct_names(sheet, form), sheet.size, JsonShape::with_lists)}};
    case SheetForm::cocos: {
      const Atlas atlas = with_distinct_names(sheet, form);
      return {{sheet.name + ".plist", atlas_plist(atlas, sheet.size)},
              {sheet.name + ".animations.json", cocos_animations(atlas)}};
    }
    case SheetForm::godot:
      return {{sheet.name + ".tres", godot_sprite_frames(sheet.atlas)}};
    case SheetForm::gamemaker:
      return {{json, atlas_json(for_aseprite(sheet.atlas), sheet.size, JsonShape::array,
                                strip_settings(sheet))}};
    case SheetForm::aseprite:
      break;
  }
  return {{json, atlas_json(for_aseprite(sheet.atlas), sheet.size)}};
}

}  // namespace actorfx::detail
