// What effects may call, on sprites and meshes alike. Only those in use reach a program.

// The target sets these before it calls the body.
vec2 fx_size = vec2(1.0);  // The untrimmed frame, or a mesh's base texture, in texels.
vec2 fx_seed = vec2(0.0);  // The actor's noise shift, 0 to 1.
vec4 fx_body = vec4(0.0, 0.0, 1.0, 1.0);  // What is not clear, in uv: left, top, right, bottom.
float fx_pixel = 1.0;  // Sprite: texels a screen pixel. Mesh: screen pixels a framebuffer pixel.
#if target == "mesh"
vec3 fx_bounds_min = vec3(0.0);  // Of the rest pose, in object space.
vec3 fx_bounds_size = vec3(1.0);
#else
float fx_nearest = 0.0;  // 1 if the image has nearest filtering.
#endif

vec3 fx_debug = vec3(0.0);
// The share of the pixel that adds its light to the background, instead of covering it.
float fx_additive = 0.0;

// The body has the first two, and the composer writes the third.
vec4 fx_image(highp vec2 uv);
vec2 fx_field_distance(highp vec2 uv);
vec3 fx_front(Pixel p);

float fx_noise(sampler2D noise, vec2 uv) {
  return fx_texture(noise, uv).r;
}

vec4 fx_picture(sampler2D picture, vec2 uv) {
  vec4 texel = fx_texture(picture, uv);
  return vec4(fx_decode(min(texel.rgb / max(texel.a, 0.0001), 1.0)), texel.a);
}

float fx_luminance(vec3 rgb) {
  return dot(rgb, vec3(0.2126, 0.7152, 0.0722));
}

vec2 fx_direction(float angle) {
  return vec2(cos(radians(angle)), sin(radians(angle)));
}

vec2 fx_snap(vec2 uv) {
  return (floor(uv * fx_size) + 0.5) / fx_size;
}

float fx_inside(vec2 uv) {
#if target == "mesh"
  return 1.0;
#else
  vec2 inside = step(0.0, uv) * step(uv, vec2(1.0));
  return inside.x * inside.y;
#endif
}

vec2 fx_place(Pixel p) {
#if target == "mesh"
  float longest = max(fx_bounds_size.x, max(fx_bounds_size.y, fx_bounds_size.z));
  vec2 share = p.position.xy / max(fx_bounds_size.xy / longest, 0.001);
  return vec2(share.x, 1.0 - share.y);
#else
  return p.uv;
#endif
}

vec4 fx_mix(vec4 a, vec4 b, float t) {
  float alpha = mix(a.a, b.a, t);
  return vec4(mix(a.rgb, b.rgb, alpha > 0.0 ? b.a * t / alpha : t), alpha);
}

// An offset and a tiling; a tiling of 0 while the body's shape stands still.
vec4 fx_scroll = vec4(0.0);

void fx_scroll_body(vec2 offset, vec2 tiling) {
  fx_scroll = vec4(offset, tiling);
}

vec2 fx_body_uv(vec2 uv) {
  return fx_scroll.z > 0.0 ? fract((uv - fx_scroll.xy) * fx_scroll.zw) : uv;
}

float fx_cover(vec2 uv) {
  return fx_image(fx_body_uv(uv)).a * (fx_scroll.z > 0.0 ? fx_inside(uv) : 1.0);
}

#if target == "sprite"
// To the frame's border, as fx_distance has it.
vec2 fx_border_distance(vec2 uv) {
  vec2 beyond = (abs(uv - 0.5) - 0.5) * fx_size;
  float square = max(beyond.x, beyond.y);
  return vec2(square > 0.0 ? length(max(beyond + 0.5, 0.0)) - 0.5 : square, square);
}

// A scrolled body is cut by the frame, but not by the frame's border where that has scrolled inside.
vec2 fx_distance(vec2 uv) {
  vec2 within = clamp(uv, 0.5 / fx_size, 1.0 - 0.5 / fx_size);
  vec2 at = fx_scroll.z > 0.0 ? fx_body_uv(within) : uv;
  vec2 away = fx_field_distance(at);
  if (fx_scroll.z > 0.0) {
    vec2 inside = mix(vec2(-1000.0), away, step(fx_border_distance(at) + 0.25, away));
    vec2 scrolled = away.x > 0.0 ? away : inside;
    away = max(scrolled / max(fx_scroll.z, fx_scroll.w) + length((uv - within) * fx_size),
               fx_border_distance(uv));
  }
  return away;
}
#endif

