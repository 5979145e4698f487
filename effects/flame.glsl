/* actorfx
format = 1
help = "Tongues of fire or aura rise from the outline and lick over the body."
targets = ["sprite", "mesh"]
order = 755
reach = "reach"
margin = [
  "min(reach, limit * max(size.x, size.y)) + 0.08 * max(size.x, size.y) + 1",
  "min(reach, limit * max(size.x, size.y)) + height * max(size.x, size.y) + 1",
  "min(reach, limit * max(size.x, size.y)) + 0.08 * max(size.x, size.y) + 1",
  "min(reach, limit * max(size.x, size.y)) + 1",
]

[params]
color = { type = "color", default = "#ff8c14", help = "The middle of the flame. Its tips are deeper and its core paler." }
core = { type = "number", default = 1, range = [-1, 1], help = "How pale the core is. Below 0 it is dark." }
height = { type = "number", default = 0.45, range = [0, 2], help = "How high the tongues rise, as a share of the frame." }
reach = { type = "number", default = 20, pixel_art = 4, range = [1, 64], help = "Texels that it stands off the outline.", ignored_when = ['target == "sprite" && reach > limit * max(size.x, size.y)'] }
limit = { type = "number", default = 0.11, range = [0, 4], help = "Caps the reach at this share of the frame." }
inner = { type = "number", default = 0.5, range = [0, 1], help = "How much of the body the flames cover." }
tongues = { type = "number", default = 1.4, pixel_art = 1.1, range = [0.1, 8], help = "How often the noise repeats across the frame." }
softness = { type = "number", default = 0.15, range = [0, 1], help = "0 gives flat bands of colour, 1 a soft blaze." }
additive = { type = "number", default = 0.08, pixel_art = 0, range = [0, 1], help = "The share that adds light to the background instead of covering it." }
speed = { type = "number", default = 1, range = [-8, 8], help = "Tiles a second that the noise rises." }
noise = { type = "noise", default = { kind = "perlin", cells = 5, octaves = 1 }, help = "Shapes the tongues." }

[phases]
rise = { rate = "speed", flashes = 2 }
*/

// Two layers that rise at different speeds. `at` is in longest sides, y down.
vec2 churn(vec2 at) {
  at *= tongues;
  float slow = fx_noise(noise, at * vec2(0.7, 0.45) + fx_seed + vec2(0.0, rise));
  return vec2(slow, fx_noise(noise, at * vec2(1.3, 0.55) + fx_seed.yx + vec2(0.09 * slow + rise, 2.0 * rise)));
}

// The colour and cover of fire, which begins at a heat of 0 and is palest at 1.
vec4 fire(float heat, float blur) {
#if pixel_art
  vec4 bands = step(vec4(0.001, 0.2, 0.45, 0.75), vec4(heat));
#else
  vec4 bands = smoothstep(0.0, blur + 0.35 * softness, heat - vec4(0.0, 0.16, 0.4, 0.7));
#endif
  float depth = dot(bands.yzw, vec3(0.45, 0.33, 0.22));
  vec3 base = max(color.rgb, 0.002);
  vec3 rgb = core < 0.0 ? base * pow(1.0 + 0.97 * core * depth, 2.5) : pow(base, vec3(2.0 - depth * (1.0 + 0.85 * core) - 0.5 * depth * (1.0 - depth)));
  return vec4(rgb, bands.x * color.a * min(8.0 * amount, 1.0));
}

#if target == "mesh"
void on_color(inout Pixel p) {
  vec2 rough = churn(vec2(p.position.x + 0.6 * p.position.z, 0.3 * p.position.z - p.position.y));
  float grazing = clamp(1.0 - dot(p.normal, p.view), 0.0, 1.0);
  float heat = amount * (0.2 + 0.8 * grazing + inner * (0.9 - 0.5 * p.position.y)) - 0.2 - 0.3 * rough.x - 0.9 * rough.y;
  vec4 flames = fire(heat, 0.03);
  fx_emit(p, color.rgb * color.rgb * 0.12 * inner * max(core, 0.0) * amount);
  fx_paint(p, flames.rgb * 1.6, flames.a);
}
#else
void on_behind(inout Pixel p) {
#if pixel_art
  vec2 uv = fx_snap(p.uv);
#else
  vec2 uv = p.uv;
#endif
  float longest = max(fx_size.x, fx_size.y);
  vec2 extent = fx_size / longest;
  vec2 rough = churn(uv * extent);
  float span = max(min(reach, limit * longest), 0.001);
  // Fuel is the nearness of the body, here or below, and less the further below it is.
  // Tongues lean in towards the middle, so that the whole comes to a point.
  vec2 root = vec2(0.16 * (rough.x - 0.5) + 0.2 * clamp(uv.x - 0.5, -0.5, 0.5), height) * amount / extent;
  float away = fx_distance(uv).x;
  float fuel = clamp(1.0 - away / span, 0.0, 1.0);
  float sum = 0.0;
  fuel *= 0.75 * fuel;
  for (float part = 0.1; part < 1.0; part += 0.2) {
    float below = clamp(1.0 - fx_distance(uv + root * part).x / span, 0.0, 1.0);
    fuel = max(fuel, below * (1.0 - 0.9 * part));
    sum += below * (1.2 - part);
  }
  fuel = 0.6 * fuel + 0.16 * sum;
  float heat = fuel * (0.4 + 0.75 * amount) - 0.05 - (0.3 * rough.x + 0.8 * rough.y) * (1.0 - 0.35 * fuel * fuel);
  float blur = 3.0 * fx_pixel / longest + 0.01;
  // Over the body it is lit from the edge, and licked from the foot up.
  float edge = clamp(1.0 + away / span, 0.0, 1.0);
  float glare = (0.04 + 0.45 * edge * edge * edge) * inner * amount;
#if pixel_art
  glare = floor(glare * 8.0) / 8.0;
#endif
  p.rgb = mix(p.rgb, color.rgb * max(core, 0.1), glare * color.a);
  float low = clamp((uv.y - fx_body.y) / max(fx_body.w - fx_body.y, 0.001), 0.0, 1.0);
  vec4 licks = fire(2.2 * inner * amount * low * low * low - 0.3 - 0.3 * rough.x - 1.1 * rough.y, blur);
  fx_paint(p, licks.rgb, licks.a);
  vec4 flames = fire(heat, blur);
  fx_under(p, flames.rgb, flames.a * (1.0 - additive));
  fx_light_under(p, flames.rgb, flames.a * additive / max(1.0 - flames.a * (1.0 - additive), 0.001));
#if !pixel_art
  fx_light_under(p, color.rgb * color.rgb, 0.8 * fuel * fuel * color.a * amount);
#endif
}
#endif
