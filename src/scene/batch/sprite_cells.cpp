#include <algorithm>
#include <cmath>

#include "actorfx/gl/sprite_renderer.hpp"
#include "core/definition/material_data.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "draw/sprite/placing.hpp"
#include "gl/device_state.hpp"
#include "scene/batch/cell_source.hpp"
#include "scene/sprite/sprite_textures.hpp"

namespace actorfx::detail {
namespace {

/// Leaves out the animations that a reader made up, where the file has better ones: "all" after
/// the tags of a timeline, and the row of a grid that has only one.
std::vector<AtlasAnimation> animations_to_keep(const Atlas& atlas) {
  std::vector<AtlasAnimation> kept = atlas.animations;
  const bool made_up =
      !kept.empty() && kept.back().frames.size() == atlas.frames.size() &&
      (kept.back().name == "row0" ||
       (kept.back().name == "all" && (kept.size() > 1 || atlas.frames.size() == 1)));
  if (made_up) {
    kept.pop_back();
  }
  return kept;
}

class SpriteCells final : public CellSource {
 public:
  SpriteCells(const CellStage& stage, const Atlas& atlas)
      : stage_(stage), atlas_(atlas), renderer_(stage.device) {}
  ~SpriteCells() override {
    stage_.device.destroy_texture(texture_);
    // Its distance fields would stay until their atlas had grown to its full size.
    Access::state(stage_.device).sprites.atlas.forget();
  }

  Status lay_out(const std::string& name) {
    layout_.own = {
        .name = atlas_.name, .frames = atlas_.frames, .animations = animations_to_keep(atlas_)};
    if (atlas_.frames.size() == 1 && atlas_.frames[0].name == "0") {
      layout_.own.frames[0].name = name;
    }
    for (std::size_t index = 0; index < atlas_.frames.size(); ++index) {
      layout_.poses.push_back({static_cast<int>(index)});
      ACTORFX_TAKE(const Rect area, area_of(atlas_.frames[index].frame, {}));
      layout_.body = index == 0 ? area : enclose(layout_.body, area);
    }
    const Rect& body = layout_.body;
    layout_.centre = {static_cast<float>(2 * body.x + body.width) / 2,
                      static_cast<float>(2 * body.y + body.height) / 2};
    const Vec2 pivot = pivot_of(atlas_.frames[0].frame);
    layout_.pivot = {pivot.x * stage_.scale, pivot.y * stage_.scale};
    return {};
  }

  /// An input that lacks the frame or animation keeps its first frame, as a folder's files differ.
  void choose_what_is_under_clips(std::vector<Error>& warnings) {
    const RenderRequest& look = stage_.request.look;
    Status found;
    if (!look.animation.empty()) {
      const Result<AtlasAnimation> animation = atlas_.find_animation(look.animation);
      found = animation ? Status() : animation.error();
      if (animation) {
        under_clips_ = FrameSchedule(atlas_, *animation);
        layout_.cycle = atlas_.length(*animation);
      }
    } else if (!look.frame.empty()) {
      const Result<std::size_t> frame = atlas_.find_frame(look.frame);
      found = frame ? Status() : frame.error();
      under_clips_ = FrameSchedule(atlas_, {.frames = {frame ? *frame : 0}});
    }
    if (!found) {
      warnings.push_back({atlas_.name, 0,
                          found.error().cause + ", so the clips show its first frame",
                          found.error().cure});
    }
  }

  Status upload(const Image& image) {
    const Sampling sampling = Sampling::at(stage_.pixel_art ? Filter::nearest : Filter::linear,
                                           {stage_.scale, stage_.scale});
    std::vector<ShrunkFrame> shrunk;
    for (const AtlasFrame& item : atlas_.frames) {
      stored_.push_back(item.frame);
      shrunk.push_back({&image, item.frame, sampling.mip_levels});
    }
    std::optional<MipSheet> sheet;
    if (sampling.mip_levels > 0 && (sheet = pack_mip_sheet(shrunk, max_image_side))) {
      stored_ = sheet->frames;
    }
    ACTORFX_TAKE(texture_,
                 stage_.device.create_texture(
                     sheet ? sheet->image : image,
                     {.filter = sampling.filter, .mipmaps = sheet.has_value(), .precise = true}));
    return {};
  }

