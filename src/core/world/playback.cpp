#include "core/world/playback.hpp"

#include <cassert>
#include <limits>

#include "core/world/own_values.hpp"

namespace actorfx::detail {
namespace {

/// The link that leads to `play`; with no play, the end of the list.
PlayLink& link_to(Pool& pool, ActorSlot& actor, PlayLink play) {
  PlayLink* link = &actor.first_play;
  while (*link != play) {
    assert(*link);  // The play is this actor's.
    link = &pool.state(*link).next;
  }
  return *link;
}

std::uint32_t counted(Ticks loops) {
  return static_cast<std::uint32_t>(std::min<Ticks>(loops, max_loops));
}

int clip_index(PlayLink play) { return static_cast<int>(play.lane / 2); }

}  // namespace

Ticks Playback::now(const Clip& clip) const {
  return clip.real_clock ? world_.clocks.real : world_.now(index_);
}

/// For a play that is not on the real clock. An even lane tells it without a look at the actor.
const Clock& Playback::clock_of(PlayLink play) const {
  return world_.clocks
      .all[play.lane % 2 == 0 ? Clocks::default_group : world_.timings[index_].clock];
}

double Playback::real_at(PlayLink play, Ticks time) const {
  return pool_.clip(play).real_clock ? static_cast<double>(time)
                                     : clock_of(play).real_at(time, world_.clocks.real);
}

Ticks Playback::actor_time_at(double real) const {
  return world_.clocks.all[world_.timings[index_].clock].time_at(round_ticks(real));
}

std::uint32_t Playback::lane_for(int clip) const {
  const bool shared =
      pool_.data->clips[clip].real_clock || world_.timings[index_].clock == Clocks::default_group;
  return 2 * static_cast<std::uint32_t>(clip) + (shared ? 0 : 1);
}

PlayLink Playback::append(int clip, Ticks start, PlayState state, const PlayExtra& extra) {
  assert(!started(clip));
  const std::uint32_t lane = lane_for(clip);
  state.actor = index_;
  const PlayLink added{lane, pool_.lanes[lane].add(start, state, extra)};
  return link_to(pool_, actor_, {}) = added;
}

void Playback::add(const PlayRecord& record, std::span<const SlotValue> given) {
  const Clip& clip = pool_.data->clips[record.clip];
  std::uint32_t list = 0;
  for (const SlotValue& value : given) {
    list = world_.value_lists.put(list, value.slot, words_of(value.value));
  }
  const Ticks time = now(clip);
  if (record.started) {
    const PlayLink play = append(record.clip, time - record.elapsed,
                                 {.loops_done = counted(record.loops_done),
                                  .reversed = record.reversed,
                                  .muted = record.muted},
                                 {.period = record.period,
                                  .fade_end = time + std::min(record.fade_left, record.fade_length),
                                  .fade_length = record.fade_length,
                                  .given = list});
    skip_markers(play, time);
    return;
  }
  const WaitingPlay play{.start = time - std::min<Ticks>(record.elapsed, 0),
                         .period = record.period,
                         .actor = index_,
                         .clip = record.clip,
                         .given = list,
                         .real_clock = clip.real_clock,
                         .reversed = record.reversed};
  if (play.start > time) {
    world_.add_waiting(play);
  } else {
    start({world_.real_start_of(play), play});
  }
}

/// Fills the place of an unlinked play with the last one of its lane.
void Playback::vacate(PlayLink play) {
  Lane& lane = pool_.lanes[play.lane];
  const PlayLink last{play.lane, static_cast<std::uint32_t>(lane.size() - 1)};
  if (last != play) {
    link_to(pool_, world_.actors[lane.states.back().actor], last) = play;
  }
  lane.remove(play.index);
}

void Playback::remove(PlayLink play) {
  world_.value_lists.release(pool_.extra(play).given);
  link_to(pool_, actor_, play) = pool_.state(play).next;
  vacate(play);
}

void Playback::change_lanes() {
  for (PlayLink play = actor_.first_play; play; play = pool_.state(play).next) {
    if (const std::uint32_t lane = lane_for(clip_index(play)); lane != play.lane) {
      const PlayLink moved{
          lane, pool_.lanes[lane].add(pool_.start(play), pool_.state(play), pool_.extra(play))};
      link_to(pool_, actor_, play) = moved;
      vacate(play);
      play = moved;
    }
  }
}

PlayRecord Playback::record(PlayLink play) const {
  const PlayState& state = pool_.state(play);
  const PlayExtra extra = pool_.extra(play);
  const Ticks time = now(pool_.clip(play));
  return {.clip = clip_index(play),
          .elapsed = time - pool_.start(play),
          .period = extra.period,
          .loops_done = state.loops_done,
          .started = true,
          .muted = state.muted != 0,
          .reversed = state.reversed != 0,
          .fade_left = extra.fades() ? extra.fade_end - time : 0,
          .fade_length = extra.fade_length};
}

PlayRecord Playback::record(const WaitingPlay& play) const {
  return {.clip = play.clip,
          .elapsed = now(pool_.data->clips[play.clip]) - play.start,
          .period = play.period,
          .reversed = play.reversed};
}

PlayLink Playback::started(int clip) const {
  PlayLink play = actor_.first_play;
  while (play && clip_index(play) != clip) {
    play = pool_.state(play).next;
  }
  return play;
}

PlayLink Playback::running(int clip) const {
  const PlayLink play = started(clip);
  return play && !pool_.extra(play).fades() ? play : PlayLink{};
}

bool Playback::waits(int clip) const {
  std::uint32_t play = world_.timings[index_].newest_waiting;
  while (play != no_index && world_.waiting[play].clip != clip) {
    play = world_.waiting[play].older;
  }
  return play != no_index;
}

void Playback::raise(EventKind kind, PlayLink play, double real, Ticks count, std::size_t marker) {
  world_.events.raise({.real = real,
                       .actor = {index_, actor_.generation},
                       .user = actor_.user,
                       .clip = &pool_.clip(play),
                       .count = static_cast<std::uint32_t>(std::min<Ticks>(count, no_index)),
                       .marker = static_cast<std::uint16_t>(marker),
                       .kind = static_cast<std::uint8_t>(kind)});
}

bool Playback::roll(PlayLink play, Ticks time) {
  const Clip& clip = pool_.clip(play);
  if (!clip.markers.empty()) {
    raise_markers(play, time);
  }
  Ticks& loop_start = pool_.start(play);
  PlayState& state = pool_.state(play);
  const PlayExtra extra = pool_.extra(play);
  const Ticks elapsed = time - loop_start;
  if (extra.period == 0 || elapsed < extra.period) {
    return extra.period > 0 || clip.loops == loops_forever;
  }
  const Ticks loops = elapsed < 2 * extra.period ? 1 : elapsed / extra.period;
  if (clip.loops != loops_forever && loops >= clip.loops - state.loops_done) {
    return false;
  }
  loop_start += loops * extra.period;
  state.loops_done = counted(state.loops_done + loops);
  if (!extra.fades()) {
    raise(EventKind::looped, play, real_at(play, loop_start), loops);
  }
  return true;
}

void Playback::seek(PlayLink play, Ticks position) {
  const Clip& clip = pool_.clip(play);
  const Ticks length = clip.loop_length();
  if (length == 0) {
    return;
  }
  const Ticks loops = position / length;
  if (clip.loops != loops_forever && loops >= clip.loops) {
    finish(play, static_cast<double>(world_.clocks.real));
    return;
  }
  const Ticks period = pool_.extra(play).period;
  pool_.state(play).loops_done = counted(loops);
  pool_.start(play) = now(clip) - std::min(rescale(position % length, length, period), period - 1);
  skip_markers(play, now(clip));
}

void Playback::stop(int clip, Ticks fade) {
  for (std::uint32_t at = world_.timings[index_].newest_waiting; at != no_index;) {
    std::uint32_t older = world_.waiting[at].older;
    if (clip == all_clips || world_.waiting[at].clip == clip) {
      world_.value_lists.release(world_.take_waiting(at).given);
      older = older == world_.waiting.size() ? at : older;  // It was the last, and has moved.
    }
    at = older;
  }
  for (PlayLink play = actor_.first_play, next; play; play = next) {
    next = pool_.state(play).next;  // It is in another lane, so removing `play` does not move it.
    if (clip != all_clips && clip_index(play) != clip) {
      continue;
    }
    if (fade == 0) {
      remove(play);
      continue;
    }
    PlayExtra extra = pool_.extra(play);
    const Ticks end = now(pool_.clip(play)) + fade;
    if (!extra.fades() || end < extra.fade_end) {
      // A fade that is cut short goes on from the weight that it has reached.
      const Ticks left = extra.fade_end - (end - fade);
      extra.fade_length = extra.fades() ? rescale(fade, left, extra.fade_length) : fade;
      extra.fade_end = end;
      pool_.lanes[play.lane].set_extra(play.index, extra);
    }
  }
}

/// The first of the plays that have run out or faded out by now.
Playback::Ending Playback::next_ending() const {
  Ending first;
  for (PlayLink play = actor_.first_play; play; play = pool_.state(play).next) {
    const Clip& clip = pool_.clip(play);
    const PlayExtra extra = pool_.extra(play);
    Ending ending{play, extra.fade_end};
    if (!extra.fades()) {
      const Ticks elapsed = now(clip) - pool_.start(play);
      const Ticks left = clip.loops - pool_.state(play).loops_done;
      // Dividing, since `left * period` may overflow for a play that is far from its end.
      if (clip.loops == loops_forever || elapsed < extra.period ||
          (extra.period > 0 && elapsed / extra.period < left)) {
        continue;
      }
      ending.time = pool_.start(play) + left * extra.period;
    } else if (now(clip) < extra.fade_end) {
      continue;
    }
    ending.real = real_at(play, ending.time);
    if (!first.play || ending.real < first.real) {
      first = ending;
    }
  }
  return first;
}

void Playback::end_plays_until(double real) {
  for (Ending due = next_ending(); due.play && due.real <= real; due = next_ending()) {
    const PlayExtra extra = pool_.extra(due.play);
    if (extra.fades()) {
      remove(due.play);
      continue;
    }
    raise_markers(due.play, due.time);
    roll(due.play, due.time - extra.period);
    raise(EventKind::ended, due.play, due.real, 1);
    finish(due.play, due.real);
  }
}

void Playback::finish(PlayLink play, double real) {
  const Clip& clip = pool_.clip(play);
  if (clip.hold) {
    const Ticks time = actor_time_at(real);
    for (const Track& track : clip.tracks) {
      const Value last = clip.last_value(track, pool_.state(play).reversed != 0);
      set_own_value(world_, index_, {track.slot, pool_.data->slots[track.slot].def->clamp(last)},
                    time);
    }
    const ValueLists& lists = world_.value_lists;
    for (std::uint32_t node = pool_.extra(play).given; node != 0; node = lists[node].next) {
      const auto slot = static_cast<int>(lists[node].field);
      set_own_value(world_, index_,
                    {slot, value_from(lists[node].words, pool_.data->slots[slot].count)}, time);
    }
  }
  remove(play);
}

/// Under a flash limit. False if the actor's last flash is too recent for another.
bool Playback::begin_flash(double real) {
  world_.next_flash.resize(world_.actors.size());
  Ticks& next = world_.next_flash[index_];
  const Ticks time = round_ticks(real);
  if (time < next) {
    return false;
  }
  next = std::min(time + to_ticks(1.0 / world_.flash_limit->rate), max_ticks);
  return true;
}

/// Undoes the clips that hide the actor: stops them, and lets go of what they hold. An own value
/// that is not the one that such a clip leaves has come from elsewhere, and stays.
void Playback::reveal(const DueStart& due) {
  const MaterialData& material = *pool_.data;
  const Ticks actor_time = due.play.real_clock ? actor_time_at(due.real) : due.play.start;
  for (int index = 0; index < std::ssize(material.clips); ++index) {
    const Clip& clip = material.clips[index];
    if (!clip.hides) {
      continue;
    }
    if (const PlayLink play = started(index)) {
      roll(play, clip.real_clock ? round_ticks(due.real) : actor_time);
      remove(play);
    }
    for (const Track& track : clip.tracks) {
      const Value held = material.slots[track.slot].def->clamp(clip.last_value(track, false));
      if (words_of(own_value(world_, index_, track.slot)) == words_of(held)) {
        set_own_value(world_, index_, {track.slot, material.initial_value(track.slot)}, actor_time);
      }
    }
  }
}

void Playback::start(const DueStart& due) {
  end_plays_until(due.real);
  const WaitingPlay& play = due.play;
  const Clip& clip = pool_.data->clips[play.clip];
  const PlayLink earlier = running(play.clip);
  const bool turns_round = earlier && (pool_.state(earlier).reversed != 0) != play.reversed;
  if (earlier && clip.ignore_retrigger && !turns_round) {
    world_.value_lists.release(play.given);
    return;
  }
  PlayState state{.reversed = play.reversed,
                  .muted = world_.flash_limit && clip.flashes && !begin_flash(due.real)};
  Ticks loop_start = play.start;
  if (earlier) {
    roll(earlier, play.start);
  }
  if (turns_round) {  // It has as far to go as the earlier play has come.
    const Ticks period = pool_.extra(earlier).period;
    const Ticks elapsed = std::min(play.start - pool_.start(earlier), period);
    loop_start -= rescale(period - elapsed, period, play.period);
    state.loops_done =
        clip.loops == loops_forever ? 0 : clip.loops - 1 - pool_.state(earlier).loops_done;
  }
  if (const PlayLink replaced = started(play.clip)) {
    remove(replaced);
  }
  if (clip.reveals && !play.reversed) {
    reveal(due);
  }
  const PlayLink added =
      append(play.clip, loop_start, state, {.period = play.period, .given = play.given});
  skip_markers(added, turns_round ? play.start : play.start - 1);
}

void Playback::settle() {
  end_plays_until(std::numeric_limits<double>::infinity());
  for (PlayLink play = actor_.first_play; play; play = pool_.state(play).next) {
    const Clip& clip = pool_.clip(play);
    const Ticks time = now(clip);
    roll(play, time);
    write_outputs(play, time);
    const PlayExtra extra = pool_.extra(play);
    const bool can_be_swept = extra.period <= longest_swept_period && !extra.fades() &&
                              !(world_.flash_limit && clip.flashes);
    pool_.lanes[play.lane].rates[play.index] =
        can_be_swept ? rate_of(extra.period) : std::numeric_limits<float>::quiet_NaN();
  }
  update_idle(world_, index_);
}

/// What a flashing track shows under a flash limit, or a negative number for nothing.
float Playback::flash_limited(PlayLink play, const Track& track, float value) const {
  const double speed = pool_.clip(play).real_clock ? 1 : std::max(clock_of(play).rate, 1.0);
  const double shortest = speed / world_.flash_limit->rate;
  const PlayRecord state = record(play);
  const double age = to_seconds(state.period) * state.loops_done + to_seconds(state.elapsed);
  if (state.muted && age < shortest) {
    return -1;
  }
  return track.peak_gap > 0 && track.peak_gap * to_seconds(state.period) < shortest ? track.mean
                                                                                    : value;
}

void Playback::write_outputs(PlayLink play, Ticks time) {
  Lane& lane = pool_.lanes[play.lane];
  const PlayExtra extra = lane.extra(play.index);
  const Ticks elapsed = time - lane.starts[play.index];
  // A fade may outlast the clip, which then rests at its end.
  const float share =
      extra.fades() && elapsed >= extra.period ? 1 : share_of(elapsed, rate_of(extra.period));
  const float position = lane.clip->position_at(share, lane.states[play.index].reversed != 0);
  float* output = lane.outputs.data() + play.index * lane.width();
  for (const Track& track : lane.clip->tracks) {
    const Slot& slot = pool_.data->slots[track.slot];
    Value value = slot.def->clamp(track.sample(position));
    if (slot.flashes && world_.flash_limit) {
      value.numbers[0] = flash_limited(play, track, value[0]);
    }
    for (int component = 0; component < slot.count; ++component) {
      *output++ = value[component];
    }
  }
}

}  // namespace actorfx::detail
