#include <cstring>

#include "core/geometry/frame.hpp"
#include "core/try.hpp"
#include "draw/sprite/placing.hpp"
#include "draw/sprite/sprite_queue.hpp"

// The half of SpriteQueue that takes actors of many parts. While one is idle and opaque, its parts
// go straight into the batch. Otherwise they are flattened into the offscreen atlas, and the actor
// is drawn from there as one sprite, so every effect works on it unchanged.

namespace actorfx::detail {
namespace {

Color times(const Color& a, const Color& b) { return {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a}; }

/// What the quad of an idle sprite covers: a trimmed side fades out over one more texel.
Rect idle_quad(const Frame& frame) {
  const int left = std::max(frame.trim_x - 1, 0);
  const int top = std::max(frame.trim_y - 1, 0);
  return {left, top, std::min(frame.trim_x + frame.rect.width + 1, frame.size.width) - left,
          std::min(frame.trim_y + frame.rect.height + 1, frame.size.height) - top};
}

Status check_triangles(const Part& part) {
  const auto is_beyond = [&](std::uint16_t index) { return index >= part.vertices.size(); };
  if (part.indices.size() % 3 != 0 ||
      std::any_of(part.indices.begin(), part.indices.end(), is_beyond)) {
    return Error{"", 0, "a part's indices are not whole triangles of its vertices",
                 "Give three for each triangle, each below the number of vertices"};
  }
  float sum = 0;
  for (const auto& [position, uv, color] : part.vertices) {
    sum += position.x + position.y + uv.x + uv.y + color.r + color.g + color.b + color.a;
  }
  return std::isfinite(sum) ? Status()
                            : Error{"", 0, "a part's vertices hold NaN or infinity",
                                    "Check how their positions, uv and colours are computed"};
}

Status check_whole_actor(Size size, std::span<const Part> parts) {
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_image_side) {
    return Error{"", 0,
                 "a whole actor's frame cannot be " + std::to_string(size.width) + "x" +
                     std::to_string(size.height),
                 "Keep each side from 1 to 16,384"};
  }
  std::size_t indices = 0;
  for (const Part& part : parts) {
    indices += part.indices.size();
  }
  if (parts.size() > max_parts || indices > 3 * max_part_triangles) {
    return Error{"", 0,
                 "a whole actor has " + std::to_string(parts.size()) + " parts and " +
                     std::to_string(indices / 3) + " triangles",
                 "Keep to 4,096 parts and 100,000 triangles, or draw it as several actors"};
  }
  return {};
}

}  // namespace

/// False, after noting any error, if it is not drawn.
[[gnu::always_inline]] inline bool SpriteQueue::place_part(const Part& part, PlacedPart& placed) {
  const KnownFrame* known = find_frame(part.frame);
  const bool is_mesh = !part.vertices.empty() || !part.indices.empty();
  if (known == nullptr || (is_mesh && !has_triangles(part))) {
    return false;
  }
  const Affine map =
      combine(part.transform,
              place_frame(part.placement, is_mesh ? Vec2{} : known->size, known->frame.pivot, 1));
  if (!is_finite(part.placement, map)) [[unlikely]] {
    fail(not_finite_error());
    return false;
  }
  placed = {&part, frames.position_of(*known), map};
  return true;
}

/// False, after noting any error, if it has none to draw.
bool SpriteQueue::has_triangles(const Part& part) {
  if (part.indices.empty()) {
    return false;
  }
  const Status checked = check_triangles(part);
  if (!checked) {
    fail(checked.error());
  }
  return static_cast<bool>(checked);
}

Result<SpriteQueue::Picture> SpriteQueue::measure_parts(Size size, bool with_body) {
  PointBox drawn;
  PointBox body;
  bool any_nearest = false;
  bool any_linear = false;
  for (const PlacedPart& placed : placed_) {
    const KnownFrame& known = frames.at(placed.frame);
    Page* page = resources_.pages.find(known.given.texture);
    if (page == nullptr) {
      return stale_texture_error();
    }
    if (known.given.texture.index != 0) {
      (page->options.filter == Filter::nearest ? any_nearest : any_linear) = true;
    }
    offscreen.precise = offscreen.precise || page->options.precise;
    for (const PartVertex& vertex : placed.part->vertices) {
      const Vec2 point = apply(placed.map, vertex.position);
      drawn.include(point);
      body.include(point);
    }
    if (placed.part->vertices.empty()) {
      drawn.include(idle_quad(known.frame), placed.map);
      body.include(with_body ? page->body_of(known.frame) : Rect{}, placed.map);
    }
  }
  if (!drawn.is_within(max_image_side)) {
    return Error{"", 0, "a part lies more than 16,384 texels from its actor's top left",
                 "Give parts in the actor's frame, not in the world"};
  }
  return Picture{.first_part = offscreen.pending.size(),
                 .size = size,
                 .stored = drawn.texels(),
                 .body = body.texels(),
                 .nearest = any_nearest && !any_linear};
}

