#include "gl/sprite_queue.hpp"

#include <cstring>
#include <numbers>

#include "core/geometry/frame.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

constexpr std::size_t record_head_words = sizeof(SpriteRecord) / 4;

std::uint32_t pack_pair(int first, int second) {
  return static_cast<std::uint32_t>(first) | static_cast<std::uint32_t>(second) << 16U;
}

Error not_finite_error() {
  return {"", 0, "a sprite's placement holds NaN or infinity",
          "Check how its position, scale, rotation and tint are computed"};
}

SpriteRecord place_sprite(const Placement& placement, Vec2 pivot, float y_sign) {
  const float across = placement.flip_x ? -placement.scale.x : placement.scale.x;
  const float along = placement.flip_y ? -placement.scale.y : placement.scale.y;
  SpriteRecord record{.right = {across, 0}, .down = {0, along * y_sign}};
  if (placement.rotation != 0) {
    const float radians = placement.rotation * (std::numbers::pi_v<float> / 180);
    const float cosine = std::cos(radians);
    const float sine = std::sin(radians);
    record.right = {across * cosine, across * sine * y_sign};
    record.down = {-along * sine, along * cosine * y_sign};
  }
  record.origin = {placement.position.x - record.right.x * pivot.x - record.down.x * pivot.y,
                   placement.position.y - record.right.y * pivot.x - record.down.y * pivot.y};
  return record;
}

}  // namespace

Result<CheckedFrame> check_frame(DeviceState& device, const SpriteFrame& given,
                                 const MaterialData& material) {
  CheckedFrame checked{.page = device.find(given.texture)};
  if (checked.page == nullptr) {
    return stale_texture_error();
  }
  Page& page = *checked.page;
  const bool is_blank = given.texture.index == 0;
  Frame& frame = checked.frame = complete_frame(given.frame, page.size);
  if (is_blank) {
    frame = {.rect = {0, 0, frame.size.width, frame.size.height},
             .size = frame.size,
             .pivot = frame.pivot};
  }
  if (!frame_fits(frame, is_blank ? frame.size : page.size)) {
    return Error{"", 0, "a frame lies outside its texture, or its trimmed part outside its size",
                 "Check that the atlas and the image belong together"};
  }
  if (material.reach > 0 && !page.image.pixels.empty()) {
    ACTORFX_TAKE(checked.field,
                 page.fields.place(is_blank ? nullptr : &page.image, frame, field_padding(material),
                                   device.context.max_texture_size));
  } else if (material.reach > 0) {
    return Error{material.name, 0,
                 "an effect needs the shape of a sprite whose texture is the host's",
                 "Give wrap_texture its pixels, in HostTexture::alpha"};
  }
  return checked;
}

int page_limit(const GlContext& context, const MaterialData& material) {
  const int samplers_a_page = material.reach > 0 ? 2 : 1;
  int pages = max_sprite_pages;
  while (pages > 1 && 1 + pages * samplers_a_page + material.texture_count > context.max_samplers) {
    pages /= 2;
  }
  return pages;
}

void SpriteQueue::reset(bool y_up, bool all_active, float pixels_a_unit) {
  batches.clear();
  looks_.clear();
  used_words_ = 0;
  status = {};
  y_sign_ = y_up ? -1 : 1;
  all_active_ = all_active;
  pixels_a_unit_ = pixels_a_unit;
}

void SpriteQueue::fail(const Error& error) {
  if (status) {
    status = error;
  }
}

void SpriteQueue::open_batch(const Material& material) {
  if (!batches.empty() && batches.back().count == 0) {
    batches.pop_back();
  }
  const MaterialData& data = Access::data(material);
  const auto value_words = static_cast<std::size_t>(data.value_count + 3) / 4 * 4;
  batches.push_back({.material = material,
                     .first_word = used_words_,
                     .record_words = record_head_words + value_words});
  page_limit_ = page_limit(device_.context, data);
  full_of_pages_ = false;
  ++batch_serial_;
  ++epoch_;
}

