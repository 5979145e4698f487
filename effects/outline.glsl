/* actorfx
format = 1
help = "Draws a line round the actor, outside or inside its edge."
targets = ["sprite", "mesh"]
order = 750
margin = 'side == "inner" ? 0 : units == "screen" ? width * min(pixel, 1 / min_scale) : min(width, max(limit * max(size.x, size.y), 1))'
reach = 'units == "screen" ? width / min_scale : width'

[params]
color = { type = "color", default = "#ffffff", help = "The line's colour." }
width = { type = "number", default = 2, pixel_art = 1, range = [0, 64], help = "In the units below on a sprite; in screen pixels on a mesh.", ignored_when = ['target == "sprite" && width > max(limit * max(size.x, size.y), 1) && units == "texels"'] }
units = { type = "choice", choices = ["texels", "screen"], help = "Whether the line grows with a sprite, or keeps its width in screen pixels.", ignored_when = ['target == "mesh"'] }
side = { type = "choice", choices = ["outer", "inner"], help = "Which side of a sprite's edge it lies on.", ignored_when = ['target == "mesh"'] }
corners = { type = "choice", choices = ["round", "square"], help = "At width 1 in pixel art, round touches 4 neighbours of a texel and square 8.", ignored_when = ['target == "mesh"'] }
limit = { type = "number", default = 4, range = [0, 4], help = "Caps a width in texels at this share of the frame, so that one material suits large and small art.", ignored_when = ['target == "mesh"', 'units != "texels"'] }
min_scale = { type = "number", default = 0.25, range = [0.05, 1], help = "A width in screen pixels holds for a sprite drawn down to this scale.", ignored_when = ['target == "mesh"', 'units != "screen"'] }
*/

#if target == "mesh"
void on_vertex(inout Vertex v) {
  v.hull += width * amount;
}

// After the colour stage, so that the line keeps its colour whatever the body does.
void on_behind(inout Pixel p) {
  if (p.hull) {
    fx_paint(p, color.rgb, 1.0);
  }
}
#else
float texels() {
#if units == "screen"
  return width * min(fx_pixel, 1.0 / min_scale);
#else
  return min(width, max(limit * max(fx_size.x, fx_size.y), 1.0));
#endif
}

float edge_distance(vec2 uv) {
#if corners == "square"
  return fx_distance(uv).y;
#else
  return fx_distance(uv).x;
#endif
}

// How much of this pixel lies within `span` texels, at `away` texels from the edge.
float within(float away, float span) {
  float covered = clamp((span - away) / clamp(fx_pixel, 0.01, 1.0) + 0.5, 0.0, 1.0);
#if units == "texels"
  // A diagonal neighbour is 0.91 away, and is not part of a round line of 1.
  covered = mix(covered, step(away + 0.2, span), fx_nearest);
#endif
  return covered * min(span * 8.0, 1.0);
}

#if units == "screen"
// Under nearest filtering the field has one value a texel, so a thinner line reads the image.
// Gives the lowest and highest alpha that lie `span` texels away.
vec2 alpha_around(vec2 uv, float span) {
  vec2 found = vec2(1.0, 0.0);
  for (float x = -1.0; x < 2.0; x += 1.0) {
    for (float y = -1.0; y < 2.0; y += 1.0) {
      float solid = step(0.5, fx_cover(uv + vec2(x, y) * span / fx_size));
      found = vec2(min(found.x, solid), max(found.y, solid));
    }
  }
  return found;
}
#endif

#if side == "inner"
void on_color(inout Pixel p) {
  float span = texels();
  float covered = within(-edge_distance(p.uv), span);
#if units == "screen"
  covered = fx_nearest > 0.5 && span < 1.0 ? 1.0 - alpha_around(p.uv, span).x : covered;
#endif
  fx_paint(p, color.rgb, covered * color.a * amount);
}
#else
void on_behind(inout Pixel p) {
  float span = p.border + texels();
  float away = edge_distance(p.uv);
  float covered = within(away, span);
#if units == "screen"
  covered = fx_nearest > 0.5 && span < 1.0 ? alpha_around(p.uv, span).y : covered;
#endif
  // It backs the body's soft edge, but does not show through a translucent body.
  covered *= mix(clamp(away + 2.0, 0.0, 1.0), step(0.0, away), fx_nearest);
  fx_under(p, color.rgb, covered * color.a * amount);
  p.border = mix(p.border, span, amount);
}
#endif
#endif
