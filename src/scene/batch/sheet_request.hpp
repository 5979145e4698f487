#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/sheet_descriptors.hpp"
#include "scene/request.hpp"

namespace actorfx::detail {

inline constexpr std::size_t max_sheet_cells = 10'000;
inline constexpr int max_view_angles = 64;

/// How a model becomes flat pictures.
struct ModelView {
  /// Degrees that it is turned: at 0 it faces the viewer, at 90 the right.
  std::vector<double> angles{35};
  double elevation = 20;  ///< Degrees from which the viewer looks down.
  /// Before `scale`. Without it, the model is fitted to the size of a cell.
  std::optional<double> pixels_per_unit;
  /// Those of its own to bake. Without a list, all are.
  std::optional<std::vector<std::string>> animations;
};

/// The options of `actorfx bake`, which are the same for all of its inputs.
struct SheetRequest {
  /// Of these, `material`, `sets`, `seed`, `pixel_art`, `pace.fps`, `scale` and `size` mean what
  /// they do in a render. Each of `plays` becomes a tag, over `frame` or `animation`.
  RenderRequest look;
  std::optional<int> frames;  ///< Cells for each clip.
  bool trim = false;
  bool keep_palette = false;
  SheetForm form = SheetForm::aseprite;
  ModelView view;

  [[nodiscard]] double fps() const { return look.pace.fps.value_or(30); }
};

}  // namespace actorfx::detail
