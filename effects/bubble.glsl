/* actorfx
format = 1
help = "Encloses a sprite in a patterned shell, which ripples where it is hit. On a mesh it is a skin."
targets = ["sprite", "mesh"]
order = 800
margin = [
  "max(1.2 * radius * max(size.x, size.y) - size.x / 2 + 1, 0)",
  "max(1.2 * radius * max(size.x, size.y) - size.y / 2 + 1, 0)",
  "max(1.2 * radius * max(size.x, size.y) - size.x / 2 + 1, 0)",
  "max(1.2 * radius * max(size.x, size.y) - size.y / 2 + 1, 0)",
]

[params]
color = { type = "color", default = "#2fb8ff", help = "The shell's colour and opacity." }
radius = { type = "number", default = 0.66, range = [0.01, 2], help = "As a share of the frame." }
pattern = { type = "choice", choices = ["hexagons", "orbits"], help = "Plates, or three rings of light that circle it." }
cells = { type = "number", default = 7, pixel_art = 4, range = [1, 32], help = "Plates across it." }
speed = { type = "number", default = 0.5, range = [-8, 8], help = "How often the pattern comes round, a second." }
ripple = { type = "number", default = 0, range = [0, 1], help = "A hit: a clip takes it from 0 to 1 as the wave crosses the shell." }
center = { type = "vec2", kind = "point", default = [0.1, 0.35], range = [-4, 4], help = "Where it is hit, in shares of the frame." }
point = { type = "vec3", kind = "point", default = [0, 0, 0], range = [-10000, 10000], help = "Where a mesh is hit, in object space. Left at 0, center is used.", ignored_when = ['target == "sprite"'] }

[phases]
roll = { rate = "speed", flashes = 1 }
*/

// The light of a hit, `away` radii from it.
float wave(float away) {
  float behind = 2.4 * ripple - away;
  return min(ripple * 30.0, 1.0) * (1.0 - ripple) * 1.5 * smoothstep(-0.2, 0.0, behind) * exp(-3.0 * max(behind, 0.0));
}

#if pattern == "hexagons"
// The pattern's light at a place on the shell, in radii. `blur` is a pixel there, `hit` the wave.
float plating(vec2 at, float blur, float hit) {
  float sweep = 0.5 + 0.5 * sin(6.2831853 * (roll + 0.3 * at.y + 0.12 * at.x));
  vec2 grid = vec2(1.0, 1.7320508);
  vec2 even = mod(at * cells * 0.5, grid) - 0.5 * grid;
  vec2 odd = mod(at * cells * 0.5 + 0.5 * grid, grid) - 0.5 * grid;
  vec2 within = abs(dot(even, even) < dot(odd, odd) ? even : odd);
  float edge = 0.5 - max(within.x, dot(within, 0.5 * grid));
  float seam = clamp((0.02 - edge) / (blur * cells * 0.5) + 0.75, 0.0, 1.0);
  return seam * (0.15 + 0.6 * sweep * sweep + hit) + max(0.3 - edge, 0.0) * (0.4 * sweep + 2.0 * hit);
}
#else
// The light of three comets that circle a unit sphere, at a place on it.
float orbits(vec3 at, float blur) {
  float level = 0.0;
  for (float ring = 0.0; ring < 3.0; ring += 1.0) {
    vec2 flat_axis = fx_direction(60.0 * ring + 25.0 + 12.0 * sin(6.2831853 * roll + 2.0 * ring));
    vec3 axis = vec3(0.92 * flat_axis, 0.392);
    vec3 start = vec3(-flat_axis.y, flat_axis.x, 0.0);
    float head = fract(atan(dot(at, cross(axis, start)), dot(at, start) + 0.00001) / 6.2831853 - 2.0 * roll + 0.37 * ring);
    head *= head * min((1.0 - head) * 25.0, 1.0);
    float off = abs(dot(at, axis));
    level += (0.15 + 1.5 * head) * clamp((0.04 * head - off) / blur + 0.7, 0.0, 1.0) + 0.4 * head * exp(-14.0 * off);
  }
  return level;
}
#endif

