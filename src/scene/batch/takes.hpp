#pragma once

#include <string>
#include <vector>

#include "scene/batch/sheet_request.hpp"
#include "scene/scene_world.hpp"

namespace actorfx::detail {

/// One actor that plays one clip, or none, and the moments of it that become cells. It is made once
/// and drawn over every input, so that its material is read and compiled once.
struct Take {
  std::string clip;
  SceneWorld actors;
  std::vector<double> times;  ///< For SceneWorld::move_to.
  double seconds = 0;         ///< For how long the cells are shown, together.
  bool loops = false;
};

/// The first has no clip, and is for an input's own frames. One follows for each clip.
Result<std::vector<Take>> plan_takes(const SheetRequest& request, const SceneFiles& files,
                                     std::vector<Error>& warnings);

/// `count` moments in `length` seconds. A loop leaves out its end, which is its start again.
std::vector<double> spread_times(double length, int count, bool loops);

}  // namespace actorfx::detail
