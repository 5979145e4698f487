/* actorfx
format = 1
help = "Turns the actor into a translucent projection with scanlines."
targets = ["sprite", "mesh"]
order = 600
blends = true

[params]
color = { type = "color", default = "#2ecbff", help = "The projection's colour and opacity." }
lines = { type = "number", default = 40, range = [1, 512], help = "Scanlines down the actor. On a sprite each spans whole texels, at least 2." }
scanlines = { type = "number", default = 0.4, range = [0, 1], help = "How dark the gaps between them are." }
flicker = { type = "number", default = 0.2, range = [0, 1], help = "How far it dims when it flickers." }
speed = { type = "number", default = 0.5, range = [-8, 8], help = "How often a bright band rolls down it, a second. Also paces the flicker." }

[phases]
roll = { rate = "speed", flashes = 6 }
*/

// From 0 at the top to 1 at the foot.
float down(Pixel p) {
#if target == "mesh"
  return fx_place(p).y;
#else
  return mix(p.uv.y, fx_snap(p.uv).y, fx_nearest);
#endif
}

// 0 on a line, 1 between two.
float gap(float y) {
#if target == "mesh"
  return 0.5 - 0.5 * cos(6.2831853 * fract(y * lines));
#else
  float period = max(floor(fx_size.y / lines + 0.5), 2.0);
  float ripple = cos(6.2831853 * fract((y * fx_size.y - 0.5) / period));
  // Lines finer than the screen would shimmer, so they blend together.
  return 0.5 - 0.5 * ripple * clamp(period / fx_pixel - 1.0, 0.0, 1.0);
#endif
}

void on_color(inout Pixel p) {
  float level = fx_luminance(p.rgb);
  float trail = fract(down(p) - roll + fx_seed.y);
  float band = smoothstep(0.7, 0.98, trail) * (1.0 - smoothstep(0.98, 1.0, trail));
  vec3 rgb = color.rgb * min(0.1 + 2.8 * level + 0.5 * band, 1.15) + 0.8 * level * level + 0.1 * band;
#if target == "mesh"
  float grazing = clamp(1.0 - dot(p.normal, p.view), 0.0, 1.0);
  rgb = 0.5 * rgb + color.rgb * 1.5 * grazing * grazing;
#endif
  fx_paint(p, rgb, amount);
}

void on_mask(inout Pixel p) {
  vec2 beats = sin(6.2831853 * fract((roll + fx_seed.x) * vec2(5.0, 7.0)));
  float dip = flicker * smoothstep(0.2, 0.8, beats.x * beats.y);
  p.alpha *= mix(1.0, color.a * (1.0 - scanlines * gap(down(p))) * (1.0 - dip), amount);
}
