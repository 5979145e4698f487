#include "scene/actor_plan.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "core/text.hpp"
#include "core/try.hpp"
#include "scene/scene.hpp"

namespace actorfx::detail {
namespace {

/// About 30 years.
constexpr double latest_scene_time = 1e9;

Result<ActorPlan::Play> read_play(const Node& node) {
  if (node.kind == Node::Kind::string) {
    return ActorPlan::Play{&node};
  }
  if (node.find("clip") == nullptr) {
    return node.error("this play names no clip", R"(Write "hit" or { clip = "hit", at = 0.5 })");
  }
  ACTORFX_TRY(expect_keys(node, {"clip", "at", "speed", "length", "reverse", "stop", "fade"}));
  if (node.find("speed") != nullptr && node.find("length") != nullptr) {
    return node.error("this play has both a speed and a length", "Keep one of them");
  }
  ActorPlan::Play play{node.find("clip")};
  ACTORFX_TRY(expect_kind(*play.clip, Node::Kind::string));
  ACTORFX_TRY(
      read_optional(node, "at", play.at, read_number_in, -latest_scene_time, latest_scene_time));
  ACTORFX_TRY(read_optional(node, "speed", play.speed, read_number_in, 0.001, 1000));
  ACTORFX_TRY(read_optional(node, "length", play.length, read_number_in, 0.001, 1e6));
  ACTORFX_TRY(read_optional(node, "reverse", play.reverse, read_bool));
  ACTORFX_TRY(read_optional(node, "stop", play.stop, read_number_in, std::max(play.at, 0.0),
                            latest_scene_time));
  ACTORFX_TRY(read_optional(node, "fade", play.fade, read_number_in, 0, 1e6));
  if (node.find("fade") != nullptr && !play.stop) {
    return node.error("this play has a fade and no stop", "Say when it begins: stop = 1.5");
  }
  return play;
}

Result<std::vector<ActorPlan::Play>> read_plays(const Node& node) {
  std::vector<ActorPlan::Play> plays;
  if (node.kind != Node::Kind::array) {
    ACTORFX_TAKE(plays.emplace_back(), read_play(node));
    return plays;
  }
  for (const Node& item : node.items) {
    ACTORFX_TAKE(plays.emplace_back(), read_play(item));
  }
  std::stable_sort(plays.begin(), plays.end(),
                   [](const ActorPlan::Play& a, const ActorPlan::Play& b) { return a.at < b.at; });
  return plays;
}

Result<std::vector<ActorPlan::Set>> read_sets(const Node& table) {
  ACTORFX_TRY(expect_kind(table, Node::Kind::table));
  std::map<std::string, const Node*> values;
  for (const Node& item : table.items) {
    if (item.name.find('.') != std::string::npos) {
      values[item.name] = &item;
    } else if (item.kind == Node::Kind::table) {
      for (const Node& value : item.items) {
        values[item.name + "." + value.name] = &value;
      }
    } else {
      return item.error(quote(item.name) + " does not name an effect and a parameter",
                        "Write it like flash.color");
    }
  }
  std::vector<ActorPlan::Set> sets;
  sets.reserve(values.size());
  for (const auto& [name, value] : values) {
    sets.push_back({name, value});
  }
  return sets;
}

Result<std::vector<ActorClock::Pause>> read_pauses(const Node& node) {
  ACTORFX_TRY(expect_kind(node, Node::Kind::array));
  std::vector<ActorClock::Pause> spans;
  for (const Node& span : node.items) {
    if (span.kind != Node::Kind::array || span.items.size() != 2) {
      return span.error("a pause is not a start and an end", "Write pause = [[0.25, 1.5]]");
    }
    ACTORFX_TAKE(const double from, read_number_in(span.items[0], 0, latest_scene_time));
    ACTORFX_TAKE(const double to, read_number_in(span.items[1], from, latest_scene_time));
    spans.push_back({from, to});
  }
  std::sort(spans.begin(), spans.end(),
            [](const auto& a, const auto& b) { return a.from < b.from; });
  std::vector<ActorClock::Pause> merged;
  for (const ActorClock::Pause& span : spans) {
    if (!merged.empty() && span.from <= merged.back().to) {
      merged.back().to = std::max(merged.back().to, span.to);
    } else {
      merged.push_back(span);
    }
  }
  return merged;
}

}  // namespace

double ActorClock::reading_at(double scene_time) const {
  double running = scene_time;
  for (const Pause& pause : pauses) {
    running -= std::clamp(scene_time, pause.from, pause.to) - pause.from;
  }
  return running * scale;
}

double ActorClock::scene_time_of(double reading) const {
  double time = reading / scale;
  for (const Pause& pause : pauses) {
    time += time > pause.from ? pause.to - pause.from : 0;
  }
  return time;
}

Result<ActorPlan> read_actor_plan(const Node& actor, std::uint32_t default_seed) {
  ActorPlan plan{.seed = default_seed};
  ACTORFX_TRY(read_optional(actor, "material", plan.material, read_path));
  ACTORFX_TRY(read_optional(actor, "seed", plan.seed, read_integer, 0,
                            std::numeric_limits<std::uint32_t>::max()));
  ACTORFX_TRY(read_optional(actor, "play", plan.plays, read_plays));
  ACTORFX_TRY(read_optional(actor, "set", plan.sets, read_sets));
  ACTORFX_TRY(read_optional(actor, "time_scale", plan.clock.scale, read_number_in, 0, 1000));
  ACTORFX_TRY(read_optional(actor, "pause", plan.clock.pauses, read_pauses));
  return plan;
}

}  // namespace actorfx::detail
