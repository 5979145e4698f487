// The surface's colours, for every fragment shader and for the vertex shader of pieces.

uniform sampler2D fx_base_image;
uniform sampler2D fx_emission_image;
#if FX_PIECES
#define fx_read_surface fx_texture
#else
#define fx_read_surface texture
#endif

vec4 fx_image(highp vec2 uv) {
  vec4 texel = fx_color;
#if FX_IMAGE
  texel *= fx_read_surface(fx_base_image, uv);
#endif
  texel.a = fx_surface_blends > 0.0 ? clamp(texel.a, 0.0, 1.0) : step(fx_cutoff, texel.a);
#if FX_EFFECTS
  texel.a *= fx_actor.w;
#endif
  return texel;
}

vec3 fx_emission(highp vec2 uv) {
#if FX_EMISSION_IMAGE
  return fx_surface_emission * fx_read_surface(fx_emission_image, uv).rgb;
#else
  return fx_surface_emission;
#endif
}