  [[nodiscard]] const SourceLayout& layout() const override { return layout_; }

  [[nodiscard]] Pose pose_under_clip(double seconds, std::size_t /*view*/) const override {
    return {static_cast<int>(under_clips_.frame_at(seconds))};
  }

  Status draw(SceneWorld& actors, std::span<const Shot> shots, const Sink& sink) override {
    const MaterialData& material = Access::data(actors.material(0));
    const float pixel = 1 / stage_.scale;
    for (const Shot& shot : shots) {
      ACTORFX_TRY(actors.move_to(shot.time));
      const Frame& frame = atlas_.frames[shot.pose.index].frame;
      const std::vector<float> values = actors.values(0);
      const Margin margin = material.margin(values.data(), frame.size, pixel);
      ACTORFX_TAKE(const Rect area,
                   area_of(frame, material.travel(values.data(), frame.size, pixel, margin)));
      const Size size{area.width, area.height};
      ACTORFX_TRY(make_room(size));
      target_->clear({0, 0, 0, 0});
      const Vec2 corner = corner_of(frame);
      renderer_.begin({.size = size});
      renderer_.draw(actors.world(), actors.actor(0), {texture_, stored_[shot.pose.index]},
                     {.position = {corner.x * stage_.scale - static_cast<float>(area.x),
                                   corner.y * stage_.scale - static_cast<float>(area.y)},
                      .scale = {stage_.scale, stage_.scale},
                      .pivot = Vec2{0, 0}});
      ACTORFX_TRY(renderer_.end());
      ACTORFX_TAKE(Image image, read_straight(*target_, size));
      ACTORFX_TRY(sink({area.x, area.y, std::move(image)}));
    }
    return {};
  }

 private:
  static Vec2 pivot_of(const Frame& frame) {
    return {frame.pivot.x * static_cast<float>(frame.size.width),
            frame.pivot.y * static_cast<float>(frame.size.height)};
  }

  /// A frame's top left, in texels from that of the first. Frames are lined up on their pivots, to
  /// the nearest texel, so that none is blurred.
  [[nodiscard]] Vec2 corner_of(const Frame& frame) const {
    const Vec2 first = pivot_of(atlas_.frames[0].frame);
    const Vec2 own = pivot_of(frame);
    return {std::round(first.x) - std::round(own.x), std::round(first.y) - std::round(own.y)};
  }

  [[nodiscard]] Result<Rect> area_of(const Frame& frame, const Margin& beyond) const {
    const Vec2 corner = corner_of(frame);
    const double scale = stage_.scale;
    return pixels_around((corner.x - beyond[0]) * scale, (corner.y - beyond[1]) * scale,
                         (corner.x + static_cast<float>(frame.size.width) + beyond[2]) * scale,
                         (corner.y + static_cast<float>(frame.size.height) + beyond[3]) * scale,
                         atlas_.name);
  }

  /// Cells are drawn into the lower left of one target, which only grows.
  Status make_room(Size size) {
    const Size old = target_ ? target_->size() : Size{};
    if (size.width > old.width || size.height > old.height) {
      target_.reset();
      ACTORFX_TAKE(target_, RenderTarget::create(stage_.device,
                                                 {std::max(size.width, old.width),
                                                  std::max(size.height, old.height)},
                                                 TargetFormat::rgba16f));
    }
    return {};
  }

  CellStage stage_;
  const Atlas& atlas_;
  SourceLayout layout_;
  FrameSchedule under_clips_;
  Texture texture_;
  std::vector<Frame> stored_;  ///< The atlas's frames, where they lie in `texture_`.
  SpriteRenderer renderer_;
  std::optional<RenderTarget> target_;
};

}  // namespace

Result<std::unique_ptr<CellSource>> open_sprite_cells(const CellStage& stage, const Atlas& atlas,
                                                      const Image& image, const std::string& name,
                                                      std::vector<Error>& warnings) {
  auto cells = std::make_unique<SpriteCells>(stage, atlas);
  ACTORFX_TRY(cells->lay_out(name));
  cells->choose_what_is_under_clips(warnings);
  ACTORFX_TRY(cells->upload(image));
  return std::unique_ptr<CellSource>(std::move(cells));
}

}  // namespace actorfx::detail
