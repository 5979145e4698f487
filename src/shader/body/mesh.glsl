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

#if pieces
// The piece that is being drawn, which the target hands from fx_mesh_piece to fx_mesh_piece_pixel.
Piece fx_piece;
float fx_piece_owner = -1.0;  // Its effect's position in the material.

float fx_longest_side() {
  return max(max(fx_bounds_size.x, fx_bounds_size.y), max(fx_bounds_size.z, 1e-18));
}

// How many units of view space one of the actor's spans, on average.
float fx_scale_of(mat3 to_view) {
  return (length(to_view[0]) + length(to_view[1]) + length(to_view[2])) / 3.0;
}

// Runs the effect's on_piece for a point of the posed surface. Returns its centre, in object space.
Vertex fx_mesh_piece(float index, Vertex v, vec3 rest, vec3 rest_normal, mat3 to_view) {
  vec3 origin = fx_bounds_min + fx_bounds_size * vec3(0.0, 1.0, 0.5);
  vec3 unit = vec3(1.0, -1.0, 1.0) * fx_longest_side();
  fx_piece_normal = rest_normal;
  fx_piece_view = mat3(to_view[0], -to_view[1], to_view[2]) / max(fx_scale_of(to_view), 1e-30);
  fx_piece = Piece(index, v.uv, rest, (v.position - origin) / unit, vec2(0.0), vec2(0.0),
                   fx_image(v.uv), vec2(0.0), vec4(0.0));
  fx_run_piece(fx_piece_owner, fx_piece);
  return fx_mesh_vertex(origin + fx_piece.position * unit, v.normal, fx_piece.uv);
}

// The corner at `side`, which is -1 or 1 each way, of the piece at `center` in view space.
vec3 fx_mesh_piece_corner(vec3 center, vec2 side, mat3 to_view, mat4 projection) {
  float unit = fx_longest_side() * fx_scale_of(to_view);
  vec3 corner = center;
  corner.xy += (side.x * fx_piece.right + side.y * fx_piece.down) * vec2(unit, -unit);
  // A little nearer along the line of sight, or the surface that it starts on would cut it in half.
  float nearer = min(1.5 * min(length(fx_piece.right), length(fx_piece.down)), 0.1) * unit;
  return projection[2][3] == 0.0 ? corner + vec3(0.0, 0.0, nearer)
                                 : corner * max(1.0 - nearer / length(center), 0.5);
}

// With a span, the target lights the result as it does the surface. `normal` faces the camera.
Pixel fx_mesh_piece_pixel(vec2 at, vec3 rest_normal, vec3 normal, vec3 view) {
  fx_piece_normal = normalize(rest_normal);
  Pixel p = fx_origin(fx_piece);
  p.normal = normalize(normal);
  p.view = view;
  p.rgb = fx_piece.color.rgb;
  p.alpha = fx_piece.color.a;
  if (fx_piece.span.x > 0.0) {
    fx_load(p);
    p.emission = fx_emission(p.uv);
    fx_run_color(p);
  }
  fx_run_piece_pixel(fx_piece_owner, fx_piece, at, p);
#if pixel_art
  p.alpha = step(0.5, p.alpha);
  fx_additive = 0.0;
#endif
  return p;
}
#endif
