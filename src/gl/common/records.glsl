// Reads the data texture.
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
