/* actorfx
format = 1
help = "Cracks run from a point, and the body breaks into shards that fly, spin and fall."
targets = ["sprite", "mesh"]
order = 530
cuts = true

[params]
color = { type = "color", default = "#a8e0ff", help = "Of the cracks, and the shards' edges and glints. Its alpha is their strength." }
center = { type = "vec2", kind = "point", default = [0.48, 0.55], range = [-4, 4], help = "Where it breaks, in shares of the frame." }
point = { type = "vec3", kind = "point", default = [0, 0, 0], range = [-10000, 10000], help = "Where it breaks on a mesh, in object space. Left at 0, center is used.", ignored_when = ['target == "sprite"'] }
rays = { type = "number", default = 9, pixel_art = 6, range = [6, 32], help = "Cracks that run outward." }
rings = { type = "number", default = 3, pixel_art = 2, range = [1, 12], help = "Cracks that run round the point." }
delay = { type = "number", default = 0.2, range = [0.01, 0.9], help = "The amount at which it flies apart. Until then the cracks spread." }
flight = { type = "number", default = 0.85, range = [0, 4], help = "How far the fastest go, as a share of the frame." }
push = { type = "number", default = 0, range = [0, 4], help = "How far the blow carries them all, as a share of the frame." }
angle = { type = "number", kind = "angle", default = 0, range = [-360, 360], help = "Where it pushes: 0 is right, 90 down.", ignored_when = ['!used(push)'] }
gravity = { type = "number", default = 3.2, range = [0, 16], help = "How far they would fall by the end, as a share of the frame." }
ground = { type = "toggle", default = true, help = "They bounce at the body's foot, and come to rest there." }
spin = { type = "number", default = 1.5, range = [0, 16], help = "The most turns that one makes." }

[pieces]
count = 'amount >= 1 ? 0 : rays * rings * (target == "mesh" ? 12 : 3)'
travel = [
  "(flight + push + 0.3) * max(size.x, size.y)",
  "(flight / (1 + gravity / 4) + push + 0.35) * max(size.x, size.y)",
  "(flight + push + 0.3) * max(size.x, size.y)",
  "(ground ? 0.35 : flight + push + gravity + 0.3) * max(size.x, size.y)",
]
*/

// The point, as Piece.position has it, and the height of the ground.
vec4 blow() {
#if target == "mesh"
  float longest = max(fx_bounds_size.x, max(fx_bounds_size.y, fx_bounds_size.z));
  vec3 extent = fx_bounds_size / longest;
#if used(point)
  vec3 at = (point - fx_bounds_min) / longest;
  return vec4(at.x, extent.y - at.y, at.z - 0.5 * extent.z, extent.y);
#else
  return vec4(vec3(center, 0.0) * extent, extent.y);
#endif
#else
  return vec4(center * fx_size, 0.0, fx_body.w * fx_size.y) / max(fx_size.x, fx_size.y);
#endif
}

// How far the cracks have run, in longest sides: in three jolts.
float cracked() {
  float jolts = 3.0 * amount / delay;
  return 0.25 * (floor(jolts) + min(fract(jolts) * 4.0, 1.0));
}

vec3 gleam() {
  return pow(max(color.rgb, 0.002), vec3(0.4));
}

void on_mask(inout Pixel p) {
#if target == "mesh"
  vec2 at = vec2(p.position.x, blow().w - p.position.y) - blow().xy;
  float away = length(at);
  float ray = atan(at.y, at.x + 0.00001) * floor(rays) / 6.2831853 + 0.4 * abs(fract(away * 6.0) - 0.5);
  float gap = min(abs(fract(ray) - 0.5) * away * 6.0 / rays, abs(fract(away * rings + 0.4 * floor(ray + 0.5)) - 0.5) / rings);
  fx_paint(p, 2.0 * gleam(), color.a * step(gap, min(0.03 * (cracked() - away), 0.005)));
#endif
  p.alpha *= step(amount, delay);
}

