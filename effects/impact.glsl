/* actorfx
format = 1
help = "A blow at a point: a flash, a star, a ring that ripples outward, and a knock."
targets = ["sprite", "mesh"]
order = 890
flashes = true
margin = [
  "max(radius * max(size.x, size.y) - center.x * size.x, 0) + (knock + ripple) * max(size.x, size.y) + 1",
  "max(radius * max(size.x, size.y) - center.y * size.y, 0) + (knock + ripple) * max(size.x, size.y) + 1",
  "max(radius * max(size.x, size.y) - (1 - center.x) * size.x, 0) + (knock + ripple) * max(size.x, size.y) + 1",
  "max(radius * max(size.x, size.y) - (1 - center.y) * size.y, 0) + (knock + ripple) * max(size.x, size.y) + 1",
]

[params]
color = { type = "color", default = "#ff9a1f", help = "Of the star, the ring and the cooling flash." }
progress = { type = "number", default = 0.25, range = [0, 1], help = "The blow lands at 0 and is over at 1. A clip drives it evenly." }
center = { type = "vec2", kind = "point", default = [0.33, 0.5], range = [-4, 4], help = "Where it lands, in shares of the frame.", ignored_when = ['target == "mesh" && used(point)'] }
point = { type = "vec3", kind = "point", default = [0, 0, 0], range = [-10000, 10000], help = "Where it lands on a mesh, in object space. Left at 0, center is used.", ignored_when = ['target == "sprite"'] }
angle = { type = "number", kind = "angle", default = 0, range = [-360, 360], help = "Where it pushes: 0 is right, 90 down." }
radius = { type = "number", default = 0.7, range = [0.01, 2], help = "How far the star and the ring reach, as a share of the frame." }
flash = { type = "number", default = 1, range = [0, 1], help = "How far the body lights up." }
spikes = { type = "number", default = 7, pixel_art = 5, range = [0, 32], help = "Of the star, on a sprite. 0 leaves it out.", ignored_when = ['target == "mesh"'] }
ring = { type = "number", default = 1, range = [0, 4], help = "The ring's thickness. 0 leaves it out." }
flatten = { type = "number", default = 1, range = [1, 8], help = "Squeezes the ring and the star along the blow, as when they lie on the ground." }
ripple = { type = "number", default = 0.02, range = [0, 0.2], help = "How far the ring bends the body, as a share of the frame." }
knock = { type = "number", default = 0.07, range = [0, 1], help = "How far the body is pushed, as a share of the frame." }
*/

// From the point, in longest sides, x along the blow.
vec2 aligned(vec2 from_point) {
  vec2 blow = fx_direction(angle);
  return vec2(dot(from_point, blow), dot(from_point, vec2(-blow.y, blow.x)));
}

float ring_radius() {
  float left = 1.0 - progress;
  return radius * (0.68 - 0.52 * left * left * left);
}

// In longest sides. The body is pushed most near the point, and springs back.
vec2 push(vec2 from_point) {
  float away = length(from_point);
  float left = 1.0 - progress;
  float crest = clamp((away - ring_radius()) * 5.0 / radius, -1.0, 1.0);
  return amount * left * (fx_direction(angle) * knock * left * cos(5.0 * progress) / (1.0 + 3.0 * away * away) +
                          from_point / max(away, 0.05) * ripple * sin(3.1415927 * crest));
}

// The flash is white at first, then takes the colour and draws back to the point.
void light_up(inout Pixel p, float away) {
  float left = (1.5 - 3.4 * progress - away) * 8.0;
  float white = clamp((0.17 - progress) * 30.0, 0.0, 1.0);
#if pixel_art
  left = step(0.5, left);
  white = step(0.5, white);
#endif
  float level = min(sqrt(fx_luminance(max(p.rgb, 0.0))), 1.0);
  vec3 rgb = pow(max(color.rgb, 0.002), vec3(2.0 - 1.7 * level)) * min(0.15 + 2.0 * level, 1.0);
  fx_paint(p, mix(rgb, vec3(1.0), white), clamp(left, 0.0, 1.0) * flash * amount);
}

