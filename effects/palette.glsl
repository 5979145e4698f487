/* actorfx
format = 1
help = "Swaps colours by a palette image, or maps brightness to a ramp."
targets = ["sprite", "mesh"]
order = 130

[params]
image = { type = "image", filter = "nearest", help = "Row 0 holds the art's colours, one a column; each row below holds their replacements." }
row = { type = "number", default = 1, range = [0, 1023], help = "The row to use. List it in per_actor to give each actor its own; a fraction blends two rows.", ignored_when = ['!image'] }
tolerance = { type = "number", default = 0.02, range = [0, 1], help = "How far each sRGB channel may be from a colour of row 0 and still match it.", ignored_when = ['!image'] }
ramp = { type = "ramp", default = ["#1d1238", "#7a2a63", "#e8643c", "#ffc05c", "#fff8dc"], help = "Colours from dark to bright, used when there is no image.", ignored_when = ['image'] }
noise = { type = "noise", help = "Mottles the ramp, as for stone or ice." }
grain = { type = "number", default = 0.3, range = [0, 1], help = "How much the noise mottles it.", ignored_when = ['image', '!noise'] }
spread = { type = "choice", choices = ["even", "up", "down"], help = "Whether a rising amount changes all of the actor at once, or creeps over it." }

[[checks]]
when = "image && row > image.height - 1"
param = "row"
cause = "the palette image has no such row, so its last is used"
cure = "Put the art's colours in row 0 and each set of replacements in a row below"
*/

#if image
// What a swap adds to an sRGB colour.
vec3 change_of(vec3 encoded) {
  // Half a step of 255 more, for rounding.
  float nearest = tolerance + 0.002;
  float found = -1.0;
  for (float column = 0.5; column < image_size.x; column += 1.0) {
    vec4 key = fx_texture(image, vec2(column, 0.5) / image_size);
    vec3 apart = abs(key.rgb - encoded * key.a);
    float gap = max(apart.r, max(apart.g, apart.b));
    if (key.a > 0.5 && gap < nearest) {
      nearest = gap;
      found = column;
    }
  }
  vec2 rows = min(floor(row) + vec2(0.5, 1.5), image_size.y - 0.5);
  vec4 swapped = fx_mix(fx_picture(image, vec2(found, rows.x) / image_size),
                        fx_picture(image, vec2(found, rows.y) / image_size), fract(row));
  return found < 0.0 ? vec3(0.0) : (fx_encode(swapped.rgb) - encoded) * swapped.a;
}

vec3 recolor(Pixel p) {
  vec3 encoded = fx_encode(p.rgb);
#if pixel_art || target == "mesh"
  return fx_decode(encoded + change_of(encoded));
#else
  // A filtered colour is in no palette, so the four texels that made it are swapped and filtered.
  vec2 at = fx_body_uv(p.uv) * fx_size;
  at = mix(at - 0.5, floor(at), fx_nearest);
  vec4 sum = vec4(0.0);
  for (float corner = 0.0; corner < 4.0; corner += 1.0) {
    vec2 texel = floor(at) + vec2(mod(corner, 2.0), floor(corner / 2.0));
    vec2 share = 1.0 - abs(at - texel);
    vec4 source = fx_image(clamp(texel + 0.5, vec2(0.5), fx_size - 0.5) / fx_size);
    sum += vec4(change_of(fx_encode(source.rgb)), 1.0) * source.a * share.x * share.y;
  }
  return fx_decode(encoded + sum.rgb / max(sum.a, 0.0001));
#endif
}
#endif

// From -0.5 to 0.5.
float mottle(Pixel p, vec2 at) {
#if !noise
  return 0.0;
#elif target == "mesh"
  return fx_noise(noise, p.position.xy + p.position.z * vec2(0.8, 0.45) + fx_seed) - 0.5;
#else
  return fx_noise(noise, at * fx_size / max(fx_size.x, fx_size.y) + fx_seed) - 0.5;
#endif
}

void on_color(inout Pixel p) {
#if pixel_art && target == "sprite"
  vec2 at = fx_snap(p.uv);
#else
  vec2 at = fx_place(p);
#endif
  float rough = mottle(p, at);
#if image
  vec3 rgb = recolor(p);
#elif ramp
  float level = fx_encode(vec3(fx_luminance(p.rgb))).x;
  vec3 rgb = ramp(level + rough * grain).rgb;
#else
  vec3 rgb = p.rgb;
#endif

#if spread == "even"
  float weight = amount;
#else
#if spread == "up"
  at.y = 1.0 - at.y;
#endif
  float turn = clamp(0.1 + 0.8 * at.y + 0.2 * rough, 0.0, 1.0);
  float weight = clamp((amount - turn) * 20.0 + amount, 0.0, 1.0);
#if pixel_art
  weight = step(0.5, weight);
#endif
#endif
  p.rgb = mix(p.rgb, rgb, weight);
}
