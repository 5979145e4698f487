#include "support/canvas.hpp"

#include "gl/device_state.hpp"

namespace actorfx::test {

Device& shared_device(detail::ContextApi api) {
  struct Shared {
    detail::HeadlessContext context;
    Device device;
  };
  // Never destroyed: at exit the driver may already be gone.
  static std::array<Shared*, 2> all{};
  Shared*& shared = all.at(static_cast<std::size_t>(api));
  if (shared == nullptr) {
    shared = new Shared{must(detail::HeadlessContext::create(api)),
                        must(Device::create({detail::HeadlessContext::get_proc_address}))};
  }
  shared->context.make_current();
  return shared->device;
}

Device new_device(bool restore_state) {
  return must(Device::create({detail::HeadlessContext::get_proc_address, restore_state}));
}

Canvas::Canvas(Size size, detail::TargetFormat format, Device& on)
    : device(on),
      sprites(on),
      target(must(detail::RenderTarget::create(on, size, format))),
      pass{.size = size} {}

SpriteFrame Canvas::upload(const Image& image, const TextureOptions& options) {
  return {must(device.create_texture(image, options))};
}

void Canvas::draw(const std::vector<Drawn>& drawn) {
  draw_queue([&] {
    for (const Drawn& sprite : drawn) {
      sprites.draw(world, sprite.actor, sprite.frame, sprite.placement);
    }
  });
}

Image Canvas::picture_of(const std::function<void()>& queue) {
  draw_queue(queue);
  return target.read_bytes();
}

void Canvas::draw_queue(const std::function<void()>& queue) {
  target.clear(background);
  sprites.begin(pass);
  queue();
  must(sprites.end());
  if (const detail::GlEnum error = detail::Access::state(device).context.gl.GetError()) {
    throw std::runtime_error("GL error " + std::to_string(error));
  }
}

Image Canvas::picture(const std::vector<Drawn>& drawn) {
  draw(drawn);
  return target.read_bytes();
}

}  // namespace actorfx::test
