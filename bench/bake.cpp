#include <algorithm>

#include "actorfx/io/load.hpp"
#include "benchmarks.hpp"
#include "io/png.hpp"
#include "process.hpp"

namespace actorfx::bench {
namespace {

namespace fs = std::filesystem;

/// The demo's knight at `side` pixels, in colours that differ for each `number`.
Image make_character(const Image& knight, int side, int number) {
  Image image{side, side};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const int at = (y * knight.height / side * knight.width + x * knight.width / side) * 4;
      for (int channel = 0; channel < 3; ++channel) {
        image.pixels.push_back(static_cast<std::uint8_t>(
            knight.pixels[at + (channel + number) % 3] * (255 - number % 200) / 255));
      }
      image.pixels.push_back(knight.pixels[at + 3]);
    }
  }
  return image;
}

}  // namespace

Figures run_bake(const Options& options) {
  const fs::path folder = program_folder().parent_path() / "bench-bake";
  const std::string program = program_folder() / "actorfx";
  fs::remove_all(folder);
  const Image knight = must(load_image(ACTORFX_SOURCE_DIR "/demo/art/knight.png"));
  const auto character = [&](const char* cast, int number) -> std::string {
    return folder / cast / (std::to_string(number) + "_knight.png");
  };
  for (int number = 0; number < 4 * options.actors; ++number) {
    const Image image = make_character(knight, options.size, number);
    must(detail::write_png(character("many", number), image));
    if (number < options.actors) {
      must(detail::write_png(character("few", number), image));
    }
  }

  const std::vector<std::string> clips = {"hit", "die", "heal"};
  // Each clip lasts a second, so that 11 frames a second and its end are the same 12 moments.
  const auto render = [&](int number) {
    for (const std::string& clip : clips) {
      run_process({program, "render", character("few", number), "--play", clip + ":1", "--fps",
                   "11", "-o", folder / "rendered" / (std::to_string(number) + clip + ".png")});
    }
  };
  const auto bake = [&](const char* cast) {
    std::vector<std::string> command = {
        program,      "bake",    folder / cast, "-o", folder / "baked",
        "--separate", "--force", "--frames",    "12", "--clip"};
    for (const std::string& clip : clips) {
      command.push_back(clip + ":1");
    }
    double peak_bytes = 0;
    run_process(command, &peak_bytes);
    return peak_bytes;
  };

  render(0);  // Fills the driver's cache of shaders, which both sides then use.
  double few_bytes = bake("few");
  // The renders are done in parts, with a whole bake after each, so that both meet the same noise.
  double render_ms = 0;
  std::vector<double> bake_ms;
  for (int part = 0; part < options.frames; ++part) {
    for (int number = part; number < options.actors; number += options.frames) {
      render_ms += time_ms([&] { render(number); });
    }
    bake_ms.push_back(time_ms([&] { few_bytes = std::max(few_bytes, bake("few")); }));
  }
  std::sort(bake_ms.begin(), bake_ms.end());
  const double median = bake_ms[bake_ms.size() / 2];
  return {{"bake_seconds", median / 1000},
          {"render_seconds", render_ms / 1000},
          {"times_faster_than_render", render_ms / median},
          {"peak_megabytes", few_bytes / 1e6},
          {"memory_of_four_times_the_files", bake("many") / few_bytes}};
}

}  // namespace actorfx::bench
