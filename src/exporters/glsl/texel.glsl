// A texel of uImage as linear light with straight alpha.
vec4 fx_light_of(vec4 texel) {
  texel.rgb /= uStraight > 0.5 ? 1.0 : max(texel.a, 0.001);
  return vec4(fx_decode(min(texel.rgb, 1.0)), texel.a);
}
