/* actorfx
format = 1
help = "Ripples the actor, or sways it in the wind."
targets = ["sprite", "mesh"]
order = 120
margin = [
  'anchor == "left" || anchor == "right" ? 0 : strength * size.x',
  'anchor == "left" || anchor == "right" ? strength * size.y : 0',
  'anchor == "left" || anchor == "right" ? 0 : strength * size.x',
  'anchor == "left" || anchor == "right" ? strength * size.y : 0',
]

[params]
strength = { type = "number", default = 0.04, range = [0, 1], help = "How far it moves each way, as a share of the frame." }
frequency = { type = "number", default = 1.5, range = [0, 32], help = "Waves along the actor. About 0.3 bends it like grass." }
speed = { type = "number", default = 1, range = [-16, 16], help = "Waves a second." }
anchor = { type = "choice", choices = ["none", "foot", "top", "left", "right"], help = "The side that stays put. Held at the left or right, it waves up and down like a flag." }

[phases]
roll = { rate = "speed" }
*/

// How far this place moves, as a share of the actor's size.
vec2 push(vec2 at) {
#if anchor == "top"
  float along = at.y;
#elif anchor == "left"
  float along = at.x;
#elif anchor == "right"
  float along = 1.0 - at.x;
#else
  float along = 1.0 - at.y;
#endif
  float moved = strength * amount * sin(6.2831853 * fract(along * frequency - roll + fx_seed.x));
#if anchor != "none"
  float slack = clamp(along, 0.0, 1.0);
  moved *= slack * sqrt(slack);
#endif
#if anchor == "left" || anchor == "right"
  return vec2(0.0, moved);
#else
  return vec2(moved, 0.0);
#endif
}

#if target == "mesh"
void on_vertex(inout Vertex v) {
  vec2 share = (v.position.xy - fx_bounds_min.xy) / max(fx_bounds_size.xy, 0.001);
  float longest = max(fx_bounds_size.x, fx_bounds_size.y);
  v.position.xy += push(vec2(share.x, 1.0 - share.y)) * vec2(longest, -longest);
}
#else
void on_uv(inout Pixel p) {
#if pixel_art
  p.uv -= floor(push(fx_snap(p.uv)) * fx_size + 0.5) / fx_size;
#else
  p.uv -= push(p.uv);
#endif
}
#endif
