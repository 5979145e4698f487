/* actorfx
format = 1
help = "Eats the actor away along a noise, with a coloured or burning edge."
targets = ["sprite", "mesh"]
order = 500
cuts = true
blends = 'mode == "soft"'
views = ["noise", "edge"]

[params]
edge_width = { type = "number", default = 0.1, range = [0, 1], help = "The band of noise values that forms the edge." }
edge_color = { type = "color", default = "#ff8000", help = "The edge's colour. Its alpha scales the glow.", ignored_when = ['edge_ramp'] }
edge_glow = { type = "number", default = 0, range = [0, 64], help = "Light that the edge adds.", ignored_when = ['pixel_art'] }
edge_ramp = { type = "ramp", help = "Colours across the edge, from the body to the hole, in place of edge_color." }
curve = { type = "choice", choices = ["linear", "smoothstep", "power"], help = "The edge's profile." }
curve_power = { type = "number", default = 2, range = [0.05, 16], help = "The exponent of the power curve.", ignored_when = ['curve != "power"'] }
mode = { type = "choice", choices = ["soft", "cutout"], mesh = "cutout", pixel_art = "cutout", help = "Whether the edge fades out or is cut." }
noise = { type = "noise", default = { kind = "perlin", cells = 5, octaves = 3 }, help = "Dark goes first." }
tiling = { type = "vec2", default = [1, 1], range = [0.01, 64], help = "How often the noise repeats across the frame." }
noise2 = { type = "noise", help = "A second noise, combined with the first." }
noise2_tiling = { type = "vec2", default = [1, 1], range = [0.01, 64], help = "How often the second noise repeats.", ignored_when = ['!noise2'] }
noise_mix = { type = "choice", choices = ["average", "multiply", "max"], help = "How the two noises combine.", ignored_when = ['!noise2'] }
distort = { type = "number", default = 0, range = [0, 1], help = "How far the noise sways, in tiles." }
distort_speed = { type = "number", default = 1, range = [-64, 64], help = "How fast it sways.", ignored_when = ['!used(distort)'] }
distort_noise = { type = "noise", help = "Scrolls and sways the noise, in place of the waves.", ignored_when = ['!used(distort)'] }
shape = { type = "choice", choices = ["noise", "linear", "radial"], help = "Everywhere at once, or along a front." }
angle = { type = "number", kind = "angle", default = 0, range = [-360, 360], help = "Where a linear front travels on a sprite: 0 is right, 90 down.", ignored_when = ['target == "mesh"', 'shape != "linear"'] }
center = { type = "vec2", kind = "point", default = [0.5, 0.5], range = [-4, 4], help = "Where a radial front starts on a sprite, in shares of the frame.", ignored_when = ['target == "mesh"', 'shape != "radial"'] }
noise_weight = { type = "number", default = 0.3, range = [0, 1], help = "How much the noise roughens a front.", ignored_when = ['shape == "noise"'] }
snap = { type = "toggle", default = false, help = "Gives each texel one noise value.", ignored_when = ['pixel_art'] }
space = { type = "choice", choices = ["object", "uv"], help = "Where the noise lies on a mesh.", ignored_when = ['target == "sprite"'] }
direction = { type = "vec3", kind = "direction", default = [0, 1, 0], range = [-1, 1], help = "Where a linear front travels on a mesh, in object space.", ignored_when = ['target == "sprite"', 'shape != "linear"'] }
point = { type = "vec3", kind = "point", default = [0, 0, 0], range = [-10000, 10000], help = "Where a radial front starts on a mesh, in object space.", ignored_when = ['target == "sprite"', 'shape != "radial"'] }
fit = { type = "choice", choices = ["frame", "body"], help = "Whether a front crosses a sprite's whole frame, or only the part that is not clear.", ignored_when = ['target == "mesh"', 'shape == "noise"'] }
additive = { type = "number", default = 0, range = [0, 1], help = "The share of a sprite's edge that adds light to the background, instead of covering it." }

[phases]
sway_x = { rate = "distort_speed", factor = 5, period = 6.283185307179586, when = "used(distort) && !distort_noise" }
sway_y = { rate = "distort_speed", factor = 3, period = 6.283185307179586, when = "used(distort) && !distort_noise" }
drift = { rate = "distort_speed", factor = 0.25, when = "used(distort) && distort_noise" }

[[checks]]
when = 'edge_width < 0.02 && !pixel_art && !snap'
param = "edge_width"
cause = "the edge is so narrow that it aliases"
cure = "Use an edge_width of 0.02 or more, or snap = true for pixel art"

[[checks]]
when = 'used(edge_glow) && edge_color.a == 0 && !edge_ramp'
param = "edge_color"
cause = "edge_glow adds nothing, as the alpha of edge_color is 0"
cure = "Give edge_color an alpha above 0"

[[checks]]
when = 'edge_ramp && (edge_color.r != 1 || abs(edge_color.g - 0.216) > 0.001 || edge_color.b != 0)'
param = "edge_color"
cause = "it does nothing, as edge_ramp takes its place"
cure = "Change the colours of edge_ramp instead"
*/

