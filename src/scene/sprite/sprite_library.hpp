#pragma once

#include <map>
#include <string>
#include <vector>

#include "assets/atlas_lookup.hpp"
#include "scene/scene.hpp"

namespace actorfx::detail {

/// The pictures of a 2D scene. Each file is read once, however many actors show it.
class SpriteLibrary {
 public:
  /// An image and its frames. A plain image has one frame, and a `rect` has no pixels.
  struct Page {
    Atlas atlas;
    Image image;
    AtlasNames names;
    bool is_grid = false;
  };
  /// What an actor shows. One frame is an animation of one step.
  struct Look {
    std::size_t page = 0;
    AtlasAnimation animation;
    FrameSchedule schedule;
    double speed = 1;   ///< From the actor's time to the atlas's.
    double length = 0;  ///< Atlas::length, in the actor's time.

    [[nodiscard]] bool moves() const { return animation.frames.size() > 1; }
  };

  /// Reads the keys `sprite`, `rect`, `grid`, `grid_margin`, `grid_spacing`, `frame`, `animation`
  /// and `animation_fps`, and gives a position in looks().
  Result<std::size_t> read_look(const Node& actor, const SceneFiles& files,
                                std::vector<Error>& warnings);

  [[nodiscard]] const std::vector<Page>& pages() const { return pages_; }
  [[nodiscard]] const std::vector<Look>& looks() const { return looks_; }
  [[nodiscard]] const Frame& frame_at(const Look& look, double actor_time) const;
  /// Those that a look shows, in order.
  [[nodiscard]] std::vector<Frame> frames_of(const Look& look) const;

 private:
  Result<std::size_t> read_page(const Node& actor, const SceneFiles& files,
                                std::vector<Error>& warnings);

  std::vector<Page> pages_;
  std::vector<Look> looks_;
  std::map<std::string, std::size_t> page_positions_;
  std::map<std::string, std::size_t> look_positions_;
};

}  // namespace actorfx::detail
