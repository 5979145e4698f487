// What binds the mesh body (src/shader/body/mesh.glsl) to the shaders of three.js. patch.ts says
// where each text goes, and defines the FX_ macros; records.ts describes the data. Comments stay
// outside the strings, which games ship.

import { Cover, dataWidth } from './records.js';

/**
 * At the very top of every variant's vertex shader. A draw is told its first record in an element
 * of the model-view matrix that is otherwise 0, since three.js sends that matrix for each draw. A
 * uniform of our own would make it send all of the material's again, and a constant attribute
 * costs ANGLE as much as the draw itself. All other code sees the true matrix.
 * @internal
 */
export const firstRecord = `
highp int fx_first() {
  return int(modelViewMatrix[0][3]);
}
mat4 fx_model_view() {
  mat4 matrix = modelViewMatrix;
  matrix[0][3] = 0.0;
  return matrix;
}
#define modelViewMatrix fx_model_view()
`;
/** @internal That element, in a Matrix4. */
export const firstRecordElement = 3;

/** @internal In a row of the texture of piece places. */
export const placesInRow = 64;

/**
 * Above the composed effects, in both shaders.
 * fx_surface: the image's size, the alpha test, and 1 if the game's material blends.
 * fx_screen: the viewport's height, screen pixels a pixel, and the brightest colour it holds.
 * The varyings of the body are not flat, which is slow on Direct3D and Metal. Their fourth
 * numbers are the record, u and v.
 * @internal
 */
export const bindings = `
uniform highp sampler2D fx_data;
uniform vec4 fx_surface;
uniform vec3 fx_screen;
varying highp vec4 fx_rest;
varying highp vec4 fx_rest_normal;
varying highp vec4 fx_seen;
#if !FX_LIT
varying vec3 fx_seen_normal;
#endif
#if FX_PIECES
varying vec2 fx_piece_at;
flat varying vec4 fx_piece_place;
flat varying vec4 fx_piece_axes;
flat varying vec3 fx_piece_span;
flat varying vec4 fx_piece_data;
flat varying vec4 fx_piece_color;
flat varying vec4 fx_piece_tint;
#endif
#define fx_texture(sampler, uv) textureLod(sampler, uv, 0.0)
highp vec4 fx_texel(highp int at) {
  return texelFetch(fx_data, ivec2(at & ${String(dataWidth - 1)}, at >> ${String(Math.log2(dataWidth))}), 0);
}
`;

/** Above `main`, in both shaders. */
const shared = `
highp ivec4 fx_record;
void fx_set_up(highp int record) {
  fx_record = ivec4(fx_texel(record));
  fx_bounds_min = fx_texel(fx_record.y).xyz;
  fx_bounds_size = fx_texel(fx_record.y + 1).xyz;
  fx_size = fx_surface.xy;
  fx_pixel = fx_screen.y;
  if (fx_record.x > 0) {
    fx_seed = fx_texel(fx_record.x).xy;
    fx_load_values(fx_record.x);
  }
}
vec4 fx_covering(vec4 texel) {
  return vec4(texel.rgb, fx_surface.w > 0.0 ? texel.a : step(fx_surface.z, texel.a));
}
#if FX_PIECES
vec4 fx_image(highp vec2 uv) {
  vec4 texel = vec4(diffuse, opacity) * fx_piece_tint;
#ifdef USE_MAP
  texel *= fx_texture(map, uv);
#endif
  return fx_covering(texel);
}
#endif
`;

/** @internal `fx_turn` gives a normal of unit length, or 0 for a mesh that has none. */
export const vertexFunctions = `
#if FX_HULL
in vec4 fx_miter;
#elif FX_PIECES
uniform highp usampler2D fx_places;
uniform vec3 diffuse;
uniform float opacity;
#ifdef USE_MAP
uniform sampler2D map;
#endif
#endif
${shared}
const vec4 fx_nowhere = vec4(2.0, 2.0, 2.0, 1.0);
mat4 fx_matrix(highp int at) {
  return transpose(mat4(fx_texel(at), fx_texel(at + 1), fx_texel(at + 2), vec4(0.0, 0.0, 0.0, 1.0)));
}
vec3 fx_turn(mat4 by, vec3 way) {
  vec3 x = by[0].xyz, y = by[1].xyz, z = by[2].xyz;
  vec3 turned = mat3(cross(y, z), cross(z, x), cross(x, y)) * way;
  turned /= max(max(abs(turned.x), abs(turned.y)), max(abs(turned.z), 1e-30));
  return turned / max(length(turned), 0.5) * (dot(x, cross(y, z)) < 0.0 ? -1.0 : 1.0);
}
`;

