#include "draw/mesh/mesh_batcher.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/geometry/math3d.hpp"
#include "core/geometry/own_terms.hpp"
#include "core/limits.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

/// Writes x, y and z of each column: 12 floats.
void write_affine(const Mat4& m, void* out) {
  // Whole columns, each covering the fourth float of the one before, as that takes fewer moves.
  auto* bytes = static_cast<std::byte*>(out);
  std::memcpy(bytes, &m[0], 16);
  std::memcpy(bytes + 12, &m[4], 16);
  std::memcpy(bytes + 24, &m[8], 16);
  std::memcpy(bytes + 36, &m[12], 12);
}

[[gnu::cold]] Error pose_length_error(std::size_t matrices, std::size_t joints) {
  return {"", 0,
          "the pose has " + std::to_string(matrices) + " matrices and the mesh " +
              std::to_string(joints) + " joints",
          "Give one matrix for each of Model::joints, as sample_pose does"};
}

[[gnu::cold]] Error not_finite_placement_error() {
  return {"", 0, "a mesh's placement holds NaN or infinity", "Give finite numbers"};
}

bool fits_pose(const MeshPlacement& placement, const MeshGeometry& geometry) {
  return placement.pose.empty() || placement.pose.size() == geometry.rest_pose.size();
}

bool is_finite_placement(const MeshPlacement& placement) {
  const Color& tint = placement.tint;
  const Mat4& m = placement.transform;
  std::array<float, 4> sums = {tint.r, tint.g, tint.b, tint.a};
  for (std::size_t i = 0; i < 4; ++i) {
    sums[i] += (m[i] + m[4 + i]) + (m[8 + i] + m[12 + i]);
  }
  return std::isfinite((sums[0] + sums[1]) + (sums[2] + sums[3]) + placement.opacity);
}

bool is_veiled(InstanceSet active, const Traits& traits, const MeshPlacement& placement) {
  return (active & traits.blends & ~traits.cuts) != 0 || placement.opacity < 1 ||
         placement.tint.a < 1;
}

const Mat4& rest_of(const MeshPart& part) {
  return part.rest ? *part.rest : part.placement.transform;
}

/// In the actor's units. Under an uneven scale it is an estimate.
double area_of(const MeshPart& part, const MeshGeometry& geometry) {
  const Mat4& rest = rest_of(part);
  const auto face = [&](std::size_t a, std::size_t b) {
    return double{length(column(rest, a))} * length(column(rest, b));
  };
  const double longest = longest_side(geometry.bounds);
  return geometry.area * longest * longest * (face(0, 1) + face(1, 2) + face(2, 0)) / 3;
}

/// From a part's MeshVertex::rest_position to that of an actor with these bounds.
Mat4 to_actor_rest(const MeshPart& part, const MeshGeometry& geometry, const Bounds& whole) {
  const float own = longest_side(geometry.bounds);
  const float shrink = 1 / longest_side(whole);
  return multiply(to_matrix({.position = whole.min * -shrink, .scale = {shrink, shrink, shrink}}),
                  multiply(rest_of(part),
                           to_matrix({.position = geometry.bounds.min, .scale = {own, own, own}})));
}

MeshPlacement place_within(const MeshPlacement& part, const MeshPlacement& actor) {
  const Color& a = part.tint;
  const Color& b = actor.tint;
  const auto share = [](float level) { return std::clamp(level, 0.0F, 1.0F); };
  return {multiply(actor.transform, part.transform),
          part.pose,
          {a.r * b.r, a.g * b.g, a.b * b.b, share(a.a) * share(b.a)},
          share(part.opacity) * share(actor.opacity),
          part.casts_shadow && actor.casts_shadow};
}

Status check_mesh_parts(std::span<const MeshPart> parts,
                        std::span<const MeshGeometry* const> geometries,
                        const MeshPlacement& placement) {
  if (parts.size() > max_parts) {
    return Error{"", 0, "an actor has more than 4,096 parts", "Merge some of its meshes"};
  }
  if (!placement.pose.empty()) {
    return Error{"", 0, "an actor of several meshes has a pose", "Give each part its own instead"};
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const MeshPlacement& own = parts[i].placement;
    if (!fits_pose(own, *geometries[i])) {
      return pose_length_error(own.pose.size(), geometries[i]->rest_pose.size());
    }
    if (!is_finite_placement(place_within(own, placement)) ||
        !is_finite_placement({rest_of(parts[i])})) {
      return not_finite_placement_error();
    }
  }
  return {};
}

}  // namespace

