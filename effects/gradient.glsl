/* actorfx
format = 1
help = "Colours the actor with a linear or radial gradient."
targets = ["sprite", "mesh"]
order = 410

[params]
color = { type = "color", default = "#ff5a3c", help = "Where it starts. Its alpha scales the amount." }
end_color = { type = "color", default = "#ffffff00", help = "Where it ends." }
mode = { type = "choice", choices = ["multiply", "add", "screen", "replace", "metal"], help = "As for tint; metal turns the art's brightness into polished bands of the colour." }
shape = { type = "choice", choices = ["linear", "radial"], help = "Along the angle, or out from the centre." }
angle = { type = "number", kind = "angle", default = -90, range = [-360, 360], help = "Where a linear one runs: 0 is right, 90 down.", ignored_when = ['shape != "linear"'] }
center = { type = "vec2", kind = "point", default = [0.5, 0.5], range = [-4, 4], help = "Of a radial one, in shares of the frame.", ignored_when = ['shape != "radial"'] }
position = { type = "number", default = 0.5, range = [-2, 3], help = "Where the two colours meet, as a share of the way." }
width = { type = "number", default = 1, range = [0.001, 4], help = "The share of the way over which they blend." }
*/

void on_color(inout Pixel p) {
#if target == "mesh"
  vec2 extent = max(fx_bounds_size.xy, 0.001);
#else
  vec2 extent = fx_size;
#endif
#if pixel_art && target == "sprite"
  vec2 at = fx_snap(p.uv);
#else
  vec2 at = fx_place(p);
#endif
  extent /= max(extent.x, extent.y);
#if shape == "linear"
  vec2 along = fx_direction(angle) * extent;
  float way = 0.5 + dot(at - 0.5, along) / (abs(along.x) + abs(along.y));
#else
  float way = length((at - center) * extent) / length(max(center, 1.0 - center) * extent);
#endif
  float blend = clamp((way - position) / width + 0.5, 0.0, 1.0);
#if pixel_art
  blend = floor(blend * 4.0 + 0.49) / 4.0;
#endif
  vec4 paint = fx_mix(color, end_color, blend);
  float weight = amount * paint.a;
#if mode == "add"
  fx_emit(p, paint.rgb * weight);
#elif mode == "screen"
  p.rgb += max(1.0 - p.rgb, 0.0) * paint.rgb * weight;
#elif mode == "replace"
  p.rgb = mix(p.rgb, paint.rgb, weight);
#elif mode == "metal"
  float level = sqrt(fx_luminance(max(p.rgb, 0.0)));
#if target == "mesh"
  level = 0.2 + 0.4 * level + 0.3 * sin(7.0 * p.normal.y + 2.0 * p.normal.x);
#else
  level *= 1.15 + 0.35 * sin(13.0 * way + 5.0 * at.x + 4.0 * level);
#endif
#if pixel_art
  level = floor(level * 6.0 + 0.5) / 6.0;
#endif
  fx_paint(p, pow(max(paint.rgb, 0.002), vec3(max(2.0 - 1.8 * level, 0.12))) * min(0.03 + 3.0 * level * level + 0.6 * level, 1.0), weight);
#else
  p.rgb *= mix(vec3(1.0), paint.rgb, weight);
#endif
}
