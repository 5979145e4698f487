/* actorfx
format = 1
help = "Sparks or drops that spray from a point, in a direction, slow down and fall."
targets = ["sprite", "mesh"]
order = 900

[params]
color = { type = "color", default = "#ffa62b", help = "Their colour and opacity." }
progress = { type = "number", default = 0.25, range = [0, 1], help = "They leave at 0 and are gone at 1. A clip drives it evenly." }
center = { type = "vec2", kind = "point", default = [0.5, 0.5], range = [-4, 4], help = "Where they start, in shares of the frame.", ignored_when = ['target == "mesh" && used(point)'] }
point = { type = "vec3", kind = "point", default = [0, 0, 0], range = [-10000, 10000], help = "Where they start on a mesh, in object space. Left at 0, center is used.", ignored_when = ['target == "sprite"'] }
angle = { type = "number", kind = "angle", default = 0, range = [-360, 360], help = "Where they go: 0 is right, 90 down." }
spread = { type = "number", default = 120, range = [0, 360], help = "The width of the fan, in degrees." }
count = { type = "number", default = 28, pixel_art = 16, range = [0, 4096], help = "How many. The amount thins them out." }
radius = { type = "number", default = 0.019, range = [0, 0.5], help = "Of the largest, as a share of the frame." }
flight = { type = "number", default = 0.9, range = [0, 4], help = "How far the fastest go, as a share of the frame." }
gravity = { type = "number", default = 0.3, range = [-8, 8], help = "How far they fall by the end, as a share of the frame." }
streak = { type = "number", default = 0.1, range = [0, 1], help = "How much of its way each one trails, in progress." }
heat = { type = "number", default = 1, range = [0, 1], help = "At 1 they start white and glow; at 0 they are drops of the colour." }

[pieces]
count = "count"
travel = [
  "max((flight + 4 * radius) * max(size.x, size.y) - center.x * size.x + 2, 0)",
  "max((flight + 4 * radius + max(-gravity, 0)) * max(size.x, size.y) - center.y * size.y + 2, 0)",
  "max((flight + 4 * radius) * max(size.x, size.y) - (1 - center.x) * size.x + 2, 0)",
  "max((flight + 4 * radius + max(gravity, 0)) * max(size.x, size.y) - (1 - center.y) * size.y + 2, 0)",
]
*/

vec3 path(vec3 reach, float time) {
  float left = 1.0 - time;
  return reach * (1.0 - left * left * left * left) + vec3(0.0, gravity * time * time, 0.0);
}

// data: age, and the share of its length that is the round head.
void on_piece(inout Piece q) {
  vec4 dice = fx_dice(q.index);
  float age = progress / (0.55 + 0.45 * dice.z);
  if (age <= 0.0 || age >= 1.0 || dice.w >= amount) return;
#if target == "sprite"
  vec3 start = vec3(center * fx_size / max(fx_size.x, fx_size.y), 0.0);
#else
  float longest = max(fx_bounds_size.x, max(fx_bounds_size.y, fx_bounds_size.z));
#if used(point)
  vec3 start = ((point - fx_bounds_min) * vec3(1.0, -1.0, 1.0) + vec3(0.0, 1.0, -0.5) * fx_bounds_size) / longest;
#else
  vec3 start = vec3(center, 0.5) * fx_bounds_size / longest;
#endif
#endif
  // Those in the middle of a fan are the fastest.
  float aside = (q.index + dice.x) / max(count, 1.0) - 0.5;
  vec3 reach = vec3(fx_direction(angle + spread * aside), (fract(dice.y * 31.0) - 0.4) * min(spread / 120.0, 1.5)) * flight * (0.35 + 0.65 * sqrt(dice.y)) * (1.0 - abs(aside) * (1.0 - spread / 360.0));
  vec3 head = path(reach, progress);
  vec3 tail = path(reach, max(progress - streak, 0.0));
  float width = radius * (0.45 + 0.55 * fract(dice.x * 31.0)) * min(2.5 - 2.5 * age, 1.0);
#if !pixel_art
  width *= 2.5;
#endif
  vec2 way = fx_flatten(head - tail);
  float half_length = 0.5 * length(way) + width;
  vec2 heading = normalize(way + 0.00001);
  q.position = start + 0.5 * (head + tail);
  q.right = heading * half_length;
  q.down = vec2(-heading.y, heading.x) * width;
  q.data.xy = vec2(age, width / max(half_length, 0.00001));
}

void on_piece_pixel(Piece q, vec2 at, inout Pixel p) {
  float hot = heat * (1.0 - q.data.x);
#if pixel_art
  float solid = 1.0;
  hot = floor(hot * (2.2 + at.x) + 0.5) / 3.0;
  p.alpha = color.a;
#else
  float ahead = (at.x - 1.0) / q.data.y + 1.0;
  float core = 1.0 - length(vec2(max(ahead, 0.0), at.y)) + 0.4 * min(ahead, 0.0) * q.data.y / (2.0 - 2.0 * q.data.y + q.data.y * 0.8);
  float solid = smoothstep(0.52, 0.68, core);
  p.alpha = max(solid, heat * pow(max(core, 0.0), 2.0) * min(2.0 + 2.0 * at.x, 1.0)) * color.a;
  hot *= 0.4 + 0.6 * smoothstep(0.55, 0.85, core);
#endif
  fx_paint(p, pow(max(color.rgb, 0.002), vec3(1.0 + 0.8 * heat - 1.75 * min(hot, 1.0))) * (1.0 + hot * hot - 0.4 * (1.0 - heat) * step(0.0, at.y)), 1.0);
  fx_lighten(p, 0.5 * heat * (1.0 - solid));
}