/**
 * At the start of the vertex `main`. A piece takes a place on the surface as mesh_piece.glsl does,
 * and hides the attributes behind variables of their names, so that three.js skins that place.
 * @internal
 */
export const vertexStart = `
#if FX_PIECES
  fx_piece_at = position.xy;
  highp vec4 fx_run = fx_texel(fx_first() + gl_InstanceID);
  highp float fx_index = fx_run.z + position.z;
  highp int fx_at = int(fx_run.x);
  fx_set_up(fx_at);
  highp vec2 fx_area = fx_texel(fx_at + 1).xy;
  highp uint fx_step = (uint(fx_seed.x * 65536.0) << 16) + uint(fx_index) * 2654435769u;
  highp float fx_share = float(fx_step >> 8) / 16777216.0;
  gl_Position = fx_nowhere;
  if (position.z >= fx_run.w || fx_share < fx_area.x || fx_share >= fx_area.y) return;
  highp int fx_count = ${String(placesInRow)} * textureSize(fx_places, 0).y;
  highp int fx_chosen = min(int((fx_share - fx_area.x) / (fx_area.y - fx_area.x) * float(fx_count)), fx_count - 1);
  highp uvec4 fx_source[6];
  for (int i = 0; i < 6; i++) {
    fx_source[i] = texelFetch(fx_places, ivec2(fx_chosen % ${String(placesInRow)} * 6 + i, fx_chosen / ${String(placesInRow)}), 0);
  }
  vec3 position = uintBitsToFloat(fx_source[0].xyz);
  vec3 normal = uintBitsToFloat(fx_source[1].xyz);
  vec2 uv = uintBitsToFloat(uvec2(fx_source[0].w, fx_source[1].w)), uv1 = uv, uv2 = uv, uv3 = uv;
  vec4 skinIndex = vec4(uvec4(fx_source[2].ww, fx_source[3].ww) >> uvec4(0, 16, 0, 16) & 65535u);
  vec4 skinWeight = uintBitsToFloat(fx_source[5]);
  fx_piece_tint = fx_texel(fx_at + 2) * mix(vec4(1.0), uintBitsToFloat(fx_source[4]), fx_texel(fx_at + 1).z);
#else
  highp int fx_at = fx_first();
#ifdef USE_INSTANCING
  fx_at += gl_InstanceID;
#endif
  fx_set_up(fx_at);
#endif
`;

/** @internal Once the vertex is morphed and skinned, and before it is projected. */
export const vertexMove = `
  mat4 fx_to_view = modelViewMatrix;
#ifdef USE_INSTANCING
  fx_to_view *= instanceMatrix;
#endif
  mat4 fx_from_actor = fx_record.z > 0 ? fx_matrix(fx_record.z + 3) : mat4(1.0);
  Vertex fx_vertex;
  {
#if !FX_LIT
#include <beginnormal_vertex>
#include <morphnormal_vertex>
#include <skinnormal_vertex>
#endif
#ifdef USE_SKINNING
    highp ivec4 bones = fx_record.y + 2 + 3 * ivec4(skinIndex);
    mat4 to_rest = fx_matrix(bones.x) * skinWeight.x + fx_matrix(bones.y) * skinWeight.y +
                   fx_matrix(bones.z) * skinWeight.z + fx_matrix(bones.w) * skinWeight.w;
#else
    mat4 to_rest = fx_matrix(fx_record.y + 2);
#endif
    float longest = max(max(fx_bounds_size.x, fx_bounds_size.y), max(fx_bounds_size.z, 1e-18));
    vec3 rest = ((to_rest * vec4(position, 1.0)).xyz - fx_bounds_min) / longest;
    vec3 rest_normal = fx_turn(to_rest, normal);
    mat4 to_actor = fx_record.z > 0 ? fx_matrix(fx_record.z) : mat4(1.0);
    fx_vertex = Vertex((to_actor * vec4(transformed, 1.0)).xyz, fx_turn(to_actor, objectNormal), uv, 0.0);
#ifdef USE_MAP
    fx_vertex.uv = vMapUv;
#endif
#if FX_PIECES
    fx_piece_owner = fx_run.y;
    fx_vertex = fx_mesh_piece(fx_index, fx_vertex, rest, rest_normal, mat3(fx_to_view * fx_from_actor));
#else
    fx_vertex = fx_mesh_vertex(fx_vertex.position, fx_vertex.normal, fx_vertex.uv);
#endif
#ifdef USE_MAP
    vMapUv = fx_vertex.uv;
#endif
    fx_rest = vec4(rest, float(fx_at));
    fx_rest_normal = vec4(rest_normal, fx_vertex.uv.x);
    vec3 seen_normal = fx_turn(fx_to_view * fx_from_actor, fx_vertex.normal);
#ifdef FLIP_SIDED
    seen_normal = -seen_normal;
#endif
#if !FX_LIT
    fx_seen_normal = seen_normal;
#endif
#if FX_MOVES || FX_PIECES
    transformed = (fx_from_actor * vec4(fx_vertex.position, 1.0)).xyz;
#if FX_LIT && !defined(FLAT_SHADED)
    transformedNormal = vNormal = seen_normal;
#endif
#endif
    fx_seen = vec4((fx_to_view * vec4(transformed, 1.0)).xyz, fx_vertex.uv.y);
  }
`;

