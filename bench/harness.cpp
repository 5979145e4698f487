#include "harness.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "gl/device_state.hpp"

namespace actorfx::bench {

Gpu::Gpu(bool with_depth, bool restore_state)
    : context(must(detail::HeadlessContext::create())),
      device(must(Device::create({detail::HeadlessContext::get_proc_address, restore_state}))),
      target(must(
          detail::RenderTarget::create(device, screen, detail::TargetFormat::rgba8, with_depth))) {}

const detail::GlApi& Gpu::gl() { return detail::Access::state(device).context.gl; }

Image picture_of(Gpu& gpu, const Contender& side) {
  side.before();
  side.timed();
  return gpu.target.read_bytes();
}

double time_ms(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

std::vector<double> median_ms(const std::vector<Contender>& contenders, int frames) {
  std::vector<std::vector<double>> times(contenders.size());
  for (int frame = -warm_up_frames; frame < frames; ++frame) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      contenders[i].before();
      const double taken = time_ms(contenders[i].timed);
      if (frame >= 0) {
        times[i].push_back(taken);
      }
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& series : times) {
    std::sort(series.begin(), series.end());
    medians.push_back(series[series.size() / 2]);
  }
  return medians;
}

bool driver_draws() {
  const char* noop = std::getenv("GALLIUM_NOOP");
  return noop == nullptr || std::string_view(noop) == "0";
}

double expect_same_picture(const Image& ours, const Image& theirs, const std::string& peer) {
  double sum = 0;
  std::size_t far_off = 0;
  std::size_t drawn = 0;
  for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
    const int gap = std::abs(ours.pixels[i] - theirs.pixels.at(i));
    sum += gap;
    far_off += gap > 3 ? 1 : 0;
    drawn += ours.pixels[i] > 0 ? 1 : 0;
  }
  // A level of noise is a tenth of a dissolve's edge, so rounding shows on a few edge pixels.
  if (drawn == 0 || far_off * 100 > drawn) {
    throw std::runtime_error(peer + " drew another picture: " + std::to_string(far_off) + " of " +
                             std::to_string(drawn) + " drawn channels differ by more than 3");
  }
  return sum / static_cast<double>(ours.pixels.size());
}

}  // namespace actorfx::bench