/// Calls `emit` with a PendingPart for each of the part's triangles.
template <class Emit>
void SpriteQueue::add_triangles(const PlacedPart& placed, const Affine& map, const Color& tint,
                                float z, Emit emit) {
  const Part& part = *placed.part;
  const KnownFrame& known = frames.at(placed.frame);
  const float opacity = part.placement.opacity;
  PendingPart pending{{}, known.given.texture, part.placement.blend, known.features};
  const std::size_t first = extras.size() / 4;
  for (const PartVertex& vertex : part.vertices) {
    const Color color = times(tint, vertex.color);
    const std::array place = {apply(map, vertex.position), vertex.uv};
    const TintTexel texel = tint_texel(color, opacity);
    std::uint32_t* out = extras.append(8);
    std::memcpy(out, &place, sizeof(place));
    std::memcpy(out + 4, &texel, sizeof(texel));
    pending.features |= feature_triangles | style_features(color, opacity, 0);
  }
  for (std::size_t at = 0; at < part.indices.size(); at += 3) {
    const auto texel = [&](std::size_t corner) {
      return std::bit_cast<float>(
          static_cast<std::uint32_t>(first + std::size_t{2} * part.indices[at + corner]));
    };
    pending.record = {{{texel(0), texel(1)}, {texel(2), z}}, known.record_word | record_triangle};
    emit(pending);
  }
}

/// `placed` is a copy, which lets the caller keep its own in registers.
void SpriteQueue::add_loose_triangles(PlacedPart placed, const Affine& map,
                                      const Placement& placement) {
  add_triangles(placed, combine(map, placed.map),
                times(placement.tint, placed.part->placement.tint), placement.z,
                [&](PendingPart part) {
                  part.record.frame |= screen.admit(&part.texture, part.blend, part.features);
                  *screen.records.append() = part.record;
                });
}

/// Adds an idle, opaque actor's parts to the batch.
void SpriteQueue::add_loose_parts(std::span<const Part> parts, const Affine& map,
                                  const Placement& placement) {
  const std::size_t before = screen.records.size();
  for (const Part& part : parts) {
    PlacedPart placed;
    if (!place_part(part, placed)) {
      continue;
    }
    if (!part.indices.empty()) {
      add_loose_triangles(placed, map, placement);
      continue;
    }
    add_within_frame(frames.at(placed.frame), nullptr, combine(map, placed.map),
                     {.tint = times(placement.tint, part.placement.tint),
                      .opacity = part.placement.opacity,
                      .blend = part.placement.blend,
                      .z = placement.z});
  }
  sprite_count += screen.records.size() > before ? 1 : 0;
}

/// Adds it to what is to be flattened.
void SpriteQueue::add_pending_part(const PlacedPart& placed) {
  const Placement& own = placed.part->placement;
  if (!placed.part->indices.empty()) {
    return add_triangles(placed, placed.map, own.tint, 0,
                         [&](const PendingPart& part) { offscreen.pending.push_back(part); });
  }
  const KnownFrame& known = frames.at(placed.frame);
  const std::uint32_t features = known.features | style_features(own.tint, own.opacity, 0);
  offscreen.pending.push_back({{}, known.given.texture, own.blend, features});
  write_record(offscreen.pending.back().record, placed.map, known.record_word, features,
               {.tint = own.tint, .opacity = own.opacity});
}

void SpriteQueue::add_parts(const WorldState& world, Actor actor, Size size,
                            std::span<const Part> parts, const Placement& placement) {
  const Affine map =
      place_frame(placement, {static_cast<float>(size.width), static_cast<float>(size.height)},
                  Frame().pivot, options_.y_up ? -1 : 1);
  add_mapped_parts(world, actor, size, parts, map, placement);
}

void SpriteQueue::add_mapped_parts(const WorldState& world, Actor actor, Size size,
                                   std::span<const Part> parts, const Affine& map,
                                   const Placement& placement) {
  if (const Status checked = check_whole_actor(size, parts); !checked) {
    return fail(checked.error());
  }
  if (!is_finite(placement, map)) {
    return fail(not_finite_error());
  }
  start_reading();
  ActorValues values;
  if (!read_actor(world, actor, values)) {
    return;
  }
  const bool active = values.active != 0 || options_.all_active;
  if (!active && placement.opacity >= 1 && placement.tint.a >= 1 &&
      placement.blend == Blend::normal) {
    return add_loose_parts(parts, map, placement);
  }
  placed_.clear();
  for (const Part& part : parts) {
    if (!place_part(part, placed_.emplace_back())) {
      placed_.pop_back();
    }
  }
  if (placed_.empty()) {
    return;
  }
  const Result<Picture> picture =
      measure_parts(size, active && (values.active & effects_.plan->traits.reads_body) != 0);
  if (!picture) {
    return fail(picture.error());
  }
  for (const PlacedPart& placed : placed_) {
    add_pending_part(placed);
  }
  add_picture(*picture, values, map, placement);
}

}  // namespace actorfx::detail
