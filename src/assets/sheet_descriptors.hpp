#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "actorfx/assets/atlas.hpp"

// What each engine needs beside a sheet of `actorfx bake`. docs/baking.md describes the forms.

namespace actorfx::detail {

enum class SheetForm { aseprite, phaser, pixi, cocos, godot, gamemaker };
inline constexpr std::array<std::string_view, 6> sheet_form_names = {
    "aseprite", "phaser", "pixi", "cocos", "godot", "gamemaker"};

struct SheetLayout {
  std::string name;  ///< Of its files, without an extension.
  Atlas atlas;       ///< As assets/atlas_writer.hpp takes it, but with any animations.
  Size size;
  Vec2 strip_origin;  ///< The pivot, in pixels of a strip's cell.
};

struct SheetText {
  std::string file;
  std::string text;
};
std::vector<SheetText> describe_sheet(const SheetLayout& sheet, SheetForm form);

/// One animation as a row of cells in a file of its own, which is what GameMaker imports.
struct SheetStrip {
  std::string file;
  AtlasAnimation animation;
};
std::vector<SheetStrip> strips_of(const SheetLayout& sheet);

}  // namespace actorfx::detail
