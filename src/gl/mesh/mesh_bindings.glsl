// What both shaders of a mesh program share. The FX_ macros are from mesh_program.cpp.

uniform mat4 fx_to_view;
uniform mat4 fx_to_clip;
uniform vec4 fx_part[7];
#define fx_surface_color fx_part[0]
#define fx_surface_emission fx_part[1].rgb
#define fx_surface_lit fx_part[1].a
#define fx_cutoff fx_part[2].w
#define fx_surface_blends fx_part[3].w
#define fx_one_sided fx_part[4].z
// The alphas that this layer draws: above x, up to y. z is 0 when it only writes depth, and w is 1
// when it is opaque.
#define fx_layer fx_part[5]
#define fx_viewport fx_part[6].xy
#define fx_brightest fx_part[6].w

FX_VARYING vec3 fx_world_position;
FX_VARYING vec3 fx_world_normal;
FX_VARYING vec2 fx_uv;
FX_VARYING vec4 fx_color;
#if FX_EFFECTS
FX_VARYING vec3 fx_rest_position;
FX_VARYING vec3 fx_rest_normal;
// Opacity, 1 if an effect is active, 0 in a depth-only copy, the tint's alpha.
flat FX_VARYING vec4 fx_actor;
flat FX_VARYING vec2 fx_actor_seed;
#endif

void fx_set_up() {
  fx_bounds_min = fx_part[2].xyz;
  fx_bounds_size = fx_part[3].xyz;
  fx_size = fx_part[4].xy;
  fx_pixel = fx_part[6].z;
#if FX_EFFECTS
  fx_seed = fx_actor_seed;
#endif
}
