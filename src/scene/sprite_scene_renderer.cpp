#include <algorithm>
#include <cmath>

#include "actorfx/gl/sprite_renderer.hpp"
#include "core/definition/material_data.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "scene/scene_renderer.hpp"
#include "scene/sprite_textures.hpp"

namespace actorfx::detail {
namespace {

Result<Vec2> read_point(const Node& node) {
  ACTORFX_TAKE(const Value value, read_vector(node, 2));
  return Vec2{value[0], value[1]};
}

Result<Placement> read_placement(const Node& actor, std::vector<Error>& warnings) {
  Placement placement{.pivot = Vec2{0.5F, 0.5F}};
  ACTORFX_TRY(read_optional(actor, "position", placement.position, read_point));
  ACTORFX_TRY(read_optional(actor, "pivot", placement.pivot, read_point));
  ACTORFX_TRY(read_optional(actor, "scale", placement.scale, read_point));
  ACTORFX_TRY(read_optional(actor, "rotation", placement.rotation, read_number));
  ACTORFX_TRY(read_optional(actor, "flip_x", placement.flip_x, read_bool));
  ACTORFX_TRY(read_optional(actor, "flip_y", placement.flip_y, read_bool));
  ACTORFX_TRY(read_optional(actor, "tint", placement.tint, read_color));
  ACTORFX_TAKE(placement.opacity, read_opacity(actor, warnings));
  return placement;
}

/// The texel corner nearest a frame's pivot. Frames of one animation are lined up on it, so that
/// none falls between pixels.
Vec2 pivot_corner(const Frame& frame) {
  return {std::round(frame.pivot.x * static_cast<float>(frame.size.width)),
          std::round(frame.pivot.y * static_cast<float>(frame.size.height))};
}

Image enlarge(const Image& image, int factor) {
  Image large{image.width * factor, image.height * factor};
  large.pixels.resize(image.pixels.size() * factor * factor);
  std::uint8_t* out = large.pixels.data();
  for (int y = 0; y < large.height; ++y) {
    const std::uint8_t* row = &image.pixels[static_cast<std::size_t>(y / factor) * image.width * 4];
    for (int x = 0; x < large.width; ++x) {
      out = std::copy_n(row + static_cast<std::size_t>(x / factor) * 4, 4, out);
    }
  }
  return large;
}

class SpriteSceneRenderer final : public SceneRenderer {
 public:
  Status read(const Scene& scene, const SceneFiles& files, std::vector<Error>& warnings) {
    ACTORFX_TRY(expect_scene_keys(
        scene, {},
        {"sprite", "rect", "grid", "frame", "animation", "animation_fps", "filter", "position",
         "pivot", "scale", "rotation", "flip_x", "flip_y", "tint", "opacity"}));
    name_ = scene.name();
    alone_ = scene.alone;
    size_ = scene.size;
    scale_ = scene.scale;
    padding_ = scene.padding;
    background_ = stored_color(scene.background, scene.encoding);
    pass_ = {.encoding = scene.encoding, .view = scene.view};
    figures_.reserve(scene.actors().size());
    for (const Node& actor : scene.actors()) {
      Figure figure{.filter = scene.filter};
      ACTORFX_TAKE(figure.look, library_.read_look(actor, files, warnings));
      ACTORFX_TAKE(figure.placement, read_placement(actor, warnings));
      ACTORFX_TRY(read_optional(actor, "filter", figure.filter, read_filter));
      figures_.push_back(figure);
    }
    return {};
  }

  void add_motion(const SceneWorld& actors, Motion& motion) const override {
    for (std::size_t index = 0; index < figures_.size(); ++index) {
      const SpriteLibrary::Look& look = look_of(figures_[index]);
      if (look.moves()) {
        actors.add_animation(motion, index, look.length,
                             look.animation.steps == 0 ? SceneWorld::Ending::loops
                                                       : SceneWorld::Ending::holds_frame);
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
      const Frame& first = library_.frame_at(look_of(figures_.front()), 0);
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
    for (const Figure& figure : figures_) {
      const Sampling sampling = sampling_of(figure);
      if (sampling.mip_levels > expected_levels[figure.look]) {
        expected_levels[figure.look] = sampling.mip_levels;
        textures_->expect(look_of(figure), sampling);
      }
    }
    for (const Figure& figure : figures_) {
      ACTORFX_TRY(textures_->picture(look_of(figure), sampling_of(figure), 0));
    }
    return {};
  }

  Status compile(const Material& material) override { return renderer_->prepare(material, pass_); }

  Result<Image> draw(const SceneWorld& actors, const KeepGoing& keep_going) override {
    target_->clear(background_);
    renderer_->begin(pass_);
    const float zoom = drawn_scale();
    int material_changes = 0;
    for (std::size_t index = 0; index < figures_.size(); ++index) {
      // A new material may take a compile, and ends a batch anyway.
      if (index > 0 && actors.material(index) != actors.material(index - 1) &&
          ++material_changes % materials_between_checks == 0) {
        ACTORFX_TRY(renderer_->end());
        ACTORFX_TRY(keep_going());
        renderer_->begin(pass_);
      }
      const Figure& figure = figures_[index];
      ACTORFX_TAKE(
          const SpriteFrame picture,
          textures_->picture(look_of(figure), sampling_of(figure), actors.actor_time(index)));
      Placement placement = figure.placement;
      if (alone_) {
        const Vec2 corner = pivot_corner(picture.frame);
        placement = {.position = {-corner.x, -corner.y}, .pivot = Vec2{0, 0}};
      }
      placement.position = {(placement.position.x - origin_.x) * zoom,
                            (placement.position.y - origin_.y) * zoom};
      placement.scale = {placement.scale.x * zoom, placement.scale.y * zoom};
      renderer_->draw(actors.world(), actors.actor(index), picture, placement);
    }
    ACTORFX_TRY(renderer_->end());
    ACTORFX_TAKE(Image image, read_straight(*target_));
    return enlargement_ == 1 ? std::move(image) : enlarge(image, enlargement_);
  }

 private:
  static constexpr int materials_between_checks = 8;

  struct Figure {
    std::size_t look = 0;
    Placement placement;
    std::optional<Filter> filter;
  };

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

  [[nodiscard]] const SpriteLibrary::Look& look_of(const Figure& figure) const {
    return library_.looks()[figure.look];
  }
  [[nodiscard]] float drawn_scale() const { return static_cast<float>(scale_ / enlargement_); }
  [[nodiscard]] Sampling sampling_of(const Figure& figure) const {
    const Vec2 scale = figure.placement.scale;
    return Sampling::at(*figure.filter, {scale.x * drawn_scale(), scale.y * drawn_scale()});
  }

  /// Pixel art is drawn at its own size and then enlarged, so that no effect splits a pixel.
  void choose_filters(const SceneWorld& actors, std::vector<Error>& warnings) {
    bool all_pixel_art = !figures_.empty();
    for (std::size_t index = 0; index < figures_.size(); ++index) {
      const bool pixel_art = Access::data(actors.material(index)).pixel_art;
      std::optional<Filter>& filter = figures_[index].filter;
      filter = filter.value_or(pixel_art ? Filter::nearest : Filter::linear);
      all_pixel_art = all_pixel_art && pixel_art && filter == Filter::nearest;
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
    const SpriteLibrary::Look& look = look_of(figures_.front());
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
  std::vector<Figure> figures_;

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
