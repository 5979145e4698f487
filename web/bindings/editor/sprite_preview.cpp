#include <algorithm>
#include <cmath>

#include "core/try.hpp"
#include "editor/assets.hpp"
#include "editor/preview.hpp"
#include "scene/scene_renderer.hpp"

// The sprite and crowd modes of the preview, and thumbnails.

namespace actorfx::web {
namespace {

/// A sprite and a material, ready to be drawn at any time.
class SpriteShow {
 public:
  static Result<SpriteShow> read(Arguments& in, const Material& material) {
    SpriteShow show{in.object<PreviewContext>(), in.object<SpriteAsset>(), material,
                    Subject::read(in)};
    ACTORFX_TAKE(show.look_, show.sprite_.look(show.subject_));
    for (const Frame& frame : show.sprite_.library().frames_of(show.look_)) {
      show.extent_.x = std::max(show.extent_.x, static_cast<float>(frame.size.width));
      show.extent_.y = std::max(show.extent_.y, static_cast<float>(frame.size.height));
    }
    return show;
  }

  /// Returns the zoom in force. The actors take up `fill` of the canvas unless a zoom is given.
  Result<float> draw_pair(const View& view, Vec2 pan, Vec2 fill) {
    const float spacing = std::round(extent_.x * 1.3F);
    const float width = extent_.x + (view.bystander ? spacing : 0);
    const float fit = std::min(fill.x * static_cast<float>(view.size.width) / width,
                               fill.y * static_cast<float>(view.size.height) / extent_.y);
    const float zoom = view.zoom > 0 ? view.zoom : tidy_zoom(fit);
    const detail::Sampling sampling = sample_at(zoom);
    Pair pair;
    ACTORFX_TRY(pair.pose(material_, subject_.clip, view.time));

    ACTORFX_TAKE(const SpriteFrame picture, picture_at(sampling, view.time));
    Vec2 at = centre(view, pan);
    at.x -= view.bystander ? spacing * zoom / 2 : 0;
    context_.sprites.begin({.size = view.size, .view = view.debug_view});
    context_.sprites.draw(pair.world, pair.actor, picture, place(picture.frame, at, zoom));
    if (view.bystander) {
      at.x += spacing * zoom;
      context_.sprites.draw(pair.world, pair.bystander, picture, place(picture.frame, at, zoom));
    }
    ACTORFX_TRY(context_.sprites.end());
    return zoom;
  }

  /// In rows that fill the canvas. The clip passes through them as a ring from the centre.
  Result<float> draw_crowd(const View& view, Vec2 pan, int count) {
    const Vec2 cell{extent_.x * 1.05F, extent_.y * 1.05F};
    const auto width = static_cast<float>(view.size.width);
    const auto height = static_cast<float>(view.size.height);
    const float ideal = std::sqrt(static_cast<float>(count) * width * cell.y / (height * cell.x));
    const int columns = std::clamp(static_cast<int>(std::ceil(ideal)), 1, count);
    const int rows = (count + columns - 1) / columns;
    const Vec2 block{cell.x * static_cast<float>(columns), cell.y * static_cast<float>(rows)};
    const float fit = 0.96F * std::min(width / block.x, height / block.y);
    const float zoom = view.zoom > 0 ? view.zoom : fit;
    const detail::Sampling sampling = sample_at(zoom);

    World world;
    std::vector<Actor> actors(count);
    for (int i = 0; i < count; ++i) {
      actors[i] = world.spawn(material_);
    }
    ACTORFX_TRY(world.advance(std::max(view.time, 0.0)));
    const double length = shown_length(material_, subject_.clip);
    const Vec2 middle = centre(view, pan);
    context_.sprites.begin({.size = view.size, .view = view.debug_view});
    for (int i = 0; i < count; ++i) {
      const int row = i / columns;
      const float x = (static_cast<float>(i % columns) + 0.5F) * cell.x - block.x / 2;
      const float y = (static_cast<float>(row) + 0.5F) * cell.y - block.y / 2;
      const double scatter = detail::seed_shift(i).x;
      const double lag = 1.8 * std::hypot(x, y) / std::hypot(block.x, block.y) + 0.1 * scatter;
      if (!subject_.clip.empty()) {
        const double share = view.time / length - lag;
        ACTORFX_TRY(world.play(actors[i], subject_.clip));
        // A clip of no length may have ended already.
        world.seek(actors[i], subject_.clip, (share - std::floor(share)) * length);
      }
      ACTORFX_TAKE(const SpriteFrame picture, picture_at(sampling, view.time + 10 * scatter));
      context_.sprites.draw(world, actors[i], picture,
                            place(picture.frame, {middle.x + x * zoom, middle.y + y * zoom}, zoom));
    }
    ACTORFX_TRY(context_.sprites.end());
    return zoom;
  }

