/* actorfx
format = 1
help = "Scrolls the picture inside its own frame, or a texture over it."
targets = ["sprite", "mesh"]
order = 100
ignored_when = ['!used(velocity) && !used(offset) && !texture && tiling.x == 1 && tiling.y == 1']

[params]
offset = { type = "vec2", default = [0, 0], range = [-1024, 1024], help = "How far it has moved right and down, in frames." }
velocity = { type = "vec2", default = [0, 0], range = [-64, 64], help = "Frames a second, right and down." }
texture = { type = "image", help = "Scrolls over the actor instead of its own picture." }
tiling = { type = "vec2", default = [1, 1], range = [0.01, 64], help = "How often it repeats across the frame." }
blend = { type = "choice", choices = ["normal", "add", "multiply", "screen"], help = "How the texture combines with the actor.", ignored_when = ['!texture'] }

[phases]
# Counted in tiles, so that it wraps without a jump at any tiling.
scroll = { rate = "velocity", scale = "tiling" }
*/

vec2 shift() {
  vec2 moved = offset + scroll / tiling;
#if pixel_art && target == "sprite"
  moved = floor(moved * fx_size + 0.5) / fx_size;
#endif
  return moved;
}

vec2 lookup(vec2 uv) {
#if pixel_art && target == "sprite"
  uv = fx_snap(uv);
#endif
  return (uv - shift()) * tiling;
}

void on_color(inout Pixel p) {
#if texture
  vec4 layer = fx_picture(texture, lookup(p.uv));
  float weight = layer.a * amount;
#if blend == "add"
  fx_emit(p, layer.rgb * weight);
#elif blend == "multiply"
  p.rgb *= mix(vec3(1.0), layer.rgb, weight);
#elif blend == "screen"
  p.rgb += max(1.0 - p.rgb, 0.0) * layer.rgb * weight;
#else
  p.rgb = mix(p.rgb, layer.rgb, weight);
#endif
#else
  vec4 moved = fx_image_repeat(lookup(p.uv));
  moved.a *= fx_inside(p.uv);
  vec4 mixed = fx_mix(vec4(p.rgb, p.alpha), moved, amount);
  p.rgb = mixed.rgb;
  p.alpha = mixed.a;
  // Outlines and shadows go with the stronger of the two pictures.
  fx_scroll_body(shift(), tiling * step(0.5, amount));
#endif
#if view == "uv"
  p.uv = fract(lookup(p.uv));
#endif
}
