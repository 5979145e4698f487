#include "draw/mesh/mesh_batcher.hpp"

#include <algorithm>
#include <cstring>

#include "core/geometry/math3d.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

constexpr int overlap_cells = 32;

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

bool is_finite_placement(const MeshPlacement& placement) {
  const Color& tint = placement.tint;
  const Mat4& m = placement.transform;
  std::array<float, 4> sums = {tint.r, tint.g, tint.b, tint.a};
  for (std::size_t i = 0; i < 4; ++i) {
    sums[i] += (m[i] + m[4 + i]) + (m[8 + i] + m[12 + i]);
  }
  return std::isfinite((sums[0] + sums[1]) + (sums[2] + sums[3]) + placement.opacity);
}

/// The cells that a box in view space may touch.
std::array<int, 4> screen_cells(const Bounds& box, const Mat4& projection) {
  Bounds screen = empty_bounds;
  for (unsigned corner = 0; corner < 8; ++corner) {
    const Vec3 at{(corner & 1U) != 0 ? box.max.x : box.min.x,
                  (corner & 2U) != 0 ? box.max.y : box.min.y,
                  (corner & 4U) != 0 ? box.max.z : box.min.z};
    const float w =
        projection[3] * at.x + projection[7] * at.y + projection[11] * at.z + projection[15];
    if (!(w > 0)) {
      return {0, 0, overlap_cells - 1, overlap_cells - 1};
    }
    include(screen, transform_point(projection, at) * (1 / w));
  }
  const auto cell = [](float clip) {
    return static_cast<int>(std::clamp((clip + 1) * overlap_cells / 2, 0.0F, overlap_cells - 1.0F));
  };
  return {cell(screen.min.x), cell(screen.min.y), cell(screen.max.x), cell(screen.max.y)};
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
             .records = std::move(group.records)};
    group.records.truncate();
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

std::uint32_t MeshBatcher::add_block(const EffectPlan& plan, const ActorValues& actor) {
  const std::size_t first = extras_.size();
  plan.add_block(actor, extras_, [](std::uint32_t* out) { return out; });
  return static_cast<std::uint32_t>(first / 4 + 1);
}

void MeshBatcher::add_bounds(const MeshGroup& group, const MeshPlacement& placement) {
  const MeshGeometry& geometry = *group.geometry;
  Bounds own = placement.pose.empty() ? geometry.bounds : geometry.rigid_bounds;
  for (std::size_t joint = 0; joint < placement.pose.size(); ++joint) {
    if (!is_empty(geometry.joint_bounds[joint])) {
      include(own, geometry.joint_bounds[joint], placement.pose[joint]);
    }
  }
  if (light_ && placement.casts_shadow) {
    Bounds reach = own;
    if (group.plan->traits.moves_vertices != 0) {
      // How far an effect moves vertices is known only to the GPU.
      const float room = length(own.max - own.min) / 2;
      reach = {own.min - Vec3{room, room, room}, own.max + Vec3{room, room, room}};
    }
    include(caster_bounds_, reach, multiply(*light_, placement.transform));
  }
  if (group.cover != MeshCover::opaque) {
    const Mat4 to_view = multiply(camera_.view, placement.transform);
    Bounds seen = empty_bounds;
    include(seen, own, to_view);
    // By the far side of a sphere around it, so that a floor comes before what stands on it.
    const float depth = length(own.max - own.min) / 2 * largest_scale(to_view) -
                        transform_point(to_view, center_of(own)).z;
    translucent_.push_back({std::isfinite(depth) ? depth : 0, last_group_, group.records.size(),
                            screen_cells(seen, camera_.projection)});
  }
}

