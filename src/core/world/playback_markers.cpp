// The part of Playback that raises the events of markers. They are counted in whole ticks and not
// stepped through, so any division of time gives the same counts, and a billion loops take no time.

#include "core/world/playback.hpp"

namespace actorfx::detail {
namespace {

/// When a play passes one marker.
class MarkerPasses {
 public:
  /// `loops` is how many the play has left, with the one that began at `start`.
  MarkerPasses(const Clip& clip, Ticks marker, bool reversed, Ticks start, Ticks period,
               Ticks loops)
      : period_(period), loops_(period == 0 ? 1 : loops) {
    const Ticks length = clip.loop_length();
    const Ticks there = reversed && !clip.yoyo ? length - marker : marker;
    in_first_loop_[0] = start + rescale(there, length, period);
    // A yoyo passes it again on the way back, unless that is where it turns.
    if (clip.yoyo && marker > 0 && marker < clip.length) {
      in_first_loop_[per_loop_++] = start + rescale(length - marker, length, period);
    }
  }

  /// How many there are up to and including `time`.
  [[nodiscard]] Ticks count_until(Ticks time) const {
    Ticks count = 0;
    for (int i = 0; i < per_loop_; ++i) {
      if (time >= in_first_loop_[i]) {
        count += period_ == 0 ? 1 : std::min((time - in_first_loop_[i]) / period_ + 1, loops_);
      }
    }
    return count;
  }
  /// The time of a pass, counted from 0; for one that never comes, a time that no clock reaches.
  [[nodiscard]] Ticks time_of(Ticks pass) const {
    const Ticks loop = pass / per_loop_;
    return loop < loops_ ? in_first_loop_[pass % per_loop_] + loop * period_ : max_ticks + 1;
  }

 private:
  std::array<Ticks, 2> in_first_loop_{};
  int per_loop_ = 1;
  Ticks period_;
  Ticks loops_;
};

MarkerPasses passes_of(const Lane& lane, std::uint32_t index, const Marker& marker) {
  const Clip& clip = *lane.clip;
  const PlayState& state = lane.states[index];
  const Ticks loops = clip.loops == loops_forever ? max_ticks : clip.loops - state.loops_done;
  return {clip, marker.time, state.reversed != 0, lane.starts[index], lane.extras[index].period,
          loops};
}

}  // namespace

/// Counts the markers up to and including `time` as raised.
void Playback::skip_markers(PlayLink play, Ticks time) {
  Lane& lane = pool_.lanes[play.lane];
  if (lane.clip->markers.empty()) {
    return;
  }
  PlayExtra& extra = lane.extras[play.index];
  extra.marked = time;
  extra.next_marker = max_ticks + 1;
  for (const Marker& marker : lane.clip->markers) {
    const MarkerPasses passes = passes_of(lane, play.index, marker);
    extra.next_marker = std::min(extra.next_marker, passes.time_of(passes.count_until(time)));
  }
}

/// Call before the play leaves its loop. Each marker raises one event, at its last pass.
void Playback::raise_markers(PlayLink play, Ticks time) {
  const Lane& lane = pool_.lanes[play.lane];
  const std::vector<Marker>& markers = lane.clip->markers;
  const PlayExtra extra = lane.extra(play.index);
  if (markers.empty() || time < extra.next_marker || extra.fades()) {
    return;
  }
  for (std::size_t marker = 0; marker < markers.size(); ++marker) {
    const MarkerPasses passes = passes_of(lane, play.index, markers[marker]);
    const Ticks passed = passes.count_until(time);
    if (const Ticks count = passed - passes.count_until(extra.marked); count > 0) {
      raise(EventKind::marker, play, real_at(play, passes.time_of(passed - 1)), count, marker);
    }
  }
  skip_markers(play, time);
}

}  // namespace actorfx::detail
