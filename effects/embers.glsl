/* actorfx
format = 1
help = "Flames, sparks and ash that start on a dissolve's front, rise, cool and die."
targets = ["sprite", "mesh"]
order = 510

[params]
color = { type = "color", default = "#ff8a24", help = "Of a spark in mid life. It is born paler and cools to a deeper hue." }
start = { type = "choice", choices = ["front", "body"], help = "Where they start: where a front passes, or all over the body, without end." }
count = { type = "number", default = 640, pixel_art = 200, range = [0, 4096], help = "Places tried over the body's bounds. The amount is the share that is used." }
radius = { type = "number", default = 0.013, range = [0, 0.2], help = "Of a spark, as a share of the frame." }
flight = { type = "number", default = 1.15, range = [0, 4], help = "How far the fastest go, as a share of the frame." }
angle = { type = "number", kind = "angle", default = -80, range = [-360, 360], help = "Where they go: 0 is right, -90 up." }
sway = { type = "number", default = 0.15, range = [0, 1], help = "How far eddies carry them aside, as a share of the frame." }
flames = { type = "number", default = 0.5, range = [0, 1], help = "The share that are short tongues of flame." }
ash = { type = "number", default = 0.2, range = [0, 1], help = "The share that are dark flakes." }
life = { type = "number", default = 0.7, range = [0.01, 4], help = "The longest life, in the front's amount." }
after = { type = "number", default = 0, range = [0, 4], help = "Added to the front's amount. Once that is 1, drive this on to life, and the last ones die." }
scorch = { type = "number", default = 0.2, range = [0, 1], help = "How far ahead of the front the body chars and glows, in its amount." }
speed = { type = "number", default = 0.8, range = [0, 16], help = "Lives a second, from the body.", ignored_when = ['start != "body"'] }

[phases]
cycle = { rate = "speed", when = 'start == "body"' }

[pieces]
count = "count"
travel = [
  "(flight * max(-cos(angle), 0) + 2 * sway + 15 * radius) * max(size.x, size.y) + 1",
  "(flight * max(-sin(angle), 0) + 2 * sway + 15 * radius) * max(size.x, size.y) + 1",
  "(flight * max(cos(angle), 0) + 2 * sway + 15 * radius) * max(size.x, size.y) + 1",
  "(flight * max(sin(angle), 0) + 2 * sway + 15 * radius) * max(size.x, size.y) + 1",
]
*/

// From a deep glow at 0 to nearly white at 1.
vec3 fire(float heat) {
#if pixel_art
  heat = floor(heat * 3.0 + 0.5) / 3.0;
#endif
  return pow(max(color.rgb, 0.002), vec3(mix(2.4, 0.15, heat))) * min(0.3 + 2.0 * heat, 1.0);
}

#if used(scorch) && start == "front"
void on_color(inout Pixel p) {
  vec3 front = fx_front(p);
  float near = clamp(1.0 - (front.x - front.z) / max(scorch, 0.001), 0.0, 1.0) * min(front.z * 12.0, 1.0) * amount;
  vec2 burnt = smoothstep(vec2(0.0, 0.6), vec2(0.55, 1.0), vec2(near));
#if pixel_art
  burnt = floor(burnt * vec2(2.0, 1.0) + 0.5) / vec2(2.0, 1.0);
#endif
  p.rgb = mix(p.rgb, vec3(0.008 + 0.03 * fx_luminance(p.rgb)), burnt.x);
  fx_paint(p, fire(near * 1.6 - 1.1), burnt.y * burnt.y);
}
#endif