Status MeshBatcher::add(const World& world, Actor actor, Mesh mesh, const MeshGeometry& geometry,
                        const MeshPlacement& placement) {
  const WorldState& state = Access::state(world);
  ActorValues read{&plain_, &Access::data(plain_)};
  values_.reset();  // The world may have changed since the last actor was added.
  if (actor != Actor{} &&
      !(all_active_ ? values_.read_all(state, actor, read) : values_.read(state, actor, read))) {
    return stale_actor_error();
  }
  if (!placement.pose.empty() && placement.pose.size() != geometry.rest_pose.size()) {
    return pose_length_error(placement.pose.size(), geometry.rest_pose.size());
  }
  if (!is_finite_placement(placement)) {
    return Error{"", 0, "a mesh's placement holds NaN or infinity", "Give finite numbers"};
  }

  const Result<EffectPlan>& plan = plans_.of(*read.material);
  ACTORFX_TRY(plan);
  const Traits& traits = plan->traits;
  const InstanceSet active = read.active & traits.applies;
  read.active = all_active_ ? traits.applies : active;

  const Color tint = placement.tint;
  MeshCover cover =
      (active & traits.blends) != 0 || geometry.blends ? MeshCover::ragged : MeshCover::opaque;
  if ((active & traits.blends & ~traits.cuts) != 0 || placement.opacity < 1 || tint.a < 1) {
    cover = MeshCover::veiled;
  }
  const GroupKey key{&geometry, read.data, cover, determinant(placement.transform) < 0};
  if (key != last_key_) [[unlikely]] {
    choose_group(key, mesh, *read.material, *plan);
  }
  MeshGroup& group = groups_[last_group_];
  group.active |= active;
  group.casts_shadows |= placement.casts_shadow;
  if (light_ || cover != MeshCover::opaque) {
    add_bounds(group, placement);
  }

  MeshRecord& record = *group.records.append();
  write_affine(placement.transform, &record.transform);
  record.tint = {std::max(tint.r, 0.0F), std::max(tint.g, 0.0F), std::max(tint.b, 0.0F),
                 std::clamp(tint.a, 0.0F, 1.0F)};
  record.opacity = std::clamp(placement.opacity, 0.0F, 1.0F);
  record.casts_shadow = placement.casts_shadow ? 1 : 0;
  record.pose = geometry.rest_pose.empty() ? 0 : add_pose(geometry, placement.pose);
  record.block = read.active == 0 ? 0 : add_block(*plan, read);
  return {};
}

/// An actor joins its group's latest run unless something that it covers is drawn after that.
void MeshBatcher::form_runs() {
  std::stable_sort(translucent_.begin(), translucent_.end(),
                   [](const Translucent& a, const Translucent& b) { return a.depth > b.depth; });
  // Runs are counted from 1 here, so that 0 is none.
  std::array<std::array<std::size_t, overlap_cells>, overlap_cells> on_top{};
  std::vector<std::size_t> latest(group_count_);
  for (Translucent& item : translucent_) {
    const auto for_each_cell = [&](auto visit) {
      for (int y = item.cells[1]; y <= item.cells[3]; ++y) {
        for (int x = item.cells[0]; x <= item.cells[2]; ++x) {
          visit(on_top[y][x]);
        }
      }
    };
    std::size_t beneath = 0;
    for_each_cell([&](std::size_t run) { beneath = std::max(beneath, run); });
    const MeshGroup& group = groups_[item.group];
    // The depth of all of a veiled run's primitives is drawn before any of their colour.
    const bool may_overlap = group.cover != MeshCover::veiled || group.geometry->parts.size() == 1;
    std::size_t& run = latest[item.group];
    if (run == 0 || run < beneath || (run == beneath && !may_overlap)) {
      runs_.push_back({item.group});
      run = runs_.size();
    }
    for_each_cell([&](std::size_t& top) { top = run; });
    item.run = run - 1;
  }
}

void MeshBatcher::finish() {
  is_sorted_ = group_count_ == 1 && translucent_.empty();
  for (std::size_t index = 0; index < group_count_ && !is_sorted_; ++index) {
    MeshGroup& group = groups_[index];
    group.first = records_.size();
    MeshRecord* out = records_.append(group.records.size());
    if (group.cover == MeshCover::opaque) {
      std::copy_n(&group.records[0], group.records.size(), out);
    }
  }
  if (translucent_.empty()) {
    return;
  }
  form_runs();
  std::vector<std::size_t> placed(group_count_);
  for (const Translucent& item : translucent_) {
    const MeshGroup& group = groups_[item.group];
    const std::size_t record = group.first + placed[item.group]++;
    records_[record] = group.records[item.record];
    MeshRun& run = runs_[item.run];
    run.first = run.count++ == 0 ? record : run.first;
  }
}

}  // namespace actorfx::detail
