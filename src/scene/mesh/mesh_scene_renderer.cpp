#include <algorithm>
#include <cmath>

#include "core/definition/material_data.hpp"
#include "core/geometry/math3d.hpp"
#include "core/try.hpp"
#include "draw/mesh/mesh_geometry.hpp"
#include "gl/mesh/mesh_program.hpp"
#include "gl/target/hdr_target.hpp"
#include "scene/mesh/mesh_scene.hpp"
#include "scene/scene_renderer.hpp"

namespace actorfx::detail {
namespace {

class MeshSceneRenderer final : public SceneRenderer {
 public:
  MeshSceneRenderer(const Scene& scene, MeshScene set)
      : name_(scene.name()),
        alone_(scene.alone),
        pixel_art_(scene.pixel_art),
        size_(scene.size.value_or(Size{512, 512})),
        padding_(scene.padding),
        scale_(scene.scale),
        set_(std::move(set)),
        pass_{.encoding = Encoding::linear, .hdr = true, .view = scene.view},
        resolve_{.background = stored_color(scene.background, scene.encoding),
                 .encoding = scene.view.empty() ? scene.encoding : Encoding::linear,
                 .bloom = scene.view.empty() && !scene.pixel_art ? set_.bloom : 0} {}

  void add_motion(const SceneWorld& actors, Motion& motion) const override {
    for (std::size_t index = 0; index < set_.figures.size(); ++index) {
      for (const FigurePart& part : set_.figures[index].parts) {
        if (duration_of(part) > 0) {
          actors.add_animation(
              motion, index, duration_of(part),
              part.once ? SceneWorld::Ending::holds_pose : SceneWorld::Ending::loops);
        }
      }
    }
  }

  Result<Canvas> lay_out(SceneWorld& actors, const Timeline& timeline,
                         std::vector<Error>& warnings) override {
    for (const Material& material : actors.materials()) {
      const std::vector<Error> skipped = mesh_warnings(Access::data(material));
      warnings.insert(warnings.end(), skipped.begin(), skipped.end());
      resolve_.added_light = resolve_.added_light || has_mesh_pieces(Access::data(material));
    }
    const double border = 2.0 * padding_.value_or(0);
    const double width = size_.width + border;
    const double height = size_.height + border;
    ACTORFX_TAKE(canvas_.size, canvas_size(width * scale_, height * scale_, name_));
    const auto aspect = static_cast<float>(width / height);
    const Vec2 inner{static_cast<float>(size_.width / width),
                     static_cast<float>(size_.height / height)};
    if (alone_) {
      ACTORFX_TRY(frame_lone_model(actors, timeline, aspect, inner));
    } else {
      set_.camera.aspect = aspect;
      pass_.camera = make_camera(set_.camera);
      pass_.camera.projection[0] *= inner.y;
      pass_.camera.projection[5] *= inner.y;
    }
    return canvas_;
  }

  Status prepare(Device& device) override {
    Result<HdrTarget> hdr = HdrTarget::create(
        device, canvas_.size,
        set_.samples.value_or(pixel_art_ ? 1 : HdrTarget::best_samples(canvas_.size)));
    Result<RenderTarget> target =
        hdr ? RenderTarget::create(device, canvas_.size, TargetFormat::rgba16f) : hdr.error();
    if (!target) {
      return Error{name_, 0, target.error().cause, target.error().cure};
    }
    hdr_ = *std::move(hdr);
    target_ = *std::move(target);
    pass_.size = hdr_->size();
    pass_.pixel_ratio = static_cast<float>(hdr_->samples());
    renderer_.emplace(device);
    for (const Model& model : set_.models) {
      ACTORFX_TAKE(meshes_.emplace_back(), renderer_->create_mesh(model));
    }
    if (set_.ground && pass_.view.empty()) {
      ACTORFX_TAKE(ground_.mesh, renderer_->create_mesh(make_ground()));
      ground_.placement = place_ground();
    }
    return {};
  }

  Status try_out(const World& world, Actor actor) override {
    hdr_->clear();
    pass_.light = set_.lights.front();
    renderer_->begin(pass_);
    renderer_->draw(world, actor, meshes_.front());
    return renderer_->end();
  }

  Result<Image> draw(const SceneWorld& actors, const KeepGoing& /*keep_going*/) override {
    hdr_->clear();
    for (std::size_t light = 0; light < set_.lights.size(); ++light) {
      pass_.light = set_.lights[light];
      renderer_->begin(pass_);
      if (light == 0 && ground_.mesh != Mesh{}) {
        renderer_->draw(actors.world(), {}, ground_.mesh, ground_.placement);
      }
      for (std::size_t index = 0; index < set_.figures.size(); ++index) {
        if (set_.figures[index].light == light &&
            (pass_.view.empty() || !set_.figures[index].prop)) {
          draw_figure(actors, index);
        }
      }
      ACTORFX_TRY(renderer_->end());
    }
    ACTORFX_TRY(hdr_->resolve(resolve_, &*target_));
    return read_straight(*target_);
  }

