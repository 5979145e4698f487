// Reads the data texture. Sprite programs reach its words, and all else that GLSL ES 1.00 lacks,
// only through these names, which web/src/bridge/webgl1/ defines anew for WebGL1.
#if __VERSION__ >= 300
uniform highp usampler2D fx_data;

uvec4 fx_record(int texel) {
  return texelFetch(fx_data, ivec2(texel & (FX_DATA_WIDTH - 1), uint(texel) / uint(FX_DATA_WIDTH)), 0);
}

vec4 fx_floats(int texel) {
  return uintBitsToFloat(fx_record(texel));
}

uint fx_word_of(uvec4 texel, int word) {
  uvec2 two = (word & 2) == 0 ? texel.xy : texel.zw;
  return (word & 1) == 0 ? two.x : two.y;
}

uint fx_word(int word) {
  return fx_word_of(fx_record(word >> 2), word);
}

#define fx_float uintBitsToFloat
#define fx_int int
// `flag` is one of the low 16 bits, and `mask` is all bits below some bit.
#define fx_has(word, flag) (((word) & uint(flag)) != 0u)
#define fx_masked(word, mask) int((word) & uint(mask))
#define fx_above(word, bits) int((word) >> (bits))
#define fx_high_half(word) ((word) >> 16)

// Two signed 16-bit numbers, the first in the low bits.
vec2 fx_pair(uint bits) {
  return vec2(ivec2(bits << 16, bits) >> 16);
}

// Two unsigned ones.
vec2 fx_unsigned_pair(uint bits) {
  return vec2(ivec2(bits & 65535u, bits >> 16));
}

// Only the first level exists, and an explicit level may be read inside a branch.
#define fx_texture(sampler, uv) textureLod(sampler, uv, 0.0)

// `mix` with a bvec.
#define fx_choose mix
// A flat varying that holds whole numbers, or whole shares of 1. WebGL1 interpolates it, and so
// has to round.
#define fx_whole(varied) (varied)
#define fx_in_steps(varied, steps) (varied)
#define FX_FLAT_INT int
#endif
