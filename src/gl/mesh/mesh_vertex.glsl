// Reads a MeshRecord; see draw/mesh/mesh_batcher.hpp.

layout(location = 0) in vec3 fx_in_position;
layout(location = 1) in vec3 fx_in_normal;
layout(location = 2) in vec2 fx_in_uv;
layout(location = 3) in vec4 fx_in_color;
layout(location = 4) in vec4 fx_in_joints;
layout(location = 5) in vec4 fx_in_weights;
layout(location = 6) in vec3 fx_in_rest_position;
layout(location = 7) in vec3 fx_in_rest_normal;
layout(location = 8) in vec3 fx_in_miter;

// The texels of the first record and of the extras, and 1 when each actor is drawn twice: depth,
// then colour.
uniform ivec4 fx_records;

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
  int record = fx_records.x + (gl_InstanceID >> fx_records.z) * FX_RECORD_TEXELS;
  mat3x4 to_world = fx_rows(record);
  vec4 tint = fx_floats(record + 3);
  uvec4 state = fx_record(record + 4);

  Vertex v = Vertex(fx_in_position, fx_in_normal, fx_in_uv, 0.0);
  vec3 miter = fx_in_miter;
#if FX_SKINNED
  ivec4 joints = fx_records.y + int(state.z) + 3 * ivec4(fx_in_joints);
  mat3x4 skin = fx_rows(joints.x) * fx_in_weights.x + fx_rows(joints.y) * fx_in_weights.y +
                fx_rows(joints.z) * fx_in_weights.z + fx_rows(joints.w) * fx_in_weights.w;
  v.position = vec4(v.position, 1.0) * skin;
  v.normal = normalize(fx_turn_normal(v.normal, skin));
  miter = fx_turn_normal(miter, skin);
#endif

#if FX_EFFECTS
  fx_load_values(state.w != 0u, fx_records.y + int(state.w) - 1);
  fx_actor_seed = fx_unsigned_pair(fx_head[0]) / 65536.0;
  fx_rest_position = fx_in_rest_position;
  fx_rest_normal = fx_in_rest_normal;
  fx_actor = vec4(uintBitsToFloat(state.x), float(state.w != 0u),
                  float((gl_InstanceID | (1 - fx_records.z)) & 1), tint.a);
#endif
  fx_set_up();
  v = fx_mesh_vertex(v.position, v.normal, v.uv);
  fx_world_position = vec4(v.position, 1.0) * to_world;
  fx_world_normal = normalize(fx_turn_normal(v.normal, to_world));
  fx_uv = v.uv;
  fx_color = fx_in_color * fx_surface_color * vec4(tint.rgb, 1.0);

  vec3 seen = (fx_to_view * vec4(fx_world_position, 1.0)).xyz;
  bool shown = true;
#if FX_HULL
  // Under an uneven scale a curved surface's miter turns as a normal, but a corner's keeps its angle.
  vec3 scale = sqrt(to_world[0].xyz * to_world[0].xyz + to_world[1].xyz * to_world[1].xyz +
                    to_world[2].xyz * to_world[2].xyz);
  miter *= mix(vec3(1.0), scale / max(scale.x, max(scale.y, scale.z)), step(1.2, length(fx_in_miter)));
  miter = mat3(fx_to_view) * fx_turn_normal(miter, to_world);
  seen = fx_push_hull(seen, miter * length(fx_in_miter) / max(length(miter), 1e-6), v.hull,
                      fx_to_clip, fx_viewport.y * fx_pixel);
  shown = v.hull > 0.0;
#elif FX_DEPTH
  shown = state.y != 0u;
#endif
  gl_Position = shown ? fx_to_clip * vec4(seen, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
