#include <algorithm>
#include <cmath>

#include "core/try.hpp"
#include "editor/assets.hpp"
#include "editor/preview.hpp"
#include "scene/scene_renderer.hpp"

// The sprite and crowd modes of the preview, and thumbnails.

namespace actorfx::web {
namespace {

/// How the actor stands. As `Stance` in web/editor/src/engine/engine.ts.
struct Stance {
  Blend blend = Blend::normal;
  bool flipped = false;
  float shift = 0;  ///< Frames to the right.
  float roam = 0;   ///< Frames of width that the picture leaves free for that.
  /// If there are parts, the actor is made of them, in a frame of this size.
  Size size;
  /// For each part: its cell in the sprite, its pivot, its position and its rotation.
  std::span<const float> parts;

  static constexpr std::size_t floats_a_part = 9;

  static Stance read(Arguments& in) {
    return {static_cast<Blend>(std::clamp(in.integer(), 0, 3)),
            in.flag(),
            in.real(),
            in.real(),
            in.size(),
            in.array<float>()};
  }
};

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
  Result<float> draw_pair(const View& view, const Stance& stance, Vec2 fill) {
    const bool has_parts = !stance.parts.empty();
    if (has_parts) {
      extent_ = {static_cast<float>(stance.size.width), static_cast<float>(stance.size.height)};
    }
    const float spacing = std::round(extent_.x * 1.3F);
    const float width = extent_.x * (1 + stance.roam) + (view.bystander ? spacing : 0);
    const float fit = std::min(fill.x * static_cast<float>(view.size.width) / width,
                               fill.y * static_cast<float>(view.size.height) / extent_.y);
    const float zoom = view.zoom > 0 ? view.zoom : tidy_zoom(fit);
    // Parts are cut from the page, where the sheet of mipmaps would move them.
    const detail::Sampling sampling = sample_at(has_parts ? 1 : zoom);
    Pair pair;
    ACTORFX_TRY(pair.pose(material_, subject_.clip, view.time));

    ACTORFX_TAKE(const SpriteFrame picture, picture_at(sampling, view.pose_time));
    Vec2 at = centre(view);
    at.x += (stance.shift * extent_.x - (view.bystander ? spacing / 2 : 0)) * zoom;
    context_.sprites.begin({.size = view.size, .view = view.debug_view});
    corners_ = draw_actor(pair.world, pair.actor, picture, stance, at, zoom);
    if (view.bystander) {
      at.x += spacing * zoom;
      draw_actor(pair.world, pair.bystander, picture, stance, at, zoom);
    }
    ACTORFX_TRY(context_.sprites.end());
    return zoom;
  }

  /// In rows that fill the canvas. The clip passes through them as a ring from the centre.
  Result<float> draw_crowd(const View& view, Blend blend, int count) {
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
    const Vec2 middle = centre(view);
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
      ACTORFX_TAKE(const SpriteFrame picture, picture_at(sampling, view.pose_time + 10 * scatter));
      draw_actor(world, actors[i], picture, {.blend = blend},
                 {middle.x + x * zoom, middle.y + y * zoom}, zoom);
    }
    ACTORFX_TRY(context_.sprites.end());
    return zoom;
  }

  [[nodiscard]] PreviewContext& context() const { return context_; }
  [[nodiscard]] const Subject& subject() const { return subject_; }
  [[nodiscard]] Corners corners() const { return corners_; }

 private:
  SpriteShow(PreviewContext& context, SpriteAsset& sprite, Material material, Subject subject)
      : context_(context),
        sprite_(sprite),
        material_(std::move(material)),
        subject_(std::move(subject)) {}

  /// The world here is the canvas. Offsets in it are scaled, as if a unit were a texel.
  void scale_world_offsets(World& world, Actor actor, float zoom) const {
    for (const detail::WorldParam& param : detail::Access::data(material_).in_world) {
      if (param.kind == detail::ParamKind::offset) {
        Value value = *world.get(actor, param.name);
        for (float& number : value.numbers) {
          number *= zoom;
        }
        world.set(actor, param.name, value);
      }
    }
  }

