// How a sprite is drawn, for every target. Its vertex `main` calls fx_sprite_vertex, and its
// fragment `main` fx_sprite_pixel. `pieces` and `reads_outside` are facts from the composer.

// The target sets these too.
highp vec4 fx_stored = vec4(0.0, 0.0, 1.0, 1.0);  // What trimming left, in texels of the frame.
bool fx_cropped = true;  // The frame may be less than its whole texture.
bool fx_grown = true;    // The quad reaches beyond the frame.
bool fx_active = true;   // Some amount is above 0.

// The target defines these after the body.
// The filtered texel as its texture stores it, at a place in texels of the upright frame.
vec4 fx_stored_texel(highp vec2 at);
// Such a texel as tinted linear light with straight alpha.
vec4 fx_light_of(vec4 texel);
// The round and square distances at four texels of the frame: `first`, the one to its right, and
// the two below them.
void fx_field_texels(highp vec2 first, out vec4 rounded, out vec4 square);

// The frame, and whatever the parts of a whole actor add to it.
highp vec4 fx_limits() {
  return fx_cropped ? vec4(min(fx_stored.xy, 0.0), max(fx_stored.zw, fx_size))
                    : vec4(0.0, 0.0, fx_size);
}

// Where to read for `uv`, and in z how much of that texel shows. It never reaches a neighbour in an
// atlas, and a trimmed frame fades out just as its clear border would have.
highp vec3 fx_locate(highp vec2 uv) {
  highp vec4 limits = fx_limits();
  highp vec2 at = uv * fx_size;
  vec2 shown = vec2(1.0);
#if reads_outside
  shown = step(limits.xy, at + 1.0 / 256.0) * (1.0 - step(limits.zw, at + 1.0 / 256.0));
#endif
  if (fx_cropped) {
    highp vec2 wanted = clamp(at, limits.xy + 0.5, limits.zw - 0.5);
    wanted = fx_nearest > 0.5 ? floor(wanted) + 0.5 : wanted;
    at = clamp(wanted, fx_stored.xy + 0.5, fx_stored.zw - 0.5);
    shown *= max(1.0 - abs(wanted - at), 0.0);
  }
  return vec3(at, shown.x * shown.y);
}

vec4 fx_image(highp vec2 uv) {
  highp vec3 found = fx_locate(uv);
  return fx_light_of(fx_stored_texel(found.xy)) * vec4(vec3(found.z > 0.0 ? 1.0 : 0.0), found.z);
}

// Beyond `field`, in texels of the frame, the distance grows from that at its border.
highp vec4 fx_field = vec4(-16384.0, -16384.0, 16384.0, 16384.0);

vec2 fx_field_distance(highp vec2 uv) {
  highp vec2 wanted = fx_nearest > 0.5 ? floor(uv * fx_size) : uv * fx_size - 0.5;
  highp vec2 at = clamp(wanted, fx_field.xy, fx_field.zw - 1.0);
  highp vec2 first = min(floor(at), fx_field.zw - 2.0);
  vec4 rounded;
  vec4 square;
  fx_field_texels(first, rounded, square);
  vec2 part = at - first;
  vec4 weights = vec4(1.0 - part.x, part.x, 1.0 - part.x, part.x) * vec4(1.0 - part.yy, part.yy);
  vec2 beyond = abs(wanted - at);
  return vec2(dot(rounded, weights) + length(beyond), dot(square, weights) + max(beyond.x, beyond.y));
}

// `corner` is in texels from the frame's top left.
Vertex fx_sprite_vertex(vec2 corner) {
  Vertex v = Vertex(vec3(corner, 0.0), vec3(0.0, 0.0, 1.0), corner / fx_size, 0.0);
  if (fx_active) {
    fx_run_vertex(v);
  }
  // A pixel centre on the line between two texels takes the later one, whatever the rounding.
  v.uv += fx_nearest / (512.0 * fx_size);
  return v;
}

#if pieces
// The piece that is being drawn, which the target hands from fx_piece_corner to fx_sprite_pixel.
Piece fx_piece;
float fx_piece_owner = -1.0;  // Its effect's position in the material; below 0 for the body.

