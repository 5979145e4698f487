#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "actorfx/core/image.hpp"
#include "core/definition/expression.hpp"
#include "core/definition/noise.hpp"

namespace actorfx::detail {

enum class Target { sprite, mesh };

/// Up to `color` they are numeric: uniforms or per-actor values. The rest are fixed in a material.
enum class ParamType { number, vec2, vec3, color, toggle, choice, ramp, noise, image };
inline constexpr std::array<std::string_view, 9> param_type_names = {
    "number", "vec2", "vec3", "color", "toggle", "choice", "ramp", "noise", "image"};

/// How many floats a numeric type has; 0 for the others.
inline int component_count(ParamType type) {
  return type <= ParamType::color ? static_cast<int>(type) + 1 : 0;
}

/// What a parameter is in space, so that a material may give it in the world; see own_terms.hpp.
enum class ParamKind { angle, lean, direction, offset, point };
inline constexpr std::array<std::string_view, 5> param_kind_names = {"angle", "lean", "direction",
                                                                     "offset", "point"};

/// The pixels behind a `noise` or `image` parameter.
struct TextureData {
  int width = 0;
  int height = 0;
  int channels = 1;  ///< 1 for noise, as stored. 4 for an image: sRGB, straight alpha.
  std::vector<std::uint8_t> pixels;
  Filter filter = Filter::linear;
  std::optional<NoiseRecipe> recipe;  ///< When generated.
  std::string path;                   ///< When read from a file.
  std::uint64_t hash = 0;             ///< Of the content: equal textures share one sampler.
};

/// The value of one parameter in a material. The parameter's type says which member counts.
struct Setting {
  Value value;         ///< Numeric, or 0 and 1 for a toggle.
  std::string choice;  ///< Empty: the default for the target.
  std::vector<Color> ramp;
  std::shared_ptr<const TextureData> texture;  ///< May be null.
};

/// The top of a colour's range, in linear light.
inline constexpr float max_color = 64;
/// No range or key goes beyond this, so arithmetic on values stays finite.
inline constexpr float max_magnitude = 1e9F;

struct ParamDef {
  std::string name;
  std::string help;
  ParamType type = ParamType::number;
  std::optional<ParamKind> kind;
  Setting initial;
  std::optional<Value> pixel_art_value;      ///< The default in pixel art, if another.
  std::optional<NoiseRecipe> initial_noise;  ///< Generated only when a material keeps it.
  float min = 0;                             ///< Of each component. Alpha is always 0 to 1.
  float max = 1;
  bool is_rate = false;  ///< Drives a phase: can be set, not animated.
  std::vector<std::string> choices;
  std::string default_choice;
  std::string mesh_choice;       ///< The default on meshes, if another.
  std::string pixel_art_choice;  ///< The default in pixel art, if another.
  Filter filter = Filter::linear;

  [[nodiscard]] float clamp(float number, int component) const {
    const bool is_alpha = type == ParamType::color && component == 3;
    return std::min(std::max(number, min), is_alpha ? 1 : max);
  }
  [[nodiscard]] Value clamp(Value value) const {
    for (int i = 0; i < value.count; ++i) {
      value.numbers[i] = clamp(value[i], i);
    }
    return value;
  }
};

/// `rate * scale * factor`, summed over the actor's time and wrapped into [0, period).
struct PhaseDef {
  std::string name;
  int rate = 0;    ///< A parameter, which gives the phase its number of components.
  int scale = -1;  ///< Another parameter, if any.
  double factor = 1;
  double period = 1;
  Expression when;  ///< If not empty, the phase exists only where this holds.
  /// Flashes in one period, which a flash limit slows down.
  double flashes = 0;
};

struct CheckDef {
  Expression when;
  int param = 0;  ///< Whose line the warning points at.
  std::string cause;
  std::string cure;
};

/// The further quads that an effect draws while it is active.
struct PiecesDef {
  Expression count;   ///< Empty if it has none.
  Expression behind;  ///< How many of them, from the first on, are drawn behind the body.
  /// Texels that they fly beyond the frame: left, top, right, bottom.
  std::array<Expression, 4> travel;
};

/// One effect file.
struct EffectDef {
  std::string name;
  std::string file;
  std::string help;
  std::string glsl;   ///< What follows the declaration.
  int glsl_line = 1;  ///< The line of the file on which `glsl` begins.
  bool on_sprites = true;
  bool on_meshes = false;
  int order = 500;  ///< Within each stage, lower runs first.
  bool flashes = false;
  Expression cuts;    ///< Makes holes, so depth and shadow passes run it too.
  Expression blends;  ///< Leaves a mesh translucent while active.
  Expression reach;   ///< Texels of distance field that it reads.
  /// Texels that it draws beyond the frame: left, top, right, bottom.
  std::array<Expression, 4> margin;
  /// Texels by which it moves the frame's corners outward, in the same order.
  std::array<Expression, 4> travel;
  PiecesDef pieces;
  std::vector<std::string> views;
  std::vector<ParamDef> params;  ///< `amount` first.
  std::vector<PhaseDef> phases;
  std::vector<CheckDef> checks;

  [[nodiscard]] bool applies_to(Target target) const {
    return target == Target::sprite ? on_sprites : on_meshes;
  }
};

}  // namespace actorfx::detail
