/* actorfx
format = 1
help = "Sheds petals in the body's own colours."
targets = ["sprite", "mesh"]

[params]
count = { type = "number", default = 60, range = [0, 1000], help = "Places tried over the body's bounds." }
speed = { type = "number", default = 0.5, range = [0, 8], help = "Falls a second." }

[phases]
fall = { rate = "speed" }

[pieces]
count = "count"
travel = ["0.2 * max(size.x, size.y)", "0.1 * max(size.x, size.y)", "0.2 * max(size.x, size.y)", "0.7 * max(size.x, size.y)"]
*/

void on_piece(inout Piece q) {
  vec4 dice = fx_dice(q.index);
  float age = fract(fall + dice.x);
  // None comes from a clear texel, and the amount thins them out.
  if (q.color.a < 0.5 || dice.w >= amount) return;
  q.position.xy += age * vec2(0.1 * sin(9.0 * age + 6.0 * dice.y), 0.6);
  q.right = 0.07 * sin(3.1415927 * age) * fx_direction(360.0 * (dice.z + age));
  q.down = 0.5 * vec2(-q.right.y, q.right.x);
}

void on_piece_pixel(Piece q, vec2 at, inout Pixel p) {
  p.alpha = smoothstep(0.0, 0.3, 1.0 - at.x * at.x - abs(at.y));
}
