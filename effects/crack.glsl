/* actorfx
format = 1
help = "Coats the actor in facets and spreads cracks between them, for ice, stone, glass and lava."
targets = ["sprite", "mesh"]
order = 420
margin = "used(shell) ? min(shell, limit * max(size.x, size.y)) + 1.5 * stretch * max(max(size.x, size.y) / cells, 7) : 0"
reach = "shell"

[params]
color = { type = "color", default = "#8fd4ff", help = "Of the coat and of glowing cracks." }
coat = { type = "number", default = 0.8, range = [0, 1], help = "How far the body takes the colour. It spreads facet by facet with the amount." }
darken = { type = "number", default = 0, range = [0, 1], help = "How far the facets turn to coal." }
gloss = { type = "number", default = 0.5, range = [0, 1], help = "0 is matt, 1 has bright glints and edges." }
cells = { type = "number", default = 6, range = [1, 64], help = "Facets across the frame. Each is at least 7 texels." }
stretch = { type = "number", default = 1, range = [1, 4], help = "Draws the facets out upward, like crystals." }
spread = { type = "number", default = 0.7, range = [0, 1], help = "How far the cracks have run from the point." }
width = { type = "number", default = 0.06, range = [0, 0.5], help = "Of a crack, as a share of a facet." }
glow = { type = "number", default = 0, range = [0, 1], help = "At 0 the cracks are dark; at 1 they shine." }
center = { type = "vec2", kind = "point", default = [0.5, 0.5], range = [-4, 4], help = "Where it all starts, in shares of the frame." }
point = { type = "vec3", kind = "point", default = [0, 0, 0], range = [-10000, 10000], help = "Where it starts on a mesh, in object space. Left at 0, center is used.", ignored_when = ['target == "sprite"'] }
shell = { type = "number", default = 0, range = [0, 64], help = "Facets within this many texels of a sprite become a translucent casing.", ignored_when = ['target == "mesh"', 'target == "sprite" && shell > limit * max(size.x, size.y)'] }
limit = { type = "number", default = 0.05, range = [0, 4], help = "Caps the shell at this share of the frame.", ignored_when = ['target == "mesh"', '!used(shell)'] }
noise = { type = "noise", filter = "nearest", default = { kind = "white", size = 32 }, help = "The dice: a texel for each facet." }
*/

// A slanted lattice, so that no cut through it looks like a grid.
const mat3 slant = mat3(0.8, -0.36, 0.48, 0.48, 0.864, -0.152, -0.36, 0.352, 0.864);

struct Facet {
  vec3 inward;  // To its middle, in facets.
  vec2 across;  // To the middle of its nearest neighbour.
  float dice;
  float edge;  // Facets to the nearest border.
  float pair;  // Dice for that border.
};

float density() {
#if target == "mesh"
  return cells;
#else
  return min(cells, max(fx_size.x, fx_size.y) / 7.0);
#endif
}

// Voronoi cells, from the eight nearest points. `at` is in longest sides.
Facet facet_at(vec3 at) {
  at = slant * (at * vec3(1.0, 1.0 / stretch, 1.0)) * density();
  vec4 first = vec4(9.0);
  vec4 second = first;
  for (float corner = 0.0; corner < 8.0; corner += 1.0) {
    vec3 cell = floor(at) + mod(floor(corner * vec3(1.0, 0.5, 0.25)), 2.0);
    float dice = floor(255.0 * fx_noise(noise, (cell.xy + cell.z * vec2(11.0, 7.0) + floor(fx_seed * noise_size) + 0.5) / noise_size) + 0.5);
    vec4 seen = vec4(cell - at + 0.62 * (fract((dice + 0.5) * vec3(0.00390625, 0.0625, 0.38)) - 0.5), fract(dice * 0.137 + 0.0005));
    if (dot(seen.xyz, seen.xyz) < dot(first.xyz, first.xyz)) {
      second = first;
      first = seen;
    } else if (dot(seen.xyz, seen.xyz) < dot(second.xyz, second.xyz)) {
      second = seen;
    }
  }
  vec3 border = normalize(second.xyz - first.xyz);
  float edge = 0.5 * dot(first.xyz + second.xyz, border);
#if target == "sprite"
  edge /= max(length((border * slant).xy), 0.3);
#endif
  return Facet(first.xyz * slant, (second.xyz * slant).xy, first.w, edge, fract(3.0 * (first.w + second.w)));
}

