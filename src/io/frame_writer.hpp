#pragma once

#include <memory>
#include <vector>

#include "actorfx/core/image.hpp"
#include "io/output.hpp"

namespace actorfx::detail {

/// Takes pictures of one size, with straight alpha, and writes each out as it comes.
class FrameWriter {
 public:
  FrameWriter() = default;
  FrameWriter(const FrameWriter&) = delete;
  FrameWriter& operator=(const FrameWriter&) = delete;
  virtual ~FrameWriter() = default;

  virtual Status add(const Image& frame) = 0;
  /// After the last frame.
  virtual Status finish(std::vector<Error>& /*warnings*/) { return {}; }
};

struct AnimationFormat {
  Size size;
  double fps = 30;
  bool opaque = false;  ///< Every pixel of every frame has alpha 255.
};

/// Viewers show a GIF's delays of under 2/100 s as 10/100 s.
inline constexpr double max_gif_fps = 50;
/// Browsers show a WebP's frames of 10 ms or less for 100 ms. At this rate none is under 11.
inline constexpr double max_webp_fps = 90;

/// Both loop for ever. `file` must outlive the writer.
std::unique_ptr<FrameWriter> make_gif_writer(OutputFile& file, const AnimationFormat& format);
std::unique_ptr<FrameWriter> make_webp_writer(OutputFile& file, const AnimationFormat& format);

/// How long a frame shows, in whole units. Rounding starts, not lengths, keeps the total right.
int frame_delay(int frame, double fps, int units_a_second);
/// The box around the pixels that differ, of at least one pixel. All of `now` if `before` is empty.
Rect changed_area(const Image& before, const Image& now);

}  // namespace actorfx::detail
