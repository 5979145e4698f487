#pragma once

#include <array>

#include "shader/compose/compose.hpp"
#include "shader/compose/glsl_module.hpp"

namespace actorfx::detail {

enum ShaderIndex : std::size_t { vertex_shader, fragment_shader };

/// An entry point of effects. The body runs all effects' `on_NAME` by calling `fx_run_NAME`.
struct ShaderStage {
  const char* name;
  ShaderIndex shader;
  const char* parameters;  ///< Of fx_run_NAME.
  const char* arguments;   ///< Of on_NAME.
  bool of_pieces = false;  ///< It runs for the one effect that owns a piece.
};
inline constexpr std::array<ShaderStage, 7> shader_stages = {
    {{"on_vertex", vertex_shader, "(inout Vertex v)", "(v);"},
     {"on_uv", fragment_shader, "(inout Pixel p)", "(p);"},
     {"on_color", fragment_shader, "(inout Pixel p)", "(p);"},
     {"on_behind", fragment_shader, "(inout Pixel p)", "(p);"},
     {"on_mask", fragment_shader, "(inout Pixel p)", "(p);"},
     {"on_piece", vertex_shader, "(float owner, inout Piece q)", "(q);", true},
     {"on_piece_pixel", fragment_shader, "(float owner, Piece q, vec2 at, inout Pixel p)",
      "(q, at, p);", true}}};
inline constexpr std::size_t uv_stage = 1;
inline constexpr std::size_t mask_stage = 4;

/// One instance's GLSL, and which of its names each shader needs.
struct InstanceCode {
  static Result<InstanceCode> parse(const MaterialData& material, std::size_t index,
                                    const ComposeOptions& options);

  /// Puts a function and all that it needs into a shader, if the effect defines it.
  void use(const std::string& function, std::size_t shader);
  [[nodiscard]] bool uses(std::string_view name) const {
    return names[vertex_shader].contains(name) || names[fragment_shader].contains(name);
  }
  [[nodiscard]] bool runs(const ShaderStage& stage) const {
    return names[stage.shader].contains(stage.name);
  }
  void add_traits(const GlslModule& helpers, Traits& traits) const;

  const Instance* instance = nullptr;
  std::size_t index = 0;  ///< In the material.
  GlslModule module;
  GlslModule constants;  ///< What is fixed in the material: ramps, sizes, phases that stand still.
  std::array<NameSet, 2> names;
  bool cuts = false;
  bool blends = false;
  bool has_pieces = false;
};

/// Null if it stands still in this material.
const Phase* running_phase(const MaterialData& material, const Instance& instance,
                           const PhaseDef& def);
/// What a ramp's function calls one of its colours, under ComposeOptions::ramps_as_inputs.
std::string ramp_stop_name(const std::string& ramp, std::size_t stop);

}  // namespace actorfx::detail