Status SpriteQueue::make_look(const Sprite& sprite, RecentLook& recent) {
  SpriteBatch& batch = batches.back();
  const SpriteFrame& given = *sprite.frame;
  const Color& tint = sprite.placement.tint;
  if (!std::isfinite(tint.r + tint.g + tint.b + tint.a + sprite.placement.opacity)) {
    return not_finite_error();
  }
  ACTORFX_TAKE(const CheckedFrame checked,
               check_frame(device_, given, Access::data(batch.material)));
  const Frame& frame = checked.frame;
  const Page& page = *checked.page;

  const auto slot = static_cast<int>(
      std::find(batch.pages.begin(), batch.pages.begin() + batch.page_count, given.texture) -
      batch.pages.begin());
  if (slot == page_limit_) {
    full_of_pages_ = true;
    return {};
  }
  batch.pages[slot] = given.texture;
  batch.page_count = std::max(batch.page_count, slot + 1);

  const bool srgb_format = page.host && page.host->srgb_format;
  const bool recolored = srgb_format || tint != Color{};
  const bool is_whole = frame.size == page.size &&
                        frame.rect == Rect{0, 0, page.size.width, page.size.height} &&
                        !frame.rotated;
  batch.recolored = batch.recolored || recolored;
  batch.atlas = batch.atlas || page.host || !(is_whole || given.texture.index == 0);
  batch.bare = batch.bare && !batch.atlas && !recolored && !page.options.mipmaps &&
               sprite.placement.opacity >= 1;
  const auto flag = [](bool on, std::uint32_t bit) { return on ? bit : 0; };
  const auto light = [](float level) { return std::clamp(level, 0.0F, max_color); };
  recent = {.address = &given,
            .epoch = epoch_,
            .batch = batch_serial_,
            .frame = given,
            .tint = tint,
            .opacity = sprite.placement.opacity,
            .index = static_cast<std::uint32_t>(looks_.size()),
            .size = {static_cast<float>(frame.size.width), static_cast<float>(frame.size.height)}};
  recent.pivot = {frame.pivot.x * recent.size.x, frame.pivot.y * recent.size.y};
  looks_.push_back(
      {.size = pack_pair(frame.size.width, frame.size.height),
       .flags = static_cast<std::uint32_t>(slot) | flag(frame.rotated, SpriteLook::rotated) |
                flag(page.options.filter == Filter::nearest, SpriteLook::nearest) |
                flag(page.host && !page.host->premultiplied, SpriteLook::straight) |
                flag(srgb_format, SpriteLook::srgb_format) | flag(recolored, SpriteLook::recolored),
       .opacity = std::clamp(sprite.placement.opacity, 0.0F, 1.0F),
       .field_origin = pack_pair(checked.field.x, checked.field.y),
       .tint = {light(tint.r), light(tint.g), light(tint.b), std::clamp(tint.a, 0.0F, 1.0F)},
       .rect_origin = pack_pair(frame.rect.x, frame.rect.y),
       .rect_size = pack_pair(frame.rect.width, frame.rect.height),
       .trim = pack_pair(frame.trim_x, frame.trim_y)});
  return {};
}

/// Makes `recent` the sprite's look. False if it cannot be drawn, or not in this batch.
bool SpriteQueue::find_look(const Sprite& sprite, RecentLook& recent) {
  if (sprite.frame == nullptr) {
    fail({"", 0, "a Sprite has no frame", "Point `frame` at a SpriteFrame"});
    return false;
  }
  if (recent.batch == batch_serial_ && recent.tint == sprite.placement.tint &&
      recent.opacity == sprite.placement.opacity && recent.frame == *sprite.frame) {
    recent.address = sprite.frame;
    recent.epoch = epoch_;
    return true;
  }
  const Status made = make_look(sprite, recent);
  if (!made) {
    fail(made.error());
  }
  return made && !full_of_pages_;
}

std::uint32_t SpriteQueue::look_with_margin(RecentLook& look, const Placement& placement,
                                            const float* values) {
  const MaterialData& material = Access::data(batches.back().material);
  const std::uint64_t active = material.active_instances(values);
  const float area = std::abs(placement.scale.x * placement.scale.y);
  GrownLook& last = look.grown;
  if (active == last.active && area == last.area && (active & material.varying_margins) == 0) {
    return last.index;
  }
  last = {active, area, look.index};
  const float pixel = 1 / std::max(std::sqrt(area) * pixels_a_unit_, 1e-4F);
  const Size size{static_cast<int>(look.size.x), static_cast<int>(look.size.y)};
  const Margin margin = material.margin(values, size, pixel);
  if (margin == Margin{}) {
    return look.index;
  }
  // A minified edge is smoothed over more than a texel.
  const auto whole = [pixel](float texels) {
    return static_cast<int>(std::min(std::ceil(texels + std::max(pixel - 1, 0.0F)), 32767.0F));
  };
  SpriteLook grown = looks_[look.index];
  grown.margin_left_top = pack_pair(whole(margin[0]), whole(margin[1]));
  grown.margin_right_bottom = pack_pair(whole(margin[2]), whole(margin[3]));
  last.index = static_cast<std::uint32_t>(looks_.size());
  looks_.push_back(grown);
  return last.index;
}

