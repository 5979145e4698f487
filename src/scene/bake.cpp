#include "scene/bake.hpp"

#include <algorithm>

#include "core/material_data.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

Result<std::unique_ptr<Stage>> read_stage(const Scene& scene, const SceneFiles& files,
                                          std::vector<Error>& warnings) {
  if (scene.target == Target::mesh) {
    return read_mesh_stage(scene, files, warnings);
  }
  return read_sprite_stage(scene, files, warnings);
}

Status check_view(const Scene& scene, const Cast& cast) {
  std::vector<std::string> views{"uv", "alpha"};
  for (const Material& material : cast.materials()) {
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

}  // namespace

Result<Bake> Bake::plan(const RenderRequest& request, const SceneFiles& files) {
  ACTORFX_TAKE(const Scene scene, read_scene(request, files));
  Bake bake;
  ACTORFX_TAKE(bake.stage_, read_stage(scene, files, bake.warnings_));
  ACTORFX_TAKE(bake.cast_, Cast::read(scene, files.reader, bake.warnings_));
  ACTORFX_TRY(check_view(scene, bake.cast_));

  Motion motion;
  bake.stage_->add_motion(bake.cast_, motion);
  ACTORFX_TRY(bake.cast_.add_motion(motion));
  ACTORFX_TAKE(bake.timeline_, plan_timeline(motion, scene.pace, scene.name(), bake.warnings_));
  ACTORFX_TAKE(bake.canvas_, bake.stage_->lay_out(bake.cast_, bake.timeline_, bake.warnings_));
  bake.opaque_ = scene.background.a >= 1;
  return bake;
}

Status Bake::prepare(Device& device) {
  device_ = &device;
  return stage_->prepare(device, cast_);
}

Result<Image> Bake::draw_at(double time) {
  ACTORFX_TRY(cast_.move_to(time));
  const std::uint64_t before = device_->stats().draw_calls;
  Result<Image> image = stage_->draw(cast_);
  draw_calls_ = std::max(draw_calls_, device_->stats().draw_calls - before);
  return image;
}

}  // namespace actorfx::detail
