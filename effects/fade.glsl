/* actorfx
format = 1
help = "Fades the actor out, evenly or through a dither pattern."
targets = ["sprite", "mesh"]
order = 950
cuts = 'mode == "dither"'
blends = 'mode == "plain"'

[params]
mode = { type = "choice", choices = ["plain", "dither"], pixel_art = "dither", help = "Dither keeps or drops whole texels, so nothing turns translucent." }
cell = { type = "number", default = 1, range = [1, 64], help = "The side of one dither dot: texels on a sprite, screen pixels on a mesh.", ignored_when = ['mode != "dither"'] }
*/

// The 2x2 Bayer matrix: 0 2 over 3 1.
float rank(vec2 at) {
  vec2 odd = mod(floor(at), 2.0);
  return 2.0 * abs(odd.x - odd.y) + odd.y;
}

void on_mask(inout Pixel p) {
#if mode == "plain"
  p.alpha *= 1.0 - amount;
#else
#if target == "mesh"
  vec2 at = gl_FragCoord.xy / cell;
#else
  vec2 at = p.uv * fx_size / cell;
#endif
  p.alpha *= step(amount * 16.0, 4.0 * rank(at) + rank(0.5 * at) + 0.5);
#endif
}
