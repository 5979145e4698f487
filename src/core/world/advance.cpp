// World::advance: sweeps the lanes, settles the actors that they set aside, and orders the events.

#include <array>
#include <tuple>
#include <utility>

#include "core/world/playback.hpp"

// Where the loader can choose, a second copy of a function for AVX2. Both give the same numbers.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define ACTORFX_ALSO_FOR_AVX2 [[gnu::target_clones("avx2", "default")]]
#else
#define ACTORFX_ALSO_FOR_AVX2
#endif

namespace actorfx {
namespace detail {
namespace {

/// Plays of one lane that are ready to be written. Small enough to stay in the first-level cache.
struct SweepChunk {
  static constexpr std::size_t capacity = 256;
  std::span<const std::uint32_t> rows;
  std::array<float, capacity> positions;
};

/// Track::sample for a track of two keys, step for step, in loops that vectorise.
ACTORFX_ALSO_FOR_AVX2 void write_segment(const Track& track, const Slot& slot,
                                         const SweepChunk& chunk, Pool& pool) {
  const Key from = track.keys[0];
  const Key to = track.keys[1];
  const std::size_t count = chunk.rows.size();
  std::array<float, SweepChunk::capacity> shaped;
  const float* eased = chunk.positions.data();
  if (from.position != 0 || to.position != 1) {
    for (std::size_t i = 0; i < count; ++i) {
      const float t = (chunk.positions[i] - from.position) / (to.position - from.position);
      shaped[i] = t > 0 ? t : 0;
    }
    eased = shaped.data();
  }
  if (to.ease != Ease::linear) {
    for (std::size_t i = 0; i < count; ++i) {
      shaped[i] = apply_ease(to.ease, eased[i]);
    }
    eased = shaped.data();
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
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
      column[chunk.rows[i] * stride] = values[i];
    }
  }
}

void write_chunk(const Clip& clip, SweepChunk& chunk, Pool& pool) {
  if (clip.yoyo) {
    for (std::size_t i = 0; i < chunk.rows.size(); ++i) {
      chunk.positions[i] = clip.position_at(chunk.positions[i]);
    }
  }
  for (const Track& track : clip.tracks) {
    const Slot& slot = pool.data->slots[track.slot];
    if (track.keys.size() == 2) {
      write_segment(track, slot, chunk, pool);
    } else if (track.keys.size() > 2) {  // A constant was written when the play started.
      for (std::size_t i = 0; i < chunk.rows.size(); ++i) {
        const Value value = track.sample(chunk.positions[i]);
        float* out = pool.shown.data() + chunk.rows[i] * pool.stride + slot.offset;
        for (int component = 0; component < slot.count; ++component) {
          out[component] = slot.def->clamp(value[component], component);
        }
      }
    }
  }
}

/// Asks for memory that is needed soon, so that the waits for several overlap.
void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

/// Takes the plays that are at the end of a loop, at their start, or have no rate. Each either goes
/// on in its next loop, or has its actor set aside.
template <class TimeOfRow>
void turn_over(WorldState& world, Pool& pool, std::uint32_t lane_index, TimeOfRow time_of_row) {
  const Lane& lane = pool.lanes[lane_index];
  for (const std::uint32_t index : world.due_plays) {
    prefetch(&world.actors[pool.owners[lane.rows[index]].actor]);
  }
  SweepChunk chunk;
  std::array<std::uint32_t, SweepChunk::capacity> rows;
  std::size_t count = 0;
  for (const std::uint32_t index : world.due_plays) {
    const std::uint32_t row = lane.rows[index];
    const std::uint32_t actor = pool.owners[row].actor;
    const Ticks now = time_of_row(row);
    if (std::isfinite(lane.rates[index]) && Playback(world, actor).roll({lane_index, index}, now)) {
      chunk.positions[count] = share_of(now - lane.starts[index], lane.rates[index]);
      rows[count++] = row;
    } else {
      world.unsettled.push_back(actor);
    }
    if (count == rows.size() || index == world.due_plays.back()) {
      chunk.rows = {rows.data(), std::exchange(count, 0)};
      write_chunk(pool.data->clips[lane_index / 2], chunk, pool);
    }
  }
  world.due_plays.clear();
}

/// share_of, in a form that vectorises without AVX-512: the ticks are added into a double's
/// mantissa. Beyond twice `longest_swept_period` it gives a share outside 0 to 1.
float swept_share(Ticks elapsed, float rate) {
  constexpr double bias = 0x1.8p52;
  // Debian's Emscripten has no std::bit_cast; GCC, Clang and MSVC all have the built-in.
  const std::uint64_t bits = __builtin_bit_cast(std::uint64_t, bias) + elapsed;
  return static_cast<float>(__builtin_bit_cast(double, bits) - bias) * rate;
}

template <class TimeOfRow>
ACTORFX_ALSO_FOR_AVX2 void sweep(WorldState& world, Pool& pool, std::uint32_t lane_index,
                                 TimeOfRow time_of_row) {
  // Below this a share is certain to lie within its loop, whatever the rounding.
  constexpr float nearly_one = 0.99999F;
  const Lane& lane = pool.lanes[lane_index];
  SweepChunk chunk;
  for (std::size_t first = 0; first < lane.rows.size(); first += SweepChunk::capacity) {
    const std::size_t count = std::min(SweepChunk::capacity, lane.rows.size() - first);
    const Ticks* starts = &lane.starts[first];
    const float* rates = &lane.rates[first];
    const std::uint32_t* rows = &lane.rows[first];
    const std::size_t ahead = std::min(SweepChunk::capacity, lane.rows.size() - first - count);
    for (std::size_t i = 0; i < count; i += 8) {
      prefetch(starts + i + ahead);
      prefetch(rates + i + ahead);
      prefetch(rows + i + ahead);
      prefetch(pool.shown.data() + rows[i] * pool.stride);
    }
    std::array<char, SweepChunk::capacity> outside;
    for (std::size_t i = 0; i < count; ++i) {
      const float share = swept_share(time_of_row(rows[i]) - starts[i], rates[i]);
      chunk.positions[i] = share;
      outside[i] = static_cast<char>(!(share >= 0) | !(share < nearly_one));
    }
    chunk.rows = {rows, count};
    std::array<std::uint32_t, SweepChunk::capacity> started_rows;
    const std::string_view flags(outside.data(), count);
    for (std::size_t i = flags.find(1); i != flags.npos; i = flags.find(1, i + 1)) {
      chunk.positions[i] = 0;  // What is written for a due play is written over again.
      if (time_of_row(rows[i]) >= starts[i]) {
        outside[i] = 0;
        world.due_plays.push_back(static_cast<std::uint32_t>(first + i));
        prefetch(&lane.states[first + i]);
        prefetch(&pool.owners[rows[i]]);
      } else {
        chunk.rows = {};
      }
    }
    if (chunk.rows.empty()) {  // Some wait for their start, and must write nothing.
      std::size_t started = 0;
      for (std::size_t i = 0; i < count; ++i) {
        chunk.positions[started] = chunk.positions[i];
        started_rows[started] = rows[i];
        started += outside[i] == 0 ? 1 : 0;
      }
      chunk.rows = {started_rows.data(), started};
    }
    write_chunk(pool.data->clips[lane_index / 2], chunk, pool);
    // In groups large enough for their waits on memory to overlap, while the lane is still cached.
    if (world.due_plays.size() >= 24 || first + count == lane.rows.size()) {
      turn_over(world, pool, lane_index, time_of_row);
    }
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
