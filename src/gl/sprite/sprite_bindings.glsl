// What both shaders of a sprite program share: the varyings, and the texel reads that the body asks
// for. The FX_ macros are from sprite_program.cpp.

FX_VARYING vec2 fx_uv;
#if FX_TRIANGLES
FX_VARYING vec4 fx_tint;
#else
flat FX_VARYING vec4 fx_tint;
#endif
flat FX_VARYING vec4 fx_frame;  // Size, seed.
// Opacity, negated if additive; mip level; one of the states below; page.
flat FX_VARYING vec4 fx_draw;
flat FX_VARYING vec4 fx_format;  // Texels a pixel, then 1 for: nearest, straight alpha, sRGB format.
#if FX_CROPPED
flat FX_VARYING vec4 fx_stored_area;
flat FX_VARYING vec4 fx_to_page;  // Offset and scale; x scales negatively when rotated.
#endif
#if FX_FIELDS && __VERSION__ >= 300
flat FX_VARYING uvec4 fx_field_place;  // The field's section of the value block.
#define fx_give_field(origin, low, high) fx_field_place = uvec4(origin, low, high, 0u)
#define fx_field_corners vec4(fx_pair(fx_field_place.y), fx_pair(fx_field_place.z))
#endif
#if FX_BODY
flat FX_VARYING vec4 fx_body_area;
#endif
#if FX_PIECES
flat FX_VARYING vec4 fx_piece_place;  // Position, index, owner.
flat FX_VARYING vec4 fx_piece_axes;
flat FX_VARYING vec4 fx_piece_source;  // uv, span.
flat FX_VARYING vec4 fx_piece_color;
flat FX_VARYING vec4 fx_piece_data;
#endif

const float fx_state_grown = 0.0;  // Active, with a margin.
const float fx_state_active = 1.0;
const float fx_state_recolored = 2.0;  // Idle, but tinted or of an sRGB format.
const float fx_state_unchanged = 3.0;
#define fx_state fx_whole(fx_draw.z)

void fx_set_up() {
  fx_size = fx_whole(fx_frame.xy);
  fx_seed = fx_in_steps(fx_frame.zw, 65536.0);
  fx_pixel = fx_format.x;
  fx_nearest = fx_whole(fx_format.y);
  fx_grown = fx_state == fx_state_grown;
  fx_active = fx_state <= fx_state_active;
  fx_cropped = FX_CROPPED == 1;
#if FX_CROPPED
  fx_stored = fx_whole(fx_stored_area);
#endif
#if FX_FIELDS
  fx_field = fx_field_corners;
#endif
#if FX_BODY
  fx_body = fx_body_area;
#endif
}

#if FX_ENCODE && !FX_HDR
// Minimax fits of the sRGB curves from 0 to 1, exact at both ends and within 0.014 of an 8-bit
// level between them. They need no pow.
vec3 fx_decode_texel(vec3 x) {
  vec3 square = x * x;
  vec3 fit = 0.99907921 + 0.96647214 * x +
             square * (0.44564405 - 0.21594157 * x + 0.082945769 * square);
  return fx_choose(1.0 + (x - 1.0) * fit, x * (1.0 / 12.92), lessThanEqual(x, vec3(0.04045)));
}

vec3 fx_encode_output(vec3 light) {
  vec3 square = sqrt(light);
  vec3 x = sqrt(square);
  vec3 fit = 1.0648005 + 0.86699062 * x + square * (0.078477507 * x - 0.2505661);
  return fx_choose(1.0 + (x - 1.0) * fit, light * 12.92, lessThanEqual(light, vec3(0.0031308)));
}
#else
vec3 fx_decode_texel(vec3 x) {
  return fx_choose(fx_decode(x), vec3(1.0), greaterThanEqual(x, vec3(1.0)));
}
#define fx_encode_output fx_encode
#endif

uniform sampler2D fx_page0;
uniform sampler2D fx_page1;
uniform sampler2D fx_page2;
uniform sampler2D fx_page3;
uniform sampler2D fx_flattened;

vec4 fx_read_page(vec2 uv) {
  float page = fx_draw.w;
#if FX_FLATTENED
  if (page > 3.5) {
    // Added parts leave light where nothing covers, which then covers as much as it shines.
    vec4 texel = textureLod(fx_flattened, uv, 0.0);
    return vec4(texel.rgb, min(max(max(texel.r, texel.g), max(texel.b, texel.a)), 1.0));
  }
#endif
#if FX_PAGES > 2
  if (page > 2.5) return textureLod(fx_page3, uv, fx_draw.y);
  if (page > 1.5) return textureLod(fx_page2, uv, fx_draw.y);
#endif
#if FX_PAGES > 1
  if (page > 0.5) return textureLod(fx_page1, uv, fx_draw.y);
#endif
  return textureLod(fx_page0, uv, fx_draw.y);
}

vec4 fx_last_texel;  // From fx_stored_texel.

vec4 fx_stored_texel(highp vec2 at) {
#if FX_CROPPED
  fx_last_texel = fx_read_page(fx_to_page.xy + (fx_to_page.z < 0.0 ? at.yx : at) * fx_to_page.zw);
#else
  fx_last_texel = fx_read_page(at / fx_size);
#endif
  return fx_last_texel;
}

// Only a host's texture has these formats, and it counts as cropped.
#define fx_is_straight (FX_CROPPED == 1 && fx_format.z > 0.0)
#define fx_is_decoded (FX_CROPPED == 1 && fx_format.w > 0.0)

vec4 fx_light_of(vec4 texel) {
  vec3 straight = min(texel.rgb * (fx_is_straight ? 1.0 : 1.0 / max(texel.a, 0.00001)), 1.0);
#if FX_TINTS_ENCODED
  return vec4(fx_is_decoded ? straight * fx_decode(fx_tint.rgb) : fx_decode_texel(min(straight * fx_tint.rgb, 1.0)),
              texel.a * fx_tint.a);
#else
  return vec4(fx_is_decoded ? straight : fx_decode_texel(straight), texel.a) * fx_tint;
#endif
}

#if FX_FIELDS && __VERSION__ >= 300
uniform highp usampler2D fx_fields;

// The reverse of fx_packed in field_passes.glsl, for the low halves.
vec4 fx_unpacked(uvec4 bits) {
  vec4 size = uintBitsToFloat(((bits & 0x7fffu) << 12) + 0x3f800000u) - 1.0;
  return uintBitsToFloat(floatBitsToUint(size) | (bits & 0x8000u) << 16);
}

void fx_field_texels(highp vec2 first, out vec4 rounded, out vec4 square) {
  ivec2 at = ivec2(first + fx_pair(fx_field_place.x));
  uvec4 bits = uvec4(texelFetch(fx_fields, at, 0).r, texelFetch(fx_fields, at + ivec2(1, 0), 0).r,
                     texelFetch(fx_fields, at + ivec2(0, 1), 0).r, texelFetch(fx_fields, at + 1, 0).r);
  rounded = fx_unpacked(bits);
  square = fx_unpacked(bits >> 16);
}
#endif
