/* actorfx
format = 1
help = "Sparkles, bubbles, smoke, snow or your own image, drifting round the body."
targets = ["sprite", "mesh"]
order = 540

[params]
color = { type = "color", default = "#ffd966", help = "Their colour and opacity. It multiplies an image." }
shape = { type = "choice", choices = ["sparkle", "orb", "streak", "bubble", "smoke", "snow", "plus", "heart"], help = "What each one is.", ignored_when = ['image'] }
image = { type = "image", help = "Shown in place of the shape." }
count = { type = "number", default = 12, pixel_art = 7, range = [0, 4096], help = "How many. The amount thins them out." }
radius = { type = "number", default = 0.09, range = [0, 1], help = "Of the largest, as a share of the frame." }
center = { type = "vec2", default = [0.5, 0.5], range = [-4, 4], help = "The middle of where they start: across the frame, and down the body." }
area = { type = "vec2", default = [0.8, 0.9], range = [0, 8], help = "The width and height of that, in the same shares." }
flight = { type = "number", default = 0.2, range = [0, 4], help = "How far they drift, as a share of the frame." }
angle = { type = "number", kind = "angle", default = -90, range = [-360, 360], help = "Where they drift: 0 is right, -90 up." }
outward = { type = "number", default = 0, range = [-4, 4], help = "How far they are thrown from the middle, as a share of the frame. Below 0 they are drawn in from so far." }
orbit = { type = "number", default = 0, range = [-8, 8], help = "Turns that one makes round the body, passing behind it." }
sway = { type = "number", default = 0, range = [0, 1], help = "How far they waver, as a share of the frame." }
spin = { type = "number", default = 0, range = [0, 8], help = "The most turns that one makes about itself." }
additive = { type = "number", default = 0, range = [0, 1], help = "The share that adds light to the background, instead of covering it." }
mode = { type = "choice", choices = ["loop", "once"], help = "One after another without end, or all together, by progress." }
speed = { type = "number", default = 0.8, range = [0, 16], help = "Lives a second, in a loop.", ignored_when = ['mode != "loop"'] }
progress = { type = "number", default = 0.3, range = [0, 1], help = "Once: they are born at 0 and gone at 1.", ignored_when = ['mode != "once"'] }

[phases]
cycle = { rate = "speed", when = 'mode == "loop"' }

[pieces]
count = 'target == "mesh" ? count : 2 * count'
behind = "count"
travel = [
  "max((area.x / 2 - center.x) * size.x + (flight * max(-cos(angle), 0) + abs(outward) + sway + 1.5 * radius) * max(size.x, size.y) + 2, 0)",
  "max(area.y / 2 - center.y, 0) * size.y + (flight * max(-sin(angle), 0) + abs(outward) + 1.5 * radius) * max(size.x, size.y) + 2",
  "max((area.x / 2 + center.x - 1) * size.x + (flight * max(cos(angle), 0) + abs(outward) + sway + 1.5 * radius) * max(size.x, size.y) + 2, 0)",
  "max(area.y / 2 + center.y - 1, 0) * size.y + (flight * max(sin(angle), 0) + abs(outward) + 1.5 * radius) * max(size.x, size.y) + 2",
]
*/

