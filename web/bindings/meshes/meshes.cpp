#include <algorithm>
#include <vector>

#include "actorfx/gl/mesh_renderer.hpp"
#include "bridge/call.hpp"
#include "bridge/items.hpp"
#include "bridge/shapes.hpp"
#include "core/try.hpp"

// The exports behind web/src/model.ts and web/src/mesh-renderer.ts.

namespace actorfx::web {
namespace {

template <class Enum>
Enum read_one_of_three(Arguments& in) {
  return static_cast<Enum>(std::clamp(in.integer(), 0, 2));
}

Primitive read_primitive(Arguments& in) {
  Primitive primitive = read_vertices(in);
  primitive.surface = {.color = in.color(),
                       .emission = in.color(),
                       .image = in.integer(),
                       .emission_image = in.integer(),
                       .filter = in.filter(),
                       .wrap_u = read_one_of_three<Wrap>(in),
                       .wrap_v = read_one_of_three<Wrap>(in),
                       .alpha_mode = read_one_of_three<AlphaMode>(in),
                       .alpha_cutoff = in.real(),
                       .double_sided = in.flag(),
                       .unlit = in.flag()};
  return primitive;
}

Model read_model(Arguments& in) {
  Model model{.name = std::string(in.text())};
  model.joints.resize(std::clamp(in.integer(), 0, UINT16_MAX + 1));
  for (int left = in.integer(); left > 0; --left) {
    model.primitives.push_back(read_primitive(in));
  }
  for (int left = in.integer(); left > 0; --left) {
    model.images.push_back(in.image());
  }
  return model;
}

/// The result points into `pose`.
MeshPlacement read_mesh_placement(Arguments& in, std::vector<Mat4>& pose) {
  pose = read_items<Mat4, float>(in);
  MeshPlacement placement{
      .pose = pose, .tint = in.color(), .opacity = in.real(), .casts_shadow = in.flag()};
  in.optional(placement.transform, &Arguments::mat4);
  return placement;
}

MeshPass read_mesh_pass(Arguments& in) {
  auto pass = in.pass<MeshPass>();
  pass.camera = {in.mat4(), in.mat4()};
  Light& light = pass.light;
  in.optional(light.direction, &Arguments::vec3);
  for (Color* color : {&light.color, &light.ambient_above, &light.ambient_below}) {
    in.optional(*color, &Arguments::color);
  }
  in.optional(light.softness, &Arguments::real);
  light.shadows = in.flag();
  pass.depth_only = in.flag();
  pass.pixel_ratio = in.real();
  if (in.flag()) {
    pass.shadow_map = HostShadowMap{in.unsigned_integer(), in.integer(), {in.mat4(), in.mat4()}};
  }
  return pass;
}

}  // namespace

ACTORFX_EXPORT(camera_make) {
  Perspective perspective{.position = in.vec3(), .target = in.vec3(), .aspect = in.real()};
  for (float* member : {&perspective.fov, &perspective.near_plane, &perspective.far_plane}) {
    in.optional(*member, &Arguments::real);
  }
  const Camera camera = make_camera(perspective);
  for (const Mat4& matrix : {camera.view, camera.projection}) {
    for (const float element : matrix) {
      put_number(element);
    }
  }
  return {};
}

ACTORFX_EXPORT(meshes_create) {
  return put_object(std::make_unique<MeshRenderer>(in.object<Device>()));
}

ACTORFX_EXPORT(meshes_destroy) { return in.destroy<MeshRenderer>(); }

ACTORFX_EXPORT(meshes_create_mesh) {
  auto& meshes = in.object<MeshRenderer>();
  return put_handle(meshes.create_mesh(read_model(in)));
}

ACTORFX_EXPORT(meshes_create_shape) {
  auto& meshes = in.object<MeshRenderer>();
  ACTORFX_TAKE(const Shape shape, find_shape(in.text()));
  return put_handle(meshes.create_mesh(make_shape(shape)));
}

ACTORFX_EXPORT(meshes_destroy_mesh) {
  auto& meshes = in.object<MeshRenderer>();
  return meshes.destroy_mesh(in.handle<Mesh>());
}

ACTORFX_EXPORT(meshes_prepare) {
  auto& meshes = in.object<MeshRenderer>();
  const auto& material = in.object<Material>();
  const auto mesh = in.handle<Mesh>();
  return meshes.prepare(material, mesh, read_mesh_pass(in));
}

ACTORFX_EXPORT(meshes_begin) {
  auto& meshes = in.object<MeshRenderer>();
  meshes.begin(read_mesh_pass(in));
  return {};
}

ACTORFX_EXPORT(meshes_draw) {
  auto& meshes = in.object<MeshRenderer>();
  const auto& world = in.object<World>();
  const auto actor = in.handle<Actor>();
  const auto mesh = in.handle<Mesh>();
  std::vector<Mat4> pose;
  meshes.draw(world, actor, mesh, read_mesh_placement(in, pose));
  return {};
}

ACTORFX_EXPORT(meshes_draw_parts) {
  auto& meshes = in.object<MeshRenderer>();
  const auto& world = in.object<World>();
  const auto actor = in.handle<Actor>();
  std::vector<Mat4> pose;
  const MeshPlacement placement = read_mesh_placement(in, pose);
  std::vector<std::vector<Mat4>> poses(in.integer());
  std::vector<MeshPart> parts;
  parts.reserve(poses.size());
  for (std::vector<Mat4>& own : poses) {
    parts.push_back({in.handle<Mesh>(), read_mesh_placement(in, own)});
    in.optional(parts.back().rest, &Arguments::mat4);
  }
  meshes.draw_parts(world, actor, parts, placement);
  return {};
}

ACTORFX_EXPORT(meshes_draw_many) {
  auto& meshes = in.object<MeshRenderer>();
  const auto& world = in.object<World>();
  const auto mesh = in.handle<Mesh>();
  const auto actors = in.array<double>();
  const std::vector<Mat4> transforms = read_items<Mat4, float>(in);
  const std::vector<Color> tints = read_items<Color, float>(in);
  const auto opacities = in.array<float>();
  for (std::size_t i = 0; i < actors.size(); ++i) {
    meshes.draw(world, unpack_handle<Actor>(actors[i]), mesh,
                {.transform = transforms[i],
                 .tint = tints.empty() ? Color{} : tints[i],
                 .opacity = opacities.empty() ? 1 : opacities[i]});
  }
  return {};
}

ACTORFX_EXPORT(meshes_end) { return in.object<MeshRenderer>().end(); }

ACTORFX_EXPORT(meshes_warnings) {
  for (const Error& warning : in.object<MeshRenderer>().warnings()) {
    put_error(warning);
  }
  return {};
}

ACTORFX_EXPORT(meshes_stats) {
  const MeshStats stats = in.object<MeshRenderer>().stats();
  for (const std::size_t count :
       {stats.actors, stats.draw_calls, stats.shadow_draws, stats.outline_draws,
        stats.translucent_draws, stats.piece_draws}) {
    put_number(static_cast<double>(count));
  }
  return {};
}

}  // namespace actorfx::web
