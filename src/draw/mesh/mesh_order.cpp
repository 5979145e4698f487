#include <algorithm>

#include "core/geometry/math3d.hpp"
#include "draw/mesh/mesh_batcher.hpp"

// The half of MeshBatcher that finds where actors lie, and orders the translucent ones: back to
// front wherever two overlap on the screen, in as few runs as that allows.

namespace actorfx::detail {
namespace {

constexpr int overlap_cells = 32;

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

/// Makes the translucent items from `first_item` on sort as one, behind copies that give their
/// depth.
void MeshBatcher::veil_together(std::size_t first_item) {
  const std::span items = std::span(translucent_).subspan(first_item);
  // In one order for all actors, so that their parts can share runs.
  std::sort(items.begin(), items.end(), [](const Translucent& a, const Translucent& b) {
    return std::pair(a.group, a.record) < std::pair(b.group, b.record);
  });
  Translucent whole = items.front();
  for (const Translucent& item : items) {
    whole.depth = std::max(whole.depth, item.depth);
    whole.cells = {std::min(whole.cells[0], item.cells[0]), std::min(whole.cells[1], item.cells[1]),
                   std::max(whole.cells[2], item.cells[2]),
                   std::max(whole.cells[3], item.cells[3])};
  }
  const std::size_t end = translucent_.size();
  for (std::size_t i = first_item; i < end; ++i) {
    Translucent item{whole.depth, translucent_[i].group, translucent_[i].record, whole.cells};
    translucent_[i] = item;
    translucent_[i].depth_only = true;
    item.after_depth = true;
    translucent_.push_back(item);
  }
}

/// An actor joins its group's latest run unless something that it covers is drawn after that.
void MeshBatcher::form_runs() {
  std::stable_sort(translucent_.begin(), translucent_.end(),
                   [](const Translucent& a, const Translucent& b) { return a.depth > b.depth; });
  // Runs are counted from 1 here, so that 0 is none.
  std::array<std::array<std::size_t, overlap_cells>, overlap_cells> on_top{};
  std::vector<std::size_t> latest(2 * group_count_);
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
    const bool may_overlap = item.depth_only || item.after_depth ||
                             group.cover != MeshCover::veiled ||
                             group.geometry->primitives.size() == 1;
    std::size_t& run = latest[2 * item.group + (item.depth_only ? 1 : 0)];
    if (run == 0 || run < beneath || (run == beneath && !may_overlap)) {
      runs_.push_back({.group = item.group, .depth_only = item.depth_only});
      run = runs_.size();
    }
    for_each_cell([&](std::size_t& top) { top = run; });
    item.run = run - 1;
  }
}

/// Puts the records of translucent actors in the order of their runs.
void MeshBatcher::fill_runs() {
  for (const Translucent& item : translucent_) {
    ++runs_[item.run].count;
  }
  std::vector<std::size_t> placed(group_count_);
  for (MeshRun& run : runs_) {
    const std::size_t count = std::exchange(run.count, 0);
    if (run.depth_only) {
      run.first = records_.size();
      records_.append(count);
    } else {
      run.first = groups_[run.group].first + placed[run.group];
      placed[run.group] += count;
    }
  }
  for (const Translucent& item : translucent_) {
    MeshRun& run = runs_[item.run];
    records_[run.first + run.count++] = groups_[item.group].records[item.record];
  }
}

}  // namespace actorfx::detail