// data: age, and a pixel in the units of `at`.
void on_piece(inout Piece q) {
#if target == "mesh"
  vec3 extent = fx_bounds_size / max(fx_bounds_size.x, max(fx_bounds_size.y, fx_bounds_size.z));
  vec2 upright = vec2(0.0, extent.y);
  float index = q.index;
#else
  // Only the height follows the body: its width changes too much from frame to frame.
  float longest = max(fx_size.x, fx_size.y);
  vec3 extent = vec3(fx_size / longest, 0.0);
  vec2 upright = fx_body.yw * extent.y;
  // Each is there twice, behind the body and in front, and shows on the side where it is.
  float in_front = step(floor(count), q.index + 0.5);
  float index = q.index - in_front * floor(count);
#endif
  vec4 dice = fx_dice(index);
  vec2 even = fract(fx_seed + index * vec2(0.618034, 0.414214));
#if mode == "loop"
  float age = fract(cycle + fx_seed.x + index / max(floor(count), 1.0));
#else
  float age = (progress - 0.08 * dice.w) / (0.55 + 0.37 * dice.z);
#endif
  float grown = clamp(2.0 * amount - dice.w, 0.0, 1.0);
  if (age <= 0.0 || age >= 1.0 || index + 1.0 > count) return;

  float turn = 6.2831853 * (even.x + orbit * age);
  vec3 around = vec3(sin(turn), 2.0 * even.y - 1.0, cos(turn));
  float left = 1.0 - age;
  float thrown = outward * (0.5 + 0.5 * dice.y) * (outward > 0.0 ? 1.0 - left * left * left * left : age * age - 1.0);
  vec3 ray = normalize(around * vec3(1.0, area.y > 0.0 ? 1.0 : 0.0, 0.5));
  vec2 drift = fx_direction(angle) * flight * (0.6 + 0.4 * dice.x);
  q.position = vec3(center.x * extent.x, mix(upright.x, upright.y, center.y), 0.0) + ray * thrown +
               0.5 * around * vec3(area.x * extent.x, area.y * (upright.y - upright.x), area.x * extent.z);
#if target == "mesh"
  // Further out, or a round body would hide them.
  q.position.xz += 0.15 * around.xz * extent.xz;
#endif
  q.position.xy += drift * age + vec2(sway * sin(7.0 * age + 6.0 * dice.y), 0.0);

  float scale = radius * grown * (1.0 - 0.45 * dice.y * dice.y);
#if shape == "bubble" && !image
  scale *= sqrt(min(age * 2.0, 1.0)) * (0.8 + 2.0 * max(age - 0.9, 0.0));
#elif shape == "smoke" && !image
  scale *= min(age * 12.0, 1.0) * (0.7 + 0.3 * age);
#elif shape == "sparkle" && !image
  scale *= min(age * 5.0, 1.25 * left) * (0.85 + 0.15 * cos(25.0 * age));
#else
  scale *= min(sin(min(age * 10.0, 2.0)), left * 3.0);
#endif
#if target == "mesh"
  q.data.xy = vec2(age, 0.06);
#else
  scale *= step(0.0, around.z) == in_front ? 1.0 : 0.0;
#if pixel_art
  // An odd number of texels, so that a shape has a middle.
  scale = (floor(scale * longest + 0.2) + 0.5) / longest * step(0.3, scale * longest);
  q.data.xy = vec2(age, 1.0 / max(scale * longest, 0.1));
#else
  q.data.xy = vec2(age, fx_pixel / max(scale * longest, 0.1));
#endif
#endif
  q.data.z = dice.x;
#if shape == "streak" && !image
  q.right = normalize(fx_flatten(vec3(drift, 0.0) + ray * outward) + 0.00001) * scale;
  q.down = vec2(-q.right.y, q.right.x) * 0.11;
#elif pixel_art && !image
  q.right = vec2(scale, 0.0);
  q.down = q.right.yx;
#else
  q.right = scale * fx_direction(720.0 * spin * (dice.x - 0.5) * age);
  q.down = vec2(-q.right.y, q.right.x);
#endif
}

