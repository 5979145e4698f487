#include "material/clip_reader.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "material/settings.hpp"

namespace actorfx::detail {
namespace {

/// About four months, so that delay, duration and yoyo together stay far from overflow.
constexpr double longest_track = 1e7;

Result<Ticks> read_time(const Node& node) {
  ACTORFX_TAKE(const double seconds, read_number(node));
  if (seconds < 0 || seconds > longest_track) {
    return node.error("a time cannot be " + format_number(static_cast<float>(seconds)),
                      "Use seconds from 0 to 10,000,000");
  }
  return to_ticks(seconds);
}

/// Keeps a value beyond the range as it is: the curve is what gets clamped, not its keys.
Result<Key> read_key(const Node& value, const Node* ease, const ParamDef& param,
                     std::vector<Error>& warnings) {
  Key key;
  ACTORFX_TAKE(key.value, read_unclamped(value, param, warnings));
  for (float& number : key.value.numbers) {
    number = std::clamp(number, -max_magnitude, max_magnitude);
  }
  if (ease != nullptr) {
    ACTORFX_TAKE(const int index, read_choice(*ease, ease_names()));
    key.ease = static_cast<Ease>(index);
  }
  return key;
}

Result<std::vector<Key>> read_key_list(const Node& list, const ParamDef& param,
                                       std::vector<Error>& warnings) {
  ACTORFX_TRY(expect_kind(list, Node::Kind::array));
  std::vector<Key> keys;
  for (const Node& item : list.items) {
    const std::vector<Node>& parts = item.items;
    if (item.kind != Node::Kind::array || parts.size() < 2 || parts.size() > 3) {
      return item.error("this is not a key", R"(Write [time, value] or [time, value, "ease"])");
    }
    ACTORFX_TAKE(Key key,
                 read_key(parts[1], parts.size() == 3 ? &parts[2] : nullptr, param, warnings));
    ACTORFX_TAKE(key.time, read_time(parts[0]));
    if (!keys.empty() && key.time < keys.back().time) {
      return item.error("this key is earlier than the one before it",
                        "List the keys in order of time");
    }
    keys.push_back(key);
  }
  return keys;
}

/// No keys for a disabled track.
Result<std::vector<Key>> read_keys(const Node& node, const ParamDef& param,
                                   std::vector<Error>& warnings) {
  if (node.kind != Node::Kind::table) {
    ACTORFX_TAKE(const Key constant, read_key(node, nullptr, param, warnings));
    return std::vector{constant};
  }
  ACTORFX_TRY(expect_keys(node, {"from", "to", "duration", "delay", "ease", "keys"}));
  if (const Node* list = node.find("keys")) {
    if (node.items.size() > 1) {
      return node.error("a track with keys has no from, to, duration, delay or ease",
                        "Put times and eases into the keys");
    }
    return read_key_list(*list, param, warnings);
  }
  ACTORFX_TAKE(const Node* from, require_key(node, "from"));
  ACTORFX_TAKE(const Node* to, require_key(node, "to"));
  ACTORFX_TAKE(const Node* duration, require_key(node, "duration"));
  ACTORFX_TAKE(Key first, read_key(*from, nullptr, param, warnings));
  ACTORFX_TAKE(Key last, read_key(*to, node.find("ease"), param, warnings));
  ACTORFX_TRY(read_optional(node, "delay", first.time, read_time));
  ACTORFX_TAKE(const double seconds, read_number(*duration));
  if (seconds <= 0) {
    return std::vector<Key>{};
  }
  ACTORFX_TAKE(const Ticks span, read_time(*duration));
  last.time = first.time + span;
  return std::vector{first, last};
}

Status read_markers(const Node& list, Clip& clip) {
  ACTORFX_TRY(expect_kind(list, Node::Kind::array));
  if (list.items.size() > max_markers) {
    return list.error("a clip has at most " + std::to_string(max_markers) + " markers",
                      "Let a shorter clip loop");
  }
  for (const Node& item : list.items) {
    const std::vector<Node>& parts = item.items;
    if (item.kind != Node::Kind::array || parts.size() != 2 ||
        parts[1].kind != Node::Kind::string || parts[1].text.empty()) {
      return item.error("this is not a marker", R"(Write markers = [[0.4, "name"]])");
    }
    ACTORFX_TAKE(const Ticks time, read_time(parts[0]));
    if (!clip.markers.empty() && time < clip.markers.back().time) {
      return item.error("this marker is earlier than the one before it",
                        "List the markers in order of time");
    }
    clip.markers.push_back({time, parts[1].text});
    clip.length = std::max(clip.length, time);
  }
  return {};
}

/// What `hides` is unless the clip says: it holds the full amount of an effect that makes holes,
/// always or under some setting.
bool ends_hidden(const Clip& clip, const MaterialData& material) {
  const auto empties = [&](const Track& track) {
    const Slot& slot = material.slots[track.slot];
    const Instance& instance = material.instances[slot.instance];
    const Expression& cuts = instance.effect->cuts;
    return slot.param == 0 && clip.last_value(track, false)[0] >= 1 &&
           (!cuts.names().empty() || InstanceScope{material, instance}.holds(cuts));
  };
  return clip.hold && std::any_of(clip.tracks.begin(), clip.tracks.end(), empties);
}

Status read_option(const Node& node, Clip& clip) {
  if (node.name == "markers") {
    return read_markers(node, clip);
  }
  if (node.name == "loops" && node.kind == Node::Kind::string) {
    ACTORFX_TRY(read_choice(node, {"forever"}));
    clip.loops = loops_forever;
  } else if (node.name == "loops") {
    ACTORFX_TAKE(const std::int64_t loops, read_integer(node, 1, max_loops));
    clip.loops = static_cast<std::uint32_t>(loops);
  } else if (node.name == "yoyo" || node.name == "hold") {
    ACTORFX_TAKE((node.name == "yoyo" ? clip.yoyo : clip.hold), read_bool(node));
  } else if (node.name == "hides" || node.name == "reveals") {
    ACTORFX_TAKE((node.name == "hides" ? clip.hides : clip.reveals), read_bool(node));
  } else if (node.name == "retrigger") {
    ACTORFX_TAKE(const int choice, read_choice(node, {"restart", "ignore"}));
    clip.ignore_retrigger = choice == 1;
  } else if (node.name == "clock") {
    ACTORFX_TAKE(const int choice, read_choice(node, {"actor", "real"}));
    clip.real_clock = choice == 1;
  } else if (node.name == "duration") {
    ACTORFX_TAKE(const Ticks least, read_time(node));
    clip.length = std::max(clip.length, least);
  } else {
    return node.error("unknown key " + quote(node.name) + " in a clip",
                      suggest(node.name, {"loops", "yoyo", "hold", "retrigger", "clock", "duration",
                                          "markers", "hides", "reveals"}) +
                          " A track is written as EFFECT.PARAMETER");
  }
  return {};
}

/// Finds how fast a flashing track strobes, for the flash limit.
void measure_strobe(const Clip& clip, Track& track) {
  constexpr int samples = 1024;
  // Two loops, so that the gap from one loop's last peak to the next one's first is seen too.
  const int total = clip.loops == 1 ? samples : 2 * samples;
  float before = 0;
  bool rising = false;
  int last_peak = -1;
  int gap = total;
  for (int i = 0; i <= total; ++i) {
    const float share = (static_cast<float>(i % samples) + 0.5F) / samples;
    const float value =
        i == total ? 0 : std::clamp(track.sample(clip.position_at(share))[0], 0.0F, 1.0F);
    track.mean += value / static_cast<float>(total);
    if (rising && value < before) {
      gap = last_peak < 0 ? gap : std::min(gap, i - last_peak);
      last_peak = i;
    }
    rising = value == before ? rising : value > before;
    before = value;
  }
  track.peak_gap = gap == total ? 0 : static_cast<float>(gap) / samples;
}

}  // namespace

Result<Clip> read_clip(const Node& node, MaterialData& material) {
  Clip clip{.name = node.name, .id = Name(node.name).id()};
  for (const Node& entry : node.items) {
    if (!names_effect(entry)) {
      ACTORFX_TRY(read_option(entry, clip));
      continue;
    }
    for (const Node& written : entry.items) {
      Track track{.slot = material.find_slot(entry.name + "." + written.name)};
      const Slot& slot = material.slots[track.slot];
      if (slot.def->is_rate) {
        return written.error(quote(slot.name) + " is a rate, which can be set but not animated",
                             "Set it under [effects." + entry.name + "], and animate the amount");
      }
      ACTORFX_TAKE(track.keys, read_keys(written, *slot.def, material.warnings));
      if (track.keys.empty()) {
        material.warnings.push_back(written.error(
            "the track " + quote(slot.name) + " is disabled: it has no duration, and does nothing",
            "Give it a duration above 0, or write a bare value for a constant"));
        continue;
      }
      clip.length = std::max(clip.length, track.keys.back().time);
      clip.tracks.push_back(std::move(track));
    }
  }
  for (Track& track : clip.tracks) {
    for (Key& key : track.keys) {
      key.position = share_of(key.time, rate_of(clip.length));
    }
    if (material.slots[track.slot].flashes) {
      clip.flashes = true;
      measure_strobe(clip, track);
    }
  }
  if (const Node* hides = node.find("hides"); hides == nullptr || names_effect(*hides)) {
    clip.hides = ends_hidden(clip, material);
  }
  return clip;
}

}  // namespace actorfx::detail
