#include "exporters/glsl/interface.hpp"

#include <set>

namespace actorfx::detail {
namespace {

using UsedIn = GlslVariable::Stage;

// The least that OpenGL ES 3.0 promises, and what WebGL1 has in practice.
constexpr std::size_t glsl_attribute_limit = 16;
constexpr std::size_t glsl_varying_limit = 15;

GlslInterface glsl_sprite_interface(bool reads_distance) {
  GlslInterface sprite{
      .attributes =
          {{"aCorner", "vec2", "This corner, in texels from the untrimmed frame's top left."},
           {"aPlace", "vec4",
            "The position of that top left; 1 if the frame is stored rotated; the opacity."},
           {"aAxes", "vec4", "How far one texel to the right, then one down, moves a position."},
           {"aRect", "vec4", "The stored texels: x and y in uImage, upright width and height."},
           {"aFrame", "vec4", "Texels trimmed from the left and the top; the untrimmed size."},
           {"aTint", "vec4", "Linear light and alpha that multiply the image."}},
      .uniforms = {{"uMatrix", "mat4", "From positions to clip space.", UsedIn::vertex},
                   {"uNearest", "float", "1 if uImage has nearest filtering.", UsedIn::both}},
      .varyings = {{"vUv", "vec3"},
                   {"vRect", "vec4"},
                   {"vFrame", "vec4"},
                   {"vTint", "vec4"},
                   {"vSprite", "vec3"}}};
  if (reads_distance) {
    sprite.attributes.push_back(
        {"aField", "vec2", "The texel of uField at which this frame's distance image begins."});
    sprite.uniforms.push_back(
        {"uField", "sampler2D", "Distance images, with nearest filtering and no wrapping."});
    sprite.uniforms.push_back({"uFieldSize", "vec2", "The size of uField in texels."});
    sprite.varyings.push_back({"vField", "vec2"});
  }
  return sprite;
}

GlslInterface glsl_mesh_interface() {
  return {
      .attributes = {{"aPosition", "vec3", "In object space."},
                     {"aNormal", "vec3", "In object space."},
                     {"aUv", "vec2", "Texture coordinates, v down as in glTF."}},
      .uniforms = {{"uModelView", "mat4", "From object space to view space.", UsedIn::vertex},
                   {"uNormalMatrix", "mat3", "The same for normals.", UsedIn::vertex},
                   {"uProjection", "mat4", "From view space to clip space.", UsedIn::vertex},
                   {"uBoundsMin", "vec3", "The lowest corner of the mesh's bounds.", UsedIn::both},
                   {"uBoundsSize", "vec3", "The size of those bounds.", UsedIn::both},
                   {"uHull", "float", "1 in the outline's pass, which culls front faces.",
                    UsedIn::both},
                   {"uTint", "vec4", "Linear light and alpha that multiply the image."},
                   {"uAmbient", "vec3", "Linear light from all sides."},
                   {"uLightColor", "vec3", "Linear light from one side."},
                   {"uLightDirection", "vec3", "Where that light travels, in view space."}},
      .varyings = {{"vUv", "vec2"},
                   {"vRest", "vec3"},
                   {"vRestNormal", "vec3"},
                   {"vNormal", "vec3"},
                   {"vToCamera", "vec3"}}};
}

void add_glsl_values(GlslInterface& inputs, const MaterialData& material,
                     const Composition& composition) {
  const int seed = material.value_count;
  inputs.value_vectors = (seed + 2 + 3) / 4;
  std::set<int> passed{seed / 4, (seed + 1) / 4};
  for (const ShaderInput& input : composition.inputs) {
    if (input.offset >= 0 && input.in_fragment) {
      passed.insert({input.offset / 4, (input.offset + input.count - 1) / 4});
    }
  }

  inputs.values_are_uniform =
      inputs.attributes.size() + inputs.value_vectors > glsl_attribute_limit ||
      inputs.varyings.size() + passed.size() > glsl_varying_limit;
  if (inputs.values_are_uniform) {
    inputs.uniforms.push_back(
        {"uValues", "vec4", "The actor's values.", UsedIn::both, inputs.value_vectors});
    return;
  }
  for (int vector = 0; vector < inputs.value_vectors; ++vector) {
    inputs.attributes.push_back({"aValues" + std::to_string(vector), "vec4",
                                 "The actor's values " + std::to_string(vector * 4) + " to " +
                                     std::to_string(vector * 4 + 3) + "."});
  }
  for (const int vector : passed) {
    inputs.passed_vectors.push_back(vector);
    inputs.varyings.push_back({"vValues" + std::to_string(vector), "vec4"});
  }
}

}  // namespace

GlslInterface glsl_interface(const MaterialData& material, const Composition& composition,
                             Target target) {
  GlslInterface inputs = target == Target::sprite
                             ? glsl_sprite_interface(composition.traits.reads_distance != 0)
                             : glsl_mesh_interface();
  inputs.uniforms.insert(
      inputs.uniforms.end(),
      {{"uViewport", "vec2", "The viewport's size in pixels.", UsedIn::vertex},
       {"uImage", "sampler2D", "sRGB as stored, not decoded by GL. Row 0 is the top."},
       {"uImageSize", "vec2", "The size of uImage in texels.", UsedIn::both},
       {"uStraight", "float", "1 if uImage has straight alpha, 0 if premultiplied."},
       {"uLinear", "float", "1 to write linear light, 0 to write sRGB."},
       {"uHdr", "float", "1 if the target holds floats, so that colours may exceed 1."}});
  add_glsl_values(inputs, material, composition);
  return inputs;
}

}  // namespace actorfx::detail
