#include "gl/mesh/mesh_painter.hpp"

#include "core/geometry/math3d.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

/// Above this alpha, a fragment of a ragged actor is drawn with the opaque.
constexpr float solid_alpha = 0.998F;
constexpr float largest_half_float = 65504;

bool is_ragged(const MeshGroup& group, std::size_t primitive) {
  return group.cover == MeshCover::ragged &&
         ((group.active & group.plan->traits.blends) != 0 ||
          group.geometry->primitives[primitive].surface.alpha_mode == AlphaMode::blend);
}

bool has_hull(const MeshGroup& group) {
  return (group.active & group.plan->traits.widens_hull) != 0;
}

Color with_fourth(Vec3 v, float fourth) { return {v.x, v.y, v.z, fourth}; }
Color with_fourth(const Color& c, float fourth) { return {c.r, c.g, c.b, fourth}; }

template <std::size_t Count>
void set_vectors(const GlApi& gl, int location, const std::array<Color, Count>& vectors) {
  gl.Uniform4fv(location, Count, reinterpret_cast<const float*>(vectors.data()));
}

}  // namespace

Result<ProgramRequest> mesh_program(DeviceState& device, const MeshPass& pass,
                                    const MeshGroup& group, std::size_t primitive,
                                    MeshOutput output) {
  const PrimitiveGeometry& shape = group.geometry->primitives[primitive];
  const Surface& surface = shape.surface;
  const bool shaded = output != MeshOutput::depth;
  const bool active = group.active != 0 || !pass.view.empty();
  const bool effects = active || group.cover != MeshCover::opaque;
  const std::pair<std::uint32_t, bool> kinds[] = {
      {mesh_effects, effects},
      {mesh_skinned, shape.skinned},
      {mesh_masked, surface.alpha_mode == AlphaMode::mask},
      {mesh_image,
       surface.image >= 0 && (shaded || effects || surface.alpha_mode != AlphaMode::opaque)},
      {mesh_emission_image, shaded && surface.emission_image >= 0},
      {mesh_shadowed, output == MeshOutput::color && pass.shadow_map},
      {mesh_encodes, shaded && pass.encoding == Encoding::srgb}};
  ProgramKey key{
      Target::mesh, static_cast<std::uint32_t>(output), shaded ? pass.view : std::string_view(),
      pass.view.empty() ? group.plan->program_for(group.active) : group.plan->traits.applies};
  for (const auto& [kind, holds] : kinds) {
    key.kind |= holds ? kind : 0;
  }
  const Material& material = active ? group.material : device.plain;
  const Result<EffectPlan>& plan = device.mesh_plans.of(material);
  ACTORFX_TRY(plan);
  return ProgramRequest{&material, &*plan, key, make_mesh_program};
}

MeshPainter::MeshPainter(const Sources& sources, StateGuard& state, const MeshPass& pass,
                         MeshStats& stats, Status& status)
    : sources_(sources), state_(state), pass_(pass), stats_(stats), status_(status) {
  const Mat4& lens = pass.camera.projection;
  camera_mirrors_ =
      (determinant(pass.camera.view) < 0) != (lens[0] * lens[5] - lens[1] * lens[4] < 0);
  float texels = 1;
  float texel_size = 0;
  if (pass.shadow_map) {
    to_shadow_ = multiply(pass.shadow_map->camera.projection, pass.shadow_map->camera.view);
    // The shader takes clip space to the map as GL does by default.
    const ClipControl clip = sources.device.context.clip_control();
    Mat4 as_default = identity_matrix;
    as_default[5] = clip.flips_y ? -1 : 1;
    as_default[10] = clip.depth_from_zero ? 2 : 1;
    as_default[14] = clip.depth_from_zero ? -1 : 0;
    to_shadow_ = multiply(as_default, to_shadow_);
    texels = static_cast<float>(pass.shadow_map->size);
    texel_size = 2 / texels /
                 std::min(length({to_shadow_[0], to_shadow_[4], to_shadow_[8]}),
                          length({to_shadow_[1], to_shadow_[5], to_shadow_[9]}));
  }
  const Light& light = pass.light;
  light_ = {with_fourth(normalize(light.direction * -1), texels),
            with_fourth(light.color, texel_size), light.ambient_above, light.ambient_below};
}

