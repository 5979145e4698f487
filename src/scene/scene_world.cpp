#include "scene/scene_world.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "core/definition/material_data.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "material/builtin.hpp"

namespace actorfx::detail {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// How long a clip lasts at speed 1; for an endless clip, how long one loop does.
double clip_seconds(const Clip& clip) {
  return to_seconds(clip.loop_length()) * std::max(clip.loops, std::uint32_t{1});
}

Error unknown_clip(const Node& name, const MaterialData& material) {
  std::vector<std::string> names = names_of(material.clips);
  for (const BuiltinFile& preset : builtin_presets()) {
    if (index_of(material.clips, preset.name) < 0) {
      names.emplace_back(preset.name);
    }
  }
  return name.error("there is no clip or preset " + quote(name.text), suggest(name.text, names));
}

bool changes(const Track& track) {
  return std::any_of(track.keys.begin(), track.keys.end(),
                     [&track](const Key& key) { return key.value != track.keys.front().value; });
}

}  // namespace

Result<SceneWorld> SceneWorld::read(const Scene& scene, const FileReader& files,
                                    std::vector<Error>& warnings) {
  std::vector<ActorPlan> plans;
  plans.reserve(scene.actors().size());
  for (const Node& actor : scene.actors()) {
    const auto seed = static_cast<std::uint32_t>(scene.first_seed + plans.size());
    ACTORFX_TAKE(plans.emplace_back(), read_actor_plan(actor, seed));
  }
  SceneWorld actors;
  ACTORFX_TAKE(actors.scene_materials_, make_scene_materials(scene, plans, files, warnings));
  for (ActorPlan& plan : plans) {
    ACTORFX_TRY(actors.add_cues(actors.size(), plan));
    actors.entries_.push_back({{}, plan.seed, std::move(plan.clock)});
  }
  std::stable_sort(actors.cues_.begin(), actors.cues_.end(),
                   [](const Cue& a, const Cue& b) { return a.time < b.time; });
  ACTORFX_TRY(actors.start_over());
  if (scene.alone && scene.view.empty()) {
    actors.warn_of_unseen_settings(plans.front(), warnings);
  }
  ACTORFX_TRY(actors.move_to(0));
  return actors;
}

Status SceneWorld::add_cues(std::size_t index, const ActorPlan& plan) {
  const MaterialData& data = Access::data(material(index));
  for (const ActorPlan::Play& play : plan.plays) {
    const int found = data.find_clip(play.clip->text);
    if (found < 0) {
      return unknown_clip(*play.clip, data);
    }
    const Clip& clip = data.clips[found];
    const double speed =
        play.length && clip.length > 0 ? clip_seconds(clip) / *play.length : play.speed;
    cues_.push_back({play.at, index, Cue::Kind::play, &clip, speed, play.reverse});
    if (play.stop) {
      cues_.push_back({*play.stop, index, Cue::Kind::stop, &clip, 1, false, play.fade});
    }
  }
  for (const ActorClock::Pause& pause : plan.clock.pauses) {
    cues_.push_back({pause.from, index, Cue::Kind::pause});
    cues_.push_back({pause.to, index, Cue::Kind::resume});
  }
  return {};
}

void SceneWorld::warn_of_unseen_settings(const ActorPlan& plan,
                                         std::vector<Error>& warnings) const {
  const MaterialData& data = Access::data(material(0));
  std::set<std::string_view> in_use;
  for (const Cue& cue : cues_) {
    for (std::size_t i = 0; cue.clip != nullptr && i < cue.clip->tracks.size(); ++i) {
      in_use.insert(data.instances[data.slots[cue.clip->tracks[i].slot].instance].name);
    }
  }
  for (std::size_t i = 0; i < data.instances.size(); ++i) {
    const std::string& name = data.instances[i].name;
    const auto is_set = [&](const std::string& start) {
      return std::any_of(plan.sets.begin(), plan.sets.end(),
                         [&](const ActorPlan::Set& set) { return set.name.starts_with(start); });
    };
    if (data.initial[i] == 0 && !in_use.contains(name) && is_set(name + ".") &&
        !is_set(name + ".amount")) {
      warnings.push_back(
          {"--set", 0, "the settings of " + quote(name) + " show nothing, as its amount stays 0",
           "Add --set " + name +
               ".amount=1. A preset's own effects have its name, as in burn.edge_width"});
    }
  }
}

Status SceneWorld::start_over() {
  world_ = World();
  next_cue_ = 0;
  now_ = 0;
  for (std::size_t index = 0; index < size(); ++index) {
    Entry& entry = entries_[index];
    entry.actor = world_.spawn(material(index), {.seed = entry.seed});
    if (entry.clock.scale != 1) {
      ACTORFX_TRY(world_.set_time_scale(entry.actor, entry.clock.scale));
    }
  }
  for (const SceneMaterials::OwnValue& own : scene_materials_.values) {
    const Slot& slot = Access::data(material(own.actor)).slots[own.slot];
    ACTORFX_TRY(world_.set(actor(own.actor), slot.name, own.value));
  }
  return {};
}

Status SceneWorld::perform(const Cue& cue) {
  const Entry& entry = entries_[cue.index];
  if (cue.clip == nullptr) {
    return world_.set_paused(entry.actor, cue.kind == Cue::Kind::pause);
  }
  const Name clip = cue.clip->name;
  if (cue.kind == Cue::Kind::stop) {
    return world_.stop(entry.actor, clip, {.fade = cue.fade});
  }
  ACTORFX_TRY(world_.play(entry.actor, clip, {.speed = cue.speed, .reverse = cue.reverse}));
  if (cue.time < 0 && world_.playing(entry.actor, clip)) {
    const double rate = cue.speed * (cue.clip->real_clock ? 1 : entry.clock.scale);
    ACTORFX_TRY(world_.seek(entry.actor, clip, -cue.time * rate));
  }
  return {};
}

