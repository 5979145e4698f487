#include "bridge/call.hpp"
#include "core/try.hpp"

// The exports behind web/src/device.ts.

namespace actorfx::web {

ACTORFX_EXPORT(device_create) {
  ACTORFX_TAKE(Device device, create_webgl_device(in.flag()));
  return put_object(std::make_unique<Device>(std::move(device)));
}

ACTORFX_EXPORT(device_destroy) { return in.destroy<Device>(); }

ACTORFX_EXPORT(device_create_texture) {
  auto& device = in.object<Device>();
  const TextureOptions options{.filter = in.filter(), .mipmaps = in.flag()};
  return put_handle(device.create_texture(in.image(), options));
}

ACTORFX_EXPORT(device_update_texture) {
  auto& device = in.object<Device>();
  const auto texture = in.handle<Texture>();
  const int x = in.integer();
  const int y = in.integer();
  return device.update_texture(texture, in.image(), x, y);
}

ACTORFX_EXPORT(device_wrap_texture) {
  auto& device = in.object<Device>();
  HostTexture host{.name = in.unsigned_integer(),
                   .size = in.size(),
                   .premultiplied = in.flag(),
                   .srgb_format = in.flag(),
                   .filter = in.filter(),
                   .mipmaps = in.flag(),
                   .upside_down = in.flag(),
                   .redrawn = in.flag()};
  Image alpha;
  if (in.flag()) {
    alpha = in.image();
    host.alpha = &alpha;
  }
  return put_handle(device.wrap_texture(host));
}

ACTORFX_EXPORT(device_rewrap_texture) {
  auto& device = in.object<Device>();
  const auto texture = in.handle<Texture>();
  return device.rewrap_texture(texture, in.unsigned_integer());
}

ACTORFX_EXPORT(device_destroy_texture) {
  auto& device = in.object<Device>();
  return device.destroy_texture(in.handle<Texture>());
}

ACTORFX_EXPORT(device_context_lost) {
  in.object<Device>().context_lost();
  return {};
}

ACTORFX_EXPORT(device_context_restored) { return in.object<Device>().context_restored(); }

ACTORFX_EXPORT(device_stats) {
  const DeviceStats stats = in.object<Device>().stats();
  for (const std::uint64_t count :
       {stats.draw_calls, stats.uploads, stats.uploaded_bytes, stats.programs_compiled,
        stats.offscreen_draws, stats.offscreen_bytes}) {
    put_number(static_cast<double>(count));
  }
  return {};
}

ACTORFX_EXPORT(device_renderer) {
  put_text(in.object<Device>().renderer());
  return {};
}

}  // namespace actorfx::web
