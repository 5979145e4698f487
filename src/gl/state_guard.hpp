#pragma once

#include <array>

#include "actorfx/draw/sprite.hpp"
#include "gl/constants.hpp"

namespace actorfx::detail {

/// The way to change GL state. It notes each value before first changing it, and its destructor
/// puts back exactly those, unless the host has said not to. Blending and the colour mask are
/// changed for the first draw buffer alone, where the context can tell them apart.
class StateGuard {
 public:
  StateGuard(const GlApi& api, bool restore) : gl(api), restore_(restore) {}
  StateGuard(const StateGuard&) = delete;
  StateGuard& operator=(const StateGuard&) = delete;
  ~StateGuard();

  void set_enabled(GlEnum capability, bool enabled);
  void use_program(GlName program);
  void bind_vertex_array(GlName array);
  void bind_array_buffer(GlName buffer);
  void bind_draw_framebuffer(GlName framebuffer);
  /// Also makes `unit` the active one.
  void bind_texture(int unit, GlName texture, GlName sampler);
  void viewport(const std::array<int, 4>& area);
  void color_mask(bool writes);
  void depth_mask(bool writes);
  void depth_func(GlEnum function);
  void cull_face(GlEnum face);
  void front_face(GlEnum winding);
  /// Enables blending, for a premultiplied source.
  void blend(Blend mode);
  /// Changes nothing, but puts blending back as it is now, whoever changes it.
  void keep_blend();
  /// Makes uploads read tightly packed rows from client memory.
  void plain_unpacking();
  /// Turns off all that could alter or drop fragments, other than blending, depth and culling.
  void plain_rasterizing(bool host_clipping);
  void no_clipping();

  const GlApi& gl;

 private:
  enum class Kind : std::uint8_t { capability, unit, pixel_store, setting };
  struct Saved {
    Kind kind;
    GlEnum key;  ///< What glGet calls it, or a texture unit.
    std::array<int, 6> values;
  };

  /// A place for the old value, or null if there is no need for one.
  Saved* first_change(Kind kind, GlEnum key);
  /// If so, there is nothing to set or to put back, and the entry is dropped.
  bool is_already(const Saved& newest, int wanted);
  void save_setting(GlEnum key);
  void pixel_store(GlEnum key, int value);
  void switch_to(GlEnum capability, bool enabled) const;
  void apply_color_mask(const std::array<int, 6>& flags) const;
  void apply_blend(const std::array<int, 6>& factors_and_equations) const;
  void put_back(const Saved& saved) const;

  bool restore_;
  std::size_t count_ = 0;
  std::array<Saved, 80> saved_;  ///< 32 units, and fewer than 48 other things.
  bool unpacks_plainly_ = false;
};

}  // namespace actorfx::detail
