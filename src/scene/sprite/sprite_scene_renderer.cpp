#include <algorithm>
#include <cmath>

#include "actorfx/gl/sprite_renderer.hpp"
#include "core/definition/material_data.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "scene/batch/cell_pixels.hpp"
#include "scene/scene_renderer.hpp"
#include "scene/sprite/sprite_figure.hpp"
#include "scene/sprite/sprite_textures.hpp"

namespace actorfx::detail {
namespace {

/// The texel corner nearest a frame's pivot. Frames of one animation are lined up on it, so that
/// none falls between pixels.
Vec2 pivot_corner(const Frame& frame) {
  return {std::round(frame.pivot.x * static_cast<float>(frame.size.width)),
          std::round(frame.pivot.y * static_cast<float>(frame.size.height))};
}

class SpriteSceneRenderer final : public SceneRenderer {
 public:
  Status read(const Scene& scene, const SceneFiles& files, std::vector<Error>& warnings) {
    ACTORFX_TRY(expect_scene_keys(scene, {}, sprite_figure_keys()));
    name_ = scene.name();
    alone_ = scene.alone;
    size_ = scene.size;
    scale_ = scene.scale;
    padding_ = scene.padding;
    background_ = stored_color(scene.background, scene.encoding);
    pass_ = {.encoding = scene.encoding, .view = scene.view};
    figures_.reserve(scene.actors().size());
    for (const Node& actor : scene.actors()) {
      ACTORFX_TAKE(figures_.emplace_back(),
                   read_sprite_figure(actor, scene.filter, library_, files, warnings));
    }
    return {};
  }

  void add_motion(const SceneWorld& actors, Motion& motion) const override {
    for (std::size_t index = 0; index < figures_.size(); ++index) {
      for (const PlacedLook& placed : figures_[index].looks) {
        if (const SpriteLibrary::Look& look = look_of(placed); look.moves()) {
          actors.add_animation(motion, index, look.length,
                               look.animation.steps == 0 ? SceneWorld::Ending::loops
                                                         : SceneWorld::Ending::holds_frame);
        }
      }
    }
  }

  Result<Canvas> lay_out(SceneWorld& actors, const Timeline& timeline,
                         std::vector<Error>& warnings) override {
    choose_filters(actors, warnings);
    Box box{0, 0, 0, 0};
    if (alone_) {
      ACTORFX_TAKE(box, frame_lone_sprite(actors, timeline));
    } else {
      box = {0, 0, static_cast<float>(size_->width), static_cast<float>(size_->height)};
      box.grow(static_cast<float>(padding_.value_or(0)));
    }
    const double width = box.right - box.left;
    const double height = box.bottom - box.top;
    Canvas canvas;
    ACTORFX_TAKE(canvas.size, canvas_size(width * scale_, height * scale_, name_));
    pass_.size = {canvas.size.width / enlargement_, canvas.size.height / enlargement_};
    origin_ = {box.left, box.top};
    if (alone_) {
      const Frame& first = library_.frame_at(look_of(figures_.front().looks.front()), 0);
      const Vec2 corner = pivot_corner(first);
      canvas.pivot = {
          static_cast<float>((first.pivot.x * first.size.width - corner.x - box.left) / width),
          static_cast<float>((first.pivot.y * first.size.height - corner.y - box.top) / height)};
    }
    return canvas;
  }

  Status prepare(Device& device) override {
    Result<RenderTarget> target = RenderTarget::create(device, pass_.size, TargetFormat::rgba16f);
    if (!target) {
      return Error{name_, 0, target.error().cause, target.error().cure};
    }
    target_ = *std::move(target);
    renderer_.emplace(device);
    textures_.emplace(device, library_, /*precise=*/true);
    std::vector<int> expected_levels(library_.looks().size());
    for (const SpriteFigure& figure : figures_) {
      for (const PlacedLook& placed : figure.looks) {
        const Sampling sampling = sampling_of(figure, placed);
        if (sampling.mip_levels > expected_levels[placed.look]) {
          expected_levels[placed.look] = sampling.mip_levels;
          textures_->expect(look_of(placed), sampling);
        }
      }
    }
    for (const SpriteFigure& figure : figures_) {
      ACTORFX_TRY(choose_pictures(figure, 0));
    }
    return {};
  }

