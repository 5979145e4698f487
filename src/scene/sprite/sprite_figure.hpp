#pragma once

#include <optional>
#include <vector>

#include "actorfx/draw/sprite.hpp"
#include "scene/sprite/sprite_library.hpp"

namespace actorfx::detail {

/// A picture and where it lies.
struct PlacedLook {
  std::size_t look = 0;  ///< A position in SpriteLibrary::looks.
  Placement placement;
  std::optional<Filter> filter;  ///< Empty until the actor's material is known.
};

/// What an actor of a 2D scene shows, and where.
struct SpriteFigure {
  /// Its parts. An actor of one sprite has one, whose placement is the default.
  std::vector<PlacedLook> looks;
  std::optional<Size> size;  ///< The frame of an actor of parts.
  Placement placement;
};

/// The keys of an actor that read_sprite_figure reads.
std::vector<std::string> sprite_figure_keys();
/// Adds its pictures to `library`. `filter` is the scene's.
Result<SpriteFigure> read_sprite_figure(const Node& actor, std::optional<Filter> filter,
                                        SpriteLibrary& library, const SceneFiles& files,
                                        std::vector<Error>& warnings);

}  // namespace actorfx::detail
