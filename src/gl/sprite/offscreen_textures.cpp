#include "gl/sprite/offscreen_textures.hpp"

#include "core/try.hpp"

namespace actorfx::detail {
namespace {

ProgramSource field_program(std::uint32_t pass) {
  ProgramSource source{.samplers = {"fx_data", "fx_picture", "fx_before"},
                       .uniforms = {"fx_to_clip", "fx_first"}};
  source.define({{"FX_PASS", pass}});
  source.vertex.add("#define FX_VERTEX 1\n");
  source.vertex.add(gl_shader_file("records"));
  source.fragment.add("#define FX_VERTEX 0\n");
  source.add_to_both(gl_shader_file("field_passes"));
  return source;
}

Result<std::vector<LinkedProgram>> make_field_programs(GlContext& context, StateGuard& state) {
  std::vector<LinkedProgram> programs;
  for (std::uint32_t pass = 0; pass < OffscreenTextures::field_passes; ++pass) {
    programs.emplace_back(context, field_program(pass));
  }
  for (std::uint32_t pass = 0; pass < programs.size(); ++pass) {
    ACTORFX_TRY(programs[pass].finish(state, field_program(pass)));
  }
  return programs;
}

}  // namespace

bool OffscreenTextures::are_ready(Size size, bool precise) const {
  return targets_.back().framebuffer && size == size_ && (precise_ || !precise);
}

Status OffscreenTextures::make(GlContext& context, StateGuard& state, Size size, bool precise) {
  targets_ = {};
  context.stats.offscreen_bytes = 0;
  size_ = size;
  precise_ = precise_ || precise;
  const TexelFormat* format = precise_ ? &texels_rgba16f : &texels_rgba8;
  for (Target& target : targets_) {
    ACTORFX_TAKE(target.texture, make_texture(context, state, size, *format, nullptr));
    ACTORFX_TAKE(target.framebuffer, make_framebuffer(context, state, target.texture.name()));
    format = &texels_r32ui;
  }
  context.stats.offscreen_bytes = std::uint64_t{precise_ ? 16U : 12U} * size.width * size.height;
  return {};
}

void OffscreenTextures::open_pictures(StateGuard& state) const {
  state.bind_draw_framebuffer(targets_[0].framebuffer.name());
  state.viewport({0, 0, size_.width, size_.height});
  state.no_clipping();
  const std::array<float, 4> clear{};
  state.gl.ClearBufferfv(glc::color, 0, clear.data());
}

Status OffscreenTextures::make_fields(GlContext& context, StateGuard& state, Quads& quads,
                                      int first_texel, std::size_t count, bool flips_y) {
  if (programs_.empty() || !programs_.front().object) {
    ACTORFX_TAKE(programs_, make_field_programs(context, state));
  }
  const float up = flips_y ? -1 : 1;
  const std::array<float, 4> to_clip = {2 / static_cast<float>(size_.width),
                                        2 * up / static_cast<float>(size_.height), -1, -up};
  const std::array<int, 4> first = {first_texel};
  state.bind_texture(1, pictures(), 0);
  for (std::size_t pass = 0; pass < field_passes; ++pass) {
    const LinkedProgram& program = programs_[pass];
    state.bind_draw_framebuffer(targets_[1 + pass % 2].framebuffer.name());
    state.bind_texture(2, targets_[2 - pass % 2].texture.name(), 0);
    state.use_program(program.object.name());
    state.gl.Uniform4fv(program.locations[0], 1, to_clip.data());
    state.gl.Uniform4iv(program.locations[1], 1, first.data());
    ACTORFX_TRY(quads.draw(context, state, count));
  }
  return {};
}

}  // namespace actorfx::detail
