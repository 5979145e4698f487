// World::advance: starts the plays that have waited, sweeps the lanes, settles the actors that the
// sweep set aside, and delivers the events.

#include <array>
#include <tuple>

#include "core/text.hpp"
#include "core/world/playback.hpp"
#include "core/world/storage.hpp"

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

/// Neighbours in a lane, few enough to stay in the first-level cache.
struct SweepChunk {
  static constexpr std::size_t capacity = 256;
  std::size_t count = 0;
  std::array<float, capacity> positions;  ///< Where each one's tracks stand, from 0 to 1.
};

/// Track::sample for a track of two keys, step for step, in loops that vectorise. Each play's
/// floats lie `stride` after those of the one before.
ACTORFX_ALSO_FOR_AVX2 void write_segment(const Track& track, const Slot& slot,
                                         const SweepChunk& chunk, float* out, std::size_t stride) {
  const Key from = track.keys[0];
  const Key to = track.keys[1];
  const std::size_t count = chunk.count;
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
  std::array<float, SweepChunk::capacity> buffer;
  float* values = stride == 1 ? out : buffer.data();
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
    for (std::size_t i = 0; stride != 1 && i < count; ++i) {
      out[i * stride + component] = values[i];
    }
  }
}

/// Writes the outputs of the plays from `first` on. `chunk` comes with the shares of their loops
/// that have passed.
void write_chunk(const MaterialData& material, Lane& lane, std::size_t first, SweepChunk& chunk) {
  const Clip& clip = *lane.clip;
  if (clip.yoyo) {
    for (std::size_t i = 0; i < chunk.count; ++i) {
      chunk.positions[i] = clip.position_at(chunk.positions[i]);
    }
  } else if (lane.reversed_plays > 0) {
    for (std::size_t i = 0; i < chunk.count; ++i) {
      chunk.positions[i] =
          clip.position_at(chunk.positions[i], lane.states[first + i].reversed != 0);
    }
  }
  const std::size_t stride = lane.width();
  float* out = lane.outputs.data() + first * stride;
  for (const Track& track : clip.tracks) {
    const Slot& slot = material.slots[track.slot];
    if (track.keys.size() == 2) {
      write_segment(track, slot, chunk, out, stride);
    } else if (track.keys.size() > 2) {  // A constant was written when the play started.
      for (std::size_t i = 0; i < chunk.count; ++i) {
        const Value value = track.sample(chunk.positions[i]);
        for (int component = 0; component < slot.count; ++component) {
          out[i * stride + component] = slot.def->clamp(value[component], component);
        }
      }
    }
    out += slot.count;
  }
}

/// Asks for memory that is needed soon, so that the waits for several overlap.
void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

