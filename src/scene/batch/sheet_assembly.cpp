#include "scene/batch/sheet_assembly.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <string_view>
#include <tuple>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "scene/sheet.hpp"

namespace actorfx::detail {
namespace {

/// Pixels that each cell owns on every side, so that linear filtering never reaches a neighbour.
constexpr int cell_rim = 1;

Rect with_rim(const Rect& rect, int rim = cell_rim) {
  return {rect.x - rim, rect.y - rim, rect.width + 2 * rim, rect.height + 2 * rim};
}

/// Puts the slots, in this order, into rows of at most `width`. Gives the size that they take.
Size fill_shelves(const std::vector<Rect*>& slots, int width) {
  Size used;
  int x = 0;
  int y = 0;
  for (Rect* slot : slots) {
    const Rect outer = with_rim(*slot);
    if (x + outer.width > width) {
      x = 0;
      y = used.height;
    }
    slot->x = x + cell_rim;
    slot->y = y + cell_rim;
    x += outer.width;
    used = {std::max(used.width, x), std::max(used.height, y + outer.height)};
  }
  return used;
}

/// Shelf packing, tallest first, at whichever of some widths gives the smallest sheet that is about
/// square. Slots of one size keep their order, and so form a grid.
Result<Size> pack_slots(std::vector<Rect*> slots, const std::string& input) {
  std::stable_sort(slots.begin(), slots.end(),
                   [](const Rect* a, const Rect* b) { return a->height > b->height; });
  double area = 0;
  int widest = 0;
  for (const Rect* slot : slots) {
    const Rect outer = with_rim(*slot);
    area += 1.0 * outer.width * outer.height;
    widest = std::max(widest, outer.width);
  }
  int best_width = 0;
  double least = INFINITY;
  for (int step = 0; step <= 16; ++step) {
    const double wanted = std::max<double>(std::sqrt(area) * (0.85 + step * 0.05), widest);
    const auto width = static_cast<int>(std::min<double>(wanted, max_image_side));
    const Size size = fill_shelves(slots, width);
    // A GPU's limit is on the longer side.
    const int longer = std::max(size.width, size.height);
    const double cost = 2.0 * size.width * size.height + 1.0 * longer * longer;
    if (longer <= max_image_side && cost < least) {
      least = cost;
      best_width = width;
    }
  }
  if (best_width == 0) {
    return sheet_too_large(input);
  }
  return fill_shelves(slots, best_width);
}

/// Copies a patch into `slot`, which shows `shown` of it, and continues its colours in `around`.
void put_patch(const Patch& patch, const Rect& shown, const Rect& slot, const Rect& around,
               Image& image) {
  if (patch.empty()) {
    return;
  }
  const Rect placed{slot.x + patch.x - shown.x, slot.y + patch.y - shown.y, patch.image.width,
                    patch.image.height};
  paste(patch.image, placed.x, placed.y, image);
  const Rect reach = with_rim(placed, color_reach);
  const int left = std::max(reach.x, around.x);
  const int top = std::max(reach.y, around.y);
  continue_colors(image,
                  {left, top, std::min(reach.x + reach.width, around.x + around.width) - left,
                   std::min(reach.y + reach.height, around.y + around.height) - top});
}

/// For each cell, the first one with the same pixels.
std::vector<std::size_t> first_twins(const std::vector<Patch>& cells) {
  std::map<std::pair<int, std::string_view>, std::size_t> seen;
  std::vector<std::size_t> firsts;
  for (const Patch& patch : cells) {
    const std::vector<std::uint8_t>& pixels = patch.image.pixels;
    const std::string_view bytes(reinterpret_cast<const char*>(pixels.data()), pixels.size());
    firsts.push_back(seen.try_emplace({patch.image.width, bytes}, firsts.size()).first->second);
  }
  return firsts;
}

Vec2 pivot_within(const DrawnSheet& sheet, const Rect& cell) {
  return {(sheet.pivot.x - static_cast<float>(cell.x)) / static_cast<float>(cell.width),
          (sheet.pivot.y - static_cast<float>(cell.y)) / static_cast<float>(cell.height)};
}

/// Gives each frame of `atlas` its place.
Result<Image> pack_cells(const DrawnSheet& sheet, bool trim, Atlas& atlas) {
  const Rect& cell = sheet.cell;
  std::vector<std::size_t> firsts(sheet.cells.size());
  std::iota(firsts.begin(), firsts.end(), 0);
  if (trim) {
    firsts = first_twins(sheet.cells);
  }
  std::vector<Rect> shown;
  std::vector<Rect*> slots;
  for (std::size_t index = 0; index < sheet.cells.size(); ++index) {
    const Patch& patch = sheet.cells[index];
    // Engines refuse a frame with no pixels.
    const Rect trimmed = patch.empty() ? Rect{cell.x, cell.y, 1, 1} : patch.rect();
    const Rect& part = shown.emplace_back(trim ? trimmed : cell);
    Frame& frame = atlas.frames[index].frame;
    frame = {.rect = part,
             .trim_x = part.x - cell.x,
             .trim_y = part.y - cell.y,
             .size = {cell.width, cell.height},
             .pivot = pivot_within(sheet, cell)};
    if (firsts[index] == index) {
      slots.push_back(&frame.rect);
    }
  }
  ACTORFX_TAKE(const Size size, pack_slots(slots, atlas.name));
  Image image = clear_image(size);
  for (std::size_t index = 0; index < sheet.cells.size(); ++index) {
    const Rect slot = atlas.frames[index].frame.rect = atlas.frames[firsts[index]].frame.rect;
    if (const Rect& part = shown[index]; firsts[index] == index) {
      put_patch(sheet.cells[index], part, slot, with_rim(slot), image);
      // Beyond a trimmed side it is clear. Beyond the cell's own, a tile must meet its like.
      extrude(image, slot,
              {part.x == cell.x, part.y == cell.y, part.x + part.width == cell.x + cell.width,
               part.y + part.height == cell.y + cell.height});
    }
  }
  return image;
}

/// GameMaker's strips have no gutter, so with `trim` a clear pixel is kept round what shows.
Rect strip_cell(const DrawnSheet& sheet, bool trim) {
  const Rect drawn = enclose_all(sheet.cells);
  return trim && drawn.width > 0 ? with_rim(drawn) : sheet.cell;
}

Result<Image> make_strip(const DrawnSheet& sheet, const SheetStrip& strip, const Rect& cell) {
  const auto count = static_cast<int>(strip.animation.frames.size());
  if (1.0 * count * cell.width > max_image_side) {
    return Error{sheet.atlas.name, 0,
                 "the strip " + quote(strip.file) + " would be wider than 16384 pixels",
                 "Lower --frames, --fps or --scale, or add --trim"};
  }
  Image image = clear_image({count * cell.width, cell.height});
  for (int step = 0; step < count; ++step) {
    const Rect slot{step * cell.width, 0, cell.width, cell.height};
    put_patch(sheet.cells[strip.animation.frames[step]], cell, slot, slot, image);
  }
  return image;
}

}  // namespace

Error sheet_too_large(const std::string& input) {
  return {input, 0, "its cells do not fit a sheet of 16384 pixels a side",
          "Add --trim, lower --frames, --fps or --scale, or bake fewer clips, angles or "
          "--model-animations"};
}

Result<std::vector<SheetFile>> assemble_sheet(const DrawnSheet& sheet, SheetForm form, bool trim) {
  SheetLayout layout{sheet.name, sheet.atlas};
  layout.atlas.image = sheet.name + ".png";
  ACTORFX_TAKE(Image image, pack_cells(sheet, trim, layout.atlas));
  layout.size = {image.width, image.height};
  std::vector<SheetFile> files;
  files.push_back({layout.atlas.image, std::move(image)});
  if (form == SheetForm::gamemaker) {
    const Rect cell = strip_cell(sheet, trim);
    layout.strip_origin = {sheet.pivot.x - static_cast<float>(cell.x),
                           sheet.pivot.y - static_cast<float>(cell.y)};
    for (const SheetStrip& strip : strips_of(layout)) {
      ACTORFX_TAKE(Image pixels, make_strip(sheet, strip, cell));
      files.push_back({strip.file, std::move(pixels)});
    }
  }
  for (SheetText& descriptor : describe_sheet(layout, form)) {
    files.push_back({std::move(descriptor.file), std::move(descriptor.text)});
  }
  return files;
}

}  // namespace actorfx::detail