// Runs the effect's on_piece. Returns the corner at `side`, which is -1 or 1 each way.
vec2 fx_piece_corner(float index, vec2 side) {
  float longest = max(fx_size.x, fx_size.y);
  Piece q = Piece(index, vec2(0.0), vec3(0.0), vec3(0.0), vec2(0.0), vec2(0.0), vec4(0.0),
                  vec2(0.0), vec4(0.0));
  // Steps of the plastic number spread any count of pieces evenly.
  vec2 spread = fract(fx_seed + (index + 0.5) * vec2(0.7548776662, 0.5698402910));
  fx_start_at(q, fx_snap(mix(fx_body.xy, fx_body.zw, spread)));
  fx_run_piece(fx_piece_owner, q);
  bool shows = abs(q.right.x * q.down.y - q.right.y * q.down.x) > 0.0;
#if pixel_art
  // It moves by whole texels, and never shrinks to less than one.
  vec2 home = q.span.x > 0.0 ? q.uv * fx_size : vec2(0.5);
  q.position.xy = (home + floor(q.position.xy * longest - home + 0.5)) / longest;
  q.right *= max(0.5 / max(length(q.right) * longest, 0.0001), 1.0);
  q.down *= max(0.5 / max(length(q.down) * longest, 0.0001), 1.0);
  vec2 corner = (q.position.xy + side * (abs(q.right) + abs(q.down))) * longest;
  corner = side * ceil(side * corner - 0.01);
#else
  vec2 corner = (q.position.xy + side.x * q.right + side.y * q.down) * longest;
#endif
  fx_piece = q;
  return shows ? corner : vec2(0.0);
}

// From -1 to 1 across the piece.
vec2 fx_within_piece(highp vec2 uv) {
#if pixel_art
  uv = fx_snap(uv);
#endif
  vec2 right = fx_piece.right;
  vec2 down = fx_piece.down;
  vec2 away = uv * fx_size / max(fx_size.x, fx_size.y) - fx_piece.position.xy;
  return vec2(away.x * down.y - away.y * down.x, away.y * right.x - away.x * right.y) /
         (right.x * down.y - right.y * down.x);
}
#endif

highp vec2 fx_on_quad(highp vec2 uv) {
#if reads_outside
  // The rasteriser may put a pixel of a quad's very edge just outside the frame.
  highp vec4 limits = fx_limits();
  uv = fx_grown ? uv : clamp(uv, limits.xy / fx_size, (limits.zw - 1.0 / 128.0) / fx_size);
#endif
  return uv;
}

// The finished pixel. The target then writes rgb * alpha, covering by alpha * (1 - fx_additive).
Pixel fx_sprite_pixel(highp vec2 uv) {
  bool on_body = fx_active;
  bool colored = fx_active;
#if pieces
  uv = fx_piece_owner >= 0.0 ? uv : fx_on_quad(uv);
  vec2 at = vec2(0.0);
  if (fx_piece_owner >= 0.0) {
    at = fx_within_piece(uv);
    uv = fx_piece.uv + at * fx_piece.span;
    on_body = false;
    colored = fx_piece.span.x > 0.0;
  }
#else
  uv = fx_on_quad(uv);
#endif
  Pixel p = fx_pixel_at(uv);
  if (on_body) {
    fx_run_uv(p);
  }
  fx_load(p);
  if (colored) {
    fx_run_color(p);
    // A piece keeps the body's coats, but takes no halo or shadow along.
    float body_alpha = p.alpha;
    fx_run_behind(p);
    p.alpha = on_body ? p.alpha : body_alpha;
  }
  if (on_body) {
    fx_run_mask(p);
  }
#if pieces
  if (fx_piece_owner >= 0.0) {
    p.rgb = colored ? p.rgb : fx_piece.color.rgb;
    p.alpha = colored ? p.alpha : fx_piece.color.a;
    fx_run_piece_pixel(fx_piece_owner, fx_piece, at, p);
#if pixel_art
    p.alpha = step(0.5, p.alpha) * step(max(abs(at.x), abs(at.y)), 1.001);
    fx_additive = 0.0;
#endif
  }
#endif
  return p;
}
