// A texel of uImage as tinted linear light with straight alpha.
vec4 fx_light_of(vec4 texel) {
  texel.rgb /= uStraight > 0.5 ? 1.0 : max(texel.a, 0.001);
  return vec4(fx_decode(min(texel.rgb, 1.0)), texel.a) * $tint;
}

void fx_write(vec3 light, float alpha) {
  light = uHdr > 0.5 ? max(light, 0.0) : clamp(light, 0.0, 1.0);
  fx_out = vec4(uLinear > 0.5 ? light : fx_encode(light), 1.0 - fx_additive) * alpha;
}
