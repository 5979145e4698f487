#include "core/world/playback.hpp"

#include <limits>

namespace actorfx::detail {
namespace {

/// The link that leads to `play`; with no play, the end of the list.
PlayLink& link_to(Pool& pool, ActorSlot& actor, PlayLink play) {
  PlayLink* link = &actor.first_play;
  while (*link != play) {
    link = &pool.state(*link).next;
  }
  return *link;
}

std::uint32_t counted(Ticks loops) {
  return static_cast<std::uint32_t>(std::min<Ticks>(loops, max_loops));
}

}  // namespace

Ticks Playback::now(const Clip& clip) const {
  return clip.real_clock ? world_.clocks.real : world_.clocks.now(actor_.clock);
}

double Playback::real_at(const Clip& clip, Ticks time) const {
  return clip.real_clock ? static_cast<double>(time)
                         : world_.clocks.all[actor_.clock].real_at(time, world_.clocks.real);
}

Ticks Playback::period(PlayLink play) const {
  const std::uint32_t extra = pool_.extra(play);
  return extra == 0 ? pool_.clip(play).loop_length() : world_.extras[extra].period;
}

std::span<const Override> Playback::overrides(PlayLink play) const {
  return world_.extras[pool_.extra(play)].overrides;
}

std::uint32_t Playback::lane_for(int clip) const {
  const bool shared = pool_.data->clips[clip].real_clock || actor_.clock == Clocks::default_group;
  return 2 * static_cast<std::uint32_t>(clip) + (shared ? 0 : 1);
}

void Playback::add(const PlayRecord& record) {
  const Clip& clip = pool_.data->clips[record.clip];
  const PlayState state{
      .loops_done = counted(record.loops_done), .started = record.started, .muted = record.muted};
  std::uint32_t extra_index = 0;
  if (record.period != clip.loop_length() || !record.overrides.empty()) {
    if (world_.unused_extras.empty()) {
      world_.unused_extras.push_back(static_cast<std::uint32_t>(world_.extras.size()));
      world_.extras.emplace_back();
    }
    extra_index = world_.unused_extras.back();
    world_.unused_extras.pop_back();
    PlayExtra& extra = world_.extras[extra_index];
    extra.period = record.period;
    extra.overrides.assign(record.overrides.begin(), record.overrides.end());
  }
  const std::uint32_t lane_index = lane_for(record.clip);
  Lane& lane = pool_.lanes[lane_index];
  const PlayLink added{lane_index,
                       lane.add(now(clip) - record.elapsed, actor_.row, state, extra_index)};
  link_to(pool_, actor_, {}) = added;
}

/// Fills the place of an unlinked play with the last one of its lane.
void Playback::vacate(PlayLink play) {
  Lane& lane = pool_.lanes[play.lane];
  const PlayLink last{play.lane, static_cast<std::uint32_t>(lane.rows.size() - 1)};
  if (last != play) {
    link_to(pool_, world_.actors[pool_.owners[lane.rows.back()].actor], last) = play;
  }
  lane.remove(play.index);
}

void Playback::remove(PlayLink play) {
  if (const std::uint32_t extra = pool_.extra(play); extra != 0) {
    world_.unused_extras.push_back(extra);
  }
  link_to(pool_, actor_, play) = pool_.state(play).next;
  vacate(play);
}

void Playback::change_lanes() {
  for (PlayLink play = actor_.first_play; play;) {
    const std::uint32_t lane_index = lane_for(static_cast<int>(play.lane / 2));
    if (lane_index != play.lane) {
      Lane& lane = pool_.lanes[lane_index];
      const PlayLink moved{lane_index, lane.add(pool_.start(play), actor_.row, pool_.state(play),
                                                pool_.extra(play))};
      lane.rates.back() = pool_.lanes[play.lane].rates[play.index];
      link_to(pool_, actor_, play) = moved;
      vacate(play);
      play = moved;
    }
    play = pool_.state(play).next;
  }
}

PlayRecord Playback::record(PlayLink play) const {
  const PlayState& state = pool_.state(play);
  return {.clip = static_cast<int>(play.lane / 2),
          .elapsed = now(pool_.clip(play)) - pool_.start(play),
          .period = period(play),
          .loops_done = state.loops_done,
          .started = state.started != 0,
          .muted = state.muted != 0,
          .overrides = overrides(play)};
}

PlayLink Playback::running(int clip) const {
  PlayLink play = actor_.first_play;
  while (play && (static_cast<int>(play.lane / 2) != clip || pool_.state(play).started == 0)) {
    play = pool_.state(play).next;
  }
  return play;
}

void Playback::raise(EventKind kind, const Clip& clip, double real, Ticks count) {
  const auto times = static_cast<std::uint32_t>(std::min<Ticks>(count, no_index));
  world_.raised.push_back(
      {real, {kind, {index_, actor_.generation}, actor_.user, clip.name, times}});
}

bool Playback::roll(PlayLink play, Ticks time) {
  const Clip& clip = pool_.clip(play);
  Ticks& loop_start = pool_.start(play);
  PlayState& state = pool_.state(play);
  const Ticks length = period(play);
  const Ticks elapsed = time - loop_start;
  if (length == 0 || elapsed < length) {
    return length > 0 || clip.loops == loops_forever;
  }
  const Ticks loops = elapsed < 2 * length ? 1 : elapsed / length;
  if (clip.loops != loops_forever && loops >= clip.loops - state.loops_done) {
    return false;
  }
  loop_start += loops * length;
  state.loops_done = counted(state.loops_done + loops);
  raise(EventKind::looped, clip, real_at(clip, loop_start), loops);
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
  const Ticks own_length = period(play);
  const double stretch = static_cast<double>(own_length) / static_cast<double>(length);
  const Ticks elapsed = round_ticks(static_cast<double>(position % length) * stretch);
  pool_.state(play).loops_done = counted(loops);
  pool_.start(play) = now(clip) - std::min(elapsed, own_length - 1);
}

Playback::Transition Playback::next_transition() const {
  Transition first;
  for (PlayLink play = actor_.first_play; play; play = pool_.state(play).next) {
    const Clip& clip = pool_.clip(play);
    const PlayState& state = pool_.state(play);
    Transition due{play, pool_.start(play), 0, state.started == 0};
    const Ticks elapsed = now(clip) - due.time;
    if (elapsed < 0) {
      continue;
    }
    if (!due.is_start) {
      const Ticks length = period(play);
      const Ticks left = clip.loops - state.loops_done;
      if (clip.loops == loops_forever || elapsed < length ||
          (length > 0 && elapsed / length < left)) {
        continue;
      }
      due.time += left * length;
    }
    due.real = real_at(clip, due.time);
    // At one instant, ends come before starts, and starts in the order of their calls.
    if (!first.play || std::pair(due.real, due.is_start) < std::pair(first.real, first.is_start)) {
      first = due;
    }
  }
  return first;
}

void Playback::start(const Transition& due) {
  const Clip& clip = pool_.clip(due.play);
  const PlayLink earlier = running(static_cast<int>(due.play.lane / 2));
  if (earlier && clip.ignore_retrigger) {
    remove(due.play);
    return;
  }
  PlayState& state = pool_.state(due.play);
  state.started = 1;
  link_to(pool_, actor_, due.play) = state.next;
  state.next = {};
  link_to(pool_, actor_, {}) = due.play;
  if (world_.flash_limit && clip.flashes) {
    world_.next_flash.resize(world_.actors.size());
    const Ticks real = round_ticks(due.real);
    state.muted = real < world_.next_flash[index_] ? 1 : 0;
    if (state.muted == 0) {
      world_.next_flash[index_] =
          std::min(real + to_ticks(1.0 / world_.flash_limit->rate), max_ticks);
    }
  }
  if (earlier) {
    roll(earlier, due.time);
    remove(earlier);
  }
}

void Playback::finish(PlayLink play, double real) {
  const Clip& clip = pool_.clip(play);
  if (clip.hold) {
    const Ticks time = world_.clocks.all[actor_.clock].time_at(round_ticks(real));
    for (const Track& track : clip.tracks) {
      const Slot& slot = pool_.data->slots[track.slot];
      const Value last = clip.yoyo ? track.sample(0) : track.keys.back().value;
      world_.set_own(actor_, slot, slot.def->clamp(last), time);
    }
    for (const Override& given : overrides(play)) {
      world_.set_own(actor_, pool_.data->slots[given.slot], given.value, time);
    }
  }
  remove(play);
}

void Playback::settle() {
  for (Transition due = next_transition(); due.play; due = next_transition()) {
    if (due.is_start) {
      start(due);
      continue;
    }
    const Clip& clip = pool_.clip(due.play);
    roll(due.play, due.time - period(due.play));
    raise(EventKind::ended, clip, due.real, 1);
    finish(due.play, due.real);
  }
  for (PlayLink play = actor_.first_play; play; play = pool_.state(play).next) {
    if (pool_.state(play).started != 0) {
      roll(play, now(pool_.clip(play)));
    }
  }
  write_values();
  choose_rates();
}

/// What a flashing track shows under a flash limit, or a negative number for nothing.
float Playback::flash_limited(PlayLink play, const Track& track, float value) const {
  const Clip& clip = pool_.clip(play);
  const double speed = clip.real_clock ? 1 : std::max(world_.clocks.all[actor_.clock].rate, 1.0);
  const double shortest = speed / world_.flash_limit->rate;
  const PlayRecord state = record(play);
  const double age = to_seconds(state.period) * state.loops_done + to_seconds(state.elapsed);
  if (state.muted && age < shortest) {
    return -1;
  }
  return track.peak_gap > 0 && track.peak_gap * to_seconds(state.period) < shortest ? track.mean
                                                                                    : value;
}

void Playback::write_values() {
  const MaterialData& material = *pool_.data;
  float* shown = pool_.shown.data() + actor_.row * pool_.stride;
  std::copy_n(pool_.own.data() + actor_.row * pool_.stride, pool_.stride, shown);
  for (PlayLink play = actor_.first_play; play; play = pool_.state(play).next) {
    if (pool_.state(play).started == 0) {
      continue;
    }
    const Clip& clip = pool_.clip(play);
    const float position =
        clip.position_at(share_of(now(clip) - pool_.start(play), rate_of(period(play))));
    for (const Track& track : clip.tracks) {
      const Slot& slot = material.slots[track.slot];
      Value value = slot.def->clamp(track.sample(position));
      if (slot.flashes && world_.flash_limit) {
        value.numbers[0] = flash_limited(play, track, value[0]);
        if (value[0] < 0) {
          continue;
        }
      }
      std::copy_n(value.numbers.begin(), slot.count, shown + slot.offset);
    }
    for (const Override& given : overrides(play)) {
      const Slot& slot = material.slots[given.slot];
      std::copy_n(given.value.numbers.begin(), slot.count, shown + slot.offset);
    }
  }
  if (world_.flash_limit) {
    for (std::size_t i = 0; i < material.instances.size(); ++i) {
      shown[i] = std::min(shown[i], material.slots[i].flashes ? world_.flash_limit->strength : 1);
    }
  }
}

/// One bit a slot. Slots that share a bit only cost their plays the faster path.
std::uint64_t Playback::driven_slots(PlayLink play) const {
  std::uint64_t slots = 0;
  for (const Track& track : pool_.clip(play).tracks) {
    slots |= std::uint64_t{1} << (track.slot % 64);
  }
  return slots;
}

/// A lane's sweep writes a play's tracks with no regard for anything else, so it may have only the
/// plays whose tracks nothing competes for.
void Playback::choose_rates() {
  std::uint64_t driven = 0;
  std::uint64_t contested = 0;
  for (PlayLink play = actor_.first_play; play; play = pool_.state(play).next) {
    const std::uint64_t slots = driven_slots(play);
    // A waiting play competes with none, but may restart its clip between two of that one's loops.
    if (pool_.state(play).started == 0) {
      contested |= running(static_cast<int>(play.lane / 2)) ? ~std::uint64_t{0} : 0;
      continue;
    }
    contested |= driven & slots;
    driven |= slots;
    for (const Override& given : overrides(play)) {
      contested |= std::uint64_t{1} << (given.slot % 64);
    }
  }
  for (PlayLink play = actor_.first_play; play; play = pool_.state(play).next) {
    const std::uint64_t slots = driven_slots(play);
    float& rate = pool_.lanes[play.lane].rates[play.index];
    if (pool_.state(play).started == 0) {
      rate = std::numeric_limits<float>::infinity();
    } else if (slots == 0 || (slots & contested) != 0 || period(play) > longest_swept_period ||
               (world_.flash_limit && pool_.clip(play).flashes)) {
      rate = std::numeric_limits<float>::quiet_NaN();
    } else {
      rate = rate_of(period(play));
    }
  }
}

void settle_all(WorldState& world) {
  for (std::uint32_t actor = 0; actor < world.actors.size(); ++actor) {
    if (world.actors[actor].pool != no_index) {
      Playback(world, actor).settle();
    }
  }
}

}  // namespace actorfx::detail
