/* actorfx
format = 1
help = "Drops a sprite's shadow behind it, or casts it along the ground."
order = 770
reach = "softness"
margin = [
  "max(softness * (1 + abs(skew)) - offset.x + size.y * max(-skew * ground, skew * (1 - ground)), 0)",
  "max(softness * abs(height) - offset.y + size.y * (max(height * ground, height * (ground - 1)) - ground), 0)",
  "max(softness * (1 + abs(skew)) + offset.x + size.y * max(skew * ground, -skew * (1 - ground)), 0)",
  "max(softness * abs(height) + offset.y + size.y * (ground - 1 - min(height * ground, height * (ground - 1))), 0)",
]

[params]
color = { type = "color", default = "#0a081a80", help = "The shadow's colour and opacity." }
offset = { type = "vec2", kind = "offset", default = [3, 3], pixel_art = [1, 1], range = [-256, 256], help = "Texels right and down." }
softness = { type = "number", default = 0, range = [0, 32], help = "Texels over which its edge blurs, each way." }
skew = { type = "number", kind = "lean", default = 0, range = [-4, 4], help = "How far its top leans right, as a share of the sprite's height." }
height = { type = "number", default = 1, range = [-2, 2], help = "Its height as a share of the sprite's. Below 0 it falls towards the viewer." }
ground = { type = "number", default = 1, range = [0, 1], help = "The line that it leans and shrinks about, as a share of the frame from the top." }
*/

// After the masks of lower order, so that it is the shadow of what they leave and is not cut itself.
void on_mask(inout Pixel p) {
#if pixel_art
  vec2 at = fx_snap(p.uv) * fx_size - floor(offset + 0.5);
#else
  vec2 at = p.uv * fx_size - offset;
#endif
  float base = ground * fx_size.y;
  float up = (base - at.y) / (abs(height) < 0.01 ? 0.01 : height);
  vec2 source = vec2(at.x - up * skew, base - up) / fx_size;
  float covered = fx_cover(source);
#if used(softness)
  float blur = max(softness, 0.5);
  float blurred = 1.0 - smoothstep(-blur, blur, fx_distance(source).x);
  covered = mix(covered, blurred, min(softness, 1.0));
#endif
  fx_under(p, color.rgb, covered * fx_left(source) * color.a * amount);
}
