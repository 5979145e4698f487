// What both shaders of a mesh program share. The FX_ macros are from mesh_program.cpp.

uniform mat4 fx_to_view;
uniform mat4 fx_to_clip;
uniform vec4 fx_surface[7];
#define fx_surface_color fx_surface[0]
#define fx_surface_emission fx_surface[1].rgb
#define fx_surface_lit fx_surface[1].a
#define fx_cutoff fx_surface[2].w
#define fx_surface_blends fx_surface[3].w
#define fx_one_sided fx_surface[4].z
// The alphas that this layer draws: above x, up to y. z is 0 when it only writes depth, and w is 1
// when it is opaque. Pieces that cover by more than y belong to the opaque layer.
#define fx_layer fx_surface[5]
#define fx_viewport fx_surface[6].xy
#define fx_brightest fx_surface[6].w

FX_VARYING vec3 fx_world_position;
FX_VARYING vec3 fx_world_normal;
FX_VARYING vec2 fx_uv;
FX_VARYING vec4 fx_color;
#if FX_EFFECTS
FX_VARYING vec3 fx_rest_position;
FX_VARYING vec3 fx_rest_normal;
// Opacity, 1 if an effect is active, 0 in a depth-only copy, the tint's alpha.
flat FX_VARYING vec4 fx_actor;
flat FX_VARYING ivec2 fx_actor_data;  // Its packed seed, and the texel of its PartRecord or -1.
#endif
#if FX_PIECES
FX_VARYING vec2 fx_piece_at;
flat FX_VARYING vec4 fx_piece_place;  // Its position and index.
flat FX_VARYING vec4 fx_piece_axes;
flat FX_VARYING vec3 fx_piece_span;  // Its owner is in z.
flat FX_VARYING vec4 fx_piece_data;
flat FX_VARYING vec4 fx_piece_color;
#endif

void fx_set_up() {
  fx_bounds_min = fx_surface[2].xyz;
  fx_bounds_size = fx_surface[3].xyz;
  fx_size = fx_surface[4].xy;
  fx_pixel = fx_surface[6].z;
#if FX_EFFECTS
  fx_seed = fx_unsigned_pair(uint(fx_actor_data.x)) / 65536.0;
  if (fx_actor_data.y >= 0) {
    fx_bounds_min = fx_floats(fx_actor_data.y).xyz;
    fx_bounds_size = fx_floats(fx_actor_data.y + 1).xyz;
  }
#endif
}