float ring_width() {
  return 0.06 * ring * radius * max(0.9 - progress, 0.0) * (1.0 - progress);
}

#if target == "mesh"
float longest() {
  return max(fx_bounds_size.x, max(fx_bounds_size.y, fx_bounds_size.z));
}

vec3 from_point(vec3 at) {
#if used(point)
  return (at - (point - fx_bounds_min) / longest()) * vec3(1.0, -1.0, 1.0);
#else
  return vec3(at.xy - vec2(center.x, 1.0 - center.y) * fx_bounds_size.xy / longest(), 0.0) * vec3(1.0, -1.0, 1.0);
#endif
}

void on_vertex(inout Vertex v) {
  v.position.xy += push(from_point((v.position - fx_bounds_min) / longest()).xy) * vec2(1.0, -1.0) * longest();
}

void on_color(inout Pixel p) {
  float away = length(from_point(p.position));
  light_up(p, away);
  float band = 1.0 - smoothstep(0.0, 0.008, abs(away - ring_radius()) - ring_width());
  fx_paint(p, color.rgb * 2.0 + 0.3, band * min(ring_width() * 300.0, 1.0) * color.a * amount);
}
#else
vec2 from_point(vec2 uv) {
#if pixel_art
  uv = fx_snap(uv);
#endif
  return (uv - center) * fx_size / max(fx_size.x, fx_size.y);
}

void on_uv(inout Pixel p) {
  vec2 texels = push(from_point(p.uv)) * max(fx_size.x, fx_size.y);
#if pixel_art
  texels = floor(texels + 0.5);
#endif
  p.uv -= texels / fx_size;
}

void on_color(inout Pixel p) {
  light_up(p, length(from_point(p.uv)));
}

// Lays a shape over the pixel, or only behind it: white with a coloured border. `depth` is longest
// sides inside it.
void stamp(inout Pixel p, float depth, float in_front) {
  float longest = max(fx_size.x, fx_size.y);
#if pixel_art
  vec2 covered = step(vec2(0.01, max(0.02 * longest, 0.8)), vec2(depth * longest));
#else
  vec2 covered = clamp((depth - vec2(0.0, 0.018)) * longest / fx_pixel, 0.0, 1.0);
#endif
  vec3 rgb = mix(color.rgb, vec3(1.0), covered.y);
  fx_under(p, rgb, covered.x * color.a * amount);
  fx_paint(p, rgb, covered.x * color.a * amount * in_front);
}

// Among the masks, so that a dissolve leaves it whole.
void on_mask(inout Pixel p) {
  vec2 at = aligned(from_point(p.uv)) * vec2(flatten, 1.0);
  float away = length(at) + 0.00001;
#if used(ring)
  // It is thickest on the far side, and opens into a crescent as it thins.
  float thick = ring_width() * (1.2 + 0.6 * at.x / away) * sqrt(flatten) - 0.012 * progress * progress;
  stamp(p, thick - abs(away + thick - ring_radius()), step(flatten, 1.0 + 99.0 * max(at.x, 0.0)));
#endif
#if used(spikes)
  // Each spike is a diamond, whose tail leaves the point and catches up with its tip.
  float count = max(floor(spikes), 1.0);
  float turn = fract(atan(at.y, at.x + 0.00001) / 6.2831853 + 0.5 / count + 0.04) * count;
  float along = away / (radius * (1.0 - 0.35 * fract(floor(turn) * 0.618 + 0.05)) * (0.6 + 0.4 * sqrt(progress)));
  float side = away * sin(min(abs(fract(turn) - 0.5) * 6.2831853 / count, 1.5));
  float tail = 1.0 - 0.9 * max(0.9 - progress, 0.0) - 40.0 * pow(max(0.32 - progress, 0.0), 2.0);
  float width = 0.17 * radius * min((1.0 - along) * (1.0 + progress), 0.7 * (along - tail));
#if pixel_art
  width *= 1.4;
#endif
  stamp(p, width - side, 1.0);
#endif
}
#endif
