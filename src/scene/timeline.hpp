#pragma once

#include <set>
#include <string>
#include <vector>

#include "actorfx/core/result.hpp"
#include "scene/request.hpp"

namespace actorfx::detail {

/// What moves in a scene, in seconds of scene time.
struct Motion {
  /// Something ends then, and a frame must show that end.
  void ends_at(double time);
  /// Something shows its last picture until then.
  void lasts_until(double time);
  /// Something repeats for ever. A period that is 0 or infinite is no motion.
  void repeats(double period);

  double end = 0;
  double last = 0;
  double loop_start = 0;  ///< When the last endless clip has begun.
  double last_pause_end = 0;
  std::set<double> periods;
};

/// The moments that become frames.
struct Timeline {
  double start = 0;
  /// A loop bends the rate that was asked for a little, to close on a whole frame.
  double fps = 30;
  int frames = 1;
  bool still = true;   ///< A time was given, or nothing moves.
  bool loops = false;  ///< The first frame follows the last.

  [[nodiscard]] double time(int frame) const { return start + frame / fps; }
};

/// `file` is for messages.
Result<Timeline> plan_timeline(const Motion& motion, const Pace& pace, const std::string& file,
                               std::vector<Error>& warnings);

}  // namespace actorfx::detail
