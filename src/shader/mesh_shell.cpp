#include "shader/mesh_shell.hpp"

#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

/// Of the 15 that every device has, the shell takes 8.
constexpr int free_mesh_varyings = 7;

}  // namespace

Result<ProgramSource> make_mesh_program(const MaterialData& material, const MeshVariant& variant,
                                        std::string_view view) {
  const bool depth = variant.output == MeshOutput::depth;
  ACTORFX_TAKE(const Composition composition,
               compose(material, {.target = Target::mesh, .view = view, .coverage_only = depth}));
  const std::pair<const char*, bool> switches[] = {
      {"FX_HULL", variant.output == MeshOutput::hull},
      {"FX_DEPTH", depth},
      {"FX_EFFECTS", variant.effects},
      {"FX_DISCARDS", variant.effects || variant.masked},
      {"FX_SKINNED", variant.skinned},
      {"FX_IMAGE", variant.image},
      {"FX_EMISSION_IMAGE", variant.emission_image},
      {"FX_SHADOWED", variant.shadowed},
      {"FX_ENCODE", variant.encodes},
      {"FX_VIEW", !view.empty()}};
  std::string head;
  for (const auto& [name, on] : switches) {
    head += std::string("#define ") + name + (on ? " 1\n" : " 0\n");
  }

  ProgramSource program{
      .samplers = {"fx_data", "fx_base_image", "fx_emission_image", "fx_shadow_map"},
      .uniforms = {"fx_to_view", "fx_to_clip", "fx_to_shadow", "fx_light", "fx_part",
                   "fx_records"}};
  program.vertex.add(head + "#define FX_VARYING out\n#define FX_SEED(values) " +
                     glsl_gather("fx_fetch(values + ", ")", material.value_count, 2) + "\n");
  program.fragment.add(head + "#define FX_VARYING in\n");
  program.vertex.add(shader_snippet("mesh_varyings"));
  program.fragment.add(shader_snippet("mesh_varyings"));
  declare_inputs(composition, free_mesh_varyings, false, program);
  program.vertex.add(composition.vertex);
  program.vertex.add(shader_snippet("mesh_vertex"));
  program.fragment.add(shader_snippet("srgb"));
  program.fragment.add(shader_snippet("mesh_image"));
  program.fragment.add(composition.fragment);
  program.fragment.add(shader_snippet("mesh_fragment"));
  return program;
}

MeshTraits mesh_traits(const MaterialData& material) {
  MeshTraits traits;
  std::uint64_t bit = 1;
  for (const Instance& instance : material.instances) {
    const EffectDef& effect = *instance.effect;
    if (effect.on_meshes) {
      const InstanceScope scope{material, instance, Target::mesh};
      const bool moves = effect.glsl.find("on_vertex") != std::string::npos;
      traits.applies |= bit;
      traits.cuts |= scope.holds(effect.cuts) ? bit : 0;
      traits.blends |= scope.holds(effect.blends) ? bit : 0;
      traits.moves |= moves && effect.glsl.find(".position") != std::string::npos ? bit : 0;
      traits.hull |= moves && effect.glsl.find(".hull") != std::string::npos ? bit : 0;
    }
    bit <<= 1U;
  }
  return traits;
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
