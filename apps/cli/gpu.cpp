#include "gpu.hpp"

#include "core/try.hpp"

namespace actorfx::cli {

Result<Gpu> Gpu::open() {
  ACTORFX_TAKE(detail::HeadlessContext context, detail::HeadlessContext::create());
  ACTORFX_TAKE(Device device,
               Device::create({.get_proc_address = detail::HeadlessContext::get_proc_address,
                               .restore_state = false}));
  return Gpu{std::move(context), std::move(device)};
}

}  // namespace actorfx::cli