/**
 * Once the vertex is projected. Under an uneven scale a curved surface's miter turns as a normal,
 * but a corner's keeps its angle. An island that is scaled to nothing loses its outline.
 * @internal
 */
export const vertexProjected = `
#if FX_HULL
  {
    vec3 miter = fx_miter.xyz;
    float island = fx_miter.w, reach = length(miter), height = fx_screen.x * fx_pixel;
#ifdef USE_SKINNING
    mat4 skin = bindMatrixInverse * (boneMatX * skinWeight.x + boneMatY * skinWeight.y +
                                     boneMatZ * skinWeight.z + boneMatW * skinWeight.w) * bindMatrix;
    miter = fx_turn(skin, miter);
    island *= max(length(skin[0].xyz), max(length(skin[1].xyz), length(skin[2].xyz)));
#endif
    vec3 scale = vec3(length(fx_to_view[0].xyz), length(fx_to_view[1].xyz), length(fx_to_view[2].xyz));
    float largest = max(max(scale.x, scale.y), max(scale.z, 1e-20));
    miter *= mix(vec3(1.0), scale / largest, step(1.2, reach));
    float pixels = island * largest * length(projectionMatrix[1].xy) * height / max(2.0 * gl_Position.w, 1e-20);
    mvPosition.xyz = fx_push_hull(mvPosition.xyz, fx_turn(fx_to_view, miter) * reach,
                                  min(fx_vertex.hull, max(2.0 * pixels - 2.0, 0.0)), projectionMatrix, height);
    gl_Position = fx_vertex.hull > 0.0 ? projectionMatrix * mvPosition : fx_nowhere;
  }
#elif FX_PIECES
  fx_piece_place = vec4(fx_piece.position, fx_piece.index);
  fx_piece_axes = vec4(fx_piece.right, fx_piece.down);
  fx_piece_span = vec3(fx_piece.span, fx_piece_owner);
  fx_piece_data = fx_piece.data;
  fx_piece_color = fx_piece.color;
  mvPosition.xyz = fx_mesh_piece_corner(mvPosition.xyz, fx_piece_at, mat3(fx_to_view * fx_from_actor), projectionMatrix);
  gl_Position = projectionMatrix * mvPosition;
#elif FX_SOFT
  if (fx_record.w < (FX_COVERAGE == 1 ? ${String(Cover.veiled)} : ${String(Cover.ragged)})) gl_Position = fx_nowhere;
#endif
`;

/**
 * Above the fragment `main`. At the fragment's own place the image is whatever three.js and the
 * game's own code have made of it. `fx_shade` discards what another pass draws: above an alpha of
 * 0.998 a fragment is solid. `fx_dither` is the 4x4 Bayer matrix, with which a shadow fades.
 * @internal
 */
