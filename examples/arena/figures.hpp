#pragma once

#include <actorfx/draw/sprite.hpp>
#include <string_view>
#include <vector>

// What is made of many parts: the knight, a panel and a line of text.

namespace arena {

/// Parts, and the frames that they point at.
class Figure {
 public:
  void clear();
  void add(const actorfx::SpriteFrame& frame, const actorfx::Placement& placement);
  /// They last until the next change.
  std::span<const actorfx::Part> parts();

 private:
  std::vector<actorfx::SpriteFrame> frames_;
  std::vector<actorfx::Part> parts_;
};

inline constexpr actorfx::Size knight_size{192, 192};

/// He sways with `seconds`, and brings his sword down as `swing` goes from 0 to 1.
void add_knight(Figure& figure, actorfx::Texture parts, float seconds, float swing);
/// Nine slices: the corners keep their size, and the rest stretches.
void add_panel(Figure& figure, actorfx::Texture sheet, actorfx::Size size);
void add_text(Figure& figure, actorfx::Texture sheet, std::string_view text, actorfx::Vec2 centre,
              float size, actorfx::Color color);

}  // namespace arena
