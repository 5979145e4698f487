#include "scene/batch/sheet_baker.hpp"

#include <algorithm>
#include <cmath>

#include "core/definition/material_data.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "draw/sprite/placing.hpp"
#include "gl/mesh/mesh_program.hpp"
#include "scene/batch/sheet_assembly.hpp"

namespace actorfx::detail {
namespace {

/// What `--size` cuts off is worth a warning from this alpha on, and not for a glow's faint rim.
constexpr int noticed_alpha = 32;

bool holds(const Rect& outer, const Rect& inner) {
  return inner.width == 0 || enclose(outer, inner) == outer;
}

/// The input's own frames, and all that was drawn. Where that reaches beyond them, a clear pixel
/// follows, into which a filtered edge can fade.
Rect cell_around(const Rect& body, const std::vector<Patch>& cells) {
  const Rect drawn = enclose_all(cells, body);
  const auto rim = [&](bool beyond) { return beyond || body.width == 0 ? 1 : 0; };
  const int left = rim(drawn.x < body.x);
  const int top = rim(drawn.y < body.y);
  return {drawn.x - left, drawn.y - top,
          drawn.width + left + rim(drawn.x + drawn.width > body.x + body.width),
          drawn.height + top + rim(drawn.y + drawn.height > body.y + body.height)};
}

}  // namespace

Result<SheetBaker> SheetBaker::plan(SheetRequest request, const SceneFiles& files) {
  SheetBaker baker;
  ACTORFX_TAKE(baker.takes_, plan_takes(request, files, baker.warnings_));
  baker.pixel_art_ = Access::data(baker.takes_[0].actors.material(0)).pixel_art;
  const double scale = request.look.scale;
  if (baker.pixel_art_ && scale >= 1 && scale == std::floor(scale)) {
    baker.enlargement_ = static_cast<int>(std::min(scale, 65536.0));
  } else if (baker.pixel_art_) {
    baker.warnings_.push_back({"--scale", 0,
                               "a scale of " + format_number(static_cast<float>(scale)) +
                                   " gives pixel art pixels of uneven size",
                               "Use a whole number"});
  }
  baker.request_ = std::move(request);
  return baker;
}

CellStage SheetBaker::stage_on(Device& device) const {
  return {request_, device, pixel_art_, static_cast<float>(request_.look.scale / enlargement_)};
}

Result<DrawnSheet> SheetBaker::draw(Device& device, const std::string& name, const Atlas& atlas,
                                    const Image& image, const OnCell& on_cell) {
  DrawnSheet sheet{name};
  std::optional<KeptPalette> palette;
  if (request_.keep_palette) {
    ACTORFX_TAKE(palette, KeptPalette::of(atlas, image));
  }
  ACTORFX_TAKE(const auto source,
               open_sprite_cells(stage_on(device), atlas, image, name, sheet.warnings));
  ACTORFX_TRY(draw_cells(*source, palette ? &*palette : nullptr, on_cell, sheet));
  return sheet;
}

Result<DrawnSheet> SheetBaker::draw(Device& device, const std::string& name, const Model& model,
                                    const OnCell& on_cell) {
  DrawnSheet sheet{.name = name, .warnings = model.warnings};
  for (const Take& take : takes_) {
    const std::vector<Error> skipped = mesh_warnings(Access::data(take.actors.material(0)));
    sheet.warnings.insert(sheet.warnings.end(), skipped.begin(), skipped.end());
  }
  if (request_.keep_palette) {
    sheet.warnings.push_back({model.name, 0, "a model has no palette to keep",
                              "To limit its colours, use the palette effect"});
  }
  ACTORFX_TAKE(const auto source, open_model_cells(stage_on(device), model, name, sheet.warnings));
  ACTORFX_TRY(draw_cells(*source, nullptr, on_cell, sheet));
  return sheet;
}

std::vector<Shot> SheetBaker::add_clip(const Take& take, const CellSource& source,
                                       DrawnSheet& sheet) {
  const SourceLayout& layout = source.layout();
  const std::size_t count = take.times.size();
  // Under a loop, the body's animation is sped up or slowed a little, to close with it.
  const double body_seconds =
      take.loops && layout.cycle > 0
          ? std::max(std::round(take.seconds / layout.cycle), 1.0) * layout.cycle
          : take.seconds;
  const std::vector<double> body_times = spread_times(body_seconds, static_cast<int>(count), true);
  std::vector<Shot> shots;
  for (std::size_t view = 0; view < layout.views.size(); ++view) {
    const std::string wanted = take.clip + layout.views[view];
    std::string tag = wanted;
    for (int use = 2; index_of(sheet.atlas.animations, tag) >= 0; ++use) {
      tag = wanted + "#" + std::to_string(use);
    }
    if (tag != wanted) {
      sheet.warnings.push_back({sheet.atlas.name, 0,
                                "it already has a tag " + quote(wanted) +
                                    ", so engines know the clip's as " + quote(tag),
                                "Rename the tag, or give the clip another name in a material"});
    }
    add_tagged_cells(sheet.atlas, sheet.name, tag, count, take.seconds);
    sheet.atlas.animations.back().steps = take.loops ? 0 : count;
    for (std::size_t cell = 0; cell < count; ++cell) {
      shots.push_back({take.times[cell], source.pose_under_clip(body_times[cell], view)});
    }
  }
  return shots;
}

Result<Rect> SheetBaker::fixed_cell(const SourceLayout& layout) const {
  if (!request_.look.size) {
    return Rect{};
  }
  const double scale = request_.look.scale / enlargement_;
  const double width = std::max(std::round(request_.look.size->width * scale), 1.0);
  const double height = std::max(std::round(request_.look.size->height * scale), 1.0);
  const double left = std::ceil(layout.centre.x - width / 2);
  const double top = std::ceil(layout.centre.y - height / 2);
  return pixels_around(left, top, left + width, top + height, layout.own.name);
}

Status SheetBaker::draw_cells(CellSource& source, KeptPalette* palette, const OnCell& on_cell,
                              DrawnSheet& sheet) {
  const SourceLayout& layout = source.layout();
  sheet.atlas = layout.own;
  sheet.pivot = layout.pivot;
  std::size_t total = layout.poses.size();
  for (const Take& take : takes_) {
    total += take.times.size() * layout.views.size();
  }
  if (total > max_sheet_cells) {
    return Error{sheet.atlas.name, 0, "its sheet would have more than 10,000 cells",
                 "Lower --frames or --fps, or bake fewer clips, angles or --model-animations"};
  }
  ACTORFX_TAKE(const Rect fixed, fixed_cell(layout));
  bool is_cut = false;
  double pixels = 0;
  const auto keep = [&](Patch&& patch) -> Status {
    if (palette != nullptr) {
      palette->apply(patch);
    }
    const Rect all = patch.rect();
    is_cut = is_cut || (fixed.width > 0 && !holds(fixed, visible_rect(patch, all, noticed_alpha)));
    const Rect kept = visible_rect(patch, fixed.width > 0 ? fixed : all);
    // Checked as it goes, so that a sheet which cannot be made never fills the memory.
    pixels += 1.0 * kept.width * kept.height * enlargement_ * enlargement_;
    if (pixels > 1.0 * max_image_side * max_image_side) {
      return sheet_too_large(sheet.atlas.name);
    }
    sheet.cells.push_back(cut_out(patch, kept));
    return on_cell ? on_cell(sheet.cells.size(), total) : Status();
  };

  std::vector<Shot> own;
  for (const Pose& pose : layout.poses) {
    own.push_back({0, pose});
  }
  ACTORFX_TRY(source.draw(takes_[0].actors, own, keep));
  for (std::size_t index = 1; index < takes_.size(); ++index) {
    Take& take = takes_[index];
    ACTORFX_TRY(source.draw(take.actors, add_clip(take, source, sheet), keep));
  }
  if (is_cut) {
    sheet.warnings.push_back({sheet.atlas.name, 0, "cells of that --size cut off part of it",
                              "Leave --size out for cells that hold everything, and use --scale"});
  }
  sheet.cell = fixed.width > 0 ? fixed : cell_around(layout.body, sheet.cells);
  return enlarge_cells(sheet);
}

Status SheetBaker::enlarge_cells(DrawnSheet& sheet) const {
  const int by = enlargement_;
  if (by == 1) {
    return {};
  }
  const Rect cell = sheet.cell;
  ACTORFX_TAKE(sheet.cell,
               pixels_around(1.0 * cell.x * by, 1.0 * cell.y * by, 1.0 * (cell.x + cell.width) * by,
                             1.0 * (cell.y + cell.height) * by, sheet.atlas.name));
  sheet.pivot = {sheet.pivot.x * static_cast<float>(by), sheet.pivot.y * static_cast<float>(by)};
  for (Patch& patch : sheet.cells) {
    patch = {patch.x * by, patch.y * by, enlarge(patch.image, by)};
  }
  return {};
}

}  // namespace actorfx::detail
