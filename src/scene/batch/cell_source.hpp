#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "actorfx/core/model.hpp"
#include "scene/batch/cell_pixels.hpp"
#include "scene/batch/sheet_request.hpp"
#include "scene/scene_renderer.hpp"

namespace actorfx::detail {

/// What an input looks like in one cell, before any effect.
struct Pose {
  int index = 0;         ///< A sprite's frame; a model's animation, or -1 at rest.
  double time = 0;       ///< Seconds into a model's animation.
  std::size_t view = 0;  ///< In SourceLayout::views.
};

/// One cell to draw.
struct Shot {
  double time = 0;  ///< For SceneWorld::move_to.
  Pose pose;
};

/// What an input brings to its sheet. Lengths are in the pixels of Patch.
struct SourceLayout {
  Atlas own;                ///< Its own cells' names and durations, and their animations.
  std::vector<Pose> poses;  ///< One for each of those cells.
  /// What follows the name of a clip's tag, for each side from which the input is seen.
  std::vector<std::string> views{""};
  Rect body;  ///< What a cell holds even where it is clear. Empty for a model.
  Vec2 centre;
  Vec2 pivot;
  double cycle = 0;  ///< Seconds of the animation under the clips, or 0 if there is none.
};

/// Draws a sprite or a model into cells, all at one scale and about one pivot.
class CellSource {
 public:
  using Sink = std::function<Status(Patch&& cell)>;

  CellSource() = default;
  CellSource(const CellSource&) = delete;
  CellSource& operator=(const CellSource&) = delete;
  virtual ~CellSource() = default;

  [[nodiscard]] virtual const SourceLayout& layout() const = 0;
  [[nodiscard]] virtual Pose pose_under_clip(double seconds, std::size_t view) const = 0;
  /// Hands `sink` a picture for each shot, with room for all that the actor's effects draw.
  virtual Status draw(SceneWorld& actors, std::span<const Shot> shots, const Sink& sink) = 0;
};

/// What both kinds of source draw with. All of it must outlive them.
struct CellStage {
  const SheetRequest& request;
  Device& device;
  bool pixel_art = false;
  float scale = 1;  ///< The request's, less what is left to enlarge after drawing.
};

/// The input must outlive the source. `name` is the sheet's, for cells that have none.
Result<std::unique_ptr<CellSource>> open_sprite_cells(const CellStage& stage, const Atlas& atlas,
                                                      const Image& image, const std::string& name,
                                                      std::vector<Error>& warnings);
Result<std::unique_ptr<CellSource>> open_model_cells(const CellStage& stage, const Model& model,
                                                     const std::string& name,
                                                     std::vector<Error>& warnings);

/// The whole pixels that a box touches. Refuses a side past the limit.
Result<Rect> pixels_around(double left, double top, double right, double bottom,
                           const std::string& file);
/// Adds `count` cells that last `seconds` together, and their animation, which loops.
void add_tagged_cells(Atlas& atlas, const std::string& sheet, const std::string& tag,
                      std::size_t count, double seconds);

}  // namespace actorfx::detail