Status SceneWorld::move_to(double time) {
  const Ticks target = to_ticks(time);
  if (target < now_) {
    ACTORFX_TRY(start_over());
  }
  const auto advance_to = [this](Ticks moment) {
    return moment > now_ ? world_.advance(to_seconds(moment - std::exchange(now_, moment)))
                         : Status();
  };
  for (; next_cue_ < cues_.size() && to_ticks(cues_[next_cue_].time) <= target; ++next_cue_) {
    ACTORFX_TRY(advance_to(to_ticks(cues_[next_cue_].time)));
    ACTORFX_TRY(perform(cues_[next_cue_]));
  }
  return advance_to(target);
}

std::vector<float> SceneWorld::values(std::size_t index) const {
  std::vector<float> numbers(Access::data(material(index)).value_count + 2);
  world_.values(actor(index), numbers);
  return numbers;
}

double SceneWorld::time_after(const Cue& cue, double seconds) const {
  const ActorClock& clock = entries_[cue.index].clock;
  if (cue.clip->real_clock || seconds == never) {
    return cue.time + seconds;
  }
  return clock.scale == 0
             ? never
             : std::max(cue.time, clock.scene_time_of(clock.reading_at(cue.time) + seconds));
}

/// Works out what the World will make of a play or a stop.
void SceneWorld::follow(const Cue& cue, LastPlays& plays) const {
  const Clip& clip = *cue.clip;
  LastPlay& last = plays[{cue.index, &clip}];
  const bool lasts = last.cue != nullptr && cue.time < last.end;
  if (cue.kind == Cue::Kind::stop) {
    if (lasts) {
      const double end = cue.fade == 0 ? cue.time : time_after(cue, cue.fade);
      last.end = last.stopped ? std::min(last.end, end) : end;
      last.stopped = true;
    }
    return;
  }
  const bool runs = lasts && !last.stopped;
  double head_start = 0;
  if (runs && last.cue->reverse != cue.reverse) {
    const ActorClock& clock = entries_[cue.index].clock;
    const double passed = clip.real_clock
                              ? cue.time - last.cue->time
                              : clock.reading_at(cue.time) - clock.reading_at(last.cue->time);
    head_start = clip_seconds(clip) - (last.head_start + passed * last.cue->speed);
  } else if (runs && clip.ignore_retrigger) {
    return;
  }
  if (clip.reveals && !cue.reverse) {
    for (auto other = plays.lower_bound({cue.index, nullptr});
         other != plays.end() && other->first.first == cue.index; ++other) {
      if (other->first.second->hides) {
        other->second.end = std::min(other->second.end, cue.time);
      }
    }
  }
  const double left = clip.loops == loops_forever ? never : clip_seconds(clip) - head_start;
  last = {&cue, head_start, time_after(cue, left / cue.speed)};
}

Status SceneWorld::add_motion(Motion& motion) {
  LastPlays last_plays;
  for (const Cue& cue : cues_) {
    if (cue.clip == nullptr) {
      motion.last_pause_end = std::max(motion.last_pause_end, cue.time);
    } else {
      follow(cue, last_plays);
    }
  }

  double settled = 0;
  std::set<std::pair<std::size_t, int>> driven;  // Actors and their instances.
  for (const auto& entry : last_plays) {
    const Cue& play = *entry.second.cue;
    if (entry.second.end != never) {
      motion.ends_at(entry.second.end);
      continue;
    }
    settled = std::max(settled, play.time);
    const double rate = play.speed * (play.clip->real_clock ? 1 : entries_[play.index].clock.scale);
    for (const Track& track : play.clip->tracks) {
      if (changes(track)) {
        motion.repeats(clip_seconds(*play.clip) / rate);
        const Slot& slot = Access::data(material(play.index)).slots[track.slot];
        if (slot.param == 0) {
          driven.emplace(play.index, slot.instance);
        }
      }
    }
  }

  ACTORFX_TRY(move_to(settled));
  for (std::size_t index = 0; index < size(); ++index) {
    const MaterialData& data = Access::data(material(index));
    const std::vector<float> now = data.phases.empty() ? std::vector<float>() : values(index);
    for (const Phase& phase : data.phases) {
      const bool shows = now[phase.instance] > 0 || driven.contains({index, phase.instance});
      for (int component = 0; shows && component < phase.count; ++component) {
        const double rate = data.phase_rate(phase, component, now.data());
        motion.repeats(1 / std::abs(rate * entries_[index].clock.scale));
      }
    }
  }
  motion.loop_start = settled;
  if (motion.periods.empty()) {
    motion.ends_at(settled);
  } else if (motion.end > 0 && settled >= motion.end) {
    // An endless clip that begins after the others have ended would never be seen.
    motion.lasts_until(settled + *motion.periods.rbegin());
  }
  return {};
}

void SceneWorld::add_animation(Motion& motion, std::size_t index, double length,
                               Ending ending) const {
  const ActorClock& clock = entries_[index].clock;
  if (clock.scale == 0) {
    return;
  }
  if (ending == Ending::loops) {
    motion.repeats(length / clock.scale);
  } else if (ending == Ending::holds_pose) {
    motion.ends_at(clock.scene_time_of(length));
  } else {
    motion.lasts_until(clock.scene_time_of(length));
  }
}

}  // namespace actorfx::detail
