/* actorfx
format = 1
help = "Tears a sprite into slices and splits its colours, in bursts."
order = 140
margin = ["(shift + split) * size.x + 1", "0", "(shift + split) * size.x + 1", "0"]

[params]
slices = { type = "number", default = 14, range = [1, 64], help = "Slices down the frame. About half of them move at a time." }
shift = { type = "number", default = 0.08, range = [0, 1], help = "How far a slice may move, as a share of the frame." }
split = { type = "number", default = 0.025, range = [0, 0.5], help = "How far red and cyan part, as a share of the frame." }
bursts = { type = "number", default = 0.6, range = [0, 1], help = "The share of the time that it glitches. A burst starts every 12 patterns." }
speed = { type = "number", default = 12, range = [0, 60], help = "Patterns a second." }
noise = { type = "noise", filter = "nearest", default = { kind = "white", size = 32 }, help = "The dice: a texel for each slice and pattern." }

[phases]
tick = { rate = "speed", period = 24, flashes = 12 }
*/

float dice(float index) {
  return fx_noise(noise, (floor(vec2(index, tick) + fx_seed * noise_size) + 0.5) / noise_size);
}

float strength() {
  float pattern = mod(floor(tick) + floor(fx_seed.x * 12.0) + 0.5, 12.0);
  return amount * step(pattern, bursts * 12.0);
}

// A share of the frame's width, as a step in uv.
vec2 sideways(float share) {
#if pixel_art
  share = sign(share) * floor(abs(share) * fx_size.x + 0.7) / fx_size.x;
#endif
  return vec2(share, 0.0);
}

void on_uv(inout Pixel p) {
  float roll = 2.0 * dice(floor(fx_snap(p.uv).y * slices + dice(-1.0))) - 1.0;
  p.uv -= sideways(shift * strength() * sign(roll) * max(2.0 * abs(roll) - 1.0, 0.0));
}

#if used(split)
// Adds only the difference that the split makes, so that it stacks with what came before.
void on_color(inout Pixel p) {
  vec2 apart = sideways(split * strength() * (0.6 + 0.4 * dice(-2.0)));
  vec4 here = fx_image(p.uv);
  vec4 red = fx_image(p.uv + apart);
  vec4 cyan = fx_image(p.uv - apart);
  vec3 light = p.rgb * p.alpha + vec3(red.r * red.a, cyan.gb * cyan.a) - here.rgb * here.a;
  // The fringes shine even where the art has a dark outline.
  vec2 fringe = max(vec2(red.a, cyan.a) - here.a, 0.0);
  light += fringe.x * vec3(0.6, 0.0, 0.08) + fringe.y * vec3(0.0, 0.45, 0.6);
  p.alpha = min(p.alpha + max(fringe.x, fringe.y), 1.0);
  p.rgb = p.alpha > 0.001 ? clamp(light / p.alpha, vec3(0.0), max(p.rgb, 1.0)) : p.rgb;
}
#endif