// data: heat, then 1 for a flame and 1 for ash.
void on_piece(inout Piece q) {
  vec4 dice = fx_dice(q.index);
  float kind = fract(dice.x * 31.0);
  float flame = step(kind, flames);
  float flake = step(1.0 - ash, kind) * (1.0 - flame);
  float lasts = mix(0.35 + 0.65 * dice.y, 0.14 + 0.14 * dice.y, flame);
#if start == "front"
  vec3 front = fx_front(fx_origin(q));
  float age = front.z > 0.0 ? (front.z + after - front.x) / (life * lasts) : 0.0;
#else
  float age = fract(cycle + dice.z * 17.0) / lasts;
#endif
  if (age <= 0.0 || age >= 1.0 || q.color.a < 0.5 || dice.w >= amount) return;

  vec2 along = fx_direction(angle);
  float run = age * lasts;
  // Neighbours share an eddy, so they rise in curls.
  float turn = 7.0 * q.position.x + 4.0 * q.position.y + 9.0 * run + 2.5 * dice.z;
  vec2 eddy = sway * (vec2(sin(turn), 0.4 * cos(turn)) + vec2(2.0 * dice.x - 1.0, 0.0));
  float pace = flight * mix(0.45 + 0.55 * dice.z, 1.0, flame) * (1.0 - 0.4 * flake);
  q.position += run * vec3(along * pace * (1.25 - 0.25 * run) + eddy, sway * cos(turn + 6.0 * dice.y));

  vec2 heading = normalize(fx_flatten(vec3(along * pace + 7.0 * sway * run * vec2(cos(turn), -0.4 * sin(turn)), 0.0)) + 0.0001);
  float width = radius * (0.6 + 0.9 * dice.x * dice.x) * min(3.0 - 3.0 * age, 1.0);
  vec2 extent = width * vec2(2.6 + 4.0 * dice.z * (1.0 - age), 2.0);
  extent = mix(extent, radius * (0.7 + 0.5 * dice.x) * min(age * 6.0, 1.15 - 1.15 * age) * vec2(12.0, 6.0 - 2.0 * age), flame);
  extent = mix(extent, 1.6 * width * vec2(1.0, 0.2 + 0.8 * abs(sin(2.0 * turn))), flake);
  heading = flake > 0.5 ? fx_direction(70.0 * turn) : heading;
#if pixel_art
  extent *= flame > 0.5 ? vec2(1.0, 1.5) : vec2(0.3);
  heading = flame > 0.5 ? heading : vec2(0.0, 1.0);
#endif
  q.right = heading * extent.x;
  q.down = vec2(-heading.y, heading.x) * extent.y;
  q.data = vec4((1.0 - age * mix(age, 1.0, flame + flake)) * (0.85 + 0.15 * sin(40.0 * run + 9.0 * dice.y)), flame, flake, 0.0);
}

void on_piece_pixel(Piece q, vec2 at, inout Pixel p) {
  float heat = q.data.x;
  // A flame narrows to its tip.
  float core = 1.0 - length(at * vec2(1.0, 1.0 + q.data.y * (at.x + 1.0) * 0.6));
#if pixel_art
  p.alpha = q.data.y > 0.5 ? step(0.1, core) : 1.0;
  fx_paint(p, q.data.z > 0.5 && heat < 0.7 ? vec3(0.09) : fire(heat * mix(1.0, 0.45 + core, q.data.y)), 1.0);
#else
  float solid = smoothstep(0.55, 0.75, core);
  if (q.data.z > 0.5) {
    float rim = abs(at.x + 0.3 * at.y) + abs(at.y);
    p.alpha = smoothstep(0.0, 0.3, 1.0 - rim);
    fx_paint(p, mix(vec3(0.02 + 0.12 * (1.0 - heat)), fire(0.4), smoothstep(0.55, 1.0, heat + 0.4 * rim - 0.2)), 1.0);
  } else if (q.data.y > 0.5) {
    p.alpha = smoothstep(0.0, 0.5, core) * 0.9;
    fx_paint(p, fire(heat * (0.25 + 0.65 * max(core, 0.0))), 1.0);
    fx_lighten(p, 0.45);
  } else {
    p.alpha = max(solid, 0.8 * core * max(core, 0.0) * step(0.0, core));
    fx_paint(p, fire(heat * (0.4 + 0.6 * solid) + 0.1) * (1.0 + solid * heat), 1.0);
    fx_lighten(p, 0.6 * (1.0 - solid));
  }
#endif
}