 private:
  [[nodiscard]] double duration_of(const FigurePart& part) const {
    return part.animation < 0 ? 0 : set_.models[part.model].animations[part.animation].duration;
  }

  void draw_figure(const SceneWorld& actors, std::size_t index) {
    const MeshFigure& figure = set_.figures[index];
    poses_.resize(std::max(poses_.size(), figure.parts.size()));
    parts_.clear();
    for (const FigurePart& part : figure.parts) {
      std::vector<Mat4>& pose = poses_[parts_.size()];
      parts_.push_back({meshes_[part.model], part.placement});
      if (part.animation >= 0) {
        const double time = actors.actor_time(index);
        const bool loops = !part.once && duration_of(part) > 0;
        sample_pose(set_.models[part.model], part.animation,
                    loops ? std::fmod(time, duration_of(part)) : time, pose);
        parts_.back().placement.pose = pose;
      }
    }
    renderer_->draw_parts(actors.world(), figure.prop ? Actor{} : actors.actor(index), parts_,
                          figure.placement);
  }

  /// Leaves room for whatever moves its vertices in any frame of the timeline.
  Status frame_lone_model(SceneWorld& actors, const Timeline& timeline, float aspect, Vec2 inner) {
    constexpr float fill = 0.84F;
    constexpr float spare = (1 - fill) / 2 / fill;  // Beside the model, as a share of its size.
    // Pixels that the model is taken to span, erring on the small side.
    const int unit = std::max(std::min(size_.width, size_.height) / 2, 1);
    // Pieces fly in shares of the longest side, and room is in shares of the side that it is on.
    const Bounds bounds = model_bounds(set_.models[0]);
    const Vec3 size = bounds.max - bounds.min;
    const float longest = longest_side(bounds);
    const std::array sides = {std::max({size.x, size.z, longest / 100}),
                              std::max(size.y, longest / 100)};
    FramingRoom room{};
    for (int step = 0; step < timeline.frames && !padding_; ++step) {
      ACTORFX_TRY(actors.move_to(timeline.time(step)));
      const MaterialData& material = Access::data(actors.material(0));
      const std::vector<float> values = actors.values(0);
      const Margin travel = material.travel(values.data(), {unit, unit}, 1);
      const Margin margin = material.margin(values.data(), {unit, unit}, 1);
      const Margin flown = material.piece_travel(values.data(), {unit, unit}, 1);
      for (std::size_t side = 0; side < 4; ++side) {
        const float beyond = std::max(margin[side] / static_cast<float>(unit) - spare, 0.0F);
        room[side] = std::max(room[side], travel[side] / static_cast<float>(unit) + beyond);
        room[side] = std::max(room[side],
                              flown[side] / static_cast<float>(unit) * longest / sides[side % 2]);
      }
    }
    set_.camera = frame_model(set_.models[0], set_.figures[0].parts[0].animation, aspect,
                              {inner.x * fill, inner.y * fill}, room);
    pass_.camera = make_camera(set_.camera);
    Light& light = set_.lights.front();
    light.direction = {-0.14F, -0.76F, -0.55F};
    light.softness = length(set_.camera.target - set_.camera.position) / 80;

    const Mat4 to_clip = multiply(pass_.camera.projection, pass_.camera.view);
    if (to_clip[15] > 0) {
      canvas_.pivot = {0.5F + to_clip[12] / to_clip[15] / 2, 0.5F - to_clip[13] / to_clip[15] / 2};
    }
    return {};
  }

  /// Solid under every actor and as far as the camera is, and a hair below a plane at y = 0.
  [[nodiscard]] MeshPlacement place_ground() const {
    const float distance = length(set_.camera.target - set_.camera.position);
    const Vec3 center{set_.camera.target.x, -distance / 4000, set_.camera.target.z};
    float radius = distance * 0.75F;
    for (const MeshFigure& figure : set_.figures) {
      radius = std::max(radius, 1.25F * length(column(figure.placement.transform, 3) - center));
    }
    return {.transform = to_matrix({.position = center, .scale = {radius, radius, radius}}),
            .tint = *set_.ground,
            .casts_shadow = false};
  }

  std::string name_;
  bool alone_;
  bool pixel_art_;
  Size size_;
  std::optional<int> padding_;
  double scale_;
  MeshScene set_;
  MeshPass pass_;
  ResolveOptions resolve_;
  Canvas canvas_;

  std::optional<HdrTarget> hdr_;
  std::optional<RenderTarget> target_;
  std::optional<MeshRenderer> renderer_;
  std::vector<Mesh> meshes_;
  MeshInstance ground_;
  std::vector<MeshPart> parts_;
  std::vector<std::vector<Mat4>> poses_;
};

}  // namespace

Result<std::unique_ptr<SceneRenderer>> read_mesh_scene_renderer(const Scene& scene,
                                                                const SceneFiles& files,
                                                                std::vector<Error>& warnings) {
  ACTORFX_TAKE(MeshScene set, read_mesh_scene(scene, files, warnings));
  return std::unique_ptr<SceneRenderer>(std::make_unique<MeshSceneRenderer>(scene, std::move(set)));
}

}  // namespace actorfx::detail