void on_piece_pixel(Piece q, vec2 at, inout Pixel p) {
#if image
  vec2 uv = 0.5 + 0.5 * at * max(image_size.x, image_size.y) / image_size;
  vec4 texel = fx_picture(image, clamp(uv, 0.5 / image_size, 1.0 - 0.5 / image_size)) * color;
  fx_paint(p, texel.rgb, 1.0);
  p.alpha = texel.a * step(max(abs(uv.x - 0.5), abs(uv.y - 0.5)), 0.5);
#else
  // `depth` is how far inside the shape; `light` runs from a deep hue at 0 to white at 1.
  vec2 fold = abs(at);
  float away = length(at);
  float age = q.data.x;
  float dot_size = q.data.y;
  float halo = 0.0;
#if shape == "sparkle"
#if pixel_art
  float depth = 0.1 - min(fold.x, fold.y);
#else
  float depth = 0.45 * (1.0 - pow(fold.x + 0.0001, 0.55) - pow(fold.y + 0.0001, 0.55));
#endif
  float light = 1.15 - 1.3 * away;
  halo = 0.6;
#elif shape == "orb"
  float depth = 0.35 - away;
  float light = 1.1 - 1.6 * away;
  halo = 1.0;
#elif shape == "streak"
  float depth = (min(0.55 + 0.55 * at.x, 5.0 - 5.0 * at.x) - fold.y) * 2.0 * dot_size;
  float light = 0.6 + 0.35 * at.x;
#if pixel_art
  depth = 1.0;
#endif
#elif shape == "bubble"
  // At the end it pops into a broken ring.
  float glint = 0.2 - distance(at, vec2(-0.33));
  float depth = max(min(0.93 - away, away - 0.93 + max(0.2, 0.85 * dot_size)), glint - step(0.9, age));
  depth = min(depth, age < 0.9 ? 1.0 : sin(8.0 * atan(at.y, at.x + 0.0001)) * 0.3 + 3.0 * (0.9 - age));
  float light = glint > -0.1 ? 1.0 : 0.45 - 0.2 * at.y;
#elif shape == "smoke"
  // A lumpy ball, which a hole eats from below.
  float lumps = 0.07 * abs(sin(2.5 * atan(at.y, at.x + 0.0001) + 9.0 * q.data.z));
  float depth = min(0.88 + lumps - away, distance(at, vec2(q.data.z - 0.5, 0.8)) - 3.4 * (age - 0.42));
  float light = 0.55 - 0.45 * smoothstep(-0.04, 0.04, distance(at, vec2(-0.2, -0.3)) - 0.85 - lumps) + 0.15 * q.data.z;
#elif shape == "snow"
  vec2 arm = away * fx_direction(abs(mod(degrees(atan(at.y, at.x + 0.0001)), 60.0) - 30.0));
  float depth = min(0.95 - away, 0.09 - min(arm.y, abs(arm.x - arm.y * 0.7 - 0.48) + max(arm.y - 0.2, 0.0)));
#if pixel_art
  depth = min(0.1 - min(abs(fold.x - fold.y), min(fold.x, fold.y)), 0.92 - away) - step(away, 0.1) * step(dot_size, 0.5);
#endif
  float light = 1.0 - 0.7 * away;
  halo = 0.4;
#elif shape == "plus"
  float depth = min(0.26 - min(fold.x, fold.y), 0.85 - max(fold.x, fold.y));
  float light = 0.25 + 2.0 * depth;
  halo = 0.7;
#else
  float depth = max(0.48 - distance(vec2(fold.x, at.y), vec2(0.44, -0.32)), min(0.7 * (0.9 - at.y - 1.08 * fold.x), at.y + 0.15));
  float light = 0.45 - 0.2 * at.y + 0.45 * step(distance(at, vec2(-0.48, -0.42)), 0.17);
#endif
#if pixel_art
  float solid = step(0.0, depth) + step(1.5, dot_size);
  light = floor(light * 4.0 + 0.5) / 4.0;
  halo = 0.0;
#else
  float solid = clamp(depth / dot_size + 0.5, 0.0, 1.0);
  halo *= pow(max(1.0 - away, 0.0), 2.0);
#if shape == "bubble"
  halo = (0.15 + 0.35 * away * away) * step(away, 0.9) * step(age, 0.9);
#endif
#endif
  light = clamp(mix(0.5, light, solid), 0.0, 1.0);
  fx_paint(p, pow(max(color.rgb, 0.002), vec3(2.0 - 2.0 * light)) * min(0.5 + light, 1.0), 1.0);
  p.alpha = min(solid + halo, 1.0) * color.a;
#endif
  fx_lighten(p, additive);
}
