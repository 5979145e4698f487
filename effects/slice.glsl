/* actorfx
format = 1
help = "A blade cuts along a line; the halves slide apart, and burn away from the cut."
targets = ["sprite", "mesh"]
order = 480
cuts = "used(gap)"
margin = [
  "max(size.x, size.y) * (abs(slide * cos(angle)) + 0.15) + max(max(size.x, size.y) * blade * abs(cos(angle)) - center.x * size.x, 0) + 1",
  "max(size.x, size.y) * (abs(slide * sin(angle)) + 0.15) + max(max(size.x, size.y) * blade * abs(sin(angle)) - center.y * size.y, 0) + 1",
  "max(size.x, size.y) * (abs(slide * cos(angle)) + 0.15) + max(max(size.x, size.y) * blade * abs(cos(angle)) - (1 - center.x) * size.x, 0) + 1",
  "max(size.x, size.y) * (abs(slide * sin(angle)) + 0.15) + max(max(size.x, size.y) * blade * abs(sin(angle)) - (1 - center.y) * size.y, 0) + 1",
]

[params]
color = { type = "color", default = "#ff3050", help = "Of the cut's edge and the blade's glow." }
center = { type = "vec2", kind = "point", default = [0.5, 0.55], range = [-4, 4], help = "A point of the cut, in shares of the frame." }
point = { type = "vec3", kind = "point", default = [0, 0, 0], range = [-10000, 10000], help = "A point of the cut on a mesh, in object space. Left at 0, center is used.", ignored_when = ['target == "sprite"'] }
angle = { type = "number", kind = "angle", default = 25, range = [-360, 360], help = "Where the blade travels: 0 is right, 90 down." }
slide = { type = "number", default = 0.12, range = [-2, 2], help = "How far the upper half slides along the cut, as a share of the frame. The lower goes a quarter as far back." }
gap = { type = "number", default = 0.01, range = [0, 2], help = "How much is gone on each side of the cut, as a share of the frame." }
edge_width = { type = "number", default = 0.035, range = [0, 1], help = "Of the hot edge, as a share of the frame." }
swing = { type = "number", default = 0, range = [0, 1], help = "The blade's streak: a clip takes it from 0 to 1." }
blade = { type = "number", default = 0.8, range = [0, 2], help = "How far the streak reaches each way on a sprite, as a share of the frame.", ignored_when = ['target == "mesh"'] }
noise = { type = "noise", default = { kind = "perlin", cells = 5, octaves = 3 }, help = "Roughens a wide gap." }
*/

// Along the cut and across it.
vec2 aligned(vec2 from_point) {
  vec2 along = fx_direction(angle);
  return vec2(dot(from_point, along), dot(from_point, vec2(-along.y, along.x)));
}

// In longest sides along the cut.
float slid(float across) {
  return slide * amount * (across * fx_direction(angle).x < 0.0 ? 1.0 : -0.25);
}

// Burns the edge and opens the gap. `blur` is a pixel.
void cut(inout Pixel p, vec2 at, float blur) {
  float open = gap * amount;
  float left = abs(at.y) - open * (1.0 + 0.6 * min(8.0 * open, 1.0) * fx_noise(noise, at * vec2(1.4, 0.5) + fx_seed));
  float heat = clamp(1.0 - left / max(edge_width, 0.0001), 0.0, 1.0);
#if pixel_art
  heat = ceil(clamp(1.0 - left / (edge_width + 0.4 * blur), 0.0, 1.0) * 1.5) * 0.45 * step(0.001, edge_width);
  p.alpha *= step(0.0, left + 0.0001);
#else
  p.alpha *= mix(1.0, clamp(left / blur + 0.5, 0.0, 1.0), min(2.0 * open / blur, 1.0));
#endif
  fx_paint(p, pow(max(color.rgb, 0.002), vec3(1.3 - 1.1 * heat * heat * heat * heat)) * (1.0 + 0.5 * heat), min(2.0 * heat, 1.0) * color.a * min(4.0 * amount, 1.0));
}

// Half the streak's thickness, at `along` from -1 to 1. Its head crosses first, then its tail.
float streak(float along) {
  float head = min(6.0 * swing, 2.0) - 1.0;
  float tail = 2.0 * swing * swing * swing - 1.0;
  float share = clamp((along - tail) / max(head - tail, 0.001), 0.0, 1.0);
  return 0.46 * share * share * (1.0 - share) * (1.0 - swing) * (1.0 - swing * 0.5);
}

#if target == "mesh"
float longest() {
  return max(fx_bounds_size.x, max(fx_bounds_size.y, fx_bounds_size.z));
}

vec2 placed(vec2 at) {
#if used(point)
  at -= (point - fx_bounds_min).xy / longest();
#else
  at -= vec2(center.x, 1.0 - center.y) * fx_bounds_size.xy / longest();
#endif
  return aligned(vec2(at.x, -at.y));
}

void on_vertex(inout Vertex v) {
  v.position.xy += fx_direction(-angle) * slid(placed((v.position - fx_bounds_min).xy / longest()).y) * longest();
}

void on_mask(inout Pixel p) {
  vec2 at = placed(p.position.xy);
  cut(p, at, 0.0001);
  fx_paint(p, 1.0 + 4.0 * color.rgb, clamp((streak(at.x / 0.7) - abs(at.y)) * 200.0, 0.0, 1.0) * amount);
}
#else
vec2 placed(vec2 uv) {
#if pixel_art
  uv = fx_snap(uv);
#endif
  return aligned((uv - center) * fx_size / max(fx_size.x, fx_size.y));
}

void on_uv(inout Pixel p) {
  float across = placed(p.uv).y;
  vec2 texels = fx_direction(angle) * slid(across) * max(fx_size.x, fx_size.y);
#if pixel_art
  texels = floor(texels + 0.5);
#endif
  p.uv -= texels / fx_size;
}

void on_mask(inout Pixel p) {
  vec2 at = placed(p.uv);
#if pixel_art
  float blur = 1.0 / max(fx_size.x, fx_size.y);
#else
  float blur = fx_pixel / max(fx_size.x, fx_size.y);
#endif
  cut(p, at, blur);
#if used(swing)
  float thick = streak((at.x + slid(at.y)) / max(blade, 0.001));
#if pixel_art
  vec2 lit = step(vec2(abs(at.y)), thick + vec2(0.0, 0.7 * blur)) * step(0.004, thick);
#else
  float halo = max(1.0 - abs(at.y) / (2.6 * thick + 0.0001), 0.0);
  vec2 lit = vec2(clamp((0.6 * thick - abs(at.y)) / blur, 0.0, 1.0), min(2.5 * halo * halo, 1.0)) * min(thick / blur, 1.0);
#endif
  vec3 rgb = mix(color.rgb, vec3(1.0), lit.x);
  fx_under(p, rgb, lit.y * color.a * amount);
  fx_paint(p, rgb, lit.y * color.a * amount);
#endif
}
#endif
