#pragma once

#include <string>
#include <vector>

#include "shader/compose/compose.hpp"

// What the files of one Cocos Creator export agree on: their names, and where each number lies.

namespace actorfx::detail {

/// An input and its place in a run of vec4s. None straddles two, as a property cannot.
struct PlacedInput {
  ShaderInput input;
  int at = 0;

  [[nodiscard]] bool is_color() const {
    return input.param != nullptr && input.param->type == ParamType::color;
  }
  /// What the material panel holds: a colour is in sRGB.
  [[nodiscard]] Value property_value() const;
  /// A colour that the picker can show, which one brighter than white is not.
  [[nodiscard]] bool has_picker() const;
};

struct PackedInputs {
  std::vector<PlacedInput> items;
  int floats = 0;

  [[nodiscard]] int vectors() const { return (floats + 3) / 4; }
};

struct CocosPlan {
  const MaterialData* material = nullptr;
  Target target = Target::sprite;
  std::string source;  ///< "zombie.fx.toml"
  std::string stem;    ///< Of the assets: "zombie" or "zombie-mesh".
  std::string class_name;
  Composition code;
  Composition coverage;  ///< For a mesh's shadow.
  PackedInputs shared;
  /// The actor's values, and its seed, which has no `name`.
  PackedInputs actor;
  /// A mesh's values are few enough to be attributes of its instances.
  bool instanced = false;
  /// Those of them that the fragment shader reads.
  PackedInputs varyings;
  std::vector<Error> warnings;

  /// The amounts of those instances, where the shaders read them.
  [[nodiscard]] std::vector<PlacedInput> amounts(InstanceSet instances) const;
  /// A property of this material's effect alone, by which its component knows it.
  [[nodiscard]] std::string signature() const { return "fx_for_" + class_name; }
};

/// Fails on a material that is beyond the engine's limits.
Result<CocosPlan> plan_cocos(const MaterialData& material, Target target);

/// The text of NAME.effect.
std::string cocos_effect(const CocosPlan& plan);
/// The text of the material's component. `material_uuid` is that of NAME.mtl.
std::string cocos_component(const CocosPlan& plan, const std::string& material_uuid);
/// Statements that add the margin of each active effect to `vec4 margin`.
std::string margin_glsl(const CocosPlan& plan);
/// The instances that may draw beyond a sprite's frame, as the material sets them up.
InstanceSet with_margins(const CocosPlan& plan);
/// An expression of an instance as a `Formula` of common/definition.ts.
std::string formula_literal(const CocosPlan& plan, const Instance& instance,
                            const Expression& expression);
/// Composed code, changed so that it survives the engine's translation for WebGPU: a `sampler2D`
/// becomes the `int` that fx_texture takes, and names that WGSL or the engine may have taken get a
/// suffix.
std::string portable_glsl(std::string_view code);
/// What that makes of an input's identifier, which stays the name of its property.
inline std::string glsl_name(const ShaderInput& input) { return portable_glsl(input.identifier); }

}  // namespace actorfx::detail
