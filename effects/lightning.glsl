/* actorfx
format = 1
help = "Arcs crawl over the body and leap off its edge; a bolt can strike it from afar."
targets = ["sprite", "mesh"]
order = 880
flashes = true
margin = [
  "max(size.x, size.y) * (0.45 + max(bolt * cos(angle), 0)) + max(-center.x, 0) * size.x",
  "max(size.x, size.y) * (0.45 + max(bolt * sin(angle), 0)) + max(-center.y, 0) * size.y",
  "max(size.x, size.y) * (0.45 + max(-bolt * cos(angle), 0)) + max(center.x - 1, 0) * size.x",
  "max(size.x, size.y) * (0.45 + max(-bolt * sin(angle), 0)) + max(center.y - 1, 0) * size.y",
]

[params]
color = { type = "color", default = "#4aa8ff", help = "The glow round the white arcs." }
arcs = { type = "number", default = 3, range = [0, 4], help = "How many show at once, on average." }
width = { type = "number", default = 0.012, range = [0, 0.03], help = "Of an arc, as a share of the frame." }
flash = { type = "number", default = 0, range = [0, 1], help = "The share of the patterns in which the body flickers into a negative of itself." }
bolt = { type = "number", default = 0, range = [0, 8], help = "The length of a bolt that strikes a sprite, in frames." }
power = { type = "number", default = 1, range = [0, 1], help = "The bolt's thickness, for a clip to drive.", ignored_when = ['!used(bolt)'] }
angle = { type = "number", kind = "angle", default = 90, range = [-360, 360], help = "Where the bolt travels: 0 is right, 90 down.", ignored_when = ['!used(bolt)'] }
center = { type = "vec2", kind = "point", default = [0.5, 0.5], range = [-4, 4], help = "Where the bolt ends, in shares of the frame.", ignored_when = ['!used(bolt)'] }
speed = { type = "number", default = 16, range = [0, 60], help = "Patterns a second." }
noise = { type = "noise", filter = "nearest", default = { kind = "white", size = 32 }, help = "The dice: a texel for each arc and pattern." }

[phases]
tick = { rate = "speed", period = 16, flashes = 16 }
*/

vec4 dice(float index) {
  float roll = floor(255.0 * fx_noise(noise, (floor(vec2(index, tick) + fx_seed * noise_size) + 0.5) / noise_size) + 0.5);
  return fract((roll + 0.5) * vec4(0.00390625, 0.0625, 0.382, 0.147));
}

// Longest sides from a jagged line along x, which `sway` scales. Triangle waves keep its corners sharp.
// The second number is for the glow, which the corners' changes of slope would comb.
vec2 from_line(vec2 at, float sway, vec4 roll) {
  vec3 turns = fract(at.x * vec3(2.3, 5.9, 13.7) + roll.yzw) - 0.5;
#if pixel_art
  vec3 heights = sway * vec3(0.2, 0.1, 0.0);
#else
  vec3 heights = sway * vec3(0.2, 0.11, 0.045);
#endif
  float slope = dot(sign(turns) * vec3(2.3, 5.9, 13.7), heights);
  vec3 waves = (abs(turns) - 0.25) * heights;
  at.y -= waves.x + waves.y;
  return abs(vec2((at.y - waves.z) * inversesqrt(1.0 + 0.6 * slope * slope), 0.8 * (at.y - 0.4 * waves.z)));
}

// The cover of a line's core and of its glow.
vec2 stroke(vec2 away, float thick, float dot_size) {
#if pixel_art && target == "sprite"
  // A thin line is one texel wide, and white only where it is strongest.
  float wide = max(thick, 0.45 * dot_size);
  return step(away.xx, vec2(wide, wide + step(0.6 * dot_size, thick) * 0.7 * dot_size)) * step(vec2(0.85, 0.15) * width + 0.0001, vec2(thick));
#else
  float halo = max(1.0 - away.y / (min(7.0 * thick, 0.11 + thick) + 0.0001), 0.0);
  return vec2(clamp((0.6 * thick - away.x) / dot_size + 0.5, 0.0, 1.0), min(1.5 * halo * halo * halo, 1.0)) * min(2.0 * thick / dot_size, 1.0);
#endif
}