  Status try_out(const World& world, Actor actor) override {
    target_->bind();
    renderer_->begin(pass_);
    renderer_->draw(world, actor, {.frame = {.rect = {0, 0, 1, 1}}});
    return renderer_->end();
  }

  Result<Image> draw(const SceneWorld& actors, const KeepGoing& keep_going) override {
    target_->clear(background_);
    renderer_->begin(pass_);
    int material_changes = 0;
    for (std::size_t index = 0; index < figures_.size(); ++index) {
      // A new material may take a compile, and ends a batch anyway.
      if (index > 0 && actors.material(index) != actors.material(index - 1) &&
          ++material_changes % materials_between_checks == 0) {
        ACTORFX_TRY(renderer_->end());
        ACTORFX_TRY(keep_going());
        renderer_->begin(pass_);
      }
      ACTORFX_TRY(choose_pictures(figures_[index], actors.actor_time(index)));
      queue(figures_[index], actors.world(), actors.actor(index));
    }
    ACTORFX_TRY(renderer_->end());
    ACTORFX_TAKE(Image image, read_straight(*target_));
    return enlargement_ == 1 ? std::move(image) : enlarge(image, enlargement_);
  }

 private:
  static constexpr int materials_between_checks = 8;

  /// In texels for a lone sprite, with its pivot at 0; else in the scene's pixels.
  struct Box {
    float left;
    float top;
    float right;
    float bottom;

    void grow(float by) { *this = {left - by, top - by, right + by, bottom + by}; }
    void include(const Box& other) {
      *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
               std::max(bottom, other.bottom)};
    }
    static Box around(const Frame& frame) {
      const Vec2 corner = pivot_corner(frame);
      return {-corner.x, -corner.y, static_cast<float>(frame.size.width) - corner.x,
              static_cast<float>(frame.size.height) - corner.y};
    }
  };

  [[nodiscard]] const SpriteLibrary::Look& look_of(const PlacedLook& placed) const {
    return library_.looks()[placed.look];
  }
  [[nodiscard]] float drawn_scale() const { return static_cast<float>(scale_ / enlargement_); }
  [[nodiscard]] Sampling sampling_of(const SpriteFigure& figure, const PlacedLook& placed) const {
    // Parts are also drawn at their own scale alone, to be flattened.
    const float most = figure.size ? 1 : INFINITY;
    const auto pixels = [&](float scale) {
      return std::min(std::abs(scale) * drawn_scale(), most);
    };
    const Vec2 outer = figure.placement.scale;
    const Vec2 inner = placed.placement.scale;
    return Sampling::at(*placed.filter, {pixels(outer.x) * inner.x, pixels(outer.y) * inner.y});
  }

  /// Fills `pictures_`.
  Status choose_pictures(const SpriteFigure& figure, double actor_time) {
    pictures_.clear();
    for (const PlacedLook& placed : figure.looks) {
      ACTORFX_TAKE(pictures_.emplace_back(),
                   textures_->picture(look_of(placed), sampling_of(figure, placed), actor_time));
    }
    return {};
  }

  /// With `pictures_`.
  void queue(const SpriteFigure& figure, const World& world, Actor actor) {
    Placement placement = figure.placement;
    if (alone_) {
      const Vec2 corner = pivot_corner(pictures_.front().frame);
      placement = {.position = {-corner.x, -corner.y}, .pivot = Vec2{0, 0}};
    }
    const float zoom = drawn_scale();
    placement.position = {(placement.position.x - origin_.x) * zoom,
                          (placement.position.y - origin_.y) * zoom};
    placement.scale = {placement.scale.x * zoom, placement.scale.y * zoom};
    if (!figure.size) {
      return renderer_->draw(world, actor, pictures_.front(), placement);
    }
    parts_.clear();
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
      parts_.push_back({&pictures_[i], figure.looks[i].placement});
    }
    renderer_->draw_parts(world, actor, *figure.size, parts_, placement);
  }

