#include <cstdio>
#include <nlohmann/json.hpp>

#include "assets/path.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "core/try.hpp"
#include "gpu.hpp"
#include "render_output.hpp"
#include "scene_files.hpp"

namespace actorfx::cli {
namespace {

Status write_frames(detail::Bake& bake, int frames, detail::FrameWriter& writer,
                    const std::string& output) {
  Progress progress(frames);
  for (int frame = 0; frame < frames; ++frame) {
    ACTORFX_TAKE(const Image picture, bake.draw_frame(frame));
    ACTORFX_TRY(writer.add(picture));
    ACTORFX_TRY(InterruptGuard::check(output));
    progress.show(frame + 1);
  }
  return {};
}

void print_stats(const detail::Bake& bake, int frames, const Device& device) {
  const nlohmann::ordered_json stats = {{"frames", frames},
                                        {"actors", bake.actor_count()},
                                        {"draw_calls", bake.draw_calls()},
                                        {"renderer", device.renderer()},
                                        {"width", bake.canvas().size.width},
                                        {"height", bake.canvas().size.height}};
  std::puts(stats.dump().c_str());
}

}  // namespace

Status run_render(const RenderOptions& options) {
  detail::RenderRequest request = options.request;
  if (const std::string kind = detail::lower_extension(options.output); kind != ".png") {
    request.pace.max_fps = kind == ".gif" ? detail::max_gif_fps : detail::max_webp_fps;
  }
  detail::Disk disk;
  std::optional<Gpu> gpu;  // Declared first, to outlive the bake.
  ACTORFX_TAKE(detail::Bake bake, detail::Bake::plan(request, scene_files(disk)));
  const int frames = is_one_still(options, bake) ? 1 : bake.timeline().frames;

  const InterruptGuard guard;
  detail::OutputSet files(&disk);
  ACTORFX_TAKE(const auto writer, open_frame_writer(options, bake, files));
  ACTORFX_TAKE(gpu, Gpu::open());
  ACTORFX_TRY(bake.prepare(gpu->device, [&] { return InterruptGuard::check(options.output); }));
  ACTORFX_TRY(write_frames(bake, frames, *writer, options.output));
  std::vector<Error> warnings = bake.warnings();
  if ((options.plist || options.columns) && !is_sheet(options, bake)) {
    warnings.push_back({options.output, 0, "it is not a sheet, so --plist and --columns do nothing",
                        "For a sheet, write a .png of something that moves"});
  }
  ACTORFX_TRY(writer->finish(warnings));
  ACTORFX_TRY(files.commit());

  print_warnings(warnings);
  if (options.stats) {
    print_stats(bake, frames, gpu->device);
  }
  return {};
}

}  // namespace actorfx::cli
