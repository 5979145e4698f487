// The vertex `main` of the mesh shell. An actor's record is laid out in gl/mesh_batcher.hpp.

layout(location = 0) in vec3 fx_in_position;
layout(location = 1) in vec3 fx_in_normal;
layout(location = 2) in vec2 fx_in_uv;
layout(location = 3) in vec4 fx_in_color;
layout(location = 4) in vec4 fx_in_joints;
layout(location = 5) in vec4 fx_in_weights;
layout(location = 6) in vec3 fx_in_rest_position;
layout(location = 7) in vec3 fx_in_rest_normal;
layout(location = 8) in vec3 fx_in_miter;

// The first record, texels a record, and 1 when each actor is drawn twice: depth, then colour.
uniform ivec4 fx_records;

vec4 fx_fetch(int texel) {
  return uintBitsToFloat(fx_record(texel));
}

// A matrix is stored as four columns of three. This gives its rows, so vectors go on its left.
mat3x4 fx_rows(int at) {
  return transpose(mat4x3(fx_fetch(at), fx_fetch(at + 1), fx_fetch(at + 2)));
}

vec3 fx_turn_normal(vec3 normal, mat3x4 rows) {
  vec3 x = rows[0].xyz;
  vec3 y = rows[1].xyz;
  vec3 z = rows[2].xyz;
  vec3 turned = normal * mat3(cross(y, z), cross(z, x), cross(x, y));
  turned /= max(max(abs(turned.x), abs(turned.y)), max(abs(turned.z), 1e-30));
  return dot(x, cross(y, z)) < 0.0 ? -turned : turned;
}

// Moves a point of the hull, in view space, by `pixels` as seen on the screen.
vec3 fx_push_hull(vec3 at, vec3 miter, float pixels) {
  vec3 ray = fx_to_clip[2][3] == 0.0 ? vec3(0.0, 0.0, 1.0) : at / at.z;
  vec2 across = miter.xy - ray.xy * miter.z;
  // A corner reaches no further than that of a square.
  across *= min(1.0, 1.4143 / max(length(across), 1e-6));
  float depth = fx_to_clip[2][3] * at.z + fx_to_clip[3][3];
  float pixel = 2.0 * depth / (abs(fx_to_clip[1][1]) * fx_viewport.y * fx_pixel);
  // Set back a little, so that small bumps on the body get no line of their own.
  return at + (vec3(across, 0.0) + ray * (miter.z - 3.0)) * pixel * pixels;
}

void main() {
  int record = fx_records.x + (gl_InstanceID >> fx_records.z) * fx_records.y;
  mat3x4 to_world = fx_rows(record);
  vec4 tint = fx_fetch(record + 3);
  vec4 state = fx_fetch(record + 4);

  Vertex v = Vertex(fx_in_position, fx_in_normal, fx_in_uv, 0.0);
  vec3 miter = fx_in_miter;
#if FX_SKINNED
  ivec4 joints = int(state.w) + 3 * ivec4(fx_in_joints);
  mat3x4 skin = fx_rows(joints.x) * fx_in_weights.x + fx_rows(joints.y) * fx_in_weights.y +
                fx_rows(joints.z) * fx_in_weights.z + fx_rows(joints.w) * fx_in_weights.w;
  v.position = vec4(v.position, 1.0) * skin;
  v.normal = normalize(fx_turn_normal(v.normal, skin));
  miter = fx_turn_normal(miter, skin);
#endif

#if FX_EFFECTS
  fx_read_inputs(record + 5);
  fx_seed = FX_SEED(record + 5);
  fx_run_vertex(v);
  fx_rest_position = fx_in_rest_position;
  fx_rest_normal = fx_in_rest_normal;
  fx_actor = vec4(state.xy, float((gl_InstanceID | (1 - fx_records.z)) & 1), tint.a);
#endif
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
  seen = fx_push_hull(seen, miter * length(fx_in_miter) / max(length(miter), 1e-6), v.hull);
  shown = v.hull > 0.0;
#elif FX_DEPTH
  shown = state.z > 0.0;
#endif
  gl_Position = shown ? fx_to_clip * vec4(seen, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
