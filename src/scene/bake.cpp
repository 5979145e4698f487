#include "scene/bake.hpp"

#include <algorithm>

#include "core/definition/material_data.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "scene/trial.hpp"

namespace actorfx::detail {
namespace {

Result<std::unique_ptr<SceneRenderer>> read_scene_renderer(const Scene& scene,
                                                           const SceneFiles& files,
                                                           std::vector<Error>& warnings) {
  if (scene.target == Target::mesh) {
    return read_mesh_scene_renderer(scene, files, warnings);
  }
  return read_sprite_scene_renderer(scene, files, warnings);
}

Status check_view(const Scene& scene, const SceneWorld& actors) {
  std::vector<std::string> views{"uv", "alpha"};
  for (const Material& material : actors.materials()) {
    for (const Instance& instance : Access::data(material).instances) {
      for (const std::string& view : instance.effect->views) {
        if (std::find(views.begin(), views.end(), view) == views.end()) {
          views.push_back(view);
        }
      }
    }
  }
  if (scene.view.empty() || std::find(views.begin(), views.end(), scene.view) != views.end()) {
    return {};
  }
  return Error{scene.name(), 0, "none of its effects has the view " + quote(scene.view),
               "Add one that has with --play or --set, or choose from: " + join(views, ", ")};
}

bool has_only_builtin_effects(const Material& material) {
  const std::vector<Instance>& instances = Access::data(material).instances;
  return std::all_of(instances.begin(), instances.end(),
                     [](const Instance& instance) { return is_builtin(*instance.effect); });
}

}  // namespace

Result<Bake> Bake::plan(const RenderRequest& request, const SceneFiles& files) {
  ACTORFX_TAKE(const Scene scene, read_scene(request, files));
  Bake bake;
  ACTORFX_TAKE(bake.renderer_, read_scene_renderer(scene, files, bake.warnings_));
  ACTORFX_TAKE(bake.actors_, SceneWorld::read(scene, files.reader, bake.warnings_));
  ACTORFX_TRY(check_view(scene, bake.actors_));

  Motion motion;
  bake.renderer_->add_motion(bake.actors_, motion);
  ACTORFX_TRY(bake.actors_.add_motion(motion));
  ACTORFX_TAKE(bake.timeline_, plan_timeline(motion, scene.pace, scene.name(), bake.warnings_));
  ACTORFX_TAKE(bake.canvas_, bake.renderer_->lay_out(bake.actors_, bake.timeline_, bake.warnings_));
  bake.target_ = scene.target;
  bake.opaque_ = scene.background.a >= 1;
  return bake;
}

Status Bake::prepare(Device& device, KeepGoing keep_going) {
  device_ = &device;
  keep_going_ = std::move(keep_going);
  ACTORFX_TRY(renderer_->prepare(device));
  // A 3D pass sorts all of its actors, so it cannot be split to ask `keep_going` between compiles.
  std::vector<Material> materials =
      target_ == Target::mesh ? actors_.materials() : actors_.first_materials();
  if (target_ != Target::mesh || materials.size() == 1) {
    std::erase_if(materials, has_only_builtin_effects);
  }
  return compile(materials);
}

Status Bake::compile(const std::vector<Material>& materials) {
  World world;
  for (const Material& material : materials) {
    ACTORFX_TRY(keep_going_());
    ACTORFX_TAKE(const Actor actor, spawn_with_all_active(world, material));
    ACTORFX_TRY(renderer_->try_out(world, actor));
  }
  return {};
}

Result<Image> Bake::draw_at(double time) {
  ACTORFX_TRY(actors_.move_to(time));
  const std::uint64_t before = device_->stats().draw_calls;
  Result<Image> image = renderer_->draw(actors_, keep_going_);
  draw_calls_ = std::max(draw_calls_, device_->stats().draw_calls - before);
  return image;
}

}  // namespace actorfx::detail
