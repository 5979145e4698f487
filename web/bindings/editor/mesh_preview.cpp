#include <algorithm>
#include <cmath>

#include "bridge/shapes.hpp"
#include "core/geometry/math3d.hpp"
#include "editor/assets.hpp"
#include "editor/preview.hpp"
#include "scene/mesh/mesh_scene.hpp"

// The 3D mode of the preview.

namespace actorfx::web {
namespace {

/// A mesh that stands on the ground, with its longest side one unit.
struct MeshFigure {
  Mesh mesh;
  const Model* model = nullptr;  ///< Null for a shape, which has no animations.
  Transform transform;
  Vec3 size;
};

Result<MeshFigure> read_figure(Arguments& in, PreviewContext& context) {
  if (!in.flag()) {
    ACTORFX_TAKE(const Shape shape, find_shape(in.text()));
    ACTORFX_TAKE(const Mesh mesh, context.shape_mesh(shape));
    // Those that lie flat are stood up to face the camera.
    const bool flat = shape == Shape::torus || shape == Shape::plane;
    const Quat rotation = rotation_from_degrees({flat ? 90.0F : 0.0F, 0, 0});
    return MeshFigure{mesh, nullptr, {{0, 0.502F, 0}, rotation}, {1, 1, 1}};
  }
  const auto& asset = in.object<ModelAsset>();
  using namespace detail;  // The vector operators.
  const Vec3 size = asset.bounds.max - asset.bounds.min;
  const float scale = 1 / std::max({size.x, size.y, size.z, 1e-6F});
  const Vec3 middle = center_of(asset.bounds);
  const Vec3 foot{middle.x, asset.bounds.min.y, middle.z};
  return MeshFigure{
      asset.mesh,
      &asset.model,
      {.position = foot * -scale + Vec3{0, 0.002F, 0}, .scale = {scale, scale, scale}},
      size * scale};
}

Result<std::vector<Mat4>> pose_at(const MeshFigure& figure, const std::string& animation,
                                  double time) {
  std::vector<Mat4> pose;
  if (figure.model != nullptr && !animation.empty()) {
    ACTORFX_TAKE(const int index, find_animation(*figure.model, animation));
    const double duration = figure.model->animations[index].duration;
    sample_pose(*figure.model, index, duration > 0 ? std::fmod(time, duration) : 0, pose);
  }
  return pose;
}

/// Circles what is `width` wide and `height` tall. `orbit` is yaw and pitch, in degrees.
Camera orbit_camera(const View& view, float width, float height, Vec2 orbit, float zoom) {
  const Size canvas = view.size;
  Perspective camera{
      .target = {0, height * 0.48F, 0},
      .fov = 30,
      .aspect = static_cast<float>(canvas.width) / static_cast<float>(canvas.height)};
  const float slope = std::tan(camera.fov * detail::radians_per_degree / 2);
  const float half = std::max(std::max(height, 0.7F) / 0.6F, width / 0.72F / camera.aspect) / 2;
  const float distance = half / slope / zoom;
  const float yaw = orbit.x * detail::radians_per_degree;
  const float pitch = std::clamp(orbit.y, -89.0F, 89.0F) * detail::radians_per_degree;
  camera.position = {distance * std::cos(pitch) * std::sin(yaw),
                     camera.target.y + distance * std::sin(pitch),
                     distance * std::cos(pitch) * std::cos(yaw)};
  camera.near_plane = distance / 20;
  camera.far_plane = distance + 20;
  Camera made = make_camera(camera);
  // A shift of the lens, which moves the picture by exactly the pan.
  made.projection[8] -= 2 * view.pan.x / static_cast<float>(canvas.width);
  made.projection[9] += 2 * view.pan.y / static_cast<float>(canvas.height);
  return made;
}

Vec2 canvas_point(const Camera& camera, Size canvas, Vec3 point) {
  const Vec3 seen = detail::transform_point(camera.view, point);
  const Vec3 clip = detail::transform_point(camera.projection, seen);
  return {(1 - clip.x / seen.z) * static_cast<float>(canvas.width) / 2,
          (1 + clip.y / seen.z) * static_cast<float>(canvas.height) / 2};
}

Status fit_film(PreviewContext& context, Size canvas) {
  if (!context.hdr || context.hdr_canvas != canvas) {
    context.hdr.reset();
    const int samples = canvas.width * canvas.height <= 1'000'000 ? 2 : 1;
    ACTORFX_TAKE(context.hdr, detail::HdrTarget::create(context.device, canvas, samples));
    context.hdr_canvas = canvas;
  }
  return {};
}

}  // namespace

ACTORFX_EXPORT(preview_stage) {
  const Material material = in.object<MaterialAsset>().material;
  auto& context = in.object<PreviewContext>();
  ACTORFX_TAKE(MeshFigure figure, read_figure(in, context));
  const Subject subject = Subject::read(in);
  ACTORFX_TAKE(const View view, View::read(in));
  ACTORFX_TAKE(const auto pose, pose_at(figure, subject.animation, std::max(view.pose_time, 0.0)));
  Pair pair;
  ACTORFX_TRY(pair.pose(material, subject.clip, view.time));
  ACTORFX_TRY(fit_film(context, view.size));
  if (context.ground == Mesh{}) {
    ACTORFX_TAKE(context.ground, context.meshes.create_mesh(detail::make_ground()));
  }

  const float girth = std::max(figure.size.x, figure.size.z);
  const float spacing = view.bystander ? (figure.size.x + girth) / 2 + 0.3F : 0;
  const float zoom = view.zoom > 0 ? view.zoom : 1;
  const bool lit = view.debug_view.empty();
  const Camera camera = orbit_camera(view, spacing + girth, figure.size.y, in.vec2(), zoom);
  context.hdr->clear();
  context.meshes.begin({.size = context.hdr->size(),
                        .pixel_ratio = static_cast<float>(context.hdr->samples()),
                        .camera = camera,
                        .light = {.shadows = true, .softness = 0.04F},
                        .encoding = Encoding::linear,
                        .hdr = true,
                        .view = view.debug_view});
  if (lit) {
    const float radius = (spacing + girth) * 0.36F;
    context.meshes.draw(pair.world, {}, context.ground,
                        {.transform = to_matrix({.scale = {radius, radius, radius}}),
                         .tint = {0.11F, 0.12F, 0.15F, 1},
                         .casts_shadow = false});
  }
  figure.transform.position.x -= spacing / 2;
  context.meshes.draw(pair.world, pair.actor, figure.mesh, {to_matrix(figure.transform), pose});
  if (view.bystander) {
    figure.transform.position.x += spacing;
    context.meshes.draw(pair.world, pair.bystander, figure.mesh,
                        {to_matrix(figure.transform), pose});
  }
  const Status drawn = context.meshes.end();
  // A debug view is written as it is.
  ACTORFX_TRY(
      context.hdr->resolve({.background = view.background,
                            .encoding = lit ? Encoding::srgb : Encoding::linear,
                            .bloom = lit ? 1.0F : 0.0F,
                            .added_light = detail::has_mesh_pieces(detail::Access::data(material))},
                           nullptr));
  put_stats(view.bystander ? 2 : 1, context.meshes.stats().draw_calls, zoom,
            {canvas_point(camera, view.size, {-(spacing + figure.size.x) / 2, figure.size.y, 0}),
             canvas_point(camera, view.size, {(figure.size.x - spacing) / 2, 0, 0})});
  return drawn;
}

}  // namespace actorfx::web
