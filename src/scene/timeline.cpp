#include "scene/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace actorfx::detail {
namespace {

/// Seconds within which periods must meet, unless one of them is longer.
constexpr double longest_common_loop = 30;
/// Seconds. Rates are floats, so periods that are meant to meet miss by a little.
constexpr double exact_seam = 1e-4;

std::string format_seconds(double seconds) {
  return format_number(static_cast<float>(std::round(seconds * 100) / 100));
}

/// How far, in seconds, the worst of the periods is from a whole number of turns.
double seam_of(const std::set<double>& periods, double length) {
  double seam = 0;
  for (const double period : periods) {
    seam = std::max(seam, std::abs(std::remainder(length, period)));
  }
  return seam;
}

/// The shortest time after which everything repeats: exactly, or else within `tolerance`.
std::optional<double> common_period(const std::set<double>& periods, double tolerance) {
  const double longest = *periods.rbegin();
  const int most = static_cast<int>(std::clamp(longest_common_loop / longest, 1.0, 1000.0));
  for (const double allowed : {exact_seam, tolerance}) {
    for (int turns = 1; turns <= most; ++turns) {
      if (seam_of(periods, turns * longest) <= allowed) {
        return turns * longest;
      }
    }
  }
  return std::nullopt;
}

/// Sets the start and rate of one loop, and gives its number of frames.
double fit_loop(const Motion& motion, double max_fps, const std::string& file, Timeline& timeline,
                std::vector<Error>& warnings) {
  const std::optional<double> common = common_period(motion.periods, 0.25 / timeline.fps);
  const double length = common.value_or(*motion.periods.rbegin());
  if (!common) {
    warnings.push_back(
        {file, 0,
         "its motions share no short loop, so it jumps after " + format_seconds(length) + " s",
         "Give them periods that divide one another, or give a --duration"});
  }
  const double frames = std::max(
      1.0, std::min(std::round(length * timeline.fps), std::floor(length * max_fps + 1e-6)));
  timeline.start = motion.loop_start;
  timeline.loops = true;
  if (frames > 1 && std::abs(frames / timeline.fps - length) > exact_seam) {
    timeline.fps = frames / length;
  }
  return frames;
}

}  // namespace

void Motion::ends_at(double time) { end = std::max(end, time); }

void Motion::lasts_until(double time) { last = std::max(last, time); }

void Motion::repeats(double period) {
  if (std::isfinite(period) && period > 0) {
    periods.insert(period);
  }
}

Result<Timeline> plan_timeline(const Motion& motion, const Pace& pace, const std::string& file,
                               std::vector<Error>& warnings) {
  Timeline timeline{.start = pace.time.value_or(0), .fps = pace.fps.value_or(30)};
  if (!(timeline.fps > 0) || !(timeline.start >= 0)) {
    return Error{file, 0, "the frame rate or the time is out of range", "Give numbers above 0"};
  }
  if (pace.time) {
    return timeline;
  }
  if (timeline.fps > pace.max_fps) {
    const std::string most = format_number(static_cast<float>(pace.max_fps));
    warnings.push_back({file, 0,
                        "the output holds at most " + most + " frames a second, so it has " + most +
                            " in place of " + format_number(static_cast<float>(timeline.fps)) +
                            ", at the same speed",
                        "For more, write a sheet or numbered PNG files"});
    timeline.fps = pace.max_fps;
  }
  const bool ends = motion.end > 0 || motion.last > 0;
  timeline.still = !ends && motion.periods.empty();
  const auto frames_before = [&timeline](double time) {
    return std::ceil(time * timeline.fps - 1e-6);
  };

  double frames = 1;
  if (pace.duration) {
    frames = std::round(*pace.duration * timeline.fps);
    timeline.loops = !ends && seam_of(motion.periods, *pace.duration) <= exact_seam;
  } else if (ends) {
    frames = std::max(frames_before(motion.end) + 1, frames_before(motion.last));
  } else if (!timeline.still && motion.last_pause_end > 0) {
    // What pauses has no loop, so show it running again.
    frames = frames_before(motion.last_pause_end + *motion.periods.rbegin());
  } else if (!timeline.still) {
    frames = fit_loop(motion, pace.max_fps, file, timeline, warnings);
  }
  if (!(frames >= 1)) {
    return Error{file, 0, "the duration is too short for one frame",
                 "Give a longer one, or --time for a still"};
  }
  if (frames > max_render_frames) {
    return Error{file, 0,
                 "it would take " + format_number(static_cast<float>(frames)) +
                     " frames, and one render may have 10,000",
                 "Give a shorter --duration or a lower --fps"};
  }
  timeline.frames = static_cast<int>(frames);
  return timeline;
}

}  // namespace actorfx::detail
