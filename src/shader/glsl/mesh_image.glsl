// What the mesh shell gives the effects' fragment code.

#define fx_texture(sampler, uv) textureLod(sampler, uv, 0.0)

uniform sampler2D fx_base_image;

vec4 fx_image(vec2 uv) {
  vec4 texel = fx_color;
#if FX_IMAGE
  texel *= texture(fx_base_image, uv);
#endif
  texel.a = fx_surface_blends > 0.0 ? clamp(texel.a, 0.0, 1.0) : step(fx_cutoff, texel.a);
#if FX_EFFECTS
  texel.a *= fx_actor.w;
#endif
  return texel;
}