#if target == "sprite"
// Where a ray meets a ring, in longest sides from the point. The last ring is clear of the body.
vec2 joint(float ray, float ring) {
  ray -= floor(rays) * step(floor(rays), ray + 0.5);
  vec4 dice = fx_dice(ray + 32.0 * ring);
  float furthest = length(max(center - fx_body.xy, fx_body.zw - center) * fx_size) / max(fx_size.x, fx_size.y);
  float share = ring < floor(rings) ? (ring + 0.8 * dice.x - 0.4) / floor(rings) : 1.4;
  return fx_direction((ray + 0.55 * fx_dice(ray).y + 0.25 * dice.y) * 360.0 / floor(rays)) * furthest * min(ring, 1.0) * share * 0.85 * (0.75 + 0.25 * share);
}
#endif

// Of each three pieces, two are the triangles of a cell and the last is a glittering chip. Their
// corners go in color and data.xy, from -1 to 1; data.z is the light on them.
void on_piece(inout Piece q) {
  vec4 dice = fx_dice(q.index + 500.0);
  vec4 from = blow();
  float run = max(amount - delay, 0.0) / (1.0 - delay);
  float cell = floor((q.index + 0.5) / 3.0);
  float part = q.index - 3.0 * cell;
  float radius = part > 1.5 ? 0.012 + 0.02 * dice.y : (0.15 + 0.4 * dice.y * dice.y) / sqrt(rays * rings);
  vec3 home = q.position;
  vec2 lever = vec2(0.0);
  q.data = vec4(-1.0, 0.9 * dice.x, 0.0, part);
#if target == "mesh"
  if (run <= 0.0) return;
  q.span = vec2(1.0);
#else
  if (part < 1.5) {
    float ring = floor((cell + 0.5) / floor(rays));
    float ray = cell - ring * floor(rays);
    float flip = step(0.5, fx_dice(cell).z);
    vec2 a = joint(ray + flip, ring);
    vec2 b = joint(ray + 1.0 - flip, ring + 1.0);
    vec2 c = part > 0.5 ? joint(ray + 1.0 - flip, ring) : joint(ray + flip, ring + 1.0);
    if (ring >= floor(rings) || ring + 0.5 < part) return;
    float longest = max(fx_size.x, fx_size.y);
    vec2 middle = 0.5 * (min(a, min(b, c)) + max(a, max(b, c)));
    vec2 extent = max(a, max(b, c)) - middle;
    radius = max(extent.x, extent.y) + fx_pixel / longest;
    fx_start_at(q, (from.xy + middle) * longest / fx_size);
    q.span = radius * longest / fx_size;
    q.color = (vec4(a, b) - middle.xyxy) / radius;
    q.data.xy = (c - middle) / radius;
    // It turns about a place near its inner end, as the outer one may be clear.
    home.xy = from.xy + mix(a, 0.5 * (b + c), ring + 1.5 > rings ? 0.2 : 0.55);
    lever = q.position.xy - home.xy;
  } else if (run <= 0.0 || q.color.a < 0.5) {
    return;
  }
#endif
  vec3 away = home - from.xyz;
  float near = 1.0 / (1.0 + 2.0 * length(away));
  vec3 speed = normalize(away + 0.1 * (dice.xyz - 0.5)) * flight * (0.1 + 0.9 * fract(dice.x * 31.0)) * (part > 1.5 ? 1.0 : 0.5 + 0.5 * near);
  speed.xy += push * near * fx_direction(angle);
  // The blast is spent early; then they are thrown things.
  vec3 at = home + speed * (0.3 * (1.0 - exp(-16.0 * run)) + 0.7 * run * (2.0 - run));
  float toss = gravity * (0.2 + 0.3 * dice.z);
  float spun = run;
  at.y += run * (gravity * run - toss);
#if ground
  float level = max(from.w - 0.06 + 0.1 * dice.x, home.y);
  float height = max(level - home.y - 0.7 * speed.y, 0.0);
  float lands = max((toss + sqrt(toss * toss + 4.0 * gravity * height)) / max(2.0 * gravity, 0.001), step(gravity, 0.0));
  float since = max(run - lands, 0.0);
  at.y = min(at.y, level) - max(since * gravity * (0.45 * lands - since), 0.0);
  spun = min(run, lands + 0.4 * since / (1.0 + 6.0 * since));
#endif
  vec2 axis = fx_direction(360.0 * dice.y);
  vec2 roll = fx_direction(spin * 360.0 * (dice.x - 0.5) * spun);
  float tilt = spin * 6.3 * (0.3 + 0.7 * dice.z) * spun;
  float thin = 0.75 + 0.25 * cos(2.0 * tilt);
#if pixel_art
  thin = 1.0;
#endif
  float scale = min((1.0 - run - 0.22 * dice.w) * 5.0, 1.0);
#if pixel_art
  scale *= step(0.4, scale);
#endif
  mat2 pose = mat2(roll, -roll.y, roll.x) * (mat2(1.0) + (thin - 1.0) * mat2(axis * axis.x, axis * axis.y)) * max(scale, 0.0);
  q.position = at + vec3(pose * lever, 0.0);
  q.right = pose[0] * radius;
  q.down = pose[1] * radius;
  q.data.z = run > 0.0 ? max(1.1 - 18.0 * run, pow(abs(sin(tilt + dice.x)), 24.0) * 0.7 - 0.45 * sin(tilt) * sin(tilt + 1.0)) : 0.0;
}

