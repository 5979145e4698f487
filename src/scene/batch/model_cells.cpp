#include <algorithm>
#include <cmath>

#include "core/definition/material_data.hpp"
#include "core/geometry/math3d.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "draw/mesh/mesh_geometry.hpp"
#include "gl/target/hdr_target.hpp"
#include "scene/batch/cell_source.hpp"
#include "scene/batch/takes.hpp"
#include "scene/mesh/mesh_scene.hpp"

// A model is seen without perspective, and turned in front of a fixed light, as a game's sprite is.
// Its scale follows from the model alone, so that sheets baked at different times agree.

namespace actorfx::detail {
namespace {

constexpr Size default_model_cell{256, 256};
/// The share of a cell that a model may fill in its widest pose, as in a render.
constexpr float model_cell_fill = 0.84F;

/// Whether an animation ends in the pose that it starts in.
bool closes(const Model& model, int animation) {
  std::vector<Mat4> first;
  std::vector<Mat4> last;
  sample_pose(model, animation, 0, first);
  sample_pose(model, animation, model.animations[animation].duration, last);
  const auto near = [](float a, float b) { return std::abs(a - b) <= 1e-3F * (1 + std::abs(a)); };
  return std::equal(first.begin(), first.end(), last.begin(), [&](const Mat4& a, const Mat4& b) {
    return std::equal(a.begin(), a.end(), b.begin(), near);
  });
}

class ModelCells final : public CellSource {
 public:
  ModelCells(const CellStage& stage, const Model& model)
      : stage_(stage),
        view_(stage.request.view),
        model_(model),
        rest_(model_bounds(model)),
        elevation_(static_cast<float>(view_.elevation) * radians_per_degree),
        renderer_(stage.device) {}

  /// Finds the pivot, and the box that holds every pose from every angle.
  void measure() {
    // A model that lies far from its origin would swing round it.
    const Vec3 middle = center_of(rest_);
    const bool is_near_origin = length(middle) <= length(rest_.max - rest_.min);
    pivot_ = is_near_origin ? Vec3{} : Vec3{middle.x, rest_.min.y, middle.z};
    const float sine = std::abs(std::sin(elevation_));
    const float cosine = std::cos(elevation_);
    for (int animation = -1; animation < static_cast<int>(model_.animations.size()); ++animation) {
      visit_posed_vertices(model_, animation, [&](Vec3 vertex) {
        vertex = vertex - pivot_;
        const float out = std::sqrt(vertex.x * vertex.x + vertex.z * vertex.z);
        radius_ = std::max(radius_, out);
        top_ = std::max(top_, vertex.y * cosine + out * sine);
        bottom_ = std::min(bottom_, vertex.y * cosine - out * sine);
      });
    }
    const Size cell = stage_.request.look.size.value_or(default_model_cell);
    const double fitted =
        model_cell_fill * std::min(cell.width / std::max(2.0 * radius_, 1e-9),
                                   cell.height / std::max(1.0 * top_ - bottom_, 1e-9));
    pixels_per_unit_ = static_cast<float>(view_.pixels_per_unit.value_or(fitted)) * stage_.scale;
    layout_.centre = {0, -(top_ + bottom_) / 2 * pixels_per_unit_};
  }

