#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "actorfx/gl/mesh_renderer.hpp"
#include "core/world/value_reader.hpp"
#include "gl/mesh_geometry.hpp"
#include "shader/mesh_shell.hpp"

namespace actorfx::detail {

enum class MeshCover {
  opaque,
  /// Solid in places and translucent in others, as under a soft dissolve. All layers show.
  ragged,
  /// Translucent as a whole, as under a fade. Only the surface nearest the camera shows.
  veiled
};

/// Actors that one instanced draw can take, and their records. A record is three texels of
/// transform; the tint; opacity, cut, 1 if it casts a shadow, and the texel of its pose; then
/// its values and seed shift.
struct MeshGroup {
  Mesh mesh;
  const MeshGeometry* geometry = nullptr;
  Material material;
  MeshCover cover = MeshCover::opaque;
  bool mirrored = false;

  std::uint64_t active = 0;  ///< The instances that are above 0 on any of the actors.
  MeshTraits traits;
  bool casts_shadows = false;

  std::size_t stride = 0;  ///< Texels a record.
  std::size_t first = 0;   ///< Texel, after finish.
  std::size_t count = 0;
  std::vector<float> records;
};

/// Translucent actors of one group that are next to be drawn.
struct MeshRun {
  std::size_t group = 0;
  std::size_t first = 0;  ///< Texel.
  std::size_t count = 0;
};

/// Sorts one pass's actors into groups and packs their data. It makes no GL call.
class MeshBatcher {
 public:
  /// With a `light`, it also finds the bounds of the shadow casters as that matrix sees them.
  void begin(const Camera& camera, const Mat4* light);
  Status add(const World& world, Actor actor, Mesh mesh, const MeshGeometry& geometry,
             const MeshPlacement& placement);
  /// Needs at least one actor.
  void finish();

  /// The data texture's first run: poses, then the groups' records.
  [[nodiscard]] std::span<const float> texels() const { return {texels_.data(), used_floats_}; }
  /// Its second: the records of the largest opaque group, if copying them would cost more.
  [[nodiscard]] std::span<const float> largest_group_texels() const { return uncopied_; }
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
  /// Kept from pass to pass, as working them out searches the effects' GLSL.
  struct KnownTraits {
    std::weak_ptr<const MaterialData> material;
    MeshTraits traits;
  };

  void choose_material(const Material& material);
  void choose_group(GroupKey key, Mesh mesh, const Material& material);
  std::size_t add_pose(const MeshGeometry& geometry, std::span<const Mat4> pose);
  void add_bounds(const MeshGroup& group, const MeshPlacement& placement);
  void form_runs();

  Camera camera_;
  std::optional<Mat4> light_;
  Bounds caster_bounds_;
  Material plain_;

  std::vector<MeshGroup> groups_;  ///< Those past `group_count_` are kept for their memory.
  std::size_t group_count_ = 0;
  std::map<GroupKey, std::size_t> group_places_;
  GroupKey last_key_;
  std::size_t last_group_ = 0;
  std::map<const MaterialData*, KnownTraits> traits_;
  const MaterialData* last_material_ = nullptr;
  MeshTraits last_traits_;
  std::map<const MeshGeometry*, std::size_t> rest_poses_;

  std::vector<Translucent> translucent_;
  std::vector<MeshRun> runs_;
  ValueReader values_;
  std::vector<float> texels_;
  std::size_t used_floats_ = 0;
  std::span<const float> uncopied_;
};

}  // namespace actorfx::detail
