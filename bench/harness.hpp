#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "actorfx/gl/device.hpp"
#include "gl/api.hpp"
#include "gl/target/render_target.hpp"
#include "io/headless_context.hpp"

namespace actorfx::bench {

inline constexpr Size screen{1280, 720};
inline constexpr double frame_seconds = 1.0 / 60;

struct Options {
  int actors = 10000;
  int size = 32;    ///< Pixels a side.
  int frames = 41;  ///< Timed, after a few that are not.
};

/// Named numbers, in the order in which they are printed.
using Figures = std::vector<std::pair<std::string, double>>;

inline void must(const Status& status) {
  if (!status) {
    throw std::runtime_error(status.error().message());
  }
}
template <class T>
T must(Result<T> result) {
  must(result ? Status() : result.error());
  return *std::move(result);
}

/// A context with a screen-sized target.
struct Gpu {
  explicit Gpu(bool with_depth = false, bool restore_state = true);
  [[nodiscard]] const detail::GlApi& gl();

  detail::HeadlessContext context;
  Device device;
  detail::RenderTarget target;
};

/// One side of a comparison.
struct Contender {
  std::function<void()> timed;
  std::function<void()> before = [] {};  ///< The game's own work, such as moving; not timed.
};

/// Runs its next frame, and reads the target.
Image picture_of(Gpu& gpu, const Contender& side);

double time_ms(const std::function<void()>& work);
/// Each one's median time. They take turns, frame by frame, so that all suffer the same noise.
std::vector<double> median_ms(const std::vector<Contender>& contenders, int frames);
/// Frames that median_ms runs before those that it times.
inline constexpr int warm_up_frames = 3;

/// Under GALLIUM_NOOP=1 the driver draws nothing, which leaves only the host's cost.
bool driver_draws();
/// Throws unless the pictures are the same, but for rounding, and are not empty. Returns the mean
/// difference, in 8-bit levels.
double expect_same_picture(const Image& ours, const Image& theirs, const std::string& peer);

}  // namespace actorfx::bench