vec4 fx_image_repeat(vec2 uv) {
#if target == "mesh"
  return fx_image(uv);
#else
  // Within half a texel of the border, filtering needs the texels of the opposite side.
  vec2 at = fract(uv);
  vec2 across = max(0.5 - min(at, 1.0 - at) * fx_size, 0.0) * (1.0 - fx_nearest);
  vec4 texel = fx_image(at);
  if (across.x + across.y > 0.001) {
    vec2 opposite = mix(0.25 / fx_size, 1.0 - 0.25 / fx_size, step(at, vec2(0.5)));
    vec4 far_row = fx_mix(fx_image(vec2(at.x, opposite.y)), fx_image(opposite), across.x);
    texel = fx_mix(fx_mix(texel, fx_image(vec2(opposite.x, at.y)), across.x), far_row, across.y);
  }
  return texel;
#endif
}

void fx_paint(inout Pixel p, vec3 rgb, float t) {
#if target == "mesh"
  p.rgb *= 1.0 - t;
  p.emission = mix(p.emission, rgb, t);
#else
  p.rgb = mix(p.rgb, rgb, t);
#endif
}

void fx_emit(inout Pixel p, vec3 light) {
#if target == "mesh"
  p.emission += light;
#else
  p.rgb += light;
#endif
}

void fx_under(inout Pixel p, vec3 rgb, float alpha) {
  float added = alpha * (1.0 - p.alpha);
  if (added > 0.0) {
    p.alpha += added;
    p.rgb = mix(p.rgb, rgb, added / p.alpha);
    fx_additive *= 1.0 - added / p.alpha;
  }
}

void fx_light_under(inout Pixel p, vec3 rgb, float alpha) {
  float before = p.alpha;
  fx_under(p, rgb, alpha);
  fx_additive += (p.alpha - before) / max(p.alpha, 0.0001);
}

void fx_lighten(inout Pixel p, float share) {
  fx_additive = mix(fx_additive, 1.0, share);
}

Pixel fx_pixel_at(vec2 uv) {
  vec3 facing = vec3(0.0, 0.0, 1.0);
  return Pixel(uv, vec3(0.0), 0.0, 0.0, vec3(0.0), vec3(0.0), facing, facing, facing, false, false);
}

#if target == "mesh"
// Of the piece that is being drawn: the rest normal at its place, and how its steps look from the
// camera, with y up.
vec3 fx_piece_normal = vec3(0.0, 0.0, 1.0);
mat3 fx_piece_view = mat3(1.0);
#endif

Pixel fx_origin(Piece q) {
  Pixel p = fx_pixel_at(q.uv);
  p.position = q.rest;
#if target == "mesh"
  p.rest_normal = fx_piece_normal;
#endif
  return p;
}

vec2 fx_flatten(vec3 way) {
#if target == "mesh"
  return (fx_piece_view * way).xy * vec2(1.0, -1.0);
#else
  return way.xy;
#endif
}

#if target == "sprite"
void fx_start_at(inout Piece q, vec2 uv) {
  q.uv = uv;
  q.position = vec3(uv * fx_size / max(fx_size.x, fx_size.y), 0.0);
  q.color = fx_image(uv);
}
#endif

// Whole numbers modulo a prime. They stay below 2^24, so every GPU gets the same.
vec4 fx_wrap(vec4 whole) {
  return whole - 1021.0 * floor((whole + 0.5) / 1021.0);
}

vec4 fx_dice(float index) {
  vec4 state = vec4(17.0, 523.0, 271.0, 809.0) + floor(fx_seed.xyxy * 512.0) + floor(index / 1021.0);
  for (int turn = 0; turn < 3; turn++) {
    state = fx_wrap(state + index);
    state = fx_wrap(state * (state.yzwx + 31.0) + state.zwxy);
  }
  return (state + 0.5) / 1021.0;
}

void fx_load(inout Pixel p) {
  vec4 texel = fx_image(p.uv);
  p.rgb = texel.rgb;
  p.alpha = texel.a;
}

#if view
vec4 fx_view_color(Pixel p) {
#if view == "uv"
  return vec4(p.uv, 0.0, 1.0);
#elif view == "alpha"
  return vec4(vec3(p.alpha), 1.0);
#else
  return vec4(fx_debug, 1.0);
#endif
}
#endif
