// GLSL ES 1.00 for all that src/gl/ keeps under `#if __VERSION__ >= 300`.
//
// A 32-bit word is one RGBA texel of the data texture, and a vec2 of its low and its high half.
// Halves are added to before they are divided, as a GPU's division may be a little short.

const dialect = `
#undef FX_VARYING
#define FX_VARYING varying
#define flat
#define FX_FLAT_INT float
#define fx_whole(varied) floor((varied) + 0.5)
#define fx_in_steps(varied, steps) (floor((varied) * steps + 0.5) / steps)
#define fx_texture(sampler, uv) textureLod(sampler, fract(uv), 0.0)
vec2 fx_choose(vec2 no, vec2 yes, bvec2 is) {
  return vec2(is.x ? yes.x : no.x, is.y ? yes.y : no.y);
}
vec3 fx_choose(vec3 no, vec3 yes, bvec3 is) {
  return vec3(fx_choose(no.xy, yes.xy, is.xy), is.z ? yes.z : no.z);
}
`;

const vertexOnly = `
#define textureLod texture2DLod
attribute float fx_vertex_number;
#define fx_quad int(fx_vertex_number * 0.25)
#define fx_corner step(0.5, fract(fx_vertex_number * vec2(0.5, 0.25)))
`;

// Without the extension the GPU picks the level, which matters only where there are mipmaps.
const fragmentOnly = `
#ifdef GL_EXT_shader_texture_lod
#define textureLod texture2DLodEXT
#else
#define textureLod(sampler, uv, level) texture2D(sampler, uv)
#endif
#define fx_color gl_FragColor
`;

/** The uniform that holds 1 / the size of the data texture, and then of the offscreen atlas. */
export const texelStepsName = 'fx_texel_steps';

const records = `
uniform sampler2D fx_data;
uniform vec4 ${texelStepsName};
#define uint vec2
struct uvec4 { uint x; uint y; uint z; uint w; };

uint fx_halves(sampler2D words, vec2 uv) {
  vec4 bytes = fx_whole(255.0 * textureLod(words, uv, 0.0));
  return bytes.xz + 256.0 * bytes.yw;
}
vec2 fx_place_of(int word) {
  float row = floor((float(word) + 0.5) / float(FX_DATA_WIDTH));
  return (vec2(float(word) - row * float(FX_DATA_WIDTH), row) + 0.5) * ${texelStepsName}.xy;
}
uint fx_word(int word) { return fx_halves(fx_data, fx_place_of(word)); }
uvec4 fx_record(int texel) {
  vec2 uv = fx_place_of(4 * texel);
  vec2 next = vec2(${texelStepsName}.x, 0.0);
  return uvec4(fx_halves(fx_data, uv), fx_halves(fx_data, uv + next),
               fx_halves(fx_data, uv + 2.0 * next), fx_halves(fx_data, uv + 3.0 * next));
}
// The constants are 2 to the powers -7 and -23.
float fx_float(uint word) {
  float top = floor(word.y * 0.0078125);
  float exponent = top < 256.0 ? top : top - 256.0;
  float size = (word.y * 0.0078125 - top + word.x * 1.1920928955078125e-7 + 1.0) * exp2(exponent - 127.0);
  return exponent == 0.0 ? 0.0 : top < 256.0 ? size : -size;
}
vec4 fx_floats(int texel) {
  uvec4 words = fx_record(texel);
  return vec4(fx_float(words.x), fx_float(words.y), fx_float(words.z), fx_float(words.w));
}
uint fx_word_of(uvec4 texel, int word) {
  int within = word - word / 4 * 4;
  return within < 2 ? (within == 0 ? texel.x : texel.y) : (within == 2 ? texel.z : texel.w);
}
int fx_int(uint word) { return int(word.x + 65536.0 * word.y); }
bool fx_has(uint word, int flag) { return fract((word.x + 0.5) / (2.0 * float(flag))) > 0.5; }
int fx_masked(uint word, int mask) { return int(mod(word.x + 0.5, float(mask + 1))); }
int fx_above(uint word, int bits) {
  float unit = fx_whole(exp2(float(bits)));
  return int(floor((word.x + 0.5) / unit) + word.y * fx_whole(65536.0 / unit));
}
uint fx_high_half(uint word) { return word.yy; }
vec2 fx_pair(uint word) { return word - 65536.0 * step(32768.0, word); }
vec2 fx_unsigned_pair(uint word) { return word; }
uint fx_field_texel(sampler2D pass, vec2 at) {
  return fx_halves(pass, (at + 0.5) * ${texelStepsName}.zw);
}
`;

const pieces = `
ivec2 fx_find_in_blocks(int first_block, int quad) {
  uvec4 block = fx_record(first_block + quad / 32);
  int within = quad - quad / 32 * 32;
  ivec2 found = ivec2(fx_int(block.x) - 1, fx_int(block.z) + within);
  float starts = block.y.x;
  for (int bit = 0; bit < 32; bit++) {
    if (bit > within) break;
    starts = 0.5 * (bit == 16 ? block.y.y : floor(starts));
    if (fract(starts) > 0.25) found = ivec2(found.x + 1, within - bit);
  }
  return found;
}
`;

// fx_field_origin shares a varying's row with fx_uv, so 15 are still enough.
const fields = `
uniform sampler2D fx_fields;
varying vec2 fx_field_origin;
varying vec4 fx_field_area;
#define fx_give_field(origin, low, high) fx_field_origin = fx_pair(origin), fx_field_area = vec4(fx_pair(low), fx_pair(high))
#define fx_field_corners fx_whole(fx_field_area)

void fx_field_texels(highp vec2 first, out vec4 rounded, out vec4 square) {
  vec2 at = first + fx_whole(fx_field_origin);
  vec4 top = vec4(fx_field_texel(fx_fields, at), fx_field_texel(fx_fields, at + vec2(1.0, 0.0)));
  vec4 bottom = vec4(fx_field_texel(fx_fields, at + vec2(0.0, 1.0)), fx_field_texel(fx_fields, at + 1.0));
  rounded = (vec4(top.xz, bottom.xz) - 32768.0) / 32767.0;
  square = (vec4(top.yw, bottom.yw) - 32768.0) / 32767.0;
  rounded *= abs(rounded) * 511.0;
  square *= abs(square) * 511.0;
}
`;

/** What stands after a shader's macros, and before the rest of its text. */
export function prelude(isVertex: boolean, macros: string): string {
  return (
    dialect +
    (isVertex ? vertexOnly : fragmentOnly) +
    records +
    (isVertex && macros.includes('#define FX_PIECES 1') ? pieces : '') +
    (macros.includes('#define FX_FIELDS 1') ? fields : '')
  );
}
