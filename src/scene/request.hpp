#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "actorfx/core/image.hpp"

namespace actorfx::detail {

/// Which moments become frames.
struct Pace {
  std::optional<double> time;  ///< One still.
  std::optional<double> fps;
  std::optional<double> duration;
  double max_fps = 1000;  ///< What the output format can hold.
};

/// The options of `actorfx render`. On a scene, those about an actor apply to every actor, and
/// the others replace the scene's own keys.
struct RenderRequest {
  struct Play {
    std::string clip;
    std::optional<double> length;
    double at = 0;
    bool reverse = false;
  };
  struct Set {
    std::string parameter;  ///< "flash.color"
    std::string value;      ///< Typed bare: "#ff0000".
  };

  std::string input;  ///< An image, atlas, model or scene, by its extension.
  std::string material;
  std::vector<Play> plays;
  std::vector<Set> sets;
  std::optional<std::uint32_t> seed;  ///< Of the first actor; the others count on from it.
  std::string frame;
  std::string animation;  ///< May end in ":once".
  std::optional<double> animation_fps;
  std::optional<Size> grid;
  std::optional<int> grid_margin;
  std::optional<int> grid_spacing;
  std::vector<std::string> hide;  ///< Parts of a model.
  bool pixel_art = false;

  Pace pace;
  double scale = 1;
  std::optional<int> padding;
  std::optional<Size> size;
  std::optional<Filter> filter;
  std::optional<Color> background;
  std::optional<Encoding> encoding;
  std::string view;
};

}  // namespace actorfx::detail
