// The steps from a supersampled HDR picture to a finished one. FX_STEP picks one.

uniform sampler2D fx_source;
uniform sampler2D fx_glow;
// The background; then 1 over the target's size, the strength of the glow, and 1 to encode; then 1
// to keep added light.
uniform vec4 fx_resolve[3];
out vec4 fx_result;

vec4 fx_sample(int index) {
  ivec2 within = ivec2(index % FX_SAMPLES, index / FX_SAMPLES);
  return texelFetch(fx_source, ivec2(gl_FragCoord.xy) * FX_SAMPLES + within, 0);
}

vec3 fx_around(vec2 reach) {
  vec2 uv = gl_FragCoord.xy * fx_resolve[1].xy;
  vec2 turned = vec2(-reach.y, reach.x) * fx_resolve[1].xy;
  reach *= fx_resolve[1].xy;
  return 0.25 * (texture(fx_source, uv + reach).rgb + texture(fx_source, uv - reach).rgb +
                 texture(fx_source, uv + turned).rgb + texture(fx_source, uv - turned).rgb);
}

// Colours up to 1 stay exactly as they are. Light beyond that spills into the other channels, so
// that orange passes through yellow to white.
vec3 fx_tone_map(vec3 rgb) {
  float excess = dot(max(rgb - 1.0, 0.0), vec3(1.0));
  return 1.0 - (1.0 - min(rgb, 1.0)) * exp(-0.06 * excess);
}

void main() {
  const int count = FX_SAMPLES * FX_SAMPLES;
#if FX_STEP == 0
  // What is brighter than white. The power deepens its hue, so that pale fire has an orange glow, and
  // the logarithm keeps one fierce spark from flooding the picture.
  vec3 bright = vec3(0.0);
  for (int i = 0; i < count; ++i) {
    vec3 rgb = fx_sample(i).rgb;
    float peak = max(max(rgb.r, rgb.g), max(rgb.b, 1.0));
    bright += rgb / peak * sqrt(rgb / peak) * log2(peak);
  }
  fx_result = vec4(bright / float(count), 0.0);
#elif FX_STEP == 1
  // Halves the size.
  fx_result = vec4(0.5 * fx_around(vec2(0.25, 0.25)) + 0.5 * fx_around(vec2(0.75, 0.75)), 0.0);
#elif FX_STEP == 2
  // Doubles it, to be added to the level above.
  fx_result = vec4(0.8 * (0.6 * fx_around(vec2(1.0, 1.0)) + 0.4 * fx_around(vec2(2.0, 0.0))), 0.0);
#else
  // Each sample is mapped before they are averaged, or a bright edge would stay jagged.
  vec4 sum = vec4(0.0);
  float alpha = 0.0;
  for (int i = 0; i < count; ++i) {
    vec4 texel = fx_sample(i);
    // Added light counts as a colour at full brightness that shows by this share.
    float shown = max(texel.a, fx_resolve[2].x * min(max(max(texel.r, texel.g), texel.b), 1.0));
    sum += vec4(fx_tone_map(texel.rgb / max(shown, 1e-4)), 1.0) * shown;
    alpha += texel.a;
  }
  bool encodes = fx_resolve[1].w > 0.0;
  vec3 rgb = sum.rgb / max(sum.a, 1e-4);
  alpha /= float(count);
  vec4 result = vec4((encodes ? fx_encode(rgb) : rgb) * (sum.a / float(count)), alpha) +
                fx_resolve[0] * (1.0 - alpha);
  result.rgb = min(result.rgb, 1.0);
  if (fx_resolve[1].z > 0.0) {
    vec3 glow = 1.0 - exp(-fx_resolve[1].z * texture(fx_glow, gl_FragCoord.xy * fx_resolve[1].xy).rgb);
    rgb = encodes ? fx_decode(result.rgb) : result.rgb;
    rgb += glow * (1.0 - rgb);
    result.rgb = encodes ? fx_encode(rgb) : rgb;
    result.a = max(result.a, max(result.r, max(result.g, result.b)));
  }
  fx_result = result;
#endif
}