vec2 sway(vec2 uv) {
#if !used(distort)
  return vec2(0.0);
#elif distort_noise
  vec2 push = vec2(fx_noise(distort_noise, uv + vec2(0.0, drift)),
                   fx_noise(distort_noise, uv + vec2(0.5 + drift, 0.5)));
  return distort * (2.0 * push - 1.0);
#else
  return distort * vec2(sin(sway_x + 10.0 * uv.y), cos(sway_y + 8.0 * uv.x));
#endif
}

#if target == "mesh" && space == "object"
// A solid noise from three slanted planes. Their sum is evened out by its own distribution.
float layer(sampler2D source, vec3 at, vec2 repeat, vec2 shift) {
  // One tile spans the bounds' diagonal.
  float longest = max(fx_bounds_size.x, max(fx_bounds_size.y, fx_bounds_size.z));
  at *= repeat.xyx / length(fx_bounds_size / longest);
  vec3 q = vec3(dot(at, vec3(0.667, 0.667, -0.333)), dot(at, vec3(-0.333, 0.667, 0.667)),
                dot(at, vec3(0.667, -0.333, 0.667)));
  float sum = fx_noise(source, q.xy + shift) + fx_noise(source, q.yz + shift + 0.37) +
              fx_noise(source, q.zx + shift + 0.71);
  vec3 tails = max(sum - vec3(0.0, 1.0, 2.0), 0.0);
  float even = clamp(dot(tails * tails * tails, vec3(1.0, -3.0, 3.0)) / 6.0, 0.0, 1.0);
  // The far side shows through the first holes, so they come early for the body to thin steadily.
  return even * (0.6 + 0.4 * even);
}
#else
float layer(sampler2D source, vec2 at, vec2 repeat, vec2 shift) {
  return fx_noise(source, at * repeat + shift);
}
#endif

// Generated noise keeps its cells square on any frame.
vec2 square() {
#if target == "mesh"
  return vec2(1.0);
#else
  return fx_size / max(fx_size.x, fx_size.y);
#endif
}

#if shape != "noise" && target == "mesh"
float front(vec3 at) {
  float longest = max(fx_bounds_size.x, max(fx_bounds_size.y, fx_bounds_size.z));
  vec3 extent = fx_bounds_size / longest;
#if shape == "linear"
  return 0.5 + dot(at - 0.5 * extent, direction) / max(dot(extent, abs(direction)), 0.001);
#else
  vec3 start = (point - fx_bounds_min) / longest;
  return distance(at, start) / length(max(start, extent - start));
#endif
}
#elif shape != "noise"
float front(vec2 at) {
#if fit == "body"
  vec2 extent = (fx_body.zw - fx_body.xy) * square();
  vec2 start = (center - fx_body.xy) / (fx_body.zw - fx_body.xy);
  at = (at - fx_body.xy) / (fx_body.zw - fx_body.xy);
#else
  vec2 extent = square();
  vec2 start = center;
#endif
#if shape == "linear"
  vec2 along = fx_direction(angle) * extent;
  return 0.5 + dot(at - 0.5, along) / (abs(along.x) + abs(along.y));
#else
  return length((at - start) * extent) / length(max(start, 1.0 - start) * extent);
#endif
}
#endif

