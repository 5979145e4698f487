#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "actorfx/core/world.hpp"
#include "core/definition/clip.hpp"
#include "scene/actor_plan.hpp"
#include "scene/scene.hpp"
#include "scene/scene_materials.hpp"
#include "scene/timeline.hpp"

namespace actorfx::detail {

/// A scene's actors in a World, with their materials, values, plays and pauses. It knows nothing
/// of how they look. `index` is a position in Scene::actors.
class SceneWorld {
 public:
  /// Makes the materials, spawns the actors, and leaves them as they are at scene time 0.
  static Result<SceneWorld> read(const Scene& scene, const FileReader& files,
                                 std::vector<Error>& warnings);

  /// Moves the actors to a scene time of 0 or more. Going back replays the scene from its start.
  Status move_to(double time);
  /// Tells `motion` when clips end and how often they and the phases repeat. It calls `move_to`.
  Status add_motion(Motion& motion);

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] Actor actor(std::size_t index) const { return entries_[index].actor; }
  /// All that the actors use, without repeats.
  [[nodiscard]] const std::vector<Material>& materials() const {
    return scene_materials_.materials;
  }
  /// The first that was made from each file. The others differ from it only in their settings.
  [[nodiscard]] const std::vector<Material>& first_materials() const {
    return scene_materials_.firsts;
  }
  [[nodiscard]] const Material& material(std::size_t index) const {
    return scene_materials_.materials[scene_materials_.material_of[index]];
  }
  /// The actor's values now, as MaterialData's functions take them.
  [[nodiscard]] std::vector<float> values(std::size_t index) const;

  /// What the actor's clock reads now: the time of its sprite or skeleton animation.
  [[nodiscard]] double actor_time(std::size_t index) const {
    return entries_[index].clock.reading_at(to_seconds(now_));
  }
  enum class Ending {
    loops,
    holds_pose,  ///< Its end is a new picture, which a frame must show.
    holds_frame  ///< Its last picture has been showing for a while when it ends.
  };
  /// Adds an animation that starts with the scene and lasts `length` on the actor's clock.
  void add_animation(Motion& motion, std::size_t index, double length, Ending ending) const;

 private:
  struct Entry {
    Actor actor;
    std::uint32_t seed = 0;
    ActorClock clock;
  };
  struct Cue {
    enum class Kind { play, stop, pause, resume };
    double time = 0;
    std::size_t index = 0;
    Kind kind = Kind::play;
    const Clip* clip = nullptr;
    double speed = 1;
    bool reverse = false;
    double fade = 0;  ///< For a stop.
  };
  /// Of one actor's plays of one clip, the one that decides how long the scene lasts.
  struct LastPlay {
    const Cue* cue = nullptr;
    double head_start = 0;  ///< Seconds into the clip at which it began, having turned round.
    double end = 0;         ///< In scene time.
    bool stopped = false;
  };
  /// By actor and clip.
  using LastPlays = std::map<std::pair<std::size_t, const Clip*>, LastPlay>;

  Status add_cues(std::size_t index, const ActorPlan& plan);
  /// For a lone actor, whose plan is the command line.
  void warn_of_unseen_settings(const ActorPlan& plan, std::vector<Error>& warnings) const;
  Status start_over();
  Status perform(const Cue& cue);
  /// The scene time at which `seconds` have passed on the clock of the cue's clip.
  [[nodiscard]] double time_after(const Cue& cue, double seconds) const;
  void follow(const Cue& cue, LastPlays& plays) const;

  SceneMaterials scene_materials_;
  std::vector<Entry> entries_;
  std::vector<Cue> cues_;  ///< By time.
  World world_;
  std::size_t next_cue_ = 0;
  Ticks now_ = 0;
};

}  // namespace actorfx::detail
