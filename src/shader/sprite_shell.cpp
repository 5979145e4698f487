#include "shader/sprite_shell.hpp"

#include "core/try.hpp"

namespace actorfx::detail {
namespace {

/// Of the 15 that every device has, the shell takes 8.
constexpr int free_sprite_varyings = 7;

/// `vec4 fx_read_NAME(vec2 uv, float lod)`, from the sampler of the sprite's page.
std::string page_reader(const std::string& name, int pages, ProgramSource& program) {
  std::string samplers;
  std::string body;
  for (int page = 0; page < pages; ++page) {
    const std::string sampler = program.samplers.emplace_back("fx_" + name + std::to_string(page));
    samplers += "uniform sampler2D " + sampler + ";\n";
    body += page + 1 < pages ? "  if (fx_page < " + std::to_string(page) + ".5) " : "  ";
    body += "return textureLod(" + sampler + ", uv, lod);\n";
  }
  return samplers + "vec4 fx_read_" + name + "(vec2 uv, float lod) {\n" + body + "}\n";
}

}  // namespace

Result<ProgramSource> make_sprite_program(const MaterialData& material,
                                          const SpriteVariant& variant, std::string_view view) {
  ACTORFX_TAKE(const Composition composition, compose(material, {.view = view}));
  const std::pair<const char*, bool> switches[] = {
      {"FX_ATLAS", variant.atlas},
      {"FX_BARE", variant.bare},
      {"FX_COPY", variant.copy},
      {"FX_ENCODE", variant.encoding == Encoding::srgb},
      {"FX_HDR", variant.hdr},
      {"FX_VIEW", !view.empty()},
      {"FX_MARGINS", material.has_margins},
      {"FX_FIELDS", material.reach > 0},
      {"FX_READS_OUTSIDE",
       material.has_margins || composition.moves_uv || composition.reads_image}};
  std::string head;
  for (const auto& [name, on] : switches) {
    head += std::string("#define ") + name + (on ? " 1\n" : " 0\n");
  }

  ProgramSource program{.samplers = {"fx_data"},
                        .uniforms = {"fx_matrix", "fx_viewport", "fx_batch", "fx_page_scales"}};
  program.vertex.add(head + "#define FX_VARYING out\n");
  program.fragment.add(head + "#define FX_VARYING in\n");
  program.vertex.add(shader_snippet("sprite_varyings"));
  program.fragment.add(shader_snippet("sprite_varyings"));
  declare_inputs(composition, free_sprite_varyings, variant.shared_as_varyings, program);
  program.vertex.add(composition.vertex);
  program.vertex.add(shader_snippet("sprite_vertex"));

  program.fragment.add(page_reader("page", variant.pages, program));
  if (material.reach > 0) {
    program.fragment.add("const float fx_field_padding = " + glsl_literal(field_padding(material)) +
                         ";\n");
    program.fragment.add(page_reader("field", variant.pages, program));
  }
  program.fragment.add(shader_snippet("srgb"));
  program.fragment.add(shader_snippet("sprite_image"));
  program.fragment.add(composition.fragment);
  program.fragment.add(shader_snippet("sprite_fragment"));
  return program;
}

}  // namespace actorfx::detail
