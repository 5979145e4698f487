#include "core/geometry/frame.hpp"
#include "core/try.hpp"
#include "gl/device_state.hpp"

namespace actorfx {
namespace detail {

Error stale_texture_error() {
  return {"", 0, "the texture was destroyed, or is not of this device",
          "Drop a handle when you destroy it"};
}

DeviceState::DeviceState(DeviceOptions options) : options_(std::move(options)) {
  context.restore_state = options_.restore_state;
  pages_.push_back({.generation = 0,
                    .size = {1, 1},
                    .options = {.filter = Filter::nearest},
                    .image = {1, 1, {255, 255, 255, 255}}});
}

Status DeviceState::connect() {
  ACTORFX_TAKE(context.gl, GlApi::load(options_.get_proc_address));
  const GlApi& gl = context.gl;
  gl.GetIntegerv(glc::max_texture_size, &context.max_texture_size);
  gl.GetIntegerv(glc::max_texture_image_units, &context.max_samplers);
  context.max_texture_size = std::min(context.max_texture_size, max_image_side);
  context.max_samplers = std::min(context.max_samplers, 32);
  const char* name = gl.GetString(glc::renderer);
  renderer = name != nullptr ? name : "";
  context.lost = false;
  return {};
}

Texture DeviceState::add(Page page) {
  if (unused_pages_.empty()) {
    unused_pages_.push_back(static_cast<std::uint32_t>(pages_.size()));
    pages_.emplace_back();
  }
  const std::uint32_t index = unused_pages_.back();
  unused_pages_.pop_back();
  page.generation = pages_[index].generation;
  pages_[index] = std::move(page);
  return {index, pages_[index].generation};
}

void DeviceState::remove(Texture texture) {
  pages_[texture.index] = {.generation = texture.generation + 1};
  unused_pages_.push_back(texture.index);
}

GlName DeviceState::texture_of(StateGuard& state, Page& page) {
  if (page.host) {
    return page.host->name;
  }
  if (!page.texture) {
    page.texture =
        make_color_texture(context, state, page.size, page.image.pixels.data(), page.options);
  }
  return page.texture.name();
}

GlName DeviceState::sampler(Filter filter, bool mipmaps) {
  const bool nearest = filter == Filter::nearest;
  GlObject& object = samplers_[(nearest ? 2 : 0) + (mipmaps ? 1 : 0)];
  if (!object) {
    object = GlObject(context, GlObject::Kind::sampler);
    const GlEnum magnify = nearest ? glc::nearest : glc::linear;
    const GlEnum between_levels = nearest ? glc::nearest_mipmap_nearest : glc::linear_mipmap_linear;
    for (const auto& [key, value] :
         {std::pair(glc::texture_mag_filter, magnify),
          std::pair(glc::texture_min_filter, mipmaps ? between_levels : magnify),
          std::pair(glc::texture_wrap_s, glc::clamp_to_edge),
          std::pair(glc::texture_wrap_t, glc::clamp_to_edge)}) {
      context.gl.SamplerParameteri(object.name(), key, static_cast<int>(value));
    }
  }
  return object.name();
}

}  // namespace detail

Result<Device> Device::create(DeviceOptions options) {
  auto state = std::make_unique<detail::DeviceState>(std::move(options));
  ACTORFX_TRY(state->connect());
  return Device(std::move(state));
}

Device::Device(std::unique_ptr<detail::DeviceState> state) : state_(std::move(state)) {}
Device::Device(Device&&) noexcept = default;
Device& Device::operator=(Device&&) noexcept = default;
Device::~Device() = default;

Result<Texture> Device::create_texture(Image image, const TextureOptions& options) {
  const Size size{image.width, image.height};
  ACTORFX_TRY(detail::check_image(image));
  ACTORFX_TRY(detail::check_texture_size(state_->context, size));
  const Texture texture =
      state_->add({.size = size, .options = options, .image = std::move(image)});
  if (!state_->context.lost) {
    detail::StateGuard guard = state_->context.guard();
    state_->texture_of(guard, *state_->find(texture));
  }
  return texture;
}

Result<Texture> Device::wrap_texture(const HostTexture& host) {
  ACTORFX_TRY(detail::check_texture_size(state_->context, host.size));
  if (host.name == 0) {
    return Error{"", 0, "the HostTexture has no GL name", "Set `name` to that of a 2D texture"};
  }
  detail::Page page{
      .size = host.size, .options = {.filter = host.filter, .mipmaps = host.mipmaps}, .host = host};
  if (host.alpha != nullptr) {
    ACTORFX_TRY(detail::check_image(*host.alpha));
    if (Size{host.alpha->width, host.alpha->height} != host.size) {
      return Error{"", 0, "the HostTexture's `alpha` is not of its size",
                   "Pass the image that the texture was made from"};
    }
    page.image = *host.alpha;
    page.host->alpha = nullptr;
  }
  return state_->add(std::move(page));
}

Status Device::rewrap_texture(Texture texture, std::uint32_t name) {
  detail::Page* page = state_->find(texture);
  if (page == nullptr) {
    return detail::stale_texture_error();
  }
  if (!page->host) {
    return Error{"", 0, "the texture is not a wrapped one",
                 "Leave it: the device restores its own textures"};
  }
  page->host->name = name;
  return {};
}

Status Device::destroy_texture(Texture texture) {
  if (texture.index == 0 || state_->find(texture) == nullptr) {
    return detail::stale_texture_error();
  }
  state_->remove(texture);
  return {};
}

void Device::context_lost() {
  state_->context.lost = true;
  ++state_->context.epoch;
  state_->programs.clear();
}

Status Device::context_restored() {
  context_lost();
  return state_->connect();
}

DeviceStats Device::stats() const { return state_->context.stats; }

const std::string& Device::renderer() const { return state_->renderer; }

}  // namespace actorfx
