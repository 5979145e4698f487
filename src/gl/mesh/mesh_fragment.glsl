// The light and the fragment `main` of a mesh.

#if FX_SHADOWED
uniform highp sampler2DShadow fx_shadow_map;
#endif
uniform mat4 fx_to_shadow;
uniform vec4 fx_light[4];
#define fx_to_light fx_light[0].xyz
#define fx_shadow_texels fx_light[0].w
#define fx_light_color fx_light[1].rgb
#define fx_shadow_texel_size fx_light[1].w
#define fx_ambient_above fx_light[2].rgb
#define fx_ambient_below fx_light[3].rgb

out vec4 fx_result;

#if FX_SHADOWED
// A tent over 6x6 texels. Each lookup blends two texels each way, so nine of them do.
float fx_unshadowed(vec3 normal, float facing) {
  // The wider a slanted surface lies under the tent, the more it must be lifted clear of itself.
  vec3 lift = normal * (0.6 + 2.6 * sqrt(max(1.0 - facing * facing, 0.0))) + fx_to_light;
  vec3 at = (fx_to_shadow * vec4(fx_world_position + lift * fx_shadow_texel_size, 1.0)).xyz;
  int lookups = max(abs(at.x), abs(at.y)) < 1.0 && facing > 0.0 ? 9 : 0;
  at = 0.5 * at + 0.5;
  vec2 corner = floor(at.xy * fx_shadow_texels - 0.5);
  vec2 part = at.xy * fx_shadow_texels - 0.5 - corner;
  vec2 pair = vec2(-1.0);  // Which of three pairs of texels, each way.
  float shade = 0.0;
  for (int i = 0; i < lookups; ++i) {
    vec2 weight = 5.0 - abs(pair) * (3.0 + pair) + 2.0 * pair * part;
    vec2 place = 2.0 * pair + mix(2.0 + part, 1.0 - pair + pair * part, abs(pair)) / weight;
    vec2 uv = (corner + 0.5 + place) / fx_shadow_texels;
    shade += weight.x * weight.y * (1.0 - textureLod(fx_shadow_map, vec3(uv, min(at.z, 1.0)), 0.0));
    pair = pair.x < 1.0 ? pair + vec2(1.0, 0.0) : vec2(-1.0, pair.y + 1.0);
  }
  return 1.0 - shade / 81.0;
}
#endif

vec3 fx_lighting(vec3 normal, float towards_camera) {
  float facing = max(dot(normal, fx_to_light), 0.0);
  // Brighter than a cosine, so that a side turned half away still reads as lit.
  float direct = facing * (1.5 - 0.5 * facing * facing);
#if FX_SHADOWED
  direct *= fx_unshadowed(normal, facing);
#endif
  vec3 ambient = mix(fx_ambient_below, fx_ambient_above, 0.5 + 0.5 * normal.y);
  // Ambient light falls off towards the silhouette, which keeps the form visible in the shade.
  return fx_light_color * direct + ambient * (0.7 + 0.3 * towards_camera);
}

vec4 fx_shade(Pixel p, vec3 normal, float alpha, float lit) {
  vec3 light = mix(vec3(1.0), fx_lighting(normal, abs(dot(p.normal, p.view))), lit);
  float coverage = 1.0;
#if FX_EFFECTS
  // The inside darkens as the cut begins, so that a double-sided leaf does not jump.
  light *= p.inside ? 1.0 - 0.6 * min(8.0 * fx_cut(), 1.0) : 1.0;
  coverage = max(alpha, fx_layer.w) * fx_layer.z * fx_actor.z;
#endif
  vec3 rgb = clamp(p.rgb * light + p.emission, 0.0, fx_brightest);
#if FX_ENCODE
  rgb = fx_encode(rgb);
#endif
  return vec4(rgb, 1.0) * coverage;
}

// The 4x4 Bayer matrix, from 1/32 to 31/32.
float fx_dither() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  int apart = at.x ^ at.y;
  return (float(8 * (apart & 1) + 4 * (at.y & 1) + (apart & 2) + ((at.y >> 1) & 1)) + 0.5) / 16.0;
}

vec3 fx_towards_camera() {
  vec3 seen = (fx_to_view * vec4(fx_world_position, 1.0)).xyz;
  return fx_to_clip[2][3] == 0.0 ? vec3(0.0, 0.0, 1.0) : -normalize(seen);
}

#if FX_PIECES
void main() {
  fx_set_up();
  fx_load_values(true);
  fx_piece_owner = fx_piece_span.z;
  fx_piece = Piece(fx_piece_place.w, fx_uv, fx_rest_position, fx_piece_place.xyz, fx_piece_axes.xy,
                   fx_piece_axes.zw, fx_piece_color, fx_piece_span.xy, fx_piece_data);
  vec3 view = fx_towards_camera();
  vec3 normal = normalize(fx_world_normal);
  normal = dot(mat3(fx_to_view) * normal, view) < 0.0 ? -normal : normal;
  Pixel p = fx_mesh_piece_pixel(fx_piece_at, fx_rest_normal, mat3(fx_to_view) * normal, view);

  float alpha = clamp(p.alpha, 0.0, 1.0) * fx_actor.x;
  float covering = 1.0 - clamp(fx_additive, 0.0, 1.0);
  bool solid = alpha * covering > fx_layer.y;
  if (!(alpha > 0.0) || solid != (fx_layer.w > 0.0)) {
    discard;
  }
  fx_result = fx_shade(p, normal, alpha, fx_piece.span.x > 0.0 ? fx_surface_lit : 0.0);
  fx_result.a *= solid ? 1.0 : covering;
}
#else
void main() {
  bool back = !gl_FrontFacing && FX_HULL == 0;
  vec3 normal = normalize(back ? -fx_world_normal : fx_world_normal);
  vec3 view = fx_towards_camera();
  vec3 seen_normal = mat3(fx_to_view) * fx_world_normal;

  fx_set_up();
#if FX_EFFECTS
  fx_load_values(fx_actor.y > 0.0);
  Pixel p = fx_mesh_pixel(fx_uv, fx_rest_position, fx_rest_normal, seen_normal, view, FX_HULL == 1);
#else
  Pixel p = fx_mesh_pixel(fx_uv, vec3(0.0), seen_normal, seen_normal, view, FX_HULL == 1);
#endif

  float alpha = clamp(p.alpha, 0.0, 1.0);
#if FX_EFFECTS
  alpha *= fx_actor.x;
#endif

#if FX_DEPTH
  bool kept = alpha > fx_dither();
#elif FX_VIEW
  bool kept = true;
#else
  bool kept = alpha > fx_layer.x && alpha <= fx_layer.y;
#endif
#if FX_EFFECTS && !FX_DEPTH
  // Back faces are on for a batch in which some other actor is cut open.
  kept = kept && (!back || fx_one_sided == 0.0 || p.inside);
#endif

  fx_result = vec4(0.0);
#if FX_VIEW
  fx_result = fx_view_color(p);
#elif !FX_DEPTH
  if (kept) {
    fx_result = fx_shade(p, normal, alpha, fx_surface_lit);
  }
#endif
#if FX_DISCARDS
  if (!kept) {
    discard;
  }
#endif
}
#endif
