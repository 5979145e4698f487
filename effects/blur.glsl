/* actorfx
format = 1
help = "Blurs a sprite all round or along a direction, or trails streaks behind it."
order = 125
margin = [
  'max(size.x, size.y) * span * (shape == "round" ? 1 : shape == "line" ? abs(cos(angle)) : max(cos(angle), 0)) + 1',
  'max(size.x, size.y) * span * (shape == "round" ? 1 : shape == "line" ? abs(sin(angle)) : max(sin(angle), 0)) + 1',
  'max(size.x, size.y) * span * (shape == "round" ? 1 : shape == "line" ? abs(cos(angle)) : max(-cos(angle), 0)) + 1',
  'max(size.x, size.y) * span * (shape == "round" ? 1 : shape == "line" ? abs(sin(angle)) : max(-sin(angle), 0)) + 1',
]

[params]
shape = { type = "choice", choices = ["line", "round", "trail"], help = "Both ways along the angle, all round, or only behind a body that stays sharp." }
span = { type = "number", default = 0.06, range = [0, 2], help = "How far it reaches at amount 1, as a share of the frame. It takes 16 samples, so a wide round blur shows them." }
angle = { type = "number", kind = "angle", default = 0, range = [-360, 360], help = "Where the actor moves: 0 is right, 90 down.", ignored_when = ['shape == "round"'] }
streaks = { type = "number", default = 0, range = [0, 1], help = "How far a line or trail breaks into speed lines." }
speed = { type = "number", default = 3, range = [0, 30], help = "How often a speed line is renewed, a second.", ignored_when = ['!used(streaks)'] }
color = { type = "color", default = "#ffffff00", help = "Its alpha is how far the blur takes this colour." }

[phases]
renew = { rate = "speed", flashes = 1, when = "used(streaks)" }
*/

#if shape == "trail"
void on_behind(inout Pixel p) {
#else
void on_color(inout Pixel p) {
#endif
  float longest = max(fx_size.x, fx_size.y);
#if pixel_art
  vec2 uv = fx_snap(p.uv);
#else
  vec2 uv = p.uv;
#endif
  vec2 along = fx_direction(angle);
  float texels = span * amount * longest;
#if used(streaks)
  float lane = floor(dot(uv * fx_size, vec2(-along.y, along.x)) / max(floor(longest / 40.0), 1.0) + 0.01);
  float life = fract(fract(lane * 0.381) + fract(lane * lane * 0.0713) + renew);
  texels *= 1.0 - streaks * (1.0 - life * life);
#endif
  vec4 sum = vec4(0.0);
  for (float part = 0.03125; part < 1.0; part += 0.0625) {
#if shape == "round"
    // A sunflower's spiral: each sample is a golden angle on from the last.
    vec2 apart = fx_direction(part * 2200.1) * sqrt(part);
#elif shape == "line"
    vec2 apart = along * (2.0 * part - 1.0);
#else
    vec2 apart = along * part;
#endif
    vec2 source = uv + apart * texels / fx_size;
    vec4 texel = fx_image(fx_body_uv(source));
    sum += vec4(texel.rgb, 1.0) * texel.a * fx_inside(source) / 16.0;
  }
  vec3 rgb = sum.rgb / max(sum.a, 0.0001);
  rgb = mix(rgb, pow(max(color.rgb, 0.002), vec3(1.3 - sum.a * sqrt(fx_luminance(rgb)) * 1.6)), color.a * amount);
#if shape == "trail"
  sum.a = min(1.5 * sum.a, 0.9);
#endif
#if pixel_art
  sum.a = floor(sum.a * 3.0 + 0.55) / 3.0;
#endif
  // It comes in over the first texel, so that what earlier effects did does not vanish at once.
  float weight = min(span * amount * longest, 1.0);
#if shape == "trail"
  fx_under(p, rgb, sum.a * weight);
#else
  vec4 both = fx_mix(vec4(p.rgb, p.alpha), vec4(rgb, sum.a), weight);
  p.rgb = both.rgb;
  p.alpha = both.a;
#endif
}