void MeshBatcher::begin(const Camera& camera, const Mat4* light, bool all_active) {
  all_active_ = all_active;
  camera_ = camera;
  light_ = light != nullptr ? std::optional(*light) : std::nullopt;
  caster_bounds_ = empty_bounds;
  for (MeshGroup& group : groups_) {
    group.material = plain_;
  }
  group_count_ = 0;
  group_places_.clear();
  last_key_ = {};
  rest_poses_.clear();
  translucent_.clear();
  runs_.clear();
  further_parts_ = 0;
  extras_.truncate();
  records_.truncate();
}

void MeshBatcher::choose_group(GroupKey key, Mesh mesh, const Material& material,
                               const EffectPlan& plan) {
  const auto [place, added] = group_places_.try_emplace(key, group_count_);
  if (added) {
    groups_.resize(std::max(groups_.size(), ++group_count_));
    MeshGroup& group = groups_[place->second];
    const auto& [geometry, data, cover, mirrored] = key;
    group = {.mesh = mesh,
             .geometry = geometry,
             .material = material,
             .cover = cover,
             .mirrored = mirrored,
             .plan = &plan,
             .records = std::move(group.records),
             .piece_runs = std::move(group.piece_runs)};
    group.records.truncate();
    group.piece_runs.truncate();
  }
  last_key_ = key;
  last_group_ = place->second;
}

std::uint32_t MeshBatcher::add_pose(const MeshGeometry& geometry, std::span<const Mat4> pose) {
  const auto texel = static_cast<std::uint32_t>(extras_.size() / 4);
  if (pose.empty()) {
    const auto [known, added] = rest_poses_.try_emplace(&geometry, texel);
    if (!added) {
      return known->second;
    }
    pose = geometry.rest_pose;
  }
  std::uint32_t* out = extras_.append(12 * pose.size());
  for (const Mat4& joint : pose) {
    write_affine(joint, out);
    out += 12;
  }
  return texel;
}

/// Returns its texel.
template <class Texels>
std::uint32_t MeshBatcher::add_extra(const Texels& texels) {
  static_assert(sizeof(texels) % 16 == 0);
  const auto texel = static_cast<std::uint32_t>(extras_.size() / 4);
  std::memcpy(extras_.append(sizeof(texels) / 4), &texels, sizeof(texels));
  return texel;
}

/// False for a stale handle.
inline bool MeshBatcher::read_actor(const World& world, Actor actor, ActorValues& values) {
  const WorldState& state = Access::state(world);
  values = {&plain_, &Access::data(plain_)};
  return actor == Actor{} || (all_active_ ? values_.read_all(state, actor, values)
                                          : values_.read(state, actor, values));
}

/// For an actor that is active, or in a debug view.
void MeshBatcher::add_block(ActorEffects& effects, const Mat4& transform, const Bounds& bounds) {
  const EffectPlan& plan = *effects.plan;
  ActorValues& actor = effects.values;
  actor.active = all_active_ ? plan.traits.applies : effects.active;
  if (actor.active == 0) {
    return;
  }
  if (!actor.data->in_world.empty()) {
    actor.values =
        localized(*actor.data, {Target::mesh, transform, bounds}, actor.values, own_values_);
  }
  const std::size_t first = extras_.size();
  plan.add_block(actor, extras_, [](std::uint32_t* out) { return out; });
  effects.block = static_cast<std::uint32_t>(first / 4 + 1);
}

/// To the group of the last record.
void MeshBatcher::add_pieces(const ActorEffects& effects, const MeshRecord& record) {
  // A copy, because the records of translucent actors move when they are sorted.
  const std::uint32_t texel = add_extra(record);
  for (InstanceSet left = effects.active & effects.plan->traits.has_pieces; left != 0;
       left &= left - 1) {
    const auto owner = static_cast<std::uint32_t>(std::countr_zero(left));
    const auto count = static_cast<std::uint32_t>(
        count_mesh_pieces(effects.values.data->instances[owner], effects.values.values));
    for (std::uint32_t first = 0; first < count; first += PieceRunRecord::most_pieces) {
      *groups_[last_group_].piece_runs.append() = {
          texel, owner, first, std::min<std::uint32_t>(count - first, PieceRunRecord::most_pieces)};
    }
  }
}

