// Reads what draw/mesh/mesh_records.hpp lays out.

#if !FX_PIECES
layout(location = 0) in vec3 fx_in_position;
layout(location = 1) in vec3 fx_in_normal;
layout(location = 2) in vec2 fx_in_uv;
layout(location = 3) in vec4 fx_in_color;
layout(location = 4) in vec4 fx_in_joints;
layout(location = 5) in vec4 fx_in_weights;
layout(location = 6) in vec3 fx_in_rest_position;
layout(location = 7) in vec3 fx_in_rest_normal;
layout(location = 8) in vec4 fx_in_miter;  // And MeshVertex::island_size.
#endif

// The texels of the first record and of the extras, and 1 when each actor is drawn twice: depth,
// then colour. For pieces: those of the first run and of the extras, and the primitive's places.
uniform ivec4 fx_records;

const vec4 fx_nowhere = vec4(2.0, 2.0, 2.0, 1.0);

// A matrix is stored as four columns of three. This gives its rows, so vectors go on its left.
mat3x4 fx_rows(int at) {
  return transpose(mat4x3(fx_floats(at), fx_floats(at + 1), fx_floats(at + 2)));
}

vec3 fx_turn_normal(vec3 normal, mat3x4 rows) {
  vec3 x = rows[0].xyz;
  vec3 y = rows[1].xyz;
  vec3 z = rows[2].xyz;
  vec3 turned = normal * mat3(cross(y, z), cross(z, x), cross(x, y));
  turned /= max(max(abs(turned.x), abs(turned.y)), max(abs(turned.z), 1e-30));
  return dot(x, cross(y, z)) < 0.0 ? -turned : turned;
}

void main() {
#if FX_PIECES
  uvec4 run = fx_record(fx_records.x + gl_InstanceID);
  uint index = run.z + uint(gl_VertexID >> 2);
  gl_Position = fx_nowhere;
  if (index >= run.z + run.w) return;
  int record = fx_records.y + int(run.x);
  int inked = 1;
#else
  int record = fx_records.x + (gl_InstanceID >> fx_records.z) * FX_RECORD_TEXELS;
  int inked = (gl_InstanceID | (1 - fx_records.z)) & 1;
#endif
  uvec4 state = fx_record(record + 4);
#if FX_EFFECTS
  int part = state.y < 2u ? -1 : fx_records.y + int(state.y >> 1) - 1;
  fx_load_values(state.w != 0u, fx_records.y + int(state.w) - 1);
#endif
#if FX_PIECES
  vec2 area = part < 0 ? vec2(0.0, 1.0) : vec2(fx_floats(part).w, fx_floats(part + 1).w);
  if (!fx_read_place(index, fx_head[0], area, fx_records.zw)) return;
#endif
  mat3x4 to_world = fx_rows(record);
  vec4 tint = fx_floats(record + 3);

  Vertex v = Vertex(fx_in_position, fx_in_normal, fx_in_uv, 0.0);
  vec3 miter = fx_in_miter.xyz;
  float island = fx_in_miter.w;
#if FX_SKINNED
  ivec4 joints = fx_records.y + int(state.z) + 3 * ivec4(fx_in_joints);
  mat3x4 skin = fx_rows(joints.x) * fx_in_weights.x + fx_rows(joints.y) * fx_in_weights.y +
                fx_rows(joints.z) * fx_in_weights.z + fx_rows(joints.w) * fx_in_weights.w;
  v.position = vec4(v.position, 1.0) * skin;
  v.normal = normalize(fx_turn_normal(v.normal, skin));
  miter = fx_turn_normal(miter, skin);
  island *= max(length(skin[0].xyz), max(length(skin[1].xyz), length(skin[2].xyz)));
#endif

  mat3x4 actor_to_world = to_world;
#if FX_EFFECTS
  fx_actor_data = ivec2(int(fx_head[0]), part);
  fx_rest_position = fx_in_rest_position;
  fx_rest_normal = fx_in_rest_normal;
  fx_actor = vec4(uintBitsToFloat(state.x), float(state.w != 0u), float(inked), tint.a);
  if (part >= 0) {
    mat3x4 to_actor = fx_rows(part + 2);
    mat3x4 to_rest = fx_rows(part + 8);
    actor_to_world = fx_rows(part + 5);
    v.position = vec4(v.position, 1.0) * to_actor;
    v.normal = normalize(fx_turn_normal(v.normal, to_actor));
    fx_rest_position = vec4(fx_in_rest_position, 1.0) * to_rest;
    fx_rest_normal = normalize(fx_turn_normal(fx_in_rest_normal, to_rest));
  }
#endif
  fx_color = fx_in_color * fx_surface_color * vec4(tint.rgb, 1.0);
  fx_set_up();
#if FX_PIECES
  mat3 to_view = mat3(fx_to_view) * transpose(mat3(actor_to_world));
  fx_piece_owner = float(run.y);
  v = fx_mesh_piece(float(index), v, fx_rest_position, fx_rest_normal, to_view);
#else
  v = fx_mesh_vertex(v.position, v.normal, v.uv);
#endif
  fx_world_position = vec4(v.position, 1.0) * actor_to_world;
  fx_world_normal = normalize(fx_turn_normal(v.normal, actor_to_world));
  fx_uv = v.uv;

  vec3 seen = (fx_to_view * vec4(fx_world_position, 1.0)).xyz;
  bool shown = true;
#if FX_PIECES
  fx_piece_at = 2.0 * fx_corner - 1.0;
  fx_piece_place = vec4(fx_piece.position, fx_piece.index);
  fx_piece_axes = vec4(fx_piece.right, fx_piece.down);
  fx_piece_span = vec3(fx_piece.span, fx_piece_owner);
  fx_piece_data = fx_piece.data;
  fx_piece_color = fx_piece.color;
  seen = fx_mesh_piece_corner(seen, fx_piece_at, to_view, fx_to_clip);
#elif FX_HULL
  // Under an uneven scale a curved surface's miter turns as a normal, but a corner's keeps its angle.
  vec3 scale = sqrt(to_world[0].xyz * to_world[0].xyz + to_world[1].xyz * to_world[1].xyz +
                    to_world[2].xyz * to_world[2].xyz);
  float largest = max(scale.x, max(scale.y, scale.z));
  float step_size = length(fx_in_miter.xyz);
  miter *= mix(vec3(1.0), scale / largest, step(1.2, step_size));
  miter = mat3(fx_to_view) * fx_turn_normal(miter, to_world);
  // A part that is scaled to nothing, as animations hide things, must not leave a blob.
  float height = fx_viewport.y * fx_pixel;
  float pixels = island * largest * length(fx_to_view[0].xyz) * length(fx_to_clip[1].xy) * height /
                 max(2.0 * (fx_to_clip[2][3] * seen.z + fx_to_clip[3][3]), 1e-20);
  seen = fx_push_hull(seen, miter * step_size / max(length(miter), 1e-6),
                      min(v.hull, max(2.0 * pixels - 2.0, 0.0)), fx_to_clip, height);
  shown = v.hull > 0.0;
#elif FX_DEPTH
  shown = (state.y & 1u) != 0u;
#endif
  gl_Position = shown ? fx_to_clip * vec4(seen, 1.0) : fx_nowhere;
}