void MeshPainter::bind_shadow_map() {
  if (pass_.shadow_map && !pass_.depth_only) {
    state_.bind_texture(mesh_shadow_unit, pass_.shadow_map->name, sources_.shadow_sampler);
  }
}

void MeshPainter::paint() {
  state_.set_enabled(glc::depth_test, true);
  state_.depth_func(glc::lequal);
  state_.depth_mask(true);
  state_.color_mask(!pass_.depth_only);
  state_.set_enabled(glc::blend, false);
  bind_shadow_map();
  const auto groups = sources_.groups;
  for (const MeshGroup& group : groups) {
    if (!pass_.depth_only) {
      paint_solid(group, MeshOutput::color);
    } else if (group.casts_shadows) {
      paint_solid(group, MeshOutput::depth);
    }
  }
  if (pass_.depth_only) {
    return;
  }
  for (const MeshGroup& group : groups) {
    if (has_hull(group)) {
      paint_solid(group, MeshOutput::hull);
    }
  }
  if (!pass_.view.empty()) {
    return;
  }
  paint_pieces(Layer::Ink::opaque);
  if (!sources_.runs.empty()) {
    state_.blend(Blend::normal);
  }
  for (const MeshRun& run : sources_.runs) {
    paint_run(run, MeshOutput::color);
    if (has_hull(groups[run.group])) {
      paint_run(run, MeshOutput::hull);
    }
  }
  paint_pieces(Layer::Ink::blended);
}

/// What is solid of them hides other things by depth. The rest is blended last, in no order.
void MeshPainter::paint_pieces(Layer::Ink ink) {
  for (const MeshGroup& group : sources_.groups) {
    if (group.piece_runs.size() == 0) {
      continue;
    }
    if (ink == Layer::Ink::blended) {
      state_.blend(Blend::normal);
      state_.depth_mask(false);
    }
    state_.bind_texture(mesh_places_unit, sources_.store.find(group.mesh)->places(), 0);
    for (std::size_t primitive = 0; primitive < group.geometry->primitives.size(); ++primitive) {
      draw(group, primitive, MeshOutput::pieces, {.ink = ink, .up_to = solid_alpha});
    }
    bind_shadow_map();
  }
}

void MeshPainter::paint_solid(const MeshGroup& group, MeshOutput output) {
  if (group.cover == MeshCover::veiled && output != MeshOutput::depth && pass_.view.empty()) {
    return;
  }
  for (std::size_t primitive = 0; primitive < group.geometry->primitives.size(); ++primitive) {
    draw(group, primitive, output,
         {group.first, group.records.size(), Layer::Ink::opaque,
          is_ragged(group, primitive) ? solid_alpha : 0});
  }
}

void MeshPainter::paint_run(const MeshRun& run, MeshOutput output) {
  const MeshGroup& group = sources_.groups[run.group];
  const std::size_t primitives = group.geometry->primitives.size();
  state_.depth_mask(group.cover == MeshCover::veiled);
  if (group.cover == MeshCover::ragged) {
    for (std::size_t primitive = 0; primitive < primitives; ++primitive) {
      if (is_ragged(group, primitive)) {
        draw(group, primitive, output, {run.first, run.count, Layer::Ink::blended, 0, solid_alpha});
      }
    }
  } else if (primitives == 1 && !run.depth_only) {
    // Instances are drawn in order, so one call can give each actor its depth and then its colour.
    draw(group, 0, output, {run.first, run.count, Layer::Ink::depth_then_blended});
  } else {
    for (const Layer::Ink ink : {Layer::Ink::depth, Layer::Ink::blended}) {
      for (std::size_t primitive = 0; primitive < primitives; ++primitive) {
        draw(group, primitive, output, {run.first, run.count, ink});
      }
      if (run.depth_only) {
        break;
      }
    }
  }
}

void MeshPainter::use(const MaterialProgram& program) {
  if (std::exchange(current_, &program) == &program) {
    return;
  }
  const GlApi& gl = state_.gl;
  program.bind(state_);
  gl.UniformMatrix4fv(program.location(mesh_to_view), 1, 0, pass_.camera.view.data());
  gl.UniformMatrix4fv(program.location(mesh_to_clip), 1, 0, pass_.camera.projection.data());
  gl.UniformMatrix4fv(program.location(mesh_to_shadow), 1, 0, to_shadow_.data());
  set_vectors(gl, program.location(mesh_light), light_);
  // Making the program may have put one of its textures on this unit.
  state_.bind_texture(mesh_data_unit, sources_.device.data.name(), 0);
}