[[gnu::always_inline]] inline MeshRecord& MeshBatcher::add_record(const ActorEffects& effects,
                                                                  Mesh mesh,
                                                                  const MeshGeometry& geometry,
                                                                  const MeshPlacement& placement) {
  const Traits& traits = effects.plan->traits;
  MeshCover cover = (effects.active & traits.blends) != 0 || geometry.blends ? MeshCover::ragged
                                                                             : MeshCover::opaque;
  if (is_veiled(effects.active, traits, placement)) {
    cover = MeshCover::veiled;
  }
  const GroupKey key{&geometry, effects.values.data, cover, determinant(placement.transform) < 0};
  if (key != last_key_) [[unlikely]] {
    choose_group(key, mesh, *effects.values.material, *effects.plan);
  }
  MeshGroup& group = groups_[last_group_];
  group.active |= effects.active;
  group.casts_shadows |= placement.casts_shadow;
  if (light_ || cover != MeshCover::opaque) {
    add_bounds(group, placement);
  }

  const Color tint = placement.tint;
  MeshRecord& record = *group.records.append();
  write_affine(placement.transform, &record.transform);
  record.tint = {std::max(tint.r, 0.0F), std::max(tint.g, 0.0F), std::max(tint.b, 0.0F),
                 std::clamp(tint.a, 0.0F, 1.0F)};
  record.opacity = std::clamp(placement.opacity, 0.0F, 1.0F);
  record.shadow_and_part = placement.casts_shadow ? 1 : 0;
  record.pose = geometry.rest_pose.empty() ? 0 : add_pose(geometry, placement.pose);
  record.block = effects.block;
  return record;
}

Status MeshBatcher::add(const World& world, Actor actor, Mesh mesh, const MeshGeometry& geometry,
                        const MeshPlacement& placement) {
  ActorEffects effects;
  if (!read_actor(world, actor, effects.values)) {
    return stale_actor_error();
  }
  if (!fits_pose(placement, geometry)) {
    return pose_length_error(placement.pose.size(), geometry.rest_pose.size());
  }
  if (!is_finite_placement(placement)) {
    return not_finite_placement_error();
  }
  const Result<EffectPlan>& plan = plans_.of(*effects.values.material);
  ACTORFX_TRY(plan);
  effects.plan = &*plan;
  effects.active = effects.values.active & plan->traits.applies;
  if (effects.active != 0 || all_active_) {
    add_block(effects, placement.transform, geometry.bounds);
  }
  const MeshRecord& record = add_record(effects, mesh, geometry, placement);
  if ((effects.active & plan->traits.has_pieces) != 0) {
    add_pieces(effects, record);
  }
  return {};
}

Status MeshBatcher::add_parts(const World& world, Actor actor, std::span<const MeshPart> parts,
                              std::span<const MeshGeometry* const> geometries,
                              const MeshPlacement& placement) {
  ActorEffects effects;
  if (!read_actor(world, actor, effects.values)) {
    return stale_actor_error();
  }
  ACTORFX_TRY(check_mesh_parts(parts, geometries, placement));
  const Result<EffectPlan>& plan = plans_.of(*effects.values.material);
  ACTORFX_TRY(plan);
  effects.plan = &*plan;
  effects.active = effects.values.active & plan->traits.applies;

  Bounds bounds = empty_bounds;
  double area = 0;
  if (!parts.empty() && (effects.active != 0 || all_active_)) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      include(bounds, geometries[i]->bounds, rest_of(parts[i]));
      area += area_of(parts[i], *geometries[i]);
    }
    add_block(effects, placement.transform, bounds);
  }
  const std::size_t first_item = translucent_.size();
  double area_before = 0;
  const auto share_so_far = [&] { return area > 0 ? static_cast<float>(area_before / area) : 0; };
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const MeshPart& part = parts[i];
    MeshRecord& record =
        add_record(effects, part.mesh, *geometries[i], place_within(part.placement, placement));
    further_parts_ += i > 0 ? 1 : 0;
    if (effects.block == 0) {
      continue;
    }
    PartRecord within{bounds.min, share_so_far(), bounds.max - bounds.min};
    area_before += area_of(part, *geometries[i]);
    within.area_to = share_so_far();
    write_affine(part.placement.transform, &within.to_actor);
    write_affine(placement.transform, &within.actor_to_world);
    write_affine(to_actor_rest(part, *geometries[i], bounds), &within.to_rest);
    record.shadow_and_part |= (add_extra(within) + 1) << 1U;
    if ((effects.active & plan->traits.has_pieces) != 0) {
      add_pieces(effects, record);
    }
  }
  if (parts.size() > 1 && is_veiled(effects.active, plan->traits, placement)) {
    veil_together(first_item);
  }
  return {};
}

void MeshBatcher::finish() {
  is_sorted_ = group_count_ == 1 && translucent_.empty();
  for (MeshGroup& group : std::span(groups_).first(group_count_)) {
    if (const std::span<const std::byte> runs = group.piece_runs.bytes(); !runs.empty()) {
      group.first_piece_run = extras_.size() / 4;
      std::memcpy(extras_.append(runs.size() / 4), runs.data(), runs.size());
    }
    if (!is_sorted_) {
      group.first = records_.size();
      MeshRecord* out = records_.append(group.records.size());
      if (group.cover == MeshCover::opaque) {
        std::copy_n(&group.records[0], group.records.size(), out);
      }
    }
  }
  if (!translucent_.empty()) {
    form_runs();
    fill_runs();
  }
}

}  // namespace actorfx::detail
