#include "gl/mesh/mesh_program.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "draw/mesh/mesh_records.hpp"
#include "draw/mesh/piece_places.hpp"

namespace actorfx::detail {

Result<ProgramSource> make_mesh_program(const MaterialData& material, const EffectPlan& plan,
                                        const ProgramKey& key) {
  const auto is = [&](std::uint32_t kind) { return (key.kind & kind) != 0; };
  ACTORFX_TAKE(const Composition composition, compose(material, {.target = Target::mesh,
                                                                 .view = key.view,
                                                                 .coverage_only = is(mesh_depth),
                                                                 .instances = key.instances,
                                                                 .pieces = is(mesh_pieces),
                                                                 .ramps_as_inputs = true}));
  ProgramSource program{.samplers = {"fx_data", "fx_base_image", "fx_emission_image",
                                     is(mesh_pieces) ? "fx_places" : "fx_shadow_map"},
                        .uniforms = {"fx_to_view", "fx_to_clip", "fx_to_shadow", "fx_light",
                                     "fx_surface", "fx_records"}};
  program.define({{"FX_HULL", is(mesh_hull)},
                  {"FX_DEPTH", is(mesh_depth)},
                  {"FX_EFFECTS", is(mesh_effects)},
                  {"FX_DISCARDS", is(mesh_effects | mesh_masked)},
                  {"FX_SKINNED", is(mesh_skinned)},
                  {"FX_IMAGE", is(mesh_image)},
                  {"FX_EMISSION_IMAGE", is(mesh_emission_image)},
                  {"FX_SHADOWED", is(mesh_shadowed)},
                  {"FX_ENCODE", is(mesh_encodes)},
                  {"FX_PIECES", is(mesh_pieces)},
                  {"FX_PLACES", piece_place_count},
                  {"FX_PLACE_TEXELS", piece_place_texels},
                  {"FX_VIEW", !key.view.empty()},
                  {"FX_RECORD_TEXELS", mesh_record_texels}});
  // Of the 15 that every device has, mesh_bindings.glsl takes 8, and 6 more for pieces.
  const int free_varyings = is(mesh_pieces) ? 1 : 7;
  add_composition(composition, plan, free_varyings, program);
  program.add_to_both(gl_shader_file("mesh_bindings"));
  if (is(mesh_pieces)) {
    program.vertex.add(gl_shader_file("mesh_surface"));
    program.vertex.add(gl_shader_file("mesh_piece"));
  }
  program.fragment.add(gl_shader_file("mesh_surface"));
  program.vertex.add(gl_shader_file("mesh_vertex"));
  program.fragment.add(gl_shader_file("mesh_fragment"));
  return program;
}

std::vector<Error> mesh_warnings(const MaterialData& material) {
  std::vector<Error> warnings;
  for (const Instance& instance : material.instances) {
    if (!instance.effect->on_meshes) {
      const std::string& effect = instance.effect->name;
      warnings.push_back(
          {material.name, 0,
           "the effect " + quote(effect) +
               (instance.name == effect ? "" : " (as " + quote(instance.name) + ")") +
               " does not apply to meshes, and is left out",
           "Use it on sprites only"});
    }
  }
  return warnings;
}

}  // namespace actorfx::detail
