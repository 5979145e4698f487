// What the vertex shader of pieces has in place of a mesh's attributes: a PiecePlace.

layout(location = 0) in vec2 fx_corner;
uniform highp usampler2D fx_places;

vec3 fx_in_position;
vec3 fx_in_normal;
vec2 fx_in_uv;
vec4 fx_in_color;
vec4 fx_in_joints;
vec4 fx_in_weights;
vec3 fx_in_rest_position;
vec3 fx_in_rest_normal;
const vec4 fx_in_miter = vec4(0.0);

uvec4 fx_place_texel(int texel) {
  return texelFetch(fx_places, ivec2(texel % FX_DATA_WIDTH, texel / FX_DATA_WIDTH), 0);
}

// False if the piece starts on another part of the actor, which has the share `area` of all, or on
// another primitive, which has `places`.
bool fx_read_place(uint index, uint seed, vec2 area, ivec2 places) {
  // Steps of the golden ratio spread any count of pieces evenly.
  float share = float(((seed << 16) + index * 2654435769u) >> 8) / 16777216.0;
  if (share < area.x || share >= area.y) return false;
  int place = min(int((share - area.x) / (area.y - area.x) * float(FX_PLACES)), FX_PLACES - 1);
  if (place < places.x || place >= places.y) return false;
  int at = place * FX_PLACE_TEXELS;
  vec4 position = uintBitsToFloat(fx_place_texel(at));
  vec4 normal = uintBitsToFloat(fx_place_texel(at + 1));
  uvec4 rest_position = fx_place_texel(at + 2);
  uvec4 rest_normal = fx_place_texel(at + 3);
  fx_in_position = position.xyz;
  fx_in_normal = normal.xyz;
  fx_in_uv = vec2(position.w, normal.w);
  fx_in_rest_position = uintBitsToFloat(rest_position.xyz);
  fx_in_rest_normal = uintBitsToFloat(rest_normal.xyz);
  fx_in_joints = vec4(fx_unsigned_pair(rest_position.w), fx_unsigned_pair(rest_normal.w));
  fx_in_color = uintBitsToFloat(fx_place_texel(at + 4));
  fx_in_weights = uintBitsToFloat(fx_place_texel(at + 5));
  return true;
}
