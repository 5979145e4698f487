#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "actorfx/draw/mesh.hpp"
#include "draw/effect_plan.hpp"
#include "draw/growing_array.hpp"
#include "draw/mesh/mesh_geometry.hpp"
#include "draw/mesh/mesh_records.hpp"

namespace actorfx::detail {

enum class MeshCover {
  opaque,
  /// Solid in places and translucent in others, as under a soft dissolve. All layers show.
  ragged,
  /// Translucent as a whole, as under a fade. Only the surface nearest the camera shows.
  veiled
};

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
  GrowingArray<PieceRunRecord> piece_runs;
  std::size_t first_piece_run = 0;  ///< After finish: a texel of the extras.
};

/// Translucent actors of one group that are next to be drawn.
struct MeshRun {
  std::size_t group = 0;
  std::size_t first = 0;  ///< Record.
  std::size_t count = 0;
  /// For the parts of veiled actors, which all give their depth before any gives its colour.
  bool depth_only = false;
};

/// Sorts one pass's actors into groups and packs their data. It makes no GL call.
class MeshBatcher {
 public:
  explicit MeshBatcher(EffectPlans& plans) : plans_(plans) {}

  /// With a `light`, it also finds the bounds of the shadow casters as that matrix sees them.
  /// `all_active` is for a debug view, which shows idle effects too.
  void begin(const Camera& camera, const Mat4* light, bool all_active);
  /// Call before adding actors, and again whenever the world may have changed.
  void forget_world() { values_.reset(); }
  Status add(const World& world, Actor actor, Mesh mesh, const MeshGeometry& geometry,
             const MeshPlacement& placement);
  /// `geometries` has that of each part's mesh.
  Status add_parts(const World& world, Actor actor, std::span<const MeshPart> parts,
                   std::span<const MeshGeometry* const> geometries, const MeshPlacement& placement);
  /// Needs at least one actor.
  void finish();

  /// Poses, value blocks, parts and runs of pieces.
  [[nodiscard]] std::span<const std::byte> extras() const { return extras_.bytes(); }
  /// Those of all groups, in their order.
  [[nodiscard]] std::span<const std::byte> records() const {
    return is_sorted_ ? groups_.front().records.bytes() : records_.bytes();
  }
  [[nodiscard]] std::span<const MeshGroup> groups() const { return {groups_.data(), group_count_}; }
  /// Back to front, wherever two overlap on the screen.
  [[nodiscard]] const std::vector<MeshRun>& runs() const { return runs_; }
  [[nodiscard]] const Bounds& caster_bounds() const { return caster_bounds_; }
  /// The records that belong to the second or a later part of an actor.
  [[nodiscard]] std::size_t further_parts() const { return further_parts_; }

 private:
  using GroupKey = std::tuple<const MeshGeometry*, const MaterialData*, MeshCover, bool>;
  struct Translucent {
    float depth = 0;  ///< Of its far side.
    std::size_t group = 0;
    std::size_t record = 0;
    std::array<int, 4> cells{};  ///< Of a coarse grid over the screen: left, bottom, right, top.
    std::size_t run = 0;
    bool depth_only = false;   ///< As MeshRun's.
    bool after_depth = false;  ///< Such an item of its own comes before it.
  };
  /// What all meshes of one actor share.
  struct ActorEffects {
    ActorValues values;
    const EffectPlan* plan = nullptr;
    InstanceSet active = 0;
    std::uint32_t block = 0;  ///< As MeshRecord's.
  };

  void choose_group(GroupKey key, Mesh mesh, const Material& material, const EffectPlan& plan);
  std::uint32_t add_pose(const MeshGeometry& geometry, std::span<const Mat4> pose);
  bool read_actor(const World& world, Actor actor, ActorValues& values);
  void add_block(ActorEffects& effects, const Mat4& transform, const Bounds& bounds);
  MeshRecord& add_record(const ActorEffects& effects, Mesh mesh, const MeshGeometry& geometry,
                         const MeshPlacement& placement);
  void add_pieces(const ActorEffects& effects, const MeshRecord& record);
  template <class Texels>
  std::uint32_t add_extra(const Texels& texels);
  void veil_together(std::size_t first_item);
  void add_bounds(const MeshGroup& group, const MeshPlacement& placement);
  void form_runs();
  void fill_runs();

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
  std::size_t further_parts_ = 0;
  ValueReader values_;
  std::vector<float> own_values_;       ///< Of the last actor that had some in the world's terms.
  GrowingArray<std::uint32_t> extras_;  ///< In whole texels.
  GrowingArray<MeshRecord> records_;
  bool is_sorted_ = false;  ///< There is one group and it is opaque, so nothing was copied.
};

}  // namespace actorfx::detail
