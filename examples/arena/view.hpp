#pragma once

#include <actorfx/gl/sprite_renderer.hpp>
#include <string_view>

#include "figures.hpp"
#include "game.hpp"

namespace arena {

struct Art {
  actorfx::Texture backdrop;
  actorfx::Texture sheet;
  actorfx::Texture knight;
  actorfx::Texture slime;
};

/// Draws the backdrop, then fighters, shadows, sparks, letters and the button in one draw call.
class View {
 public:
  View(actorfx::Device& device, const Game& game, const Art& art)
      : sprites_(device), game_(game), art_(art) {}

  /// Compiles the programs, so that no first hit stutters.
  actorfx::Status prepare(const actorfx::Material& material);
  /// `pixels` is the size of the framebuffer, over which the field is stretched.
  actorfx::Status draw(actorfx::Size pixels);
  [[nodiscard]] actorfx::SpriteStats stats() const { return stats_; }

 private:
  void draw_cell(actorfx::Rect cell, const actorfx::Placement& placement);
  void draw_text(std::string_view text, Vec2 centre, float size, actorfx::Color color = {});
  void draw_fighter(const Fighter& fighter);
  void draw_particle(const Particle& particle);
  void draw_labels();
  void draw_button();

  actorfx::SpriteRenderer sprites_;
  const Game& game_;
  Art art_;
  Figure figure_;
  actorfx::SpriteStats stats_;
  int frame_ = 0;
};

}  // namespace arena