/// Takes `world.due_plays`: those of a lane that are near the end of a loop, have passed a marker,
/// or have no rate. Each either goes on here, or has its actor set aside for Playback::settle.
void turn_over(WorldState& world, Pool& pool, std::uint32_t lane_index) {
  const Lane& lane = pool.lanes[lane_index];
  for (const std::uint32_t index : world.due_plays) {
    prefetch(&world.actors[lane.states[index].actor]);
  }
  const Ticks shared =
      lane.clip->real_clock ? world.clocks.real : world.clocks.now(Clocks::default_group);
  for (const std::uint32_t index : world.due_plays) {
    const std::uint32_t actor = lane.states[index].actor;
    const Ticks now = lane_index % 2 == 0 ? shared : world.now(actor);
    Playback playback(world, actor);
    if (!std::isnan(lane.rates[index]) && playback.roll({lane_index, index}, now)) {
      playback.write_outputs({lane_index, index}, now);
    } else {
      world.unsettled.push_back(actor);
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

/// `time_of` gives what the clock of the play at an index shows.
template <class TimeOf>
ACTORFX_ALSO_FOR_AVX2 void sweep(WorldState& world, Pool& pool, std::uint32_t lane_index,
                                 TimeOf time_of) {
  // Below this a share is certain to lie within its loop, whatever the rounding.
  constexpr float nearly_one = 0.99999F;
  Lane& lane = pool.lanes[lane_index];
  SweepChunk chunk;
  for (std::size_t first = 0; first < lane.size(); first += SweepChunk::capacity) {
    const std::size_t count = chunk.count = std::min(SweepChunk::capacity, lane.size() - first);
    const Ticks* starts = &lane.starts[first];
    const float* rates = &lane.rates[first];
    std::array<char, SweepChunk::capacity> due;
    for (std::size_t i = 0; i < count; ++i) {
      const float share = swept_share(time_of(first + i) - starts[i], rates[i]);
      chunk.positions[i] = share;
      due[i] = static_cast<char>(!(share >= 0) | !(share < nearly_one));
    }
    if (!lane.clip->markers.empty()) {
      for (std::size_t i = 0; i < count; ++i) {
        due[i] = time_of(first + i) >= lane.extras[first + i].next_marker ? char{1} : due[i];
      }
    }
    const std::string_view flags(due.data(), count);
    for (std::size_t i = flags.find(1); i != flags.npos; i = flags.find(1, i + 1)) {
      chunk.positions[i] = 0;  // What is written for a due play is written over again.
      world.due_plays.push_back(static_cast<std::uint32_t>(first + i));
      prefetch(&lane.states[first + i]);
    }
    write_chunk(*pool.data, lane, first, chunk);
    // In groups large enough for their waits on memory to overlap, while the lane is still cached.
    if (world.due_plays.size() >= 24 || first + count == lane.size()) {
      turn_over(world, pool, lane_index);
    }
  }
}

void sweep_pool(WorldState& world, Pool& pool) {
  const Clocks& clocks = world.clocks;
  for (std::uint32_t index = 0; index < pool.lanes.size(); ++index) {
    const Lane& lane = pool.lanes[index];
    if (lane.size() == 0) {
      continue;
    }
    if (index % 2 == 0) {
      const Ticks now = lane.clip->real_clock ? clocks.real : clocks.now(Clocks::default_group);
      sweep(world, pool, index, [now](std::size_t) { return now; });
    } else {
      sweep(world, pool, index,
            [&](std::size_t play) { return world.now(lane.states[play].actor); });
    }
  }
}

/// It comes before the sweep, since a start may cut another play short between two of its loops.
void start_due_plays(WorldState& world) {
  std::vector<DueStart>& due = world.due_starts;
  // Backwards, since the last play takes the place of one that is taken out.
  for (auto index = static_cast<std::uint32_t>(world.waiting.size()); index-- > 0;) {
    const WaitingPlay& play = world.waiting[index];
    if (play.start <= (play.real_clock ? world.clocks.real : world.now(play.actor))) {
      due.push_back({world.real_start_of(play), world.take_waiting(index)});
    }
  }
  std::sort(due.begin(), due.end(), [](const DueStart& a, const DueStart& b) {
    return std::tie(a.play.actor, a.real, a.play.serial) <
           std::tie(b.play.actor, b.real, b.play.serial);
  });
  for (std::size_t i = 0; i < due.size(); ++i) {
    Playback playback(world, due[i].play.actor);
    playback.start(due[i]);
    if (i + 1 == due.size() || due[i + 1].play.actor != due[i].play.actor) {
      playback.settle();
    }
  }
  clear_scratch(due);
}

}  // namespace
}  // namespace detail

Status World::advance(double seconds) {
  if (!std::isfinite(seconds) || seconds < 0) {
    return Error{"", 0, "advance needs a finite time of 0 or more",
                 "To go back in time, seek a clip or restore a saved state"};
  }
  detail::WorldState& world = *state_;
  const detail::Ticks since = world.clocks.real;
  const detail::Ticks step = detail::to_ticks(seconds);
  if (step > 0 && !world.clocks.can_reach(since + step)) {
    return Error{"", 0,
                 "advancing by " + detail::format_number(static_cast<float>(seconds)) +
                     " s would take the world past 100 years, where its clocks end",
                 "Pass the seconds since the last frame, not a timestamp or milliseconds"};
  }
  if (world.events.raised().empty()) {
    world.replaced.clear();
  }
  world.clocks.real = since + step;
  detail::start_due_plays(world);
  for (detail::Pool& pool : world.pools) {
    detail::sweep_pool(world, pool);
  }
  for (const std::uint32_t actor : world.unsettled) {
    detail::Playback(world, actor).settle();
  }
  detail::clear_scratch(world.unsettled);
  world.events.deliver(since, world.clocks.real);
  world.release_spare_memory();
  return {};
}

}  // namespace actorfx