void MeshPainter::set_faces(const MeshGroup& group, const Surface& surface, MeshOutput output) {
  const bool shows_back = output == MeshOutput::depth || output == MeshOutput::pieces ||
                          surface.double_sided || (group.active & group.plan->traits.cuts) != 0;
  state_.set_enabled(glc::cull_face, output == MeshOutput::hull || !shows_back);
  state_.cull_face(output == MeshOutput::hull ? glc::front : glc::back);
  state_.front_face(group.mirrored == camera_mirrors_ ? glc::ccw : glc::cw);
}

void MeshPainter::draw(const MeshGroup& group, std::size_t primitive, MeshOutput output,
                       const Layer& layer) {
  const PrimitiveGeometry& shape = group.geometry->primitives[primitive];
  const Result<ProgramRequest> request =
      mesh_program(sources_.device, pass_, group, primitive, output);
  if (!request) {
    status_ = status_ ? request.error() : status_;
    return;
  }
  const Result<MaterialProgram>& program = sources_.device.programs.get(state_, *request);
  if (!program) {
    status_ = status_ ? program.error() : status_;
    return;
  }
  use(*program);
  const StoredMesh& mesh = *sources_.store.find(group.mesh);
  mesh.bind(state_, primitive);
  const Surface& surface = shape.surface;
  set_faces(group, surface, output);

  const auto number = [](auto value) { return static_cast<float>(value); };
  const Bounds& bounds = group.geometry->bounds;
  const Size image = mesh.image_size(primitive);
  // The macros of mesh_bindings.glsl name these.
  set_vectors<7>(
      state_.gl, program->location(mesh_surface),
      {surface.color, with_fourth(surface.emission, number(!surface.unlit)),
       with_fourth(bounds.min,
                   surface.alpha_mode == AlphaMode::mask ? surface.alpha_cutoff : -largest_float),
       with_fourth(bounds.max - bounds.min, number(surface.alpha_mode == AlphaMode::blend)),
       Color{number(image.width), number(image.height), number(!surface.double_sided), 0},
       Color{layer.above, layer.up_to, number(layer.ink != Layer::Ink::depth),
             number(layer.ink == Layer::Ink::opaque)},
       Color{number(pass_.size.width), number(pass_.size.height), 1 / pass_.pixel_ratio,
             pass_.hdr ? largest_half_float : 1}});
  if (output == MeshOutput::pieces) {
    submit_pieces(group, shape, program->location(mesh_records));
  } else {
    const std::size_t backs = output == MeshOutput::hull ? shape.sheet_backs.size() : 0;
    submit_mesh(shape.indices.size() + backs, layer, program->location(mesh_records));
  }

  ++stats_.draw_calls;
  if (output == MeshOutput::depth) {
    ++stats_.shadow_draws;
  } else if (output == MeshOutput::hull) {
    ++stats_.outline_draws;
  } else if (output == MeshOutput::pieces) {
    ++stats_.piece_draws;
  } else if (layer.ink != Layer::Ink::opaque) {
    ++stats_.translucent_draws;
  }
}

void MeshPainter::submit_mesh(std::size_t indices, const Layer& layer, int records_uniform) {
  const int twice = layer.ink == Layer::Ink::depth_then_blended ? 1 : 0;
  const std::array<int, 4> records = {
      sources_.starts[0] + static_cast<int>(layer.first) * mesh_record_texels, sources_.starts[1],
      twice, 0};
  state_.gl.Uniform4iv(records_uniform, 1, records.data());
  state_.gl.DrawElementsInstanced(glc::triangles, static_cast<int>(indices), glc::unsigned_int,
                                  nullptr, static_cast<int>(layer.count) * (1 + twice));
}

void MeshPainter::submit_pieces(const MeshGroup& group, const PrimitiveGeometry& shape,
                                int records_uniform) {
  const std::array<int, 4> records = {sources_.starts[1] + static_cast<int>(group.first_piece_run),
                                      sources_.starts[1], shape.first_place, shape.end_place};
  state_.gl.Uniform4iv(records_uniform, 1, records.data());
  DeviceState& device = sources_.device;
  const Status drawn = device.quads.draw(device.context, state_, PieceRunRecord::most_pieces,
                                         group.piece_runs.size());
  status_ = status_ ? drawn : status_;
}

}  // namespace actorfx::detail