  void lay_out(const std::string& name, std::vector<Error>& warnings) {
    layout_.own.name = model_.name;
    layout_.views.clear();
    for (const double angle : view_.angles) {
      const std::string suffix = "_" + format_number(static_cast<float>(angle));
      layout_.poses.push_back({-1, 0, layout_.views.size()});
      layout_.views.push_back(view_.angles.size() > 1 ? suffix : "");
      layout_.own.frames.push_back({name + layout_.views.back()});
    }
    for (const std::string& wanted : view_.animations.value_or(std::vector<std::string>())) {
      if (const Result<int> found = find_animation(model_, wanted); !found) {
        warnings.push_back(found.error());
      }
    }
    for (std::size_t index = 0; index < model_.animations.size(); ++index) {
      const auto& wanted = view_.animations;
      if (!wanted ||
          std::count(wanted->begin(), wanted->end(), model_.animations[index].name) > 0) {
        add_animation(static_cast<int>(index), name);
      }
    }
    if (const std::string& wanted = stage_.request.look.animation; !wanted.empty()) {
      if (const Result<int> found = find_animation(model_, wanted)) {
        under_clips_ = *found;
        layout_.cycle = model_.animations[*found].duration;
      } else {
        warnings.push_back({model_.name, 0, found.error().cause + ", so the clips show it at rest",
                            found.error().cure});
      }
    }
  }

  Status upload() {
    Model model = model_;
    for (Primitive& part : model.primitives) {
      part.surface.filter = stage_.pixel_art ? Filter::nearest : part.surface.filter;
    }
    ACTORFX_TAKE(mesh_, renderer_.create_mesh(model));
    return {};
  }

  [[nodiscard]] const SourceLayout& layout() const override { return layout_; }

  [[nodiscard]] Pose pose_under_clip(double seconds, std::size_t view) const override {
    return {under_clips_, layout_.cycle > 0 ? std::fmod(seconds, layout_.cycle) : 0, view};
  }

  Status draw(SceneWorld& actors, std::span<const Shot> shots, const Sink& sink) override {
    ACTORFX_TAKE(const Rect area, area_for(actors, shots));
    const Size size{area.width, area.height};
    ACTORFX_TAKE(const HdrTarget hdr,
                 HdrTarget::create(stage_.device, size,
                                   stage_.pixel_art ? 1 : HdrTarget::best_samples(size)));
    ACTORFX_TAKE(const RenderTarget target,
                 RenderTarget::create(stage_.device, size, TargetFormat::rgba16f));
    const MeshPass pass{.size = hdr.size(),
                        .pixel_ratio = static_cast<float>(hdr.samples()),
                        .camera = camera_for(area),
                        .light = {.direction = {0.2F, -0.76F, -0.53F},
                                  .shadows = true,
                                  .softness = longest_side(rest_) / 32},
                        .encoding = Encoding::linear,
                        .hdr = true};
    const ResolveOptions resolve{.bloom = stage_.pixel_art ? 0.0F : 1.0F,
                                 .added_light = has_mesh_pieces(Access::data(actors.material(0)))};
    std::vector<Mat4> pose;
    for (const Shot& shot : shots) {
      ACTORFX_TRY(actors.move_to(shot.time));
      sample_pose(model_, shot.pose.index, shot.pose.time, pose);
      const auto angle = static_cast<float>(view_.angles[shot.pose.view]);
      const Mat4 placed = multiply(to_matrix({.rotation = rotation_from_degrees({0, angle, 0})}),
                                   to_matrix({.position = pivot_ * -1}));
      hdr.clear();
      renderer_.begin(pass);
      renderer_.draw(actors.world(), actors.actor(0), mesh_, {.transform = placed, .pose = pose});
      ACTORFX_TRY(renderer_.end());
      ACTORFX_TRY(hdr.resolve(resolve, &target));
      ACTORFX_TAKE(Image image, read_straight(target));
      ACTORFX_TRY(sink({area.x, area.y, std::move(image)}));
    }
    return {};
  }

 private:
  void add_animation(int index, const std::string& sheet) {
    const ModelAnimation& animation = model_.animations[index];
    // One more than a sheet may have is enough for the refusal.
    const auto count = static_cast<int>(std::clamp(
        std::round(animation.duration * stage_.request.fps()), 1.0, max_sheet_cells + 1.0));
    const std::vector<double> times =
        spread_times(animation.duration, count, closes(model_, index));
    const double seconds = animation.duration > 0 ? animation.duration : 1 / stage_.request.fps();
    for (std::size_t view = 0;
         view < layout_.views.size() && layout_.poses.size() <= max_sheet_cells; ++view) {
      add_tagged_cells(layout_.own, sheet, animation.name + layout_.views[view], count, seconds);
      for (const double time : times) {
        layout_.poses.push_back({index, time, view});
      }
    }
  }