float noise_at(Pixel p) {
#if target == "mesh" && space == "object"
  vec3 at = p.position;
#elif snap || pixel_art
  vec2 at = fx_snap(p.uv);
#else
  vec2 at = p.uv;
#endif
  vec2 shift = fx_seed + sway(at.xy);
#if noise.generated
  float n = layer(noise, at, tiling * square(), shift);
#else
  float n = layer(noise, at, tiling, shift);
#endif

#if noise2.generated
  float second = layer(noise2, at, noise2_tiling * square(), shift);
#elif noise2
  float second = layer(noise2, at, noise2_tiling, shift);
#endif
#if noise2 && noise_mix == "multiply"
  n *= second;
#elif noise2 && noise_mix == "max"
  n = max(n, second);
#elif noise2
  n = 0.5 * (n + second);
#endif

#if shape != "noise" && target == "mesh"
  n = mix(clamp(front(p.position), 0.0, 1.0), n, noise_weight);
#elif shape != "noise"
  n = mix(clamp(front(at), 0.0, 1.0), n, noise_weight);
#endif
  return n;
}

// 1 on the body, 0 in a hole.
float edge_at(float n) {
  // (n - threshold) / width, in a form that is exactly 1 at amount 0.
  float e = clamp((n - amount) * (1.0 / max(edge_width, 0.0001)) + (1.0 - amount), 0.0, 1.0);
  // A level that equals the amount stays, although a 16-bit float may round it down.
  e = (edge_width > 0.0 ? e : step(amount - 0.0003, n)) * (1.0 - step(1.0, amount));
#if curve == "smoothstep"
  e = e * e * (3.0 - 2.0 * e);
#elif curve == "power"
  e = e > 0.0 && e < 1.0 ? pow(e, curve_power) : e;
#endif
  return e;
}

vec2 on_front(Pixel p) {
  return (noise_at(p) + vec2(0.0, edge_width)) / (1.0 + edge_width);
}

void on_mask(inout Pixel p) {
  float n = noise_at(p);
  float e = edge_at(n);
#if view == "noise"
  fx_debug = vec3(n);
#elif view == "edge"
  fx_debug = vec3(e);
#endif

#if pixel_art && edge_ramp
  fx_paint(p, edge_ramp(1.0 - e).rgb, 1.0 - step(1.0, e));
  float kept = e;
#elif pixel_art
  fx_paint(p, edge_color.rgb, 1.0 - step(1.0, e));
  float kept = e;
#elif edge_ramp
  // The body turns into the first colour in one step, and the last colour fades in one step.
  float steps = edge_ramp_count + 1.0;
  float across = (1.0 - e) * steps;
  vec4 edge = edge_ramp((across - 1.0) / max(steps - 2.0, 1.0));
  fx_paint(p, edge.rgb, min(across, 1.0));
  fx_emit(p, edge.rgb * edge.a * (1.0 - e) * edge_glow);
  float kept = min(e * steps, 1.0);
#else
  fx_paint(p, edge_color.rgb, 1.0 - e);
#if used(edge_glow)
  fx_emit(p, edge_color.rgb * edge_color.a * (1.0 - e) * edge_glow);
#endif
  float kept = e;
#endif
#if used(additive)
  fx_lighten(p, additive * (1.0 - e));
#endif

#if mode == "cutout"
  p.alpha *= kept > 0.0 ? 1.0 : 0.0;
#else
  p.alpha *= kept;
#endif
}
