#include "core/geometry/frame.hpp"
#include "core/try.hpp"
#include "gl/device_state.hpp"

namespace actorfx {
namespace detail {

Error no_begin_error(const std::string& renderer) {
  return {"", 0, renderer + "::end has no begin", "Call begin, then draw, then end"};
}

Error begun_twice_error(const std::string& renderer) {
  return {"", 0, renderer + "::begin was called twice, and the first pass was dropped",
          "Call end before the next begin"};
}

DeviceState::DeviceState(DeviceOptions options) : options_(std::move(options)) {
  context.restore_state = options_.restore_state;
}

Status DeviceState::connect() {
  ACTORFX_TAKE(context.gl, GlApi::load(options_.get_proc_address));
  const GlApi& gl = context.gl;
  gl.GetIntegerv(glc::max_texture_size, &context.max_texture_size);
  gl.GetIntegerv(glc::max_texture_image_units, &context.max_samplers);
  context.max_texture_size = std::min(context.max_texture_size, max_image_side);
  context.max_samplers = std::min(context.max_samplers, 32);
  sprites.max_texture_size = context.max_texture_size;
  sprites.max_samplers = context.max_samplers;
  const char* name = gl.GetString(glc::renderer);
  renderer = name != nullptr ? name : "";
  context.lost = false;
  return {};
}

Result<GlName> DeviceState::texture_of(StateGuard& state, Texture texture) {
  const Page& page = *sprites.pages.find(texture);
  if (page.host_name != 0) {
    return page.host_name;
  }
  textures_.resize(std::max<std::size_t>(textures_.size(), texture.index + 1));
  GlObject& object = textures_[texture.index];
  if (!object) {
    ACTORFX_TAKE(object, make_color_texture(context, state, page.size, page.image.pixels.data(),
                                            page.options));
  }
  return object.name();
}

void DeviceState::remove(Texture texture) {
  sprites.pages.remove(texture);
  if (texture.index < textures_.size()) {
    textures_[texture.index] = {};
  }
}

void DeviceState::collect() {
  programs.collect();
  sprites.plans.collect();
  mesh_plans.collect();
}

GlName DeviceState::sampler(Filter filter, bool mipmaps) {
  const bool nearest = filter == Filter::nearest;
  GlObject& object = samplers_[(nearest ? 2 : 0) + (mipmaps ? 1 : 0)];
  if (!object) {
    const GlEnum magnify = nearest ? glc::nearest : glc::linear;
    const GlEnum between_levels = nearest ? glc::nearest_mipmap_nearest : glc::linear_mipmap_linear;
    object = make_sampler(context, {{glc::texture_mag_filter, magnify},
                                    {glc::texture_min_filter, mipmaps ? between_levels : magnify},
                                    {glc::texture_wrap_s, glc::clamp_to_edge},
                                    {glc::texture_wrap_t, glc::clamp_to_edge}});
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
      state_->sprites.pages.add({.size = size, .options = options, .image = std::move(image)});
  if (!state_->context.lost) {
    detail::StateGuard guard = state_->context.guard();
    if (const auto uploaded = state_->texture_of(guard, texture); !uploaded) {
      state_->remove(texture);
      return uploaded.error();
    }
  }
  return texture;
}

Status Device::update_texture(Texture texture, const Image& image, int x, int y) {
  detail::Page* page = state_->sprites.pages.find(texture);
  if (page == nullptr || texture.index == 0) {
    return detail::stale_texture_error();
  }
  if (page->host_name != 0) {
    return Error{"", 0, "the texture is a wrapped one",
                 "Update it in GL, and then call rewrap_texture; or wrap it as `redrawn`"};
  }
  ACTORFX_TRY(detail::check_image(image));
  const Rect area{x, y, image.width, image.height};
  if (!detail::frame_fits(detail::complete_frame({.rect = area}, page->size), page->size)) {
    return Error{"", 0, "the new texels reach beyond the texture",
                 "Check their size and place, or make a larger texture"};
  }
  if (!state_->context.lost) {
    detail::StateGuard guard = state_->context.guard();
    ACTORFX_TAKE(const detail::GlName name, state_->texture_of(guard, texture));
    guard.bind_texture(0, name, 0);
    write_colors(state_->context, guard, area, image.pixels.data(), page->options);
  }
  for (int row = 0; row < image.height; ++row) {
    std::copy_n(&image.pixels[detail::texel_offset(image, {}, 0, row)], 4 * image.width,
                &page->image.pixels[detail::texel_offset(page->image, {}, x, y + row)]);
  }
  page->note_change();
  return {};
}

Result<Texture> Device::wrap_texture(const HostTexture& host) {
  ACTORFX_TRY(detail::check_texture_size(state_->context, host.size));
  if (host.name == 0) {
    return Error{"", 0, "the HostTexture has no GL name", "Set `name` to that of a 2D texture"};
  }
  detail::Page page{.size = host.size,
                    .options = {.filter = host.filter, .mipmaps = host.mipmaps},
                    .host_name = host.name,
                    .straight = !host.premultiplied,
                    .srgb_format = host.srgb_format,
                    .upside_down = host.upside_down,
                    .redrawn = host.redrawn};
  if (host.alpha != nullptr) {
    ACTORFX_TRY(detail::check_image(*host.alpha));
    if (Size{host.alpha->width, host.alpha->height} != host.size) {
      return Error{"", 0, "the HostTexture's `alpha` is not of its size",
                   "Pass the image that the texture was made from"};
    }
    page.image = *host.alpha;
  }
  return state_->sprites.pages.add(std::move(page));
}

Status Device::rewrap_texture(Texture texture, std::uint32_t name) {
  detail::Page* page = state_->sprites.pages.find(texture);
  if (page == nullptr) {
    return detail::stale_texture_error();
  }
  if (page->host_name == 0) {
    return Error{"", 0, "the texture is not a wrapped one",
                 "Leave it: the device restores its own textures"};
  }
  if (name == 0) {
    return Error{"", 0, "0 is no GL name", "Pass that of a 2D texture"};
  }
  page->host_name = name;
  page->note_change();
  return {};
}

Status Device::destroy_texture(Texture texture) {
  if (texture.index == 0 || state_->sprites.pages.find(texture) == nullptr) {
    return detail::stale_texture_error();
  }
  state_->remove(texture);
  return {};
}

void Device::context_lost() {
  state_->context.lost = true;
  ++state_->context.epoch;
  state_->programs.clear();
  state_->sprites.atlas.forget();
  state_->context.stats.offscreen_bytes = 0;
}

Status Device::context_restored() {
  context_lost();
  return state_->connect();
}

DeviceStats Device::stats() const { return state_->context.stats; }

const std::string& Device::renderer() const { return state_->renderer; }

}  // namespace actorfx
