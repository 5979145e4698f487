/* actorfx
format = 1
help = "Swirls the actor round a point, bulges it, or sucks it into a whirlpool there."
targets = ["sprite", "mesh"]
order = 115
cuts = "used(pull)"
margin = [
  "max(radius * max(size.x, size.y) - center.x * size.x, 0) + 1",
  "max(radius * max(size.x, size.y) - center.y * size.y, 0) + 1",
  "max(radius * max(size.x, size.y) - (1 - center.x) * size.x, 0) + 1",
  "max(radius * max(size.x, size.y) - (1 - center.y) * size.y, 0) + 1",
]

[params]
turn = { type = "number", default = 120, range = [-1440, 1440], help = "Degrees clockwise at the middle. A mesh is wrung about its upright axis." }
bulge = { type = "number", default = 0, range = [-0.9, 0.9], help = "Swells the middle, or below 0 pinches it." }
pull = { type = "number", default = 0, range = [0, 1], help = "Draws the actor into the point. At 1 it is gone." }
radius = { type = "number", default = 0.7, range = [0.01, 2], help = "Where the swirl and the bulge end, as a share of the frame." }
center = { type = "vec2", kind = "point", default = [0.5, 0.5], range = [-4, 4], help = "The point, in shares of the frame." }
point = { type = "vec3", kind = "point", default = [0, 0, 0], range = [-10000, 10000], help = "The point on a mesh, in object space. Left at 0, center is used.", ignored_when = ['target == "sprite"'] }
portal = { type = "number", default = 0, range = [0, 1], help = "The size of a whirlpool behind a sprite, as a share of the radius. A mesh that is pulled shows spiral bands." }
color = { type = "color", default = "#a050ff", help = "Of the whirlpool, and of the actor as it is pulled in." }
speed = { type = "number", default = 1.5, range = [-8, 8], help = "Turns of the whirlpool a second.", ignored_when = ['!used(portal)'] }

[phases]
spin = { rate = "speed", flashes = 3, when = "used(portal)" }
*/

float shrunk() {
  return max(1.0 - pull * amount, 0.01);
}

vec2 turned(vec2 at, float by) {
  vec2 unit = fx_direction(by);
  return at * unit.x + vec2(-at.y, at.x) * unit.y;
}

#if used(pull)
void on_color(inout Pixel p) {
  float taken = pull * amount;
  fx_paint(p, pow(max(color.rgb, 0.002), vec3(1.0 - 0.7 * taken)) * (0.4 + 2.0 * fx_luminance(p.rgb) + taken), min(1.4 * taken, 1.0) * color.a);
#if target == "mesh"
  float band = sin(25.0 * p.position.y + 3.0 * atan(p.rest_normal.x, p.rest_normal.z + 0.00001) - 18.849556 * spin);
  band = max(band - 1.0 + portal * amount, 0.0);
  fx_paint(p, color.rgb * 2.0 + band * band * band, min(1.5 * band * band, 1.0) * color.a);
#endif
  p.alpha *= step(taken, 0.99);
}
#endif

#if target == "mesh"
void on_vertex(inout Vertex v) {
#if used(point)
  vec3 middle = point;
#else
  vec3 middle = fx_bounds_min + fx_bounds_size * vec3(center.x, 1.0 - center.y, 0.5);
#endif
  vec3 at = v.position - middle;
  float span = radius * max(fx_bounds_size.x, max(fx_bounds_size.y, fx_bounds_size.z));
  float within = max(1.0 - length(at) / span, 0.0);
  float by = turn * amount * (0.4 * at.y / span + 0.5 * pull * amount);
  at.xz = turned(at.xz, by) * shrunk();
  v.normal.xz = turned(v.normal.xz, by);
  v.position = middle + at * sqrt(shrunk()) / (1.0 - bulge * amount * within * within);
}
#else
void on_uv(inout Pixel p) {
#if pixel_art
  p.uv = fx_snap(p.uv);
#endif
  vec2 span = radius * max(fx_size.x, fx_size.y) / fx_size;
  vec2 at = (p.uv - center) / (span * shrunk());
  float within = max(1.0 - length(at), 0.0);
  p.uv = center + turned(at, -turn * amount * within * within) * (1.0 - bulge * amount * within * within) * span;
}

#if used(portal)
void on_behind(inout Pixel p) {
  // Undoes on_uv, but for the bulge, as the whirlpool does not shrink.
  float span = radius * max(fx_size.x, fx_size.y);
  vec2 at = (p.uv - center) * fx_size / span;
  float within = max(1.0 - length(at), 0.0);
  float wide = max(portal * amount, 0.001);
  at = turned(at, turn * amount * within * within) * shrunk() / wide;
  float away = length(at);
  float whirl = atan(at.y, at.x + 0.00001) - 6.2831853 * spin + 5.0 * away;
  float arm = 0.5 + 0.35 * sin(3.0 * whirl) + 0.15 * sin(7.0 * whirl + 4.0 * away);
  float depth = 0.74 + 0.2 * arm - away;
  float level = min(away * away * (0.3 + 1.9 * arm * arm), 1.0);
#if pixel_art
  level = floor(level * 4.0 + 0.5) / 4.0;
  float covered = step(0.0, depth);
#else
  float covered = max(clamp(depth * span * wide / fx_pixel, 0.0, 1.0), 2.0 * max(1.0 - away, 0.0));
  level *= clamp(1.0 + 6.0 * depth, 0.4, 1.0);
#endif
  fx_under(p, pow(max(color.rgb, 0.002), vec3(1.6 - 1.3 * level)) * min(0.02 + 2.0 * level, 1.0), min(covered, 1.0) * color.a * min(wide * span, 1.0) * step(0.002, wide));
}
#endif
#endif
