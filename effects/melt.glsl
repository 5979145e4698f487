/* actorfx
format = 1
help = "The actor runs with drips, sags and spreads into a pool."
targets = ["sprite", "mesh"]
order = 430
cuts = "used(dry)"
margin = ["(0.1 + spread / 2) * size.x + 1", "0", "(0.1 + spread / 2) * size.x + 1", "0.11 * size.y + 1"]

[params]
color = { type = "color", default = "#6fdc2e", help = "The liquid. Its alpha is how far the body takes it." }
drips = { type = "number", default = 6, pixel_art = 4, range = [0, 32], help = "Runs across the frame." }
spread = { type = "number", default = 0.4, range = [0, 2], help = "How much wider than the frame the pool grows." }
dry = { type = "number", default = 0, range = [0, 1], help = "Shrinks the pool, to nothing at 1." }
*/

// How far ahead this column runs, from 0 to 1, with round tips.
float run(float x) {
  float turn = 6.2831853 * (x * drips + fx_seed.x);
  float wave = sin(turn + sin(0.37 * turn));
  return (0.85 * smoothstep(-0.7, 0.3, wave) + 0.15 * sqrt(max(wave, 0.0))) * (0.65 + 0.35 * sin(0.53 * turn + 1.0));
}

// The share of its height that a column keeps.
float standing(float x) {
  float sag = amount * amount * (3.0 - 2.0 * amount);
  float hump = 0.1 + 0.15 * sin(2.2 * x * drips + 1.0) + 0.25 * run(x) + 0.8 * min(abs(x - 0.5), 0.6);
  return 1.0 - sag * (0.97 + (1.0 - sag) * (hump - 0.5));
}

// How much wider it is at `up`, a share of its own height.
float swell(float up) {
  float low = 1.0 - clamp(up, 0.0, 1.0);
  return 1.0 + spread * amount * (low * low * (1.0 - amount) + amount * low);
}

// Liquid runs down the body. `at` is in shares of it, and `blur` a pixel.
void soak(inout Pixel p, vec2 at, float blur) {
  float depth = amount * (1.9 + 1.7 * run(at.x)) - 0.05 - max(at.y, 0.0) * 1.1;
  float level = sqrt(fx_luminance(max(p.rgb, 0.0)));
  level = mix(0.12 + 0.8 * level, 0.55, amount * amount * amount) * (0.6 + 0.4 * smoothstep(0.0, 0.07, depth));
  level += 0.6 * (1.0 - smoothstep(0.03, 0.06, abs(depth - 0.12))) * smoothstep(0.01, 0.04, run(at.x + 0.02) - run(at.x));
#if pixel_art
  level = floor(level * 5.0 + 0.5) / 5.0;
  blur = 0.0001;
#endif
  vec3 rgb = pow(max(color.rgb, 0.002), vec3(max(2.0 - 1.8 * level, 0.1))) * min(0.1 + 1.7 * level, 1.0);
  p.rgb = mix(p.rgb, rgb, clamp(depth / blur, 0.0, 1.0) * color.a);
}

#if target == "mesh"
void on_vertex(inout Vertex v) {
  vec3 share = (v.position - fx_bounds_min) / max(fx_bounds_size, 0.001);
  float tall = standing(0.5 + 0.7 * (share.x + share.z - 1.0));
  float wide = swell(share.y) * (1.0 - dry * amount);
  vec3 foot = fx_bounds_min + fx_bounds_size * vec3(0.5, 0.0, 0.5);
  v.position = foot + (v.position - foot) * vec3(wide, tall, wide);
  v.normal = normalize(v.normal * vec3(1.0, inversesqrt(tall), 1.0));
}

void on_color(inout Pixel p) {
  soak(p, fx_place(p) + vec2(0.5 * p.position.z, 0.0), 0.01);
  fx_emit(p, vec3(smoothstep(0.96, 0.985, dot(p.normal, vec3(-0.3, 0.6, 0.742))) * min(3.0 * amount, 0.6) * color.a));
}

void on_mask(inout Pixel p) {
  p.alpha *= 1.0 - step(1.0, dry * amount);
}
#else
void on_uv(inout Pixel p) {
#if pixel_art
  p.uv = fx_snap(p.uv);
#endif
  vec2 foot = vec2(0.5 * (fx_body.x + fx_body.z), fx_body.w);
  vec2 at = (p.uv - foot) / max(fx_body.zw - fx_body.xy, 0.001);
  at.y /= standing(0.5 + at.x);
  at.x /= swell(-at.y);
  p.uv = foot + at * (fx_body.zw - fx_body.xy);
}

void on_color(inout Pixel p) {
  soak(p, (p.uv - fx_body.xy) / max(fx_body.zw - fx_body.xy, 0.001), 2.0 * fx_pixel / fx_size.y);
}

void on_behind(inout Pixel p) {
  // Undoes on_uv, as the pool does not sag.
  vec2 span = max(fx_body.zw - fx_body.xy, 0.001);
  vec2 at = (p.uv - vec2(0.5 * (fx_body.x + fx_body.z), fx_body.w)) / span;
  at.x *= swell(-at.y);
  at.y *= standing(0.5 + at.x);
  float grown = sqrt(max(1.25 * amount - 0.25, 0.0)) * (1.0 - dry * amount);
  vec2 radii = max(vec2(0.5 + 0.5 * spread, 0.11) * grown, 0.0001);
  vec2 pool = (at + vec2(0.0, 0.01)) / radii;
  pool *= 1.1 + 0.08 * sin(5.0 * pool.x + 3.0 * pool.y);
  float depth = 1.0 - length(pool);
  float level = 0.55 - 0.3 * smoothstep(0.95, 1.0, length(pool + vec2(0.0, 0.3)));
  level += 0.4 * (1.0 - smoothstep(0.8, 1.0, length((pool + vec2(0.35, 0.25)) * vec2(4.5, 6.0))));
#if pixel_art
  float covered = step(0.0, depth);
#else
  float covered = clamp(depth * radii.y * span.y * fx_size.y / fx_pixel, 0.0, 1.0);
#endif
  // The last of the body sinks into the pool.
  p.alpha *= clamp((0.94 - amount) * 25.0, 0.0, 1.0);
  fx_under(p, pow(max(color.rgb, 0.002), vec3(2.0 - 1.8 * level)) * min(0.1 + 1.7 * level, 1.0), covered * step(0.001, grown));
}
#endif
