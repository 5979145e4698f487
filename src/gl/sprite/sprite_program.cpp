#include "gl/sprite/sprite_program.hpp"

#include "core/try.hpp"

namespace actorfx::detail {

Result<ProgramSource> make_sprite_program(const MaterialData& material, const EffectPlan& plan,
                                          const ProgramKey& key) {
  ACTORFX_TAKE(const Composition composition, compose(material, {.view = key.view,
                                                                 .instances = key.instances,
                                                                 .pieces = true,
                                                                 .ramps_as_inputs = true}));
  const Traits& traits = composition.traits;
  const auto has = [&](std::uint32_t feature) { return (key.features & feature) != 0; };
  const auto is = [&](std::uint32_t kind) { return (key.kind & kind) != 0; };
  const bool effects = key.instances != 0;
  const bool fields = traits.reads_distance != 0;
  const bool body = traits.reads_body != 0;
  const bool pieces = traits.has_pieces != 0;
  const std::uint32_t pages = pages_of_features(key.features);

  ProgramSource program{.samplers = {"fx_data"},
                        .uniforms = {"fx_matrix", "fx_viewport", "fx_batch", "fx_pages"}};
  for (std::uint32_t page = 0; page < pages; ++page) {
    program.samplers.push_back("fx_page" + std::to_string(page));
  }
  if (has(feature_flattened)) {
    program.samplers.emplace_back("fx_flattened");
  }
  if (fields) {
    program.samplers.emplace_back("fx_fields");
  }
  program.define(
      {{"FX_PAGES", pages},
       {"FX_CROPPED", has(feature_cropped)},
       {"FX_FLATTENED", has(feature_flattened)},
       {"FX_STYLED", has(feature_styled)},
       {"FX_TRIANGLES", has(feature_triangles)},
       {"FX_COPY", !effects && !has(feature_recolored) && is(sprite_encodes) && key.view.empty()},
       {"FX_ENCODE", is(sprite_encodes)},
       {"FX_TINTS_ENCODED", is(sprite_tints_encoded)},
       {"FX_HDR", is(sprite_hdr)},
       {"FX_DISCARDS", is(sprite_discards)},
       {"FX_VIEW", !key.view.empty()},
       {"FX_EFFECTS", effects},
       {"FX_FIELDS", fields},
       {"FX_BODY", body},
       {"FX_PIECES", pieces},
       {"FX_MAX_COLOR", static_cast<std::uint32_t>(max_color)},
       {"FX_FLAG_BITS", record_flag_bits},
       {"FX_PAGE_BITS", record_page_bits},
       {"FX_IS_ROTATED", record_rotated},
       {"FX_IS_ADDITIVE", record_additive},
       {"FX_IS_TINTED", record_tinted},
       {"FX_HAS_Z", record_has_z},
       {"FX_IS_ACTIVE", record_active},
       {"FX_IS_TRIANGLE", record_triangle},
       {"FX_IS_PIECES", record_pieces},
       {"FX_IS_NEAREST", record_nearest},
       {"FX_MARGIN_WORD", head_position(margin_section)},
       {"FX_FIELD_WORD", head_position(field_section)},
       {"FX_BODY_WORD", head_position(body_section)}});
  // Of the 15 that every device has, sprite_bindings.glsl takes 7 and these.
  const int free_varyings = 8 - (fields ? 1 : 0) - (body ? 1 : 0) - (pieces ? 5 : 0);
  add_composition(composition, plan, free_varyings, program);
  program.add_to_both(gl_shader_file("sprite_bindings"));
  program.vertex.add(gl_shader_file("sprite_vertex"));
  program.fragment.add(gl_shader_file("sprite_fragment"));
  return program;
}

}  // namespace actorfx::detail
