/* actorfx
format = 1
help = "Surrounds the actor with soft light, which may pulse or rise in wisps."
targets = ["sprite", "mesh"]
order = 760
margin = "used(outer) ? min(reach, limit * max(size.x, size.y)) : 0"
reach = "reach"

[params]
color = { type = "color", default = "#ffcf5c", help = "The light's colour." }
reach = { type = "number", default = 9, pixel_art = 4, range = [0, 64], help = "Texels from the edge at which it has died away.", ignored_when = ['target == "sprite" && reach > limit * max(size.x, size.y)'] }
falloff = { type = "number", default = 2, range = [0.25, 8], help = "1 fades evenly; more keeps the light near the edge." }
outer = { type = "number", default = 1, pixel_art = 1.3, range = [0, 4], help = "Its strength outside a sprite's edge.", ignored_when = ['target == "mesh"'] }
inner = { type = "number", default = 0.3, pixel_art = 0.15, range = [0, 4], help = "Its strength inside the edge. A mesh has only this." }
pulse = { type = "number", default = 0, range = [0, 1], help = "How far it dims in each pulse." }
speed = { type = "number", default = 1, range = [0, 16], help = "Pulses a second, and tiles a second that the noise rises.", ignored_when = ['!used(pulse) && !noise'] }
noise = { type = "noise", help = "Breaks a sprite's glow into rising wisps." }
limit = { type = "number", default = 4, range = [0, 4], help = "Caps the reach at this share of the frame, so that one material suits large and small art.", ignored_when = ['target == "mesh"'] }
additive = { type = "number", default = 0, range = [0, 1], help = "The share of a sprite's halo that adds light to the background, instead of covering it.", ignored_when = ['target == "mesh"'] }

[phases]
beat = { rate = "speed", flashes = 1, when = "used(pulse) || noise" }
*/

float strength() {
  return amount * color.a * (1.0 - pulse * (0.5 - 0.5 * cos(6.2831853 * beat)));
}

#if target == "mesh"
void on_color(inout Pixel p) {
  float grazing = clamp(1.0 - dot(p.normal, p.view), 0.0001, 1.0);
  fx_emit(p, color.rgb * (0.1 + 3.0 * pow(grazing, falloff)) * inner * strength());
}
#else
vec2 place(Pixel p) {
#if pixel_art
  return fx_snap(p.uv);
#else
  return p.uv;
#endif
}

// 1 at the edge, 0 from the reach on.
float light(vec2 uv, float away) {
  float longest = max(fx_size.x, fx_size.y);
  float span = min(reach, limit * longest);
#if noise
  span *= 0.25 + 0.75 * fx_noise(noise, uv * fx_size / longest * vec2(1.3, 0.6) + fx_seed + vec2(0.0, beat));
#endif
  float near = 1.0 - max(away, 0.0) / max(span, 0.001);
  float level = near > 0.0 ? pow(near, falloff) * min(span, 1.0) : 0.0;
#if pixel_art
  level = floor(level * 4.0 + 0.6) / 4.0;
#endif
  return level;
}

#if used(inner)
void on_color(inout Pixel p) {
  vec2 uv = place(p);
  // Light added in linear space looks wider than a halo blended by alpha, so it falls off sooner.
  float level = light(uv, -fx_distance(uv).x);
  fx_paint(p, color.rgb, min(level * level * inner, 1.0) * strength());
}
#endif

#if used(outer)
void on_behind(inout Pixel p) {
  vec2 uv = place(p);
  float away = fx_distance(uv).x;
  float level = min(light(uv, away - p.border) * outer, 1.0) * clamp(away + 2.0, 0.0, 1.0);
#if used(additive)
  float paint = level * strength() * (1.0 - additive);
  fx_under(p, color.rgb, paint);
  fx_light_under(p, color.rgb, level * strength() * additive / max(1.0 - paint, 0.0001));
#else
  fx_under(p, color.rgb, level * strength());
#endif
}
#endif
#endif