/// Adds sprites to the open batch while they are `of` a material, which is null for those with no
/// actor. Returns how many it got through.
std::size_t SpriteQueue::add_run(const WorldState& world, const MaterialData* of,
                                 std::span<const Sprite> sprites) {
  SpriteBatch& batch = batches.back();
  const MaterialData& material = Access::data(batch.material);
  const std::size_t record_words = batch.record_words;
  const auto value_count = static_cast<std::size_t>(material.value_count);
  if (words_.size() < used_words_ + sprites.size() * record_words) {
    words_.resize(std::max(used_words_ + sprites.size() * record_words, words_.size() * 3 / 2));
  }
  std::uint32_t* out = words_.data() + used_words_;
  bool any_active = false;
  std::size_t done = 0;
  for (; done < sprites.size(); ++done) {
    const Sprite& sprite = sprites[done];
    const Placement& placement = sprite.placement;
    ActorValues actor;
    const bool found = all_active_ ? values_.read_all(world, sprite.actor, actor)
                                   : values_.read(world, sprite.actor, actor);
    if (actor.data != of || (!found && sprite.actor != Actor{})) {
      break;
    }
    RecentLook& look = recent_[reinterpret_cast<std::uintptr_t>(sprite.frame) /
                               sizeof(SpriteFrame) % recent_.size()];
    const bool is_recent = look.address == sprite.frame && look.epoch == epoch_ &&
                           look.tint == placement.tint && look.opacity == placement.opacity;
    if (!is_recent && !find_look(sprite, look)) [[unlikely]] {
      if (full_of_pages_) {
        break;
      }
      continue;
    }
    const Vec2 pivot =
        placement.pivot ? Vec2{placement.pivot->x * look.size.x, placement.pivot->y * look.size.y}
                        : look.pivot;
    SpriteRecord record = place_sprite(placement, pivot, y_sign_);
    // NaN or infinity anywhere in the placement reaches the origin.
    if (!std::isfinite(record.origin.x + record.origin.y)) [[unlikely]] {
      fail(not_finite_error());
      continue;
    }
    bool active = all_active_;
    std::uint32_t look_index = look.index;
    if (found) {
      const float* values = actor.values != nullptr ? actor.values : material.initial.data();
      active = active || actor.active != 0;
      for (std::size_t i = 0; i < value_count; ++i) {
        std::memcpy(out + record_head_words + i, values + i, sizeof(float));
      }
      const auto steps = seed_steps(actor.seed);
      record.seed = steps[0] | steps[1] << 16U;
      if (active && material.has_margins) {
        look_index = look_with_margin(look, placement, values);
      }
    }
    any_active = any_active || active;
    record.look = look_index * 2 + (active ? 1 : 0);
    std::memcpy(out, &record, sizeof(record));
    out += record_words;
  }
  used_words_ = out - words_.data();
  batch.count = (used_words_ - batch.first_word) / record_words;
  batch.active = batch.active || any_active;
  return done;
}

void SpriteQueue::add(const WorldState& world, std::span<const Sprite> sprites) {
  ++epoch_;  // Since the last call, the host may have changed its frames.
  values_.reset();
  while (!sprites.empty()) {
    ActorValues actor;
    const bool found = values_.read(world, sprites[0].actor, actor);
    if (!found && sprites[0].actor != Actor{}) {
      fail(stale_actor_error());
      sprites = sprites.subspan(1);
      continue;
    }
    const Material& material = found ? *actor.material : plain_;
    if (batches.empty() || full_of_pages_ || batches.back().material != material) {
      open_batch(material);
    }
    sprites = sprites.subspan(add_run(world, actor.data, sprites));
  }
}

}  // namespace actorfx::detail
