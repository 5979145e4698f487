// World::advance: sweeps the lanes, settles the actors that they set aside, and orders the events.

#include <array>
#include <tuple>

#include "core/playback.hpp"

namespace actorfx {
namespace detail {
namespace {

/// Plays of one lane that are ready to be written. Small enough to stay in the first-level cache.
struct SweepChunk {
  static constexpr std::size_t capacity = 256;
  std::size_t count = 0;
  std::array<float, capacity> positions;
  std::array<std::uint32_t, capacity> rows;
};

/// Track::sample for a track of two keys, step for step, in loops that vectorise.
void write_segment(const Track& track, const Slot& slot, const SweepChunk& chunk, Pool& pool) {
  const Key from = track.keys[0];
  const Key to = track.keys[1];
  const std::size_t count = chunk.count;
  std::array<float, SweepChunk::capacity> eased;
  for (std::size_t i = 0; i < count; ++i) {
    const float t = (chunk.positions[i] - from.position) / (to.position - from.position);
    eased[i] = t > 0 ? t : 0;
  }
  if (to.ease != Ease::linear) {
    for (std::size_t i = 0; i < count; ++i) {
      eased[i] = apply_ease(to.ease, eased[i]);
    }
  }
  std::array<float, SweepChunk::capacity> values;
  for (int component = 0; component < slot.count; ++component) {
    const float first = from.value[component];
    const float last = to.value[component];
    const float low = slot.def->min;
    const float high = slot.def->clamp(slot.def->max, component);
    for (std::size_t i = 0; i < count; ++i) {
      const float between = first + (last - first) * eased[i];
      const float value = chunk.positions[i] + key_slack < to.position ? between : last;
      const float raised = value < low ? low : value;
      values[i] = high < raised ? high : raised;
    }
    float* column = pool.shown.data() + slot.offset + component;
    const std::size_t stride = pool.stride;
    for (std::size_t i = 0; i < count; ++i) {
      column[chunk.rows[i] * stride] = values[i];
    }
  }
}

void write_chunk(const Clip& clip, SweepChunk& chunk, Pool& pool) {
  if (clip.yoyo) {
    for (std::size_t i = 0; i < chunk.count; ++i) {
      chunk.positions[i] = clip.position_at(chunk.positions[i]);
    }
  }
  for (const Track& track : clip.tracks) {
    const Slot& slot = pool.data->slots[track.slot];
    if (track.keys.size() == 2) {
      write_segment(track, slot, chunk, pool);
    } else if (track.keys.size() > 2) {  // A constant was written when the play started.
      for (std::size_t i = 0; i < chunk.count; ++i) {
        const Value value = track.sample(chunk.positions[i]);
        float* out = pool.shown.data() + chunk.rows[i] * pool.stride + slot.offset;
        for (int component = 0; component < slot.count; ++component) {
          out[component] = slot.def->clamp(value[component], component);
        }
      }
    }
  }
}

/// For a play at the end of a loop, at its start, or with no rate. Returns the share of the loop
/// that it is now in, or a negative number if its actor has been set aside instead.
[[gnu::noinline]] float turn_over(WorldState& world, Pool& pool, PlayLink play, Ticks now) {
  const PlayHead& head = pool.head(play);
  const std::uint32_t actor = pool.owners[head.row].actor;
  if (std::isfinite(head.rate) && Playback(world, actor).roll(play, now)) {
    return share_of(now - head.start, head.rate);
  }
  world.unsettled.push_back(actor);
  return -1;
}

template <class TimeOfRow>
void sweep(WorldState& world, Pool& pool, std::uint32_t lane, TimeOfRow time_of_row) {
  // Below this a share is certain to lie within its loop, whatever the rounding.
  constexpr float nearly_one = 0.99999F;
  const std::span<const PlayHead> heads = pool.lanes[lane].heads;
  SweepChunk chunk;
  for (std::size_t first = 0; first < heads.size(); first += SweepChunk::capacity) {
    const std::size_t end = std::min(first + SweepChunk::capacity, heads.size());
    std::size_t count = 0;
    for (std::size_t i = first; i < end; ++i) {
      const PlayHead& head = heads[i];
      const Ticks now = time_of_row(head.row);
      float share = share_of(now - head.start, head.rate);
      if (!(share < nearly_one)) [[unlikely]] {
        share = turn_over(world, pool, {lane, static_cast<std::uint32_t>(i)}, now);
      }
      if (share >= 0) [[likely]] {
        chunk.positions[count] = share;
        chunk.rows[count++] = head.row;
      }
    }
    chunk.count = count;
    write_chunk(pool.data->clips[lane / 2], chunk, pool);
  }
}

void sweep_pool(WorldState& world, Pool& pool) {
  const Clocks& clocks = world.clocks;
  for (std::uint32_t lane = 0; lane < pool.lanes.size(); lane += 2) {
    const Ticks shared =
        pool.data->clips[lane / 2].real_clock ? clocks.real : clocks.now(Clocks::default_group);
    sweep(world, pool, lane, [shared](std::uint32_t) { return shared; });
    sweep(world, pool, lane + 1, [&](std::uint32_t row) {
      return clocks.now(world.actors[pool.owners[row].actor].clock);
    });
  }
}

/// Sorts `raised` into `events`. They are first dealt into buckets by time, as a large crowd of
/// short loops raises thousands in a frame.
void deliver_events(WorldState& world, Ticks since) {
  const std::vector<TimedEvent>& raised = world.raised;
  const auto last_bucket = static_cast<double>(raised.size());
  const double buckets_a_tick =
      last_bucket / static_cast<double>(std::max<Ticks>(world.clocks.real - since, 1));
  const auto bucket_of = [&](const TimedEvent& timed) {
    return static_cast<std::size_t>(
        std::clamp((timed.real - static_cast<double>(since)) * buckets_a_tick, 0.0, last_bucket));
  };
  std::vector<std::uint32_t>& ends = world.bucket_ends;
  ends.assign(raised.size() + 2, 0);
  for (const TimedEvent& timed : raised) {
    ++ends[bucket_of(timed) + 1];
  }
  for (std::size_t i = 1; i < ends.size(); ++i) {
    ends[i] += ends[i - 1];
  }
  std::vector<std::uint32_t>& order = world.event_order;
  order.resize(raised.size());
  for (std::uint32_t i = 0; i < raised.size(); ++i) {
    order[ends[bucket_of(raised[i])]++] = i;
  }
  const auto earlier = [&](std::uint32_t a, std::uint32_t b) {
    const Event& x = raised[a].event;
    const Event& y = raised[b].event;
    return std::tie(raised[a].real, x.actor.index, x.clip, a) <
           std::tie(raised[b].real, y.actor.index, y.clip, b);
  };
  std::uint32_t begin = 0;
  for (const std::uint32_t end : ends) {
    if (end > begin + 1) {
      std::sort(order.begin() + begin, order.begin() + end, earlier);
    }
    begin = end;
  }
  world.events.clear();
  for (const std::uint32_t index : order) {
    world.events.push_back(raised[index].event);
  }
  world.raised.clear();
}

}  // namespace
}  // namespace detail

Status World::advance(double seconds) {
  if (!std::isfinite(seconds) || seconds < 0) {
    return Error{"", 0, "advance needs a finite time of 0 or more",
                 "To go back in time, seek a clip or restore a saved state"};
  }
  detail::WorldState& world = *state_;
  if (world.raised.empty()) {
    world.replaced.clear();
  }
  const detail::Ticks since = world.clocks.real;
  world.clocks.real = std::min(since + detail::to_ticks(seconds), detail::max_ticks);
  for (detail::Pool& pool : world.pools) {
    detail::sweep_pool(world, pool);
  }
  for (const std::uint32_t actor : world.unsettled) {
    detail::Playback(world, actor).settle();
  }
  world.unsettled.clear();
  detail::deliver_events(world, since);
  return {};
}

}  // namespace actorfx
