// How a mesh is drawn, for every target. Its vertex `main` calls fx_mesh_vertex after skinning, and
// its fragment `main` calls fx_mesh_pixel before lighting.

// The target defines this after the body, and fx_image: the surface's colour, as linear light with
// straight alpha.
vec3 fx_emission(highp vec2 uv);

Vertex fx_mesh_vertex(vec3 position, vec3 normal, vec2 uv) {
  Vertex v = Vertex(position, normal, uv, 0.0);
  fx_run_vertex(v);
  return v;
}

// Moves a point of the outline's hull, in view space, by `pixels` on a screen of that `height`.
// `miter` is the step that moves all faces at that point out by one unit.
vec3 fx_push_hull(vec3 at, vec3 miter, float pixels, mat4 projection, float height) {
  vec3 ray = projection[2][3] == 0.0 ? vec3(0.0, 0.0, 1.0) : at / at.z;
  vec2 across = miter.xy - ray.xy * miter.z;
  // A corner reaches no further than that of a square.
  across *= min(1.0, 1.4143 / max(length(across), 0.000001));
  float depth = projection[2][3] * at.z + projection[3][3];
  float pixel = 2.0 * depth / (length(projection[1].xy) * height);
  // Set back a little, so that small bumps on the body get no line of their own.
  return at + (vec3(across, 0.0) + ray * (miter.z - 3.0)) * pixel * pixels;
}

// The same for a target that has only normals. Every point moves by the whole width.
vec3 fx_push_hull_along(vec3 at, vec3 normal, float pixels, mat4 projection, float height) {
  vec2 across = normal.xy - (projection[2][3] == 0.0 ? vec2(0.0) : at.xy / at.z) * normal.z;
  return fx_push_hull(at, vec3(across / max(length(across), 0.0001), 0.0), pixels, projection, height);
}

// The arguments are the members of Pixel, but the normals need not be of unit length or turned.
Pixel fx_mesh_pixel(highp vec2 uv, vec3 position, vec3 rest_normal, vec3 normal, vec3 view, bool hull) {
  bool back = !gl_FrontFacing && !hull;
  Pixel p = fx_pixel_at(uv);
  p.position = position;
  p.rest_normal = normalize(rest_normal);
  p.normal = normalize(back ? -normal : normal);
  p.view = view;
  p.hull = hull;
  p.inside = back && fx_cut() > 0.0;
  fx_run_uv(p);
  fx_load(p);
  p.emission = fx_emission(p.uv);
  fx_run_color(p);
  fx_run_behind(p);
  fx_run_mask(p);
  return p;
}
