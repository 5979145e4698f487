#include "scene/batch/takes.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

/// Seconds added to a clip's last moment, as its end is rounded to a tick.
constexpr double past_the_end = 1e-6;

/// The actor that `actorfx render` would play.
Result<SceneWorld> read_take_actor(const SheetRequest& request,
                                   std::vector<RenderRequest::Play> plays, const SceneFiles& files,
                                   Motion& motion, std::vector<Error>& warnings) {
  const RenderRequest& look = request.look;
  // No input is opened: a SceneWorld knows nothing of what its actors show.
  ACTORFX_TAKE(const Scene scene, read_scene({.material = look.material,
                                              .plays = std::move(plays),
                                              .sets = look.sets,
                                              .seed = look.seed,
                                              .pixel_art = look.pixel_art},
                                             files));
  Result<SceneWorld> actors = SceneWorld::read(scene, files.reader, warnings);
  if (!actors && actors.error().file == "--play") {
    return Error{"--clip", 0, actors.error().cause, actors.error().cure};
  }
  ACTORFX_TRY(actors);
  ACTORFX_TRY(actors->add_motion(motion));
  return actors;
}

/// The clip's one seamless loop, which LENGTH shows faster or slower as a whole. Retiming the clip
/// alone would put it out of step with its sways and flows.
Status time_loop(const SheetRequest& request, const Motion& motion, std::optional<double> length,
                 Take& take, std::vector<Error>& warnings) {
  std::vector<Error> seams;
  ACTORFX_TAKE(const Timeline timeline,
               plan_timeline(motion, request.look.pace, "--clip " + take.clip, seams));
  for (const Error& seam : seams) {
    warnings.push_back({seam.file, 0, seam.cause, "Give them periods that divide one another"});
  }
  const double period = timeline.still ? 0 : timeline.frames / timeline.fps;
  take.loops = true;
  take.seconds = length.value_or(period);
  const double natural = std::clamp(std::round(take.seconds * request.fps()), 1.0, 1e6);
  take.times = spread_times(period, request.frames.value_or(static_cast<int>(natural)), true);
  return {};
}

Result<Take> plan_clip(const SheetRequest& request, const RenderRequest::Play& play,
                       const SceneFiles& files, std::vector<Error>& warnings) {
  Take take{play.clip};
  Motion motion;
  ACTORFX_TAKE(take.actors, read_take_actor(request, {{.clip = play.clip, .reverse = play.reverse}},
                                            files, motion, warnings));
  if (motion.end == 0) {
    ACTORFX_TRY(time_loop(request, motion, play.length, take, warnings));
  } else {
    if (play.length) {
      std::vector<Error> repeated;
      motion = {};
      ACTORFX_TAKE(take.actors, read_take_actor(request, {play}, files, motion, repeated));
    }
    take.seconds = motion.end;
    if (request.frames) {
      take.times = spread_times(motion.end, *request.frames, false);
      take.times.back() += past_the_end;
    } else {
      ACTORFX_TAKE(const Timeline timeline,
                   plan_timeline(motion, request.look.pace, "--clip " + play.clip, warnings));
      take.times = spread_times(timeline.time(timeline.frames), timeline.frames, true);
      take.seconds = timeline.frames / timeline.fps;
    }
  }
  if (take.seconds == 0 || (request.frames && request.look.pace.fps && !play.length)) {
    take.seconds = static_cast<double>(take.times.size()) / request.fps();
  }
  return take;
}

}  // namespace

std::vector<double> spread_times(double length, int count, bool loops) {
  std::vector<double> times;
  const int steps = loops ? count : count - 1;
  for (int step = 0; step < count; ++step) {
    times.push_back(steps == 0 ? length : length * step / steps);
  }
  return times;
}

Result<std::vector<Take>> plan_takes(const SheetRequest& request, const SceneFiles& files,
                                     std::vector<Error>& warnings) {
  std::vector<Error> said;
  std::vector<Take> takes(1);
  Motion motion;
  ACTORFX_TAKE(takes[0].actors, read_take_actor(request, {}, files, motion, said));
  if (!motion.periods.empty()) {
    said.push_back({request.look.material.empty() ? "--set" : request.look.material, 0,
                    "an effect that moves is always on, and stands still in an input's own frames",
                    "To see it move, turn it on in a clip and bake that with --clip"});
  }
  for (const RenderRequest::Play& play : request.look.plays) {
    ACTORFX_TAKE(takes.emplace_back(), plan_clip(request, play, files, said));
  }
  for (const Error& warning : said) {
    const auto same = [&](const Error& other) { return other.cause == warning.cause; };
    // A setting that one clip uses is not unused because the other takes say so.
    const bool holds =
        !warning.cause.starts_with("the settings of") ||
        static_cast<std::size_t>(std::count_if(said.begin(), said.end(), same)) == takes.size();
    if (holds && std::none_of(warnings.begin(), warnings.end(), same)) {
      warnings.push_back(warning);
    }
  }
  return takes;
}

}  // namespace actorfx::detail
