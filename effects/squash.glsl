/* actorfx
format = 1
help = "Squashes or stretches the actor about a pivot, keeping its area; also scales, shifts and shakes it."
targets = ["sprite", "mesh"]
order = 110
travel = [
  "pixel_art ? 0 : size.x * max(pivot.x * ((1 + (scale - 1) * amount) / (1 + (height - 1) * amount) - 1) + (shake - offset.x) * amount, 0)",
  "pixel_art ? 0 : size.y * max(pivot.y * ((1 + (scale - 1) * amount) * (1 + (height - 1) * amount) - 1) + (shake - offset.y) * amount, 0)",
  "pixel_art ? 0 : size.x * max((1 - pivot.x) * ((1 + (scale - 1) * amount) / (1 + (height - 1) * amount) - 1) + (shake + offset.x) * amount, 0)",
  "pixel_art ? 0 : size.y * max((1 - pivot.y) * ((1 + (scale - 1) * amount) * (1 + (height - 1) * amount) - 1) + (shake + offset.y) * amount, 0)",
]
# Pixel art is resampled within its quad, so that its texels stay square and on their grid.
margin = [
  "pixel_art ? 1 + max((size.x * pivot.x + later_margin) * ((1 + (scale - 1) * amount) / (1 + (height - 1) * amount) - 1) + size.x * (shake - offset.x) * amount, 0) : 0",
  "pixel_art ? 1 + max((size.y * pivot.y + later_margin) * ((1 + (scale - 1) * amount) * (1 + (height - 1) * amount) - 1) + size.y * (shake - offset.y) * amount, 0) : 0",
  "pixel_art ? 1 + max((size.x * (1 - pivot.x) + later_margin) * ((1 + (scale - 1) * amount) / (1 + (height - 1) * amount) - 1) + size.x * (shake + offset.x) * amount, 0) : 0",
  "pixel_art ? 1 + max((size.y * (1 - pivot.y) + later_margin) * ((1 + (scale - 1) * amount) * (1 + (height - 1) * amount) - 1) + size.y * (shake + offset.y) * amount, 0) : 0",
]

[params]
height = { type = "number", default = 0.8, range = [0.1, 8], help = "Below 1 squashes, above 1 stretches. The width makes up for it." }
scale = { type = "number", default = 1, range = [0.01, 8], help = "Grows or shrinks it evenly." }
pivot = { type = "vec2", kind = "point", default = [0.5, 1], range = [0, 1], help = "The point that stays put, in shares of the frame from the top left." }
offset = { type = "vec2", kind = "direction", default = [0, 0], range = [-4, 4], help = "Moves it right and down, in frames." }
shake = { type = "number", default = 0, range = [0, 1], help = "How far it trembles, as a share of the frame." }
shake_speed = { type = "number", default = 10, range = [0, 60], help = "Trembles a second.", ignored_when = ['!used(shake)'] }

[phases]
tremble = { rate = "shake_speed", period = 5, when = "used(shake)" }
*/

// In frames. The two axes beat at 5 to 7, so the path does not look like a circle.
vec2 shift() {
#if used(shake)
  vec2 turns = fract(tremble * vec2(1.0, 1.4) + fx_seed + vec2(0.25, 0.0));
  return (offset + shake * vec2(1.0, 0.5) * sin(6.2831853 * turns)) * amount;
#else
  return offset * amount;
#endif
}

#if target == "mesh"
void on_vertex(inout Vertex v) {
  float tall = mix(1.0, height, amount);
  vec3 stretch = vec3(inversesqrt(tall), tall, inversesqrt(tall));
  vec3 fixed_point = fx_bounds_min + fx_bounds_size * vec3(pivot.x, 1.0 - pivot.y, 0.5);
  v.position = fixed_point + (v.position - fixed_point) * stretch * mix(1.0, scale, amount);
  v.position.xy += shift() * vec2(1.0, -1.0) * max(fx_bounds_size.x, fx_bounds_size.y);
  v.normal = normalize(v.normal / stretch);
}
#else
vec2 stretch() {
  float tall = mix(1.0, height, amount);
  return vec2(1.0 / tall, tall) * mix(1.0, scale, amount);
}

#if pixel_art
void on_uv(inout Pixel p) {
  vec2 at = fx_snap(p.uv) - floor(shift() * fx_size + 0.5) / fx_size;
  p.uv = fx_snap(pivot + (at - pivot) / stretch());
}
#else
void on_vertex(inout Vertex v) {
  v.position.xy += (v.position.xy - pivot * fx_size) * (stretch() - 1.0) + shift() * fx_size;
}
#endif
#endif