// Lays the facet and its cracks on `p`. `turn` is when they reach here, `dot_size` a pixel in facets.
void glaze(inout Pixel p, Facet facet, float turn, float weight, float dot_size, float level) {
  vec2 tilt = fx_direction(facet.dice * 2000.0);
  float lit = facet.dice - 0.5 + 0.5 * dot(facet.inward.xy, tilt) * gloss;
  float bevel = (1.0 - smoothstep(0.0, 0.05 + dot_size, facet.edge)) * clamp(2.0 * (facet.inward.x + facet.inward.y), -1.0, 1.0);
#if pixel_art
  level += 0.18 * lit + 0.06 * bevel;
  level = floor(level * 6.0 + 0.5) / 6.0;
#else
  level = mix(level, 0.52, 0.45 * (1.0 - gloss) * coat) + 0.34 * lit + 0.22 * bevel + gloss * 1.4 * max(lit - 0.3, 0.0);
#endif
  // Powers of a colour deepen its hue in the shade, and pale towards white.
  vec3 base = max(color.rgb, 0.002);
  level = clamp(level, 0.0, 1.0);
  vec3 rgb = pow(base, vec3(mix(1.8 + 0.8 * gloss, 0.6 - 0.55 * gloss, level))) * min(0.03 + level * (0.7 + level) + 0.25 * gloss, 1.0);
  rgb = mix(mix(p.rgb * (1.0 + lit), rgb, coat * color.a), vec3(0.004 + 0.07 * level * level), darken);
  p.rgb = mix(p.rgb, rgb, weight);
  fx_paint(p, pow(base, vec3(0.3)), gloss * 3.6 * weight * (1.0 - weight));

  // A crack tapers to its tip, and some borders crack late.
  float open = clamp((spread * 1.6 - 0.8 * turn - 0.7 * facet.pair) * 3.0, 0.0, 1.0);
#if pixel_art && target == "sprite"
  float gap = step(facet.edge, max(0.5 * width * open, 0.4 * dot_size)) * step(0.5, open);
#else
  float gap = clamp((width * open * (0.8 - 0.5 * facet.pair) - facet.edge) / dot_size + 0.5 * open, 0.0, 1.0);
#endif
  p.rgb *= 1.0 - 0.85 * gap * weight;
#if used(glow)
#if pixel_art && target == "sprite"
  float hot = 0.2 + 0.5 * facet.pair;
#else
  float hot = max(1.0 - facet.edge / (width * 0.7 + 0.001), 0.0);
  fx_emit(p, base * base * glow * open * weight * exp(-facet.edge / (0.6 * width + 0.001)));
#endif
  fx_paint(p, pow(base, vec3(1.2 - glow * hot)) * (1.0 + glow * hot), glow * gap * weight);
#endif
}

float arrived(float turn) {
  float weight = clamp((1.2 * amount - turn) * 5.0, 0.0, 1.0);
#if pixel_art
  weight = floor(weight * 2.0 + 0.5) / 2.0;
#endif
  return weight;
}

#if target == "mesh"
void on_color(inout Pixel p) {
  float longest = max(fx_bounds_size.x, max(fx_bounds_size.y, fx_bounds_size.z));
  vec3 extent = fx_bounds_size / longest;
#if used(point)
  vec3 start = (point - fx_bounds_min) / longest;
#else
  vec3 start = vec3(center.x, 1.0 - center.y, 0.7) * extent;
#endif
  Facet facet = facet_at(p.position);
  float furthest = length(max(start, extent - start));
  float weight = arrived(min(distance(p.position + facet.inward / cells, start) / furthest, 1.0));
  float grazing = clamp(1.0 - dot(p.normal, p.view), 0.0, 1.0);
  glaze(p, facet, distance(p.position, start) / furthest, weight, 0.025, 0.15 + 0.65 * sqrt(fx_luminance(p.rgb)));
  fx_emit(p, color.rgb * gloss * coat * weight * (0.04 + grazing * grazing));
}
#else
// With a shell this comes after the colour stage, as it reaches beyond the body.
#if used(shell)
void on_behind(inout Pixel p) {
#else
void on_color(inout Pixel p) {
#endif
#if pixel_art
  vec2 uv = fx_snap(p.uv);
  float texels = 1.0;
#else
  vec2 uv = p.uv;
  float texels = fx_pixel;
#endif
  float longest = max(fx_size.x, fx_size.y);
  vec2 extent = fx_size / longest;
  Facet facet = facet_at(vec3(uv * extent, 0.3));
  vec2 to_uv = vec2(1.0, stretch) / (density() * extent);
  vec2 middle = uv + facet.inward.xy * to_uv;
  float dot_size = texels * density() / longest;
  float furthest = length(max(center, 1.0 - center) * extent);
  float weight = arrived(min(length((middle - center) * extent) / furthest, 1.0));
  float level = sqrt(fx_luminance(max(p.rgb, 0.0)));
#if used(shell)
  float span = min(shell, limit * longest);
  float cased = step(fx_distance(middle).x, span);
#if !pixel_art
  cased = mix(step(fx_distance(uv + facet.across * to_uv).x, span), cased, min(0.5 + facet.edge / dot_size, 1.0));
#endif
  cased = max(cased, clamp((0.3 * span + 0.5 - fx_distance(uv).x) / texels, 0.0, 1.0));
  // It stands on the ground, as the body does.
  cased *= clamp(((fx_body.w - uv.y) * fx_size.y + 0.3 * span * facet.dice) / texels + 0.5, 0.0, 1.0);
  level = mix(0.75 - 0.2 * facet.dice, level * 0.9, p.alpha);
  fx_under(p, color.rgb, cased * weight * min(0.55 + 0.4 * facet.dice + step(facet.edge, 0.05), 1.0));
#endif
  glaze(p, facet, length((uv - center) * extent) / furthest, weight, dot_size, level);
}
#endif