  /// The box of all poses, and what the effects add to it in any of the shots.
  Result<Rect> area_for(SceneWorld& actors, std::span<const Shot> shots) const {
    const float span = std::max({2 * radius_, top_ - bottom_, longest_side(rest_)});
    const int side = static_cast<int>(std::clamp(span * pixels_per_unit_, 1.0F, 1e6F));
    const MaterialData& material = Access::data(actors.material(0));
    Margin room{};
    for (const Shot& shot : shots) {
      ACTORFX_TRY(actors.move_to(shot.time));
      const std::vector<float> values = actors.values(0);
      const Margin travel = material.travel(values.data(), {side, side}, 1,
                                            material.margin(values.data(), {side, side}, 1));
      std::transform(room.begin(), room.end(), travel.begin(), room.begin(),
                     [](float a, float b) { return std::max(a, b); });
    }
    // A turn brings either side, and the front and back, to the left, the right, the top and foot.
    const float across = std::max(room[0], room[2]);
    const float tilted = across * std::abs(std::sin(elevation_));
    const float glow = 2 + static_cast<float>(side) / 8;
    const float half = radius_ * pixels_per_unit_ + across + glow;
    return pixels_around(-half, -top_ * pixels_per_unit_ - std::max(room[1], tilted) - glow, half,
                         -bottom_ * pixels_per_unit_ + std::max(room[3], tilted) + glow,
                         model_.name);
  }

  /// Shows `area`, whose pixels count from the pivot.
  [[nodiscard]] Camera camera_for(const Rect& area) const {
    const auto width = static_cast<float>(area.width);
    const auto height = static_cast<float>(area.height);
    // Nothing that is drawn lies further from the pivot than this.
    const float depth = 2 * (std::max(width, height) / pixels_per_unit_ +
                             length(rest_.max - pivot_) + length(rest_.min - pivot_));
    const Vec3 back{0, std::sin(elevation_), std::cos(elevation_)};
    const Vec3 up{0, back.z, -back.y};
    Camera camera{.view = {1, 0, 0, 0, 0, up.y, back.y, 0, 0, up.z, back.z, 0, 0, 0, -depth, 1}};
    camera.projection[0] = 2 * pixels_per_unit_ / width;
    camera.projection[5] = 2 * pixels_per_unit_ / height;
    camera.projection[10] = -1 / depth;
    camera.projection[12] = -2 * static_cast<float>(area.x) / width - 1;
    camera.projection[13] = 2 * static_cast<float>(area.y) / height + 1;
    camera.projection[14] = -1;
    return camera;
  }

  CellStage stage_;
  const ModelView& view_;
  const Model& model_;
  Bounds rest_;
  float elevation_;  ///< Radians.
  Vec3 pivot_;
  // In the model's units from the pivot, as the viewer sees them, with y up.
  float radius_ = 0;
  float top_ = -largest_float;
  float bottom_ = largest_float;
  float pixels_per_unit_ = 1;
  int under_clips_ = -1;
  SourceLayout layout_;
  MeshRenderer renderer_;
  Mesh mesh_;
};

}  // namespace

Result<std::unique_ptr<CellSource>> open_model_cells(const CellStage& stage, const Model& model,
                                                     const std::string& name,
                                                     std::vector<Error>& warnings) {
  auto cells = std::make_unique<ModelCells>(stage, model);
  ACTORFX_TRY(cells->upload());
  cells->measure();
  cells->lay_out(name, warnings);
  return std::unique_ptr<CellSource>(std::move(cells));
}

}  // namespace actorfx::detail
