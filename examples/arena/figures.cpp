#include "figures.hpp"

#include <array>
#include <cmath>

namespace arena {
namespace {

struct Limb {
  actorfx::Rect cell;    ///< In knight-parts.png.
  actorfx::Vec2 corner;  ///< Where the cell's top left lies in the knight's frame, at rest.
  actorfx::Vec2 joint;   ///< What it turns about, in that frame.
  float sway;            ///< Degrees.
  float swing;           ///< Degrees.
};

constexpr Limb limbs[] = {
    {{4, 4, 110, 80}, {10, 100}, {96, 108}, 5, -10},     // cape
    {{124, 4, 88, 68}, {22, 2}, {96, 32}, 6, 14},        // plume
    {{178, 94, 40, 40}, {100, 148}, {112, 154}, 0, 14},  // far leg
    {{228, 94, 40, 40}, {64, 148}, {86, 154}, 0, -20},   // near leg
    {{222, 4, 84, 66}, {66, 102}, {99, 156}, 0, 0},      // body
    {{316, 4, 56, 128}, {126, 32}, {146, 133}, -4, 85},  // sword
    {{4, 94, 94, 102}, {50, 18}, {99, 110}, 1.5F, 7},    // helmet
    {{108, 94, 60, 72}, {38, 104}, {72, 124}, 3, 18},    // shield
};

// In sheet.png.
constexpr actorfx::Rect panel_cell{520, 200, 48, 48};
constexpr int panel_corner = 18;

}  // namespace

void Figure::clear() {
  frames_.clear();
  parts_.clear();
}

void Figure::add(const actorfx::SpriteFrame& frame, const actorfx::Placement& placement) {
  frames_.push_back(frame);
  parts_.push_back({.placement = placement});
}

std::span<const actorfx::Part> Figure::parts() {
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    parts_[i].frame = &frames_[i];
  }
  return parts_;
}

void add_knight(Figure& figure, actorfx::Texture parts, float seconds, float swing) {
  for (const Limb& limb : limbs) {
    const actorfx::Vec2 pivot{
        (limb.joint.x - limb.corner.x) / static_cast<float>(limb.cell.width),
        (limb.joint.y - limb.corner.y) / static_cast<float>(limb.cell.height)};
    figure.add({parts, {.rect = limb.cell, .pivot = pivot}},
               {.position = limb.joint,
                .rotation = limb.sway * std::sin(3 * seconds) + limb.swing * swing});
  }
}

void add_panel(Figure& figure, actorfx::Texture sheet, actorfx::Size size) {
  const auto cuts = [](int side) { return std::array{0, panel_corner, side - panel_corner, side}; };
  const std::array from = cuts(panel_cell.width);
  const std::array across = cuts(size.width);
  const std::array down = cuts(size.height);
  const auto stretch = [&](const std::array<int, 4>& to, int i) {
    return static_cast<float>(to[i + 1] - to[i]) / static_cast<float>(from[i + 1] - from[i]);
  };
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) {
      const actorfx::Rect slice{panel_cell.x + from[x], panel_cell.y + from[y],
                                from[x + 1] - from[x], from[y + 1] - from[y]};
      figure.add({sheet, {.rect = slice, .pivot = {0, 0}}},
                 {.position = {static_cast<float>(across[x]), static_cast<float>(down[y])},
                  .scale = {stretch(across, x), stretch(down, y)}});
    }
  }
}

void add_text(Figure& figure, actorfx::Texture sheet, std::string_view text, actorfx::Vec2 centre,
              float size, actorfx::Color color) {
  constexpr std::string_view letters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const float advance = 36 * size;
  float x = centre.x - advance * static_cast<float>(text.size() - 1) / 2;
  for (const char letter : text) {
    if (const int at = static_cast<int>(letters.find(letter)); at >= 0) {
      figure.add({sheet, {.rect = {at % 12 * 48, at / 12 * 64, 48, 64}}},
                 {.position = {x, centre.y}, .scale = {size, size}, .tint = color});
    }
    x += advance;
  }
}

}  // namespace arena