// How far `at` is to the left of the line from a to b.
float beside(vec2 at, vec2 a, vec2 b) {
  return dot(at - a, normalize(vec2(a.y - b.y, b.x - a.x)));
}

void on_piece_pixel(Piece q, vec2 at, inout Pixel p) {
  vec4 ab = vec4(1.0, -0.2, -0.5, -0.9);
#if target == "sprite"
  ab = q.span.x > 0.0 ? q.color : ab;
#endif
  vec2 c = q.data.xy;
  vec3 sides = vec3(beside(at, ab.xy, ab.zw), beside(at, ab.zw, c), beside(at, c, ab.xy)) * sign(beside(c, ab.xy, ab.zw));
  float depth = min(sides.x, min(sides.y, sides.z)) * max(length(q.right), length(q.down));
  float light = q.data.w > 1.5 ? 0.7 + q.data.z : q.data.z;
#if target == "mesh"
  float dot_size = 0.004;
#elif pixel_art
  float dot_size = 1.0 / max(fx_size.x, fx_size.y);
  light = floor(light * 2.0 + 0.5) / 2.0;
#else
  float dot_size = fx_pixel / max(fx_size.x, fx_size.y);
#endif
  float edge = clamp(1.0 - (depth - 0.001) / dot_size, 0.0, 1.0);
#if pixel_art
  edge = step(sides.x * length(q.right), 0.65 * dot_size);
  p.alpha *= q.data.w > 1.5 ? 1.0 : step(0.0, depth);
#else
  p.alpha *= clamp(depth / dot_size + 0.5, 0.0, 1.0);
#endif
#if target == "sprite"
  if (amount <= delay) {
    float away = length((q.uv + at * q.span - center) * fx_size) / max(fx_size.x, fx_size.y);
    p.alpha *= edge * color.a * clamp((cracked() - away - 0.01) * 12.0, 0.0, 1.0);
    light = 1.0;
  }
#endif
  p.rgb *= 1.0 + min(light, 0.0);
  fx_paint(p, mix(color.rgb, gleam(), clamp(light, 0.0, 1.0)), color.a * clamp(max(light, edge * (sides.x < min(sides.y, sides.z) ? 0.8 : 0.3)), 0.0, 1.0));
}
