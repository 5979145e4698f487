#include "workbench.hpp"

#include <cstdlib>

#include "core/try.hpp"
#include "io/decode.hpp"

namespace actorfx::cli {

Result<Gpu> Gpu::open() {
  // Mesa warns about each GPU that it may not open before it settles on the CPU.
  setenv("EGL_LOG_LEVEL", "fatal", 0);
  ACTORFX_TAKE(detail::HeadlessContext context, detail::HeadlessContext::create());
  ACTORFX_TAKE(Device device,
               Device::create({.get_proc_address = detail::HeadlessContext::get_proc_address,
                               .restore_state = false}));
  return Gpu{std::move(context), std::move(device)};
}

detail::SceneFiles scene_files(detail::Disk& disk) {
  return {.reader = disk.reader(),
          .bytes = [&disk](const std::string& path) { return disk.bytes(path); },
          .atlas = [&disk](const std::string& path) { return disk.atlas(path); },
          .decode = detail::decode_image};
}

}  // namespace actorfx::cli
