#include "draw/sprite/sprite_queue.hpp"

#include <cstring>

#include "core/geometry/own_terms.hpp"
#include "core/try.hpp"
#include "draw/sprite/placing.hpp"

namespace actorfx::detail {
namespace {

/// A field that is made once can afford to be right well beyond its reach, as effects that move or
/// magnify the picture need.
constexpr int generous_search = 64;

/// Enough for filtering at the full reach. In steps of 4, 6, 8, 12, 16 and so on, so that an
/// animated width needs few fields.
int field_padding(float reach) {
  const auto needed = static_cast<unsigned>(std::max(std::ceil(reach) + 2, 4.0F));
  const unsigned power = std::bit_ceil(needed);
  return static_cast<int>(needed <= power / 4 * 3 ? power / 4 * 3 : power);
}

std::uint32_t* write_corners(const Rect& rect, std::array<int, 4> beyond, std::uint32_t* out) {
  const auto whole = [](int texels) { return std::clamp(texels, -32768, 32767); };
  *out++ = pack_pair(whole(rect.x - beyond[0]), whole(rect.y - beyond[1]));
  *out++ =
      pack_pair(whole(rect.x + rect.width + beyond[2]), whole(rect.y + rect.height + beyond[3]));
  return out;
}

}  // namespace

Error not_finite_error() {
  return {"", 0, "a sprite's placement holds NaN or infinity",
          "Check how its position, scale, rotation and tint are computed"};
}

std::uint32_t SpriteResources::page_limit(const EffectPlan& plan) const {
  // Besides the pages: the records, flattened actors and distance fields.
  const std::size_t others = plan.textures + (plan.traits.reads_distance != 0 ? 3 : 2);
  std::uint32_t limit = max_sprite_pages;
  while (limit > 1 && limit + others > static_cast<std::size_t>(max_samplers)) {
    limit /= 2;
  }
  return limit;
}

void SpriteQueue::begin(const QueueOptions& options) {
  release();
  options_ = options;
  frames.clear();
  extras.truncate();
  quad_blocks.truncate();
  offscreen.clear();
  piece_runs_.clear();
  sprite_count = 0;
  status = {};
}

void SpriteQueue::release() {
  screen.clear();
  effects_ = {};
  effects_data_ = nullptr;
  extent_ = {};
}

void SpriteQueue::fail(const Error& error) {
  if (status) {
    status = error;
  }
}

KnownFrame* SpriteQueue::add_frame(const SpriteFrame* frame) {
  if (frame == nullptr) {
    fail({"", 0, "a Sprite or Part has no frame", "Point `frame` at a SpriteFrame"});
    return nullptr;
  }
  const Result<KnownFrame*> added = frames.add(*frame);
  if (!added) {
    fail(added.error());
  }
  return added ? *added : nullptr;
}

bool SpriteQueue::refuse_stale_actor() {
  fail(stale_actor_error());
  return false;
}

bool SpriteQueue::choose_material(const Material& material) {
  const Result<EffectPlan>& plan = resources_.plans.of(material);
  if (!plan) {
    fail(plan.error());
    return false;
  }
  effects_ = {material, &*plan, resources_.page_limit(*plan)};
  effects_data_ = &Access::data(material);
  extent_ = {};
  return true;
}

std::uint32_t SpriteQueue::write_style(const Color& tint, float opacity, float z) {
  const TintTexel texel = tint_texel(tint, opacity);
  std::uint32_t* out = extras.append(4);
  out[0] = std::bit_cast<std::uint32_t>(texel.red);
  out[1] = std::bit_cast<std::uint32_t>(texel.green);
  out[2] = std::bit_cast<std::uint32_t>(texel.blue);
  out[3] = texel.alpha_and_opacity;
  if (z == 0) {
    return record_tinted;
  }
  *extras.append(4) = std::bit_cast<std::uint32_t>(z);
  return record_tinted | record_has_z;
}

[[gnu::always_inline]] inline void SpriteQueue::add_sprite(const WorldState& world, Actor actor,
                                                           KnownFrame& known, const Affine& map,
                                                           const Placement& placement) {
  if (!is_finite(placement, map)) [[unlikely]] {
    fail(not_finite_error());
  } else if (ValueReader::is_plain(world, actor) && !options_.all_active) {
    add_within_frame(known, nullptr, map, placement);
    ++sprite_count;
  } else if (ActorValues values; !read_actor(world, actor, values)) {
    return;
  } else if (values.active != 0 && (values.active & effects_.plan->needs_more) == 0) {
    add_within_frame(known, &values, map, placement);
    ++sprite_count;
  } else {
    add_picture({.known = &known, .size = known.frame.size, .stored = known.stored()}, values, map,
                placement);
  }
}

void SpriteQueue::add(const WorldState& world, std::span<const Sprite> sprites) {
  start_reading();
  const float y_sign = options_.y_up ? -1 : 1;
  constexpr std::size_t ahead = 16;
  for (std::size_t i = 0; i < sprites.size(); ++i) {
    ValueReader::expect(world, sprites[std::min(i + ahead, sprites.size() - 1)].actor);
    const auto& [actor, frame, placement] = sprites[i];
    KnownFrame* known = find_frame(frame);
    if (known == nullptr) [[unlikely]] {
      continue;
    }
    add_sprite(world, actor, *known,
               place_frame(placement, known->size, known->frame.pivot, y_sign), placement);
  }
}

void SpriteQueue::add_mapped(const WorldState& world, Actor actor, KnownFrame& known,
                             const Affine& map, const Placement& placement) {
  add_sprite(world, actor, known, map, placement);
}

/// Brings `extent_` up to date.
void SpriteQueue::measure(const Picture& picture, const ActorValues& actor, const Affine& map) {
  const float area = std::abs(map.right.x * map.down.y - map.right.y * map.down.x);
  if (extent_.active == actor.active && extent_.size == picture.size && extent_.area == area &&
      (actor.active & actor.data->varying_margins) == 0) {
    return;
  }
  const Traits& traits = effects_.plan->traits;
  extent_ = {.active = actor.active, .size = picture.size, .area = area};
  const float pixel = 1 / std::max(std::sqrt(area) * options_.pixels_a_unit, 1e-4F);
  const Margin margin = actor.data->margin(actor.values, picture.size, pixel);
  for (std::size_t side = 0; margin != Margin{} && side < margin.size(); ++side) {
    // A minified edge is smoothed over more than a texel. The hair allows for a rotation's
    // rounding.
    extent_.margin[side] =
        static_cast<int>(std::ceil(margin[side] + std::max(pixel - 1.0001F, 0.0F)));
  }
  if ((actor.active & traits.reads_distance) != 0) {
    extent_.padding = field_padding(actor.data->active_reach(actor.values, picture.size, pixel));
  }
}

/// The job that makes a frame's field with the padding of `extent_`.
std::size_t SpriteQueue::field_job(KnownFrame& known) {
  if (std::exchange(known.field_padding, extent_.padding) != extent_.padding) {
    const Texture texture = known.given.texture;
    const Page* page = resources_.pages.find(texture);
    const Rect& rect = known.frame.rect;
    OffscreenJob job{.stored = known.stored(),
                     .first_part = offscreen.pending.size(),
                     .end_part = offscreen.pending.size() + 1,
                     .padding = extent_.padding,
                     .search = std::max(extent_.padding, generous_search)};
    if (page != nullptr && !page->redrawn) {
      job.key = {texture.index,
                 texture.generation,
                 page->revision,
                 pack_pair(rect.x, rect.y),
                 pack_pair(rect.width, rect.height),
                 known.record_word & record_rotated,
                 static_cast<std::uint32_t>(job.padding)};
    }
    known.field_job = offscreen.jobs.size();
    offscreen.jobs.push_back(job);
    offscreen.pending.push_back({{.frame = known.record_word}, texture, {}, known.features});
  }
  return known.field_job;
}

void SpriteQueue::write_block(const Picture& picture, const ActorValues& actor, OffscreenUse& use) {
  const EffectPlan& plan = *effects_.plan;
  const auto has = [&](BlockSection section) {
    return (actor.active & plan.section_users[section]) != 0;
  };
  plan.add_block(actor, extras, [&](std::uint32_t* out) {
    if (has(margin_section)) {
      out = write_corners(enclose({0, 0, picture.size.width, picture.size.height}, picture.stored),
                          extent_.margin, out);
    }
    if (has(field_section)) {
      const int padding = extent_.padding;
      use.field_word = out - &extras[0];
      out = write_corners(picture.stored, {padding, padding, padding, padding}, out + 1);
    }
    if (has(body_section)) {
      KnownFrame* known = picture.known;
      if (known != nullptr && known->body.width == 0) {
        Page* page = resources_.pages.find(known->given.texture);
        known->body = page != nullptr ? page->body_of(known->frame) : Rect{};
      }
      out = write_corners(known != nullptr ? known->body : picture.body, {}, out);
    }
    return out;
  });
}

void SpriteQueue::add_pieces(const Picture& picture, const ActorValues& actor,
                             const SpriteRecord& body, bool behind) {
  for (InstanceSet left = actor.active & effects_.plan->traits.has_pieces; left != 0;
       left &= left - 1) {
    const int owner = std::countr_zero(left);
    const PieceCounts counts = actor.values[owner] > 0 ? count_pieces(actor.data->instances[owner],
                                                                      actor.values, picture.size)
                                                       : PieceCounts{};
    const auto first = static_cast<std::uint32_t>(behind ? 0 : counts.behind);
    const auto count = static_cast<std::uint32_t>(behind ? counts.behind : counts.all) - first;
    if (count > 0) {
      piece_runs_.push_back({screen.records.size(), count});
      *screen.records.append() = {body.place, body.frame | record_pieces,
                                  static_cast<std::uint32_t>(extras.size() / 4)};
      const PiecesTexel texel{static_cast<std::uint32_t>(owner), first, body.extra};
      std::memcpy(extras.append(4), &texel, sizeof(texel));
    }
  }
}

/// Adds a sprite that may be active, or flattened, or both.
void SpriteQueue::add_picture(const Picture& picture, ActorValues& actor, const Affine& map,
                              const Placement& placement) {
  const bool active = actor.active != 0 || options_.all_active;
  const Traits* traits = active ? &effects_.plan->traits : nullptr;
  if (active && !actor.data->in_world.empty()) [[unlikely]] {
    const OwnSpace space = sprite_space({map.right.x, map.right.y, 0}, {map.down.x, map.down.y, 0},
                                        {map.origin.x, map.origin.y, 0}, picture.size);
    actor.values = localized(*actor.data, space, actor.values, own_values_);
  }
  int padding = 0;
  if (active && (actor.active & (traits->has_margin | traits->reads_distance)) != 0) {
    measure(picture, actor, map);
    padding = extent_.padding;
  }
  KnownFrame* known = picture.known;
  OffscreenUse use{.record = screen.records.size()};
  std::uint32_t frame = known != nullptr ? known->record_word : 0;
  if (known == nullptr || padding > 0) {
    const Result<std::uint32_t> flattened = request_offscreen(picture, actor, padding, use);
    if (!flattened) {
      return fail(flattened.error());
    }
    frame |= *flattened;
  }
  const Texture* texture = known != nullptr ? &known->given.texture : nullptr;
  const std::uint32_t features =
      style_features(placement.tint, placement.opacity, placement.z) |
      (known != nullptr ? known->features : feature_flattened | feature_cropped);
  frame |= active ? screen.admit_active(texture, placement.blend, features, effects_, actor.active)
                  : screen.admit(texture, placement.blend, features);
  SpriteRecord record;
  write_record(record, map, frame, features, placement);
  const bool has_pieces = active && (actor.active & traits->has_pieces) != 0;
  if (active) {
    write_block(picture, actor, use);
  }
  if (has_pieces) {
    add_pieces(picture, actor, record, /*behind=*/true);
  }
  *screen.records.append() = record;
  if (has_pieces) {
    add_pieces(picture, actor, record, /*behind=*/false);
  }
  if (known == nullptr || padding > 0) {
    offscreen.uses.push_back(use);
  }
  ++sprite_count;
}

/// Finds or adds the job for a picture. For flattened parts, returns their SpriteRecord::frame.
Result<std::uint32_t> SpriteQueue::request_offscreen(const Picture& picture,
                                                     const ActorValues& actor, int padding,
                                                     OffscreenUse& use) {
  const int side = std::max(picture.stored.width, picture.stored.height) + 2 * padding;
  if (side > resources_.max_texture_size) {
    return Error{"", 0,
                 "an actor needs a texture of " + std::to_string(side) +
                     " texels a side, and this GPU's stop at " +
                     std::to_string(resources_.max_texture_size),
                 "Use a smaller frame, or narrower outlines and glows"};
  }
  if (picture.known != nullptr) {
    use.job = field_job(*picture.known);
    return 0;
  }
  ACTORFX_TAKE(const std::uint32_t texel, frames.add_flattened(picture.size, picture.stored));
  const bool moves_picture =
      padding > 0 &&
      (actor.active & (effects_.plan->traits.moves_uv | effects_.plan->traits.reads_image)) != 0;
  use.job = offscreen.jobs.size();
  use.frame_texel = texel;
  offscreen.jobs.push_back({picture.stored, picture.first_part, offscreen.pending.size(), padding,
                            std::max(padding, moves_picture ? generous_search : 0)});
  return texel << record_flag_bits | (picture.nearest ? record_nearest : 0U);
}

void SpriteQueue::add_quad_blocks() {
  auto run = piece_runs_.begin();
  for (SpriteBatch& batch : screen.batches) {
    const std::size_t end = batch.first + batch.count;
    if (run == piece_runs_.end() || run->record >= end) {
      continue;
    }
    batch.first_block = quad_blocks.size();
    std::uint32_t quad = 0;
    for (std::size_t record = batch.first; record < end; ++record) {
      const bool is_run = run != piece_runs_.end() && run->record == record;
      const std::uint32_t count = is_run ? run++->count : 1;
      const auto before = static_cast<std::uint32_t>(record - batch.first);
      if (quad % 32 == 0) {
        *quad_blocks.append() = {before};
      }
      quad_blocks[quad_blocks.size() - 1].starts |= 1U << quad % 32;
      for (std::uint32_t carried = 32 - quad % 32; carried < count; carried += 32) {
        *quad_blocks.append() = {before + 1, 0, carried};
      }
      quad += count;
    }
    batch.quads = quad;
  }
}

void SpriteQueue::finish() {
  screen.finish();
  offscreen.plan(resources_.atlas, resources_.max_texture_size, screen, frames.texels, extras);
  add_quad_blocks();
}

}  // namespace actorfx::detail
