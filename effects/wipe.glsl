/* actorfx
format = 1
help = "Wipes the actor away behind a line, a circle or a clock hand."
targets = ["sprite", "mesh"]
order = 520
cuts = true
blends = 'mode == "soft"'

[params]
shape = { type = "choice", choices = ["linear", "circle", "clock"], help = "A straight front, a growing hole, or a hand that turns clockwise." }
angle = { type = "number", kind = "angle", default = 0, range = [-360, 360], help = "Where a line travels (0 is right, 90 down), or how far past twelve the hand starts.", ignored_when = ['shape == "circle"'] }
center = { type = "vec2", kind = "point", default = [0.5, 0.5], range = [-4, 4], help = "Of the circle or clock, in shares of the frame.", ignored_when = ['shape == "linear"'] }
reverse = { type = "toggle", default = false, help = "Goes the other way: a circle closes in." }
softness = { type = "number", default = 0.02, range = [0, 1], help = "The share of the way over which the front fades." }
edge_width = { type = "number", default = 0.04, range = [0, 1], help = "The share of the way that the coloured edge covers." }
edge_color = { type = "color", default = "#8ff0ff", help = "The edge's colour and opacity." }
mode = { type = "choice", choices = ["soft", "cutout"], mesh = "cutout", pixel_art = "cutout", help = "Whether the front fades out or is cut." }
fit = { type = "choice", choices = ["frame", "body"], help = "Whether a front crosses a sprite's whole frame, or only the part that is not clear." }
*/

// When the front arrives at this place, from 0 to 1.
float arrival(vec2 at) {
#if target == "mesh"
  vec2 extent = max(fx_bounds_size.xy, 0.001);
#else
  vec2 extent = fx_size;
#endif
  vec2 middle = center;
#if fit == "body"
  extent *= fx_body.zw - fx_body.xy;
  middle = (center - fx_body.xy) / (fx_body.zw - fx_body.xy);
  at = (at - fx_body.xy) / (fx_body.zw - fx_body.xy);
#endif
  extent /= max(extent.x, extent.y);
#if shape == "linear"
  vec2 along = fx_direction(angle) * extent;
  return 0.5 + dot(at - 0.5, along) / (abs(along.x) + abs(along.y));
#elif shape == "circle"
  return length((at - middle) * extent) / length(max(middle, 1.0 - middle) * extent);
#else
  vec2 hand = (at - middle) * extent;
  // atan is undefined at the very centre.
  return fract((degrees(atan(hand.x, hand.y == 0.0 ? 0.0001 : -hand.y)) - angle) / 360.0);
#endif
}

float turn_of(Pixel p) {
#if pixel_art && target == "sprite"
  float turn = clamp(arrival(fx_snap(p.uv)), 0.0, 1.0);
#else
  float turn = clamp(arrival(fx_place(p)), 0.0, 1.0);
#endif
#if reverse
  turn = 1.0 - turn;
#endif
  return turn;
}

vec2 on_front(Pixel p) {
  float front = softness + edge_width;
  return (turn_of(p) + vec2(0.0, front)) / (1.0 + front);
}

void on_mask(inout Pixel p) {
  float turn = turn_of(p);
  float front = softness + edge_width;
  float ahead = turn - amount + front * (1.0 - amount);
  float kept = clamp(ahead / max(softness, 0.0001), 0.0, 1.0) * (1.0 - step(1.0, amount));
  float edge = clamp((front - ahead) / max(min(softness, edge_width), 0.0001), 0.0, 1.0);
#if pixel_art
  edge = step(0.5, edge);
#endif
  fx_paint(p, edge_color.rgb, edge_width > 0.0 ? edge * edge_color.a : 0.0);
#if mode == "cutout"
  p.alpha *= step(0.5, kept);
#else
  p.alpha *= kept;
#endif
}
