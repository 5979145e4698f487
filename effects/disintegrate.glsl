/* actorfx
format = 1
help = "The body's own texels come loose, from one side to the other, and blow away."
targets = ["sprite", "mesh"]
order = 520
cuts = true

[params]
color = { type = "color", default = "#d9c4a5", help = "What a loose grain turns to. Its alpha is how far." }
grains = { type = "number", default = 80, range = [2, 128], help = "Across the frame. Each is a whole number of texels." }
flight = { type = "number", default = 1.1, range = [0, 4], help = "How far the fastest go, as a share of the frame." }
angle = { type = "number", kind = "angle", default = -25, range = [-360, 360], help = "Where the wind blows: 0 is right, 90 down. The lee side goes first." }
sway = { type = "number", default = 0.2, range = [0, 1], help = "How far eddies carry them aside, as a share of the frame." }
life = { type = "number", default = 0.4, range = [0.01, 0.95], help = "The longest flight, as a share of the amount." }
glow = { type = "number", default = 0, range = [0, 1], help = "How far a grain lights up in the colour as it comes loose." }
noise_weight = { type = "number", default = 0.36, range = [0, 1], help = "How much the noises roughen the front." }
noise = { type = "noise", default = { kind = "perlin", cells = 5, octaves = 3 }, help = "Clumps: dark goes first." }
noise2 = { type = "noise", filter = "nearest", default = { kind = "white", size = 32 }, help = "The dice: a texel for each grain." }

[pieces]
count = 'amount >= 1 ? 0 : target == "mesh" ? grains * grains : min(size.x, grains) * min(size.y, grains)'
travel = [
  "(flight * max(-cos(angle), 0) + 1.2 * sway + 3 / grains) * max(size.x, size.y) + 1",
  "(flight * max(-sin(angle), 0) + 1.2 * sway + 3 / grains) * max(size.x, size.y) + 1",
  "(flight * max(cos(angle), 0) + 1.2 * sway + 3 / grains) * max(size.x, size.y) + 1",
  "(flight * max(sin(angle), 0) + 1.2 * sway + 3 / grains) * max(size.x, size.y) + 1",
]
*/

#if target == "sprite"
// The first texel of a grid that covers the frame and the body, and the side of a grain.
vec3 grid() {
  vec2 first = floor(min(fx_body.xy, 0.0) * fx_size + 0.01);
  vec2 side = ceil((max(fx_body.zw, 1.0) * fx_size - first) / min(fx_size, floor(grains)) - 0.001);
  return vec3(first, max(side.x, side.y));
}
#endif

// The amount at which the grain there comes loose.
float loose_at(Pixel p) {
  vec2 wind = fx_direction(angle);
#if target == "mesh"
  vec3 cell = floor(p.position * grains);
  vec2 grain = cell.xy + cell.z * vec2(11.0, 7.0);
  vec2 at = (cell.xy + 0.6 * cell.z) / grains;
  vec2 share = fx_place(p);
#else
  vec3 cells = grid();
  vec2 grain = floor((p.uv * fx_size - cells.xy) / cells.z);
  vec2 middle = cells.xy + (grain + 0.5) * cells.z;
  vec2 at = middle / max(fx_size.x, fx_size.y);
  vec2 share = (middle / fx_size - fx_body.xy) / (fx_body.zw - fx_body.xy);
#endif
  float front = clamp(0.5 - 1.45 * dot(share - 0.5, wind) / (abs(wind.x) + abs(wind.y)), 0.0, 1.0);
  float rough = mix(fx_noise(noise, 0.8 * at + fx_seed), fx_noise(noise2, (grain + 0.5) / noise2_size), 0.35);
  return mix(0.002, 1.0 - life, mix(front, rough, noise_weight));
}

vec2 on_front(Pixel p) {
  return vec2(loose_at(p));
}

void turn(inout Pixel p, float share, float light) {
#if pixel_art
  share = floor(share * 2.0 + 0.5) / 2.0;
  light = floor(light * 3.0 + 0.5) / 3.0;
#endif
  p.rgb = mix(p.rgb, color.rgb * (0.3 + 0.7 * sqrt(fx_luminance(max(p.rgb, 0.0)))), share * color.a);
  fx_paint(p, pow(max(color.rgb, 0.002), vec3(1.6 - 1.2 * light)) * (1.0 + 0.5 * light * light), min(2.0 * light, 1.0));
}

void on_mask(inout Pixel p) {
  float left = loose_at(p) - amount;
  float near = clamp(1.0 - left * 14.0, 0.0, 1.0) * min(amount * 20.0, 1.0);
  turn(p, 0.3 * near, glow * near * near);
  p.alpha *= step(0.0, left);
}

void on_piece(inout Piece q) {
#if target == "mesh"
  float radius = 0.8 / grains;
  q.span = vec2(1.0);
#else
  vec3 cells = grid();
  float columns = min(fx_size.x, floor(grains));
  float row = floor((q.index + 0.5) / columns);
  fx_start_at(q, (cells.xy + (vec2(q.index - row * columns, row) + 0.5) * cells.z) / fx_size);
  q.span = 0.5 * cells.z / fx_size;
  float radius = 0.5 * cells.z / max(fx_size.x, fx_size.y);
#endif
  vec4 dice = fx_dice(q.index);
  float run = (amount - loose_at(fx_origin(q))) / life;
  float age = run / (0.55 + 0.45 * dice.x);
  if (age <= 0.0 || age >= 1.0 || q.color.a <= 0.0) return;

  vec2 wind = fx_direction(angle);
  vec2 at = q.position.xy + wind * flight * (0.6 + 0.4 * dice.y) * run * (0.45 + 0.55 * run);
  // All ride one field of eddies, which gathers them into wisps.
  vec2 eddy = sin(at.yx * vec2(5.0, 7.0) + 1.2 * sin(at * 5.0 + 6.0 * fx_seed) - 4.0 * amount) * vec2(0.6, 1.0);
  q.position.xy = at + sway * run * (eddy + 0.4 * dice.zw - 0.2);
#if !pixel_art
  radius *= (1.0 - age * age * age) * mix(1.0, 0.8 + 1.2 * pow(dice.z, 8.0), min(age * sway * 20.0, 1.0));
  q.right = radius * fx_direction((dice.w - 0.5) * 3500.0 * sway * run);
#else
  q.right = vec2(radius, 0.0);
#endif
  q.down = vec2(-q.right.y, q.right.x);
  q.data.x = age;
}

void on_piece_pixel(Piece q, vec2 at, inout Pixel p) {
  turn(p, min(0.2 + q.data.x, 1.0), glow * (1.0 - 0.6 * sqrt(q.data.x)));
}
