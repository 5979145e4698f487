/* actorfx
format = 1
help = "Sweeps a glint across the actor, again and again or once."
targets = ["sprite", "mesh"]
order = 700

[params]
color = { type = "color", default = "#ffffff8c", help = "The glint's colour and opacity." }
width = { type = "number", default = 0.14, range = [0.001, 1], help = "As a share of the way across." }
angle = { type = "number", kind = "angle", default = 30, range = [-360, 360], help = "Where it travels: 0 is right, 90 down." }
softness = { type = "number", default = 0.3, range = [0, 1], help = "The share of its width that is blurred." }
streak = { type = "number", default = 0.7, range = [0, 1], help = "The strength of a thin second line behind it." }
mode = { type = "choice", choices = ["periodic", "once"], help = "Periodic runs by itself. For once, a clip takes position from 0 to 1." }
position = { type = "number", default = 0.5, range = [0, 1], help = "Where it is, or starts: it enters at 0 and has left at 1." }
speed = { type = "number", default = 0.5, range = [-16, 16], help = "Periodic sweeps a second.", ignored_when = ['mode != "periodic"'] }
pause = { type = "number", default = 0.4, range = [0, 0.95], help = "The share of each period in which it rests.", ignored_when = ['mode != "periodic"'] }

[phases]
sweep = { rate = "speed", flashes = 1, when = 'mode == "periodic"' }
*/

// 1 within `radius` of 0, falling to 0 over the last `blur` of that.
float band(float at, float radius, float blur) {
#if pixel_art
  return step(abs(at), radius);
#else
  return smoothstep(0.0, 1.0, (radius - abs(at)) / clamp(blur, 0.0005, radius));
#endif
}

void on_color(inout Pixel p) {
#if target == "mesh"
  vec2 along = fx_direction(angle) * max(fx_bounds_size.xy, 0.001);
#else
  vec2 along = fx_direction(angle) * fx_size;
#endif
#if pixel_art && target == "sprite"
  vec2 at = fx_snap(p.uv);
#else
  vec2 at = fx_place(p);
#endif
  float across = 0.5 + dot(at - 0.5, along / (abs(along.x) + abs(along.y)));

#if mode == "periodic"
  float progress = min(fract(sweep + position * (1.0 - pause)) / (1.0 - pause), 1.0);
#else
  float progress = position;
#endif
  // In widths from the glint's middle. With its streak it spans -1 to 1.
  float apart = (clamp(across, 0.0, 1.0) - mix(-width, 1.0 + width, progress)) / width;
  float level = band(apart, 0.5, 0.5 * softness) + streak * band(apart + 0.84, 0.15, 0.3 * softness);
  fx_paint(p, color.rgb, level * color.a * amount);
}
