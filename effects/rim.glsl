/* actorfx
format = 1
help = "Lights the actor's edge from one side. On a mesh it is a Fresnel rim."
targets = ["sprite", "mesh"]
order = 550

[params]
color = { type = "color", default = "#fff0c2", help = "The light's colour and opacity." }
width = { type = "number", default = 4, pixel_art = 1, range = [0, 64], help = "Texels on a sprite. On a mesh the Fresnel power is 12 / width." }
angle = { type = "number", kind = "angle", default = -45, range = [-360, 360], help = "Where the light comes from: 0 is the right, -90 above." }
wrap = { type = "number", default = 0.5, range = [0, 1], help = "How much of it reaches the far side of a mesh.", ignored_when = ['target == "sprite"'] }
*/

#if target == "mesh"
float lit(Pixel p) {
  float grazing = clamp(1.0 - dot(p.normal, p.view), 0.0001, 1.0);
  float facing = 0.5 + 0.5 * dot(p.normal.xy, fx_direction(-angle));
  return min(1.5 * pow(grazing, 12.0 / max(width, 0.1)), 1.0) * mix(facing, 1.0, wrap);
}
#else
// A texel is lit when the way to the light soon leaves the body.
float lit(Pixel p) {
  vec2 toward = fx_direction(angle) * width;
#if pixel_art
  return 1.0 - step(0.5, fx_cover(fx_snap(p.uv) + floor(toward + 0.5) / fx_size));
#else
  vec2 at = mix(p.uv, fx_snap(p.uv), fx_nearest);
  float open = 0.0;
  for (float part = 0.25; part < 1.1; part += 0.25) {
    open += 0.25 * (1.0 - fx_cover(at + toward * part / fx_size) / max(p.alpha, 0.5));
  }
  open = max(open, 0.0);
  return open * sqrt(open);
#endif
}
#endif

void on_color(inout Pixel p) {
  fx_paint(p, color.rgb, lit(p) * color.a * amount);
}
