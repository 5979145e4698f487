#include "gl/state_guard.hpp"

#include <utility>

namespace actorfx::detail {

StateGuard::~StateGuard() {
  while (count_ > 0) {
    put_back(saved_[--count_]);
  }
}

StateGuard::Saved* StateGuard::first_change(Kind kind, GlEnum key) {
  for (std::size_t i = 0; i < count_; ++i) {
    if (saved_[i].kind == kind && saved_[i].key == key) {
      return nullptr;
    }
  }
  return restore_ ? &(saved_[count_++] = {kind, key, {}}) : nullptr;
}

bool StateGuard::is_already(const Saved& newest, int wanted) {
  const bool is_same = newest.values[0] == wanted;
  count_ -= is_same ? 1 : 0;
  return is_same;
}

void StateGuard::save_setting(GlEnum key) {
  if (Saved* saved = first_change(Kind::setting, key)) {
    gl.GetIntegerv(key, saved->values.data());
  }
}

void StateGuard::switch_to(GlEnum capability, bool enabled) const {
  if (capability == glc::blend && gl.Enablei != nullptr) {
    (enabled ? gl.Enablei : gl.Disablei)(capability, 0);
  } else {
    (enabled ? gl.Enable : gl.Disable)(capability);
  }
}

void StateGuard::apply_color_mask(const std::array<int, 6>& flags) const {
  const auto flag = [&](int index) { return static_cast<GlBool>(flags[index] != 0); };
  if (gl.ColorMaski != nullptr) {
    gl.ColorMaski(0, flag(0), flag(1), flag(2), flag(3));
  } else {
    gl.ColorMask(flag(0), flag(1), flag(2), flag(3));
  }
}

void StateGuard::apply_blend(const std::array<int, 6>& factors_and_equations) const {
  const auto at = [&](int index) { return static_cast<GlEnum>(factors_and_equations[index]); };
  if (gl.BlendFuncSeparatei != nullptr) {
    gl.BlendFuncSeparatei(0, at(0), at(1), at(2), at(3));
    gl.BlendEquationSeparatei(0, at(4), at(5));
  } else {
    gl.BlendFuncSeparate(at(0), at(1), at(2), at(3));
    gl.BlendEquationSeparate(at(4), at(5));
  }
}

void StateGuard::put_back(const Saved& saved) const {
  const auto at = [&](int index) { return static_cast<GlEnum>(saved.values[index]); };
  if (saved.kind == Kind::capability) {
    switch_to(saved.key, at(0) != 0);
    return;
  }
  if (saved.kind == Kind::pixel_store) {
    gl.PixelStorei(saved.key, saved.values[0]);
    return;
  }
  if (saved.kind == Kind::unit) {
    gl.ActiveTexture(glc::texture0 + saved.key);
    gl.BindTexture(glc::texture_2d, at(0));
    gl.BindSampler(saved.key, at(1));
    return;
  }
  // clang-format off
  switch (saved.key) {
    case glc::active_texture: return gl.ActiveTexture(at(0));
    case glc::current_program: return gl.UseProgram(at(0));
    case glc::vertex_array_binding: return gl.BindVertexArray(at(0));
    case glc::array_buffer_binding: return gl.BindBuffer(glc::array_buffer, at(0));
    case glc::pixel_unpack_buffer_binding: return gl.BindBuffer(glc::pixel_unpack_buffer, at(0));
    case glc::draw_framebuffer_binding: return gl.BindFramebuffer(glc::draw_framebuffer, at(0));
    case glc::color_writemask: return apply_color_mask(saved.values);
    case glc::depth_writemask: return gl.DepthMask(static_cast<GlBool>(at(0) != 0));
    case glc::provoking_vertex: return gl.ProvokingVertex(at(0));
    case glc::depth_func: return gl.DepthFunc(at(0));
    case glc::cull_face_mode: return gl.CullFace(at(0));
    case glc::front_face: return gl.FrontFace(at(0));
    case glc::polygon_mode: return gl.PolygonMode(glc::front_and_back, at(0));
    case glc::viewport:
      return gl.Viewport(saved.values[0], saved.values[1], saved.values[2], saved.values[3]);
    default: return apply_blend(saved.values);
  }
  // clang-format on
}

void StateGuard::set_enabled(GlEnum capability, bool enabled) {
  if (Saved* saved = first_change(Kind::capability, capability)) {
    saved->values[0] = gl.IsEnabled(capability);
    if (capability != glc::blend && is_already(*saved, enabled ? 1 : 0)) {
      return;
    }
  }
  switch_to(capability, enabled);
}

void StateGuard::use_program(GlName program) {
  save_setting(glc::current_program);
  gl.UseProgram(program);
}

void StateGuard::bind_vertex_array(GlName array) {
  save_setting(glc::vertex_array_binding);
  gl.BindVertexArray(array);
}

void StateGuard::bind_array_buffer(GlName buffer) {
  save_setting(glc::array_buffer_binding);
  gl.BindBuffer(glc::array_buffer, buffer);
}

void StateGuard::bind_draw_framebuffer(GlName framebuffer) {
  save_setting(glc::draw_framebuffer_binding);
  gl.BindFramebuffer(glc::draw_framebuffer, framebuffer);
}

void StateGuard::bind_texture(int unit, GlName texture, GlName sampler) {
  save_setting(glc::active_texture);
  gl.ActiveTexture(glc::texture0 + unit);
  if (Saved* saved = first_change(Kind::unit, unit)) {
    gl.GetIntegerv(glc::texture_binding_2d, saved->values.data());
    gl.GetIntegerv(glc::sampler_binding, &saved->values[1]);
  }
  gl.BindTexture(glc::texture_2d, texture);
  gl.BindSampler(unit, sampler);
}

void StateGuard::viewport(const std::array<int, 4>& area) {
  save_setting(glc::viewport);
  gl.Viewport(area[0], area[1], area[2], area[3]);
}

void StateGuard::color_mask(bool writes) {
  save_setting(glc::color_writemask);
  const int flag = writes ? 1 : 0;
  apply_color_mask({flag, flag, flag, flag});
}

void StateGuard::depth_mask(bool writes) {
  save_setting(glc::depth_writemask);
  gl.DepthMask(static_cast<GlBool>(writes));
}

void StateGuard::depth_func(GlEnum function) {
  save_setting(glc::depth_func);
  gl.DepthFunc(function);
}

void StateGuard::cull_face(GlEnum face) {
  save_setting(glc::cull_face_mode);
  gl.CullFace(face);
}

void StateGuard::front_face(GlEnum winding) {
  save_setting(glc::front_face);
  gl.FrontFace(winding);
}

void StateGuard::keep_blend() {
  if (Saved* saved = first_change(Kind::capability, glc::blend)) {
    saved->values[0] = gl.IsEnabled(glc::blend);
  }
  if (Saved* saved = first_change(Kind::setting, glc::blend)) {
    int* value = saved->values.data();
    for (const GlEnum key :
         {glc::blend_src_rgb, glc::blend_dst_rgb, glc::blend_src_alpha, glc::blend_dst_alpha,
          glc::blend_equation_rgb, glc::blend_equation_alpha}) {
      gl.GetIntegerv(key, value++);
    }
  }
}

void StateGuard::blend(Blend mode) {
  keep_blend();
  switch_to(glc::blend, true);
  const int source = mode == Blend::multiply ? glc::dst_color : glc::one;
  const int behind = mode == Blend::screen ? glc::one_minus_src_color : glc::one_minus_src_alpha;
  apply_blend({source, behind, glc::one, glc::one_minus_src_alpha, glc::func_add, glc::func_add});
}

void StateGuard::pixel_store(GlEnum key, int value) {
  if (Saved* saved = first_change(Kind::pixel_store, key)) {
    gl.GetIntegerv(key, saved->values.data());
    if (is_already(*saved, value)) {
      return;
    }
  }
  gl.PixelStorei(key, value);
}

void StateGuard::plain_unpacking() {
  if (std::exchange(unpacks_plainly_, true)) {
    return;
  }
  save_setting(glc::pixel_unpack_buffer_binding);
  gl.BindBuffer(glc::pixel_unpack_buffer, 0);
  pixel_store(glc::unpack_alignment, 1);
  for (const GlEnum key :
       {glc::unpack_row_length, glc::unpack_skip_pixels, glc::unpack_skip_rows}) {
    pixel_store(key, 0);
  }
  if (gl.is_desktop()) {
    pixel_store(glc::unpack_swap_bytes, 0);
  }
}

void StateGuard::no_clipping() {
  set_enabled(glc::scissor_test, false);
  set_enabled(glc::stencil_test, false);
}

void StateGuard::plain_rasterizing(bool host_clipping) {
  for (const GlEnum capability : {glc::dither, glc::rasterizer_discard,
                                  glc::sample_alpha_to_coverage, glc::sample_coverage}) {
    set_enabled(capability, false);
  }
  if (!host_clipping) {
    no_clipping();
  }
  // Flat varyings are the same at every corner. Direct3D and Metal take the first one's, and ANGLE
  // needs a geometry shader or new indices to take GL's last.
  if (gl.ProvokingVertex != nullptr) {
    save_setting(glc::provoking_vertex);
    gl.ProvokingVertex(glc::first_vertex_convention);
  }
  if (gl.is_desktop()) {
    set_enabled(glc::color_logic_op, false);
    set_enabled(glc::primitive_restart, false);
    save_setting(glc::polygon_mode);
    gl.PolygonMode(glc::front_and_back, glc::fill);
  }
}

}  // namespace actorfx::detail