  void draw_in_parts(const World& world, Actor actor, Texture texture, const Stance& stance,
                     const Placement& placement) {
    const std::size_t count = stance.parts.size() / Stance::floats_a_part;
    std::vector<SpriteFrame> frames(count);
    std::vector<Part> parts(count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::span<const float> n = stance.parts.subspan(i * Stance::floats_a_part);
      const auto whole = [n](std::size_t at) { return static_cast<int>(n[at]); };
      frames[i] = {texture,
                   {.rect = {whole(0), whole(1), whole(2), whole(3)}, .pivot = {n[4], n[5]}}};
      parts[i] = {&frames[i], {.position = {n[6], n[7]}, .rotation = n[8]}};
    }
    context_.sprites.draw_parts(world, actor, stance.size, parts, placement);
  }

  Corners draw_actor(World& world, Actor actor, const SpriteFrame& picture, const Stance& stance,
                     Vec2 at, float zoom) {
    scale_world_offsets(world, actor, zoom);
    const Size size = stance.parts.empty() ? picture.frame.size : stance.size;
    const Vec2 span{static_cast<float>(size.width) * zoom, static_cast<float>(size.height) * zoom};
    Placement placement = place(picture.frame, at, zoom);
    Vec2& corner = placement.position;
    if (!stance.parts.empty()) {
      corner = {std::round(at.x - span.x / 2), std::round(at.y - span.y / 2)};
    }
    corner.x = stance.flipped ? std::round(2 * at.x - corner.x) : corner.x;
    placement.flip_x = stance.flipped;
    placement.blend = stance.blend;
    if (stance.parts.empty()) {
      context_.sprites.draw(world, actor, picture, placement);
    } else {
      draw_in_parts(world, actor, picture.texture, stance, placement);
    }
    return {corner, {corner.x + (stance.flipped ? -span.x : span.x), corner.y + span.y}};
  }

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

  static Vec2 centre(const View& view) {
    return {static_cast<float>(view.size.width) / 2 + view.pan.x,
            static_cast<float>(view.size.height) / 2 + view.pan.y};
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
  Corners corners_;
};

Status put_sprite_stats(const SpriteShow& show, const Result<float>& zoom) {
  ACTORFX_TRY(zoom);
  const SpriteStats stats = show.context().sprites.stats();
  put_stats(stats.sprites, stats.draw_calls, *zoom, show.corners());
  return {};
}

}  // namespace

ACTORFX_EXPORT(preview_sprite) {
  const Material material = in.object<MaterialAsset>().material;
  ACTORFX_TAKE(SpriteShow show, SpriteShow::read(in, material));
  ACTORFX_TAKE(const View view, View::read(in));
  show.context().clear_canvas(view.background);
  return put_sprite_stats(show, show.draw_pair(view, Stance::read(in), {0.8F, 0.72F}));
}

ACTORFX_EXPORT(preview_crowd) {
  const Material material = in.object<MaterialAsset>().material;
  ACTORFX_TAKE(SpriteShow show, SpriteShow::read(in, material));
  ACTORFX_TAKE(const View view, View::read(in));
  show.context().clear_canvas(view.background);
  const Blend blend = Stance::read(in).blend;
  return put_sprite_stats(show, show.draw_crowd(view, blend, std::clamp(in.integer(), 1, 100'000)));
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
    const double time = (i + 0.5) / count * length;
    const View view{.size = {side, side}, .time = time, .bystander = false, .pose_time = time};
    ACTORFX_TRY(show.draw_pair(view, {}, {0.78F, 0.78F}));
    ACTORFX_TAKE(const Image thumbnail, detail::read_straight(target));
    put_image(thumbnail);
  }
  return {};
}

}  // namespace actorfx::web