  [[nodiscard]] PreviewContext& context() const { return context_; }
  [[nodiscard]] const Subject& subject() const { return subject_; }

 private:
  SpriteShow(PreviewContext& context, SpriteAsset& sprite, Material material, Subject subject)
      : context_(context),
        sprite_(sprite),
        material_(std::move(material)),
        subject_(std::move(subject)) {}

  [[nodiscard]] Filter filter() const {
    return detail::Access::data(material_).pixel_art ? Filter::nearest : Filter::linear;
  }

  /// Whole for pixel art, whose texels must be even. A smooth picture only blurs beyond 3.
  [[nodiscard]] float tidy_zoom(float fit) const {
    if (fit < 1) {
      return fit;
    }
    return filter() == Filter::nearest || extent_.y < 64 ? std::floor(fit)
                                                         : std::min(std::floor(fit * 4) / 4, 3.0F);
  }

  detail::Sampling sample_at(float zoom) {
    const detail::Sampling sampling = detail::Sampling::at(filter(), {zoom, zoom});
    sprite_.textures().expect(look_, sampling);
    return sampling;
  }

  Result<SpriteFrame> picture_at(detail::Sampling sampling, double time) {
    return sprite_.textures().picture(look_, sampling, std::max(time, 0.0));
  }

  static Vec2 centre(const View& view, Vec2 pan) {
    return {static_cast<float>(view.size.width) / 2 + pan.x,
            static_cast<float>(view.size.height) / 2 + pan.y};
  }

  /// Frames are lined up on their pivots, the first is centred, and corners fall on whole pixels.
  [[nodiscard]] Placement place(const Frame& frame, Vec2 at, float zoom) const {
    const Frame& first = sprite_.library().frame_at(look_, 0);
    const auto corner = [zoom](float middle, float first_pivot, int first_side, float pivot,
                               int side) {
      const float anchor = std::round(first_pivot * static_cast<float>(first_side)) -
                           static_cast<float>(first_side) / 2;
      return std::round(middle + (anchor - std::round(pivot * static_cast<float>(side))) * zoom);
    };
    return {
        .position = {corner(at.x, first.pivot.x, first.size.width, frame.pivot.x, frame.size.width),
                     corner(at.y, first.pivot.y, first.size.height, frame.pivot.y,
                            frame.size.height)},
        .scale = {zoom, zoom},
        .pivot = Vec2{0, 0}};
  }

  PreviewContext& context_;
  SpriteAsset& sprite_;
  Material material_;
  Subject subject_;
  detail::SpriteLibrary::Look look_;
  Vec2 extent_{1, 1};  ///< Of its largest frames.
};

Status put_sprite_stats(const SpriteShow& show, const Result<float>& zoom) {
  ACTORFX_TRY(zoom);
  const SpriteStats stats = show.context().sprites.stats();
  put_number(static_cast<double>(stats.sprites));
  put_number(static_cast<double>(stats.draw_calls));
  put_number(*zoom);
  return {};
}

}  // namespace

ACTORFX_EXPORT(preview_sprite) {
  const Material material = in.object<MaterialAsset>().material;
  ACTORFX_TAKE(SpriteShow show, SpriteShow::read(in, material));
  ACTORFX_TAKE(const View view, View::read(in));
  show.context().clear_canvas(view.background);
  return put_sprite_stats(show, show.draw_pair(view, in.vec2(), {0.8F, 0.72F}));
}

ACTORFX_EXPORT(preview_crowd) {
  const Material material = in.object<MaterialAsset>().material;
  ACTORFX_TAKE(SpriteShow show, SpriteShow::read(in, material));
  ACTORFX_TAKE(const View view, View::read(in));
  show.context().clear_canvas(view.background);
  const Vec2 pan = in.vec2();
  return put_sprite_stats(show, show.draw_crowd(view, pan, std::clamp(in.integer(), 1, 100'000)));
}

ACTORFX_EXPORT(preview_thumbnails) {
  ACTORFX_TAKE(const Material material, parse_material(in.text()));
  ACTORFX_TAKE(SpriteShow show, SpriteShow::read(in, material));
  const int side = in.integer();
  const int count = in.integer();
  ACTORFX_TAKE(const auto target, detail::RenderTarget::create(show.context().device, {side, side},
                                                               detail::TargetFormat::rgba8));
  const double length = shown_length(material, show.subject().clip);
  for (int i = 0; i < count; ++i) {
    target.clear({0, 0, 0, 0});
    const View view{.size = {side, side}, .time = (i + 0.5) / count * length, .bystander = false};
    ACTORFX_TRY(show.draw_pair(view, {}, {0.88F, 0.88F}));
    ACTORFX_TAKE(const Image thumbnail, detail::read_straight(target));
    put_image(thumbnail);
  }
  return {};
}

}  // namespace actorfx::web
