#pragma once

#include <functional>
#include <string>
#include <vector>

#include "scene/batch/cell_source.hpp"
#include "scene/batch/kept_palette.hpp"
#include "scene/batch/takes.hpp"

namespace actorfx::detail {

/// The cells of one input, drawn but not yet laid out. See assemble_sheet.
struct DrawnSheet {
  std::string name;          ///< Of its files, without an extension.
  Atlas atlas;               ///< The cells' names and durations, and the tags.
  std::vector<Patch> cells;  ///< One for each frame of `atlas`, trimmed.
  Rect cell;                 ///< What each is a part of.
  Vec2 pivot;
  std::vector<Error> warnings;
};

/// Draws the sheets of `actorfx bake`, one input after another. It reads no input and writes no
/// file, and keeps nothing from one input to the next but its materials.
class SheetBaker {
 public:
  /// Told after each cell. An error, as after Ctrl-C, ends the work and is passed on.
  using OnCell = std::function<Status(std::size_t done, std::size_t total)>;

  /// Reads the material and times the clips. It needs no GL.
  static Result<SheetBaker> plan(SheetRequest request, const SceneFiles& files);
  /// Those that are about no one input.
  [[nodiscard]] const std::vector<Error>& warnings() const { return warnings_; }

  Result<DrawnSheet> draw(Device& device, const std::string& name, const Atlas& atlas,
                          const Image& image, const OnCell& on_cell = {});
  Result<DrawnSheet> draw(Device& device, const std::string& name, const Model& model,
                          const OnCell& on_cell = {});

 private:
  [[nodiscard]] CellStage stage_on(Device& device) const;
  Status draw_cells(CellSource& source, KeptPalette* palette, const OnCell& on_cell,
                    DrawnSheet& sheet);
  /// Adds the take's tags to the sheet, and gives their shots.
  static std::vector<Shot> add_clip(const Take& take, const CellSource& source, DrawnSheet& sheet);
  /// The cell that `--size` asks for, if it does.
  [[nodiscard]] Result<Rect> fixed_cell(const SourceLayout& layout) const;
  Status enlarge_cells(DrawnSheet& sheet) const;

  SheetRequest request_;
  std::vector<Take> takes_;
  bool pixel_art_ = false;
  /// Pixel art is drawn at its own size and then enlarged by this, so that no effect splits a
  /// pixel.
  int enlargement_ = 1;
  std::vector<Error> warnings_;
};

}  // namespace actorfx::detail