// `at` is from the body's middle, and `extent` its size, in longest sides.
vec2 crackle(vec2 at, vec2 extent, float dot_size) {
  vec2 found = vec2(0.0);
  for (float arc = 0.0; arc < 4.0; arc += 1.0) {
    vec4 roll = dice(arc);
    vec2 outward = fx_direction(90.0 * arc + 140.0 * roll.x);
    vec2 local = at - outward * extent * (0.2 + 0.22 * roll.y);
    vec2 along = fx_direction(90.0 * arc + 140.0 * roll.x + 10.0 + 160.0 * roll.z);
    local = vec2(dot(local, along), dot(local, vec2(-along.y, along.x)));
    float taper = max(1.0 - local.x * local.x * (8.0 + 8.0 * roll.w), 0.0);
    local.y += 0.1 * taper - 0.05;
    found = max(found, stroke(from_line(local, 1.0, roll), width * taper * step(4.0 * fract(roll.x * 7.0), arcs), dot_size));
  }
  return found;
}

void flicker(inout Pixel p) {
  float dark = 1.0 - min(1.4 * sqrt(dot(max(p.rgb, 0.0), vec3(0.333))), 1.0);
  // Every third pattern is bright instead.
  float level = mod(floor(tick) + 0.5, 3.0) < 2.0 ? dark * dark * dark : 1.0 - 0.7 * dark;
  float shows = step(fract(floor(tick) * 0.375) + 0.06, flash);
  fx_paint(p, pow(max(color.rgb, 0.002), vec3(1.6 - 1.4 * level)) * (0.012 + 1.2 * level), shows * amount);
}

#if target == "mesh"
void on_color(inout Pixel p) {
  flicker(p);
  vec3 extent = fx_bounds_size / max(fx_bounds_size.x, max(fx_bounds_size.y, fx_bounds_size.z));
  vec3 at = p.position - 0.5 * extent;
  vec2 lit = crackle(vec2(at.x + 0.4 * at.z, at.y), 0.6 * extent.xy, 0.006) * color.a * amount;
  fx_paint(p, 1.3 * color.rgb, lit.y);
  fx_paint(p, 1.0 + 4.0 * color.rgb, lit.x);
}
#else
void on_behind(inout Pixel p) {
  flicker(p);
  float longest = max(fx_size.x, fx_size.y);
  vec2 extent = fx_size / longest;
#if pixel_art
  vec2 uv = fx_snap(p.uv);
  float dot_size = 1.0 / longest;
#else
  vec2 uv = p.uv;
  float dot_size = fx_pixel / longest;
#endif
  vec2 lit = crackle((uv - 0.5 * (fx_body.xy + fx_body.zw)) * extent, (fx_body.zw - fx_body.xy) * extent, dot_size);
#if used(bolt)
  vec2 back = -fx_direction(angle);
  vec2 at = (uv - center) * extent;
  at = vec2(dot(at, back), dot(at, vec2(-back.y, back.x)));
  float thick = 3.5 * width * power * clamp(min(at.x * 12.0 + 1.0, (bolt - at.x) * 2.0), 0.0, 1.0);
  float sway = clamp(at.x * 4.0, 0.0, 1.0);
  lit = max(lit, stroke(from_line(at * vec2(0.6, 1.0), 1.3 * sway, dice(4.0)), thick, dot_size));
  lit = max(lit, stroke(from_line(at * vec2(0.45, 1.0), 2.0 * sway, dice(5.0)), 0.3 * thick, dot_size));
#endif
  vec3 rgb = mix(color.rgb, vec3(1.0), lit.x);
  float cover = max(lit.x, lit.y) * color.a * amount;
  fx_under(p, rgb, cover);
  fx_light_under(p, rgb, 0.4 * cover);
  fx_paint(p, rgb, cover);
}
#endif