  /// Pixel art is drawn at its own size and then enlarged, so that no effect splits a pixel.
  void choose_filters(const SceneWorld& actors, std::vector<Error>& warnings) {
    bool all_pixel_art = !figures_.empty();
    for (std::size_t index = 0; index < figures_.size(); ++index) {
      const bool pixel_art = Access::data(actors.material(index)).pixel_art;
      for (PlacedLook& placed : figures_[index].looks) {
        placed.filter = placed.filter.value_or(pixel_art ? Filter::nearest : Filter::linear);
        all_pixel_art = all_pixel_art && pixel_art && placed.filter == Filter::nearest;
      }
    }
    if (all_pixel_art && scale_ >= 1 && scale_ == std::floor(scale_)) {
      enlargement_ = static_cast<int>(std::min(scale_, 65536.0));
    } else if (all_pixel_art) {
      warnings.push_back({name_, 0,
                          "a scale of " + format_number(static_cast<float>(scale_)) +
                              " gives pixel art pixels of uneven size",
                          "Use a whole number"});
    }
  }

  /// All of its frames, and all that its effects draw in any frame of the timeline.
  Result<Box> frame_lone_sprite(SceneWorld& actors, const Timeline& timeline) const {
    const SpriteLibrary::Look& look = look_of(figures_.front().looks.front());
    Box box = Box::around(library_.frame_at(look, 0));
    for (const Frame& frame : library_.frames_of(look)) {
      box.include(Box::around(frame));
    }
    if (size_) {
      const auto width = static_cast<float>(size_->width);
      const auto height = static_cast<float>(size_->height);
      const float left = std::ceil((box.left + box.right - width) / 2);
      const float top = std::ceil((box.top + box.bottom - height) / 2);
      box = {left, top, left + width, top + height};
    }
    if (size_ || padding_) {
      box.grow(static_cast<float>(padding_.value_or(0)));
      return box;
    }
    const MaterialData& material = Access::data(actors.material(0));
    for (int step = 0; step < timeline.frames; ++step) {
      ACTORFX_TRY(actors.move_to(timeline.time(step)));
      const Frame& frame = library_.frame_at(look, actors.actor_time(0));
      const std::vector<float> values = actors.values(0);
      const Margin margin = material.margin(values.data(), frame.size, 1 / drawn_scale());
      const Margin travel = material.travel(values.data(), frame.size, 1 / drawn_scale(), margin);
      // Less a hair, so that float error in a whole number does not add a texel.
      const auto reach = [&](int side) { return std::ceil(travel[side] - 1e-3F); };
      const Box body = Box::around(frame);
      box.include({body.left - reach(0), body.top - reach(1), body.right + reach(2),
                   body.bottom + reach(3)});
    }
    return box;
  }

  std::string name_;
  bool alone_ = false;
  std::optional<Size> size_;
  std::optional<int> padding_;
  double scale_ = 1;
  int enlargement_ = 1;  ///< The part of `scale_` that is applied after drawing.
  Vec2 origin_;          ///< What lies at the canvas's top left corner.
  Color background_;
  SpritePass pass_;
  SpriteLibrary library_;
  std::vector<SpriteFigure> figures_;
  // Of the figure that is being drawn.
  std::vector<SpriteFrame> pictures_;
  std::vector<Part> parts_;

  std::optional<SpriteTextures> textures_;
  std::optional<RenderTarget> target_;
  std::optional<SpriteRenderer> renderer_;
};

}  // namespace

Result<std::unique_ptr<SceneRenderer>> read_sprite_scene_renderer(const Scene& scene,
                                                                  const SceneFiles& files,
                                                                  std::vector<Error>& warnings) {
  auto renderer = std::make_unique<SpriteSceneRenderer>();
  ACTORFX_TRY(renderer->read(scene, files, warnings));
  return std::unique_ptr<SceneRenderer>(std::move(renderer));
}

}  // namespace actorfx::detail