export const fragmentFunctions = `
uniform float fx_one_sided;
vec4 fx_own_color = vec4(1.0);
vec3 fx_own_emission = vec3(0.0);
${shared}
#if !FX_PIECES
vec4 fx_tint;
vec4 fx_uv_slopes;
vec4 fx_image(highp vec2 uv) {
#if FX_READS_IMAGE && defined(USE_MAP)
  if (uv != vec2(fx_rest_normal.w, fx_seen.w)) {
    return fx_covering(fx_tint * textureGrad(map, uv, fx_uv_slopes.xy, fx_uv_slopes.zw));
  }
#endif
  return fx_covering(fx_own_color);
}
#endif
vec3 fx_emission(highp vec2 uv) {
  return fx_own_emission;
}
float fx_dither() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  int apart = at.x ^ at.y;
  return (float(8 * (apart & 1) + 4 * (at.y & 1) + (apart & 2) + ((at.y >> 1) & 1)) + 0.5) / 16.0;
}
vec3 fx_or_flat(vec3 way, highp vec3 at) {
  vec3 face = cross(normalize(dFdx(at)), normalize(dFdy(at)));
  return dot(way, way) > 0.0 ? way : gl_FrontFacing ? face : -face;
}
Pixel fx_shade(vec3 facing) {
  fx_set_up(int(fx_rest.w + 0.5));
  highp vec2 uv = vec2(fx_rest_normal.w, fx_seen.w);
  vec3 view = isOrthographic ? vec3(0.0, 0.0, 1.0) : -normalize(fx_seen.xyz);
#if FX_PIECES
  fx_piece_owner = fx_piece_span.z;
  fx_piece = Piece(fx_piece_place.w, uv, fx_rest.xyz, fx_piece_place.xyz, fx_piece_axes.xy,
                   fx_piece_axes.zw, fx_piece_color, fx_piece_span.xy, fx_piece_data);
  Pixel p = fx_mesh_piece_pixel(fx_piece_at, fx_rest_normal.xyz, dot(facing, view) < 0.0 ? -facing : facing, view);
  p.alpha = clamp(p.alpha, 0.0, 1.0);
  fx_additive = clamp(fx_additive, 0.0, 1.0);
  bool kept = p.alpha > 0.0 && (p.alpha * (1.0 - fx_additive) > 0.998) == (FX_SOFT == 0);
#else
  fx_uv_slopes = vec4(dFdx(uv), dFdy(uv));
  Pixel p = fx_mesh_pixel(uv, fx_rest.xyz, fx_or_flat(fx_rest_normal.xyz, fx_rest.xyz),
                          fx_or_flat(FX_HULL == 1 ? -facing : facing, fx_seen.xyz), view, FX_HULL == 1);
  p.alpha = clamp(p.alpha, 0.0, 1.0);
  bool kept = p.alpha > 0.0 || fx_record.x == 0;
#if FX_COVERAGE && !FX_SOFT
  kept = p.alpha > fx_dither();
#elif !FX_HULL && !FX_COVERAGE
  if (fx_record.w != ${String(Cover.opaque)} && fx_surface.w == 0.0) kept = kept && (p.alpha > 0.998) == (FX_SOFT == 0);
#endif
  kept = kept && (gl_FrontFacing || fx_one_sided == 0.0 || p.inside);
  p.rgb *= p.inside ? 1.0 - 0.6 * min(8.0 * fx_cut(), 1.0) : 1.0;
#endif
  if (!kept) discard;
  return p;
}
`;

const readTint = `
#if FX_READS_IMAGE && !FX_PIECES
  {
    vec4 diffuseColor = vec4(diffuse, opacity);
#include <color_fragment>
    fx_tint = diffuseColor;
  }
#endif
`;

/** @internal At the start of the fragment `main` of a pass that writes no colour of its own. */
export const fragmentCoverage = `
  fx_shade(vec3(0.0));
`;

/** @internal Before lighting. three.js has already turned the normal of a back face. */
export const fragmentLit = `${readTint}
  fx_own_color = diffuseColor;
  fx_own_emission = totalEmissiveRadiance;
  Pixel fx_result = fx_shade(gl_FrontFacing ? normal : -normal);
  diffuseColor = vec4(fx_result.rgb, fx_result.alpha);
  totalEmissiveRadiance = fx_result.emission;
#if FX_PIECES
  normal = nonPerturbedNormal = fx_result.normal;
#endif
`;

/** @internal After lighting, which outlines and sparks go without. */
export const fragmentOutgoing = `
#if !FX_LIT
${readTint}
  fx_own_color = vec4(outgoingLight, diffuseColor.a);
  Pixel fx_result = fx_shade(fx_seen_normal);
  diffuseColor.a = fx_result.alpha;
#endif
#if !FX_LIT || FX_HULL
  outgoingLight = fx_result.rgb + fx_result.emission;
#elif FX_PIECES
  if (fx_piece.span.x <= 0.0) outgoingLight = fx_result.rgb + fx_result.emission;
#endif
`;

/** @internal At the end of `main`. Fog dims the share of a piece that adds light, and adds none. */
export const fragmentEnd = `
#if FX_PIECES && FX_SOFT
#ifdef USE_FOG
  gl_FragColor.rgb -= fogColor * fogFactor * fx_additive;
#endif
  gl_FragColor = vec4(clamp(gl_FragColor.rgb, 0.0, fx_screen.z), 1.0 - fx_additive) * fx_result.alpha;
#endif
`;
