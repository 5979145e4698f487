/* actorfx
format = 1
help = "Fading copies of the body, along the way that it came."
order = 490

[params]
color = { type = "color", default = "#3fb4ff", help = "Of the copies. Its alpha is how far they take it." }
offset = { type = "vec2", kind = "direction", default = [-0.8, 0], range = [-16, 16], help = "Where the last copy lies: right and down, in frames." }
progress = { type = "number", default = 1, range = [0, 1], help = "The share of that way which they have spread over." }
count = { type = "number", default = 3, range = [1, 32], help = "How many." }
opacity = { type = "number", default = 0.85, range = [0, 1], help = "Of the nearest. Pixel art drops rows of texels instead." }
additive = { type = "number", default = 0.15, range = [0, 1], help = "The share that adds light to the background, instead of covering it." }

[pieces]
count = "count"
behind = "count"
travel = ["max(-offset.x, 0) * size.x + 1", "max(-offset.y, 0) * size.y + 1", "max(offset.x, 0) * size.x + 1", "max(offset.y, 0) * size.y + 1"]
*/

// The furthest is drawn first. data.x is 1 for the nearest.
void on_piece(inout Piece q) {
  float copies = floor(count);
  fx_start_at(q, 0.5 * (fx_body.xy + fx_body.zw));
  q.span = 0.5 * (fx_body.zw - fx_body.xy) + 1.0 / fx_size;
  vec2 extent = fx_size / max(fx_size.x, fx_size.y);
  q.position.xy += progress * offset * extent * (1.0 - q.index / copies);
  q.right = vec2(q.span.x * extent.x, 0.0);
  q.down = vec2(0.0, q.span.y * extent.y);
  q.data.x = (q.index + 1.0) / copies;
}

void on_piece_pixel(Piece q, vec2 at, inout Pixel p) {
  float level = min(sqrt(fx_luminance(max(p.rgb, 0.0))), 1.0);
  float shown = amount * opacity * q.data.x;
#if pixel_art
  level = floor(level * 3.0 + 1.0) / 3.0;
  float row = floor((q.uv.y + at.y * q.span.y) * fx_size.y);
  shown = step(0.5 * mod(row, 2.0) + 0.25 * mod(floor(0.5 * row), 2.0) + 0.1, 1.7 * shown);
#endif
  vec3 rgb = pow(max(color.rgb, 0.002), vec3(2.3 - 1.5 * level - 0.5 * q.data.x)) * (0.15 + 0.85 * level) * (0.5 + 0.5 * q.data.x);
  p.rgb = mix(p.rgb, rgb, color.a);
  p.alpha *= shown;
  fx_lighten(p, additive);
}
