#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "actorfx/draw/mesh.hpp"
#include "draw/effect_plan.hpp"
#include "draw/growing_array.hpp"
#include "draw/mesh/mesh_geometry.hpp"

namespace actorfx::detail {

enum class MeshCover {
  opaque,
  /// Solid in places and translucent in others, as under a soft dissolve. All layers show.
  ragged,
  /// Translucent as a whole, as under a fade. Only the surface nearest the camera shows.
  veiled
};

/// What a mesh's vertex shader reads of one actor, in texels of four 32-bit words.
struct MeshRecord {
  std::array<float, 12> transform{};  ///< Four columns of three.
  Color tint;
  float opacity = 1;
  std::uint32_t casts_shadow = 0;
  std::uint32_t pose = 0;   ///< A texel of the extras: three for each joint.
  std::uint32_t block = 0;  ///< 1 more than the texel of its value block there, or 0 while idle.
};
inline constexpr int mesh_record_texels = sizeof(MeshRecord) / 16;

/// Actors that one instanced draw can take.
struct MeshGroup {
  Mesh mesh;
  const MeshGeometry* geometry = nullptr;
  Material material;
  MeshCover cover = MeshCover::opaque;
  bool mirrored = false;

  const EffectPlan* plan = nullptr;
  InstanceSet active = 0;  ///< On any of the actors.
  bool casts_shadows = false;

  GrowingArray<MeshRecord> records;
  std::size_t first = 0;  ///< After finish: its first record among all groups'.
};

/// Translucent actors of one group that are next to be drawn.
struct MeshRun {
  std::size_t group = 0;
  std::size_t first = 0;  ///< Record.
  std::size_t count = 0;
};

/// Sorts one pass's actors into groups and packs their data. It makes no GL call.
class MeshBatcher {
 public:
  explicit MeshBatcher(EffectPlans& plans) : plans_(plans) {}

  /// With a `light`, it also finds the bounds of the shadow casters as that matrix sees them.
  /// `all_active` is for a debug view, which shows idle effects too.
  void begin(const Camera& camera, const Mat4* light, bool all_active);
  Status add(const World& world, Actor actor, Mesh mesh, const MeshGeometry& geometry,
             const MeshPlacement& placement);
  /// Needs at least one actor.
  void finish();

  /// Poses and value blocks.
  [[nodiscard]] std::span<const std::byte> extras() const { return extras_.bytes(); }
  /// Those of all groups, in their order.
  [[nodiscard]] std::span<const std::byte> records() const {
    return is_sorted_ ? groups_.front().records.bytes() : records_.bytes();
  }
  [[nodiscard]] std::span<const MeshGroup> groups() const { return {groups_.data(), group_count_}; }
  /// Back to front, wherever two overlap on the screen.
  [[nodiscard]] const std::vector<MeshRun>& runs() const { return runs_; }
  [[nodiscard]] const Bounds& caster_bounds() const { return caster_bounds_; }

 private:
  using GroupKey = std::tuple<const MeshGeometry*, const MaterialData*, MeshCover, bool>;
  struct Translucent {
    float depth = 0;  ///< Of its far side.
    std::size_t group = 0;
    std::size_t record = 0;
    std::array<int, 4> cells{};  ///< Of a coarse grid over the screen: left, bottom, right, top.
    std::size_t run = 0;
  };

  void choose_group(GroupKey key, Mesh mesh, const Material& material, const EffectPlan& plan);
  std::uint32_t add_pose(const MeshGeometry& geometry, std::span<const Mat4> pose);
  std::uint32_t add_block(const EffectPlan& plan, const ActorValues& actor);
  void add_bounds(const MeshGroup& group, const MeshPlacement& placement);
  void form_runs();

  EffectPlans& plans_;
  bool all_active_ = false;
  Camera camera_;
  std::optional<Mat4> light_;
  Bounds caster_bounds_;
  Material plain_;

  std::vector<MeshGroup> groups_;  ///< Those past `group_count_` are kept for their memory.
  std::size_t group_count_ = 0;
  std::map<GroupKey, std::size_t> group_places_;
  GroupKey last_key_;
  std::size_t last_group_ = 0;
  std::map<const MeshGeometry*, std::uint32_t> rest_poses_;

  std::vector<Translucent> translucent_;
  std::vector<MeshRun> runs_;
  ValueReader values_;
  GrowingArray<std::uint32_t> extras_;  ///< In whole texels.
  GrowingArray<MeshRecord> records_;
  bool is_sorted_ = false;  ///< There is one group and it is opaque, so nothing was copied.
};

}  // namespace actorfx::detail