vec3 shade(float level) {
  return pow(max(color.rgb, 0.002), vec3(clamp(1.5 - level, 0.15, 1.0)));
}

#if target == "mesh"
void on_color(inout Pixel p) {
  float longest = max(fx_bounds_size.x, max(fx_bounds_size.y, fx_bounds_size.z));
  vec3 extent = fx_bounds_size / longest;
#if used(point)
  vec3 struck = (point - fx_bounds_min) / longest;
#else
  vec3 struck = vec3(center.x, 1.0 - center.y, 0.8) * extent;
#endif
  float hit = wave(2.0 * distance(p.position, struck));
  vec3 at = (p.position - 0.5 * extent) * 2.6;
  vec3 facing = abs(p.rest_normal);
  float grazing = clamp(1.0 - dot(p.normal, p.view), 0.0, 1.0);
#if pattern == "hexagons"
  at.xy = facing.y > 1.5 * max(facing.x, facing.z) ? at.xz : facing.x > 1.5 * facing.z ? at.zy : at.xy;
  float level = plating(at.xy, 0.03, hit);
#else
  float level = orbits(normalize(at + 0.0001), 0.02);
#endif
  level = 0.04 + 1.3 * grazing * grazing * grazing + 1.2 * level + 0.5 * hit;
  fx_paint(p, shade(0.6 * level) * max(1.6 * level, 1.0), min(level, 1.0) * color.a * amount);
}
#else
void on_behind(inout Pixel p) {
  float span = radius * max(fx_size.x, fx_size.y);
#if pixel_art
  vec2 at = (fx_snap(p.uv) - 0.5) * fx_size / span;
  float blur = 1.0 / span;
#else
  vec2 at = (p.uv - 0.5) * fx_size / span;
  float blur = fx_pixel / span;
#endif
  vec2 struck = (center - 0.5) * fx_size / span;
  struck /= max(length(struck), 1.0);
  float from_hit = distance(at, struck);
  at *= 1.0 + 0.05 * wave(from_hit) * cos(9.0 * (from_hit - 2.4 * ripple));
  float away = length(at);
  float inside = clamp((1.0 - away) / blur + 0.5, 0.0, 1.0);
  float height = sqrt(max(1.0 - away * away, 0.0));
  float hit = wave(from_hit);
#if pattern == "hexagons"
  // Stereographic, so that the plates keep their shape as they shrink towards the rim.
  float level = plating(at * 1.8 / (0.8 + height), blur * 1.8 / (0.45 + 1.35 * height), hit) * (1.0 - 0.75 * height * height);
  float glass = 1.0;
#else
  float level = max(orbits(vec3(at, height), blur), 0.6 * orbits(vec3(at, -height), blur) * (1.0 - p.alpha));
  float glass = 0.4;
#endif
  float rim = clamp((away - 0.975) / blur + 1.0, 0.0, 1.0);
  // A glint along the upper left, and its fainter echo opposite.
  float lean = dot(at, vec2(-0.6, -0.8)) / max(away, 0.01);
  float glint = clamp((0.55 * (abs(lean) - (lean > 0.0 ? 0.91 : 0.96)) - abs(away - 0.84)) / blur + 0.3, 0.0, 1.0) * step(0.9, abs(lean));
  level += glass * (0.04 + 0.5 * pow(1.0 - height, 2.0) + 0.4 * rim + glint * step(1.0, glass) * (0.8 + 0.5 * lean)) + 0.45 * hit;
#if pixel_art
  level = floor(level * 3.0 + 0.35) / 3.0 * step(away, 1.0);
#else
  float halo = max(1.0 - (away - 1.0) * 10.0, 0.0);
  level = mix(halo * halo * (0.3 * glass + hit), level, inside);
#endif
  // Most of it covers, so that it shows on a light background too.
  float cover = min(level, 1.0) * color.a * amount;
  fx_under(p, shade(level), cover);
  fx_light_under(p, shade(level), 0.25 * cover);
  fx_paint(p, shade(level), cover);
}
#endif
