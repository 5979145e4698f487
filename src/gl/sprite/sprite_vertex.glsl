// Reads what draw/sprite/sprite_records.hpp lays out.

#if __VERSION__ >= 300
layout(location = 0) in vec2 fx_corner;
#define fx_quad (gl_VertexID >> 2)
#endif

uniform mat4 fx_matrix;
uniform vec4 fx_viewport;  // Half its size in xy, with y negated if the picture is upside down.
// The texels of the batch's first record, the frames, the extras, and the batch's first QuadBlock,
// or -1 if it has no pieces.
uniform ivec4 fx_batch;
// For each page: 1 / its size, with y negated if it is upside down and x 0 if it is gone; 1 for
// nearest filtering; 1 for straight alpha plus 2 for an sRGB format.
uniform vec4 fx_pages[5];

#if FX_PIECES && __VERSION__ >= 300
int fx_count_bits(uint bits) {
  bits -= bits >> 1 & 0x55555555u;
  bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
  return int(((bits + (bits >> 4)) & 0x0f0f0f0fu) * 0x01010101u >> 24);
}

// The quad's record in the batch, and its position among that record's quads.
ivec2 fx_find_in_blocks(int first_block, int quad) {
  uvec4 block = fx_record(first_block + (quad >> 5));
  int within = quad & 31;
  uint starts = block.y & 0xffffffffu >> (31 - within);
  // A float's exponent is its highest bit, once no run of bits can round it up.
  int last_start = (floatBitsToInt(float(starts & ~(starts >> 1))) >> 23) - 127;
  return ivec2(int(block.x) + fx_count_bits(starts) - 1,
               starts == 0u ? int(block.z) + within : within - last_start);
}
#endif

// `shares` are the tint's alpha and the opacity, in 65,535ths.
void fx_read_tint(int texel, out vec3 color, out vec2 shares) {
  uvec4 tint = fx_record(texel);
  color = vec3(fx_float(tint.x), fx_float(tint.y), fx_float(tint.z));
  shares = fx_unsigned_pair(tint.w);
}

void main() {
  ivec2 quad = ivec2(fx_quad, 0);
#if FX_PIECES
  if (fx_batch.w >= 0) quad = fx_find_in_blocks(fx_batch.w, quad.x);
#endif
  uvec4 head = fx_record(fx_batch.x + 2 * quad.x);
  uvec4 tail = fx_record(fx_batch.x + 2 * quad.x + 1);
  vec2 right = vec2(fx_float(head.x), fx_float(head.y));
  vec2 down = vec2(fx_float(head.z), fx_float(head.w));
  vec2 origin = vec2(fx_float(tail.x), fx_float(tail.y));
  uint flags = tail.z;
  uvec4 frame = fx_record(fx_batch.y + fx_above(flags, FX_FLAG_BITS));
  vec4 page = fx_pages[fx_masked(flags, FX_PAGE_BITS)];
  vec2 size = fx_pair(frame.x);

  int extra = fx_batch.z + fx_int(tail.w);
#if FX_PIECES
  ivec2 pieces = ivec2(0);  // Their owner, and the index of the first.
  if (fx_has(flags, FX_IS_PIECES)) {
    uvec4 run = fx_record(extra);
    pieces = ivec2(fx_int(run.x), fx_int(run.y));
    extra = fx_batch.z + fx_int(run.z);
  }
#endif
  vec3 tint = vec3(1.0);
  vec2 shares = vec2(65535.0);
  float z = 0.0;
#if FX_STYLED
  if (fx_has(flags, FX_IS_TINTED)) fx_read_tint(extra++, tint, shares);
  if (fx_has(flags, FX_HAS_Z)) z = fx_floats(extra++).x;
#endif
  bool is_active = FX_EFFECTS == 1 && fx_has(flags, FX_IS_ACTIVE);
  fx_load_values(is_active, extra);

#if FX_TRIANGLES
  // The quad's second triangle has no area. The steps of a texel only choose the mip level.
  bool is_triangle = fx_has(flags, FX_IS_TRIANGLE);
  vec4 vertex = vec4(0.0);
  if (is_triangle) {
    ivec3 texels = fx_batch.z + ivec3(fx_int(head.x), fx_int(head.y), fx_int(head.z));
    int own = fx_corner.y > 0.5 ? texels.z : fx_corner.x > 0.5 ? texels.y : texels.x;
    vertex = fx_floats(own);
    fx_read_tint(own + 1, tint, shares);
    z = down.y;
    vec4 a = (fx_floats(texels.y) - fx_floats(texels.x)) * vec4(1.0, 1.0, size);
    vec4 b = (fx_floats(texels.z) - fx_floats(texels.x)) * vec4(1.0, 1.0, size);
    float area = max(abs(a.z * b.w - a.w * b.z), 0.000001);
    right = (a.xy * b.w - b.xy * a.w) / area;
    down = (b.xy * a.z - a.xy * b.z) / area;
  }
#else
  const bool is_triangle = false;
#endif

  vec4 bounds = vec4(0.0, 0.0, size);
  vec4 covered = bounds;
#if FX_CROPPED
  vec4 stored = fx_pair(frame.y).xyxy + vec4(0.0, 0.0, fx_pair(frame.z));
  bool rotated = fx_has(flags, FX_IS_ROTATED);
  vec2 offset = fx_pair(frame.w) + (rotated ? vec2(stored.w, -stored.x) : -stored.xy);
  fx_stored_area = stored;
  fx_to_page = vec4(offset, rotated ? -1.0 : 1.0, 1.0) * page.xyxy;
  fx_to_page.y += page.y < 0.0 ? 1.0 : 0.0;
  bounds = vec4(min(stored.xy, 0.0), max(stored.zw, size));
  covered = is_active ? bounds : vec4(max(bounds.xy, stored.xy - 1.0), min(bounds.zw, stored.zw + 1.0));
#endif
  float state = is_active ? fx_state_active : fx_state_recolored;
  if (fx_head[FX_MARGIN_WORD + 1] != uint(0)) {
    covered = vec4(fx_pair(fx_head[FX_MARGIN_WORD]), fx_pair(fx_head[FX_MARGIN_WORD + 1]));
    state = covered == bounds ? state : fx_state_grown;
  }
#if FX_FIELDS
  fx_give_field(fx_head[FX_FIELD_WORD], fx_head[FX_FIELD_WORD + 1], fx_head[FX_FIELD_WORD + 2]);
#endif
#if FX_BODY
  fx_body_area = vec4(fx_pair(fx_head[FX_BODY_WORD]), fx_pair(fx_head[FX_BODY_WORD + 1])) / size.xyxy;
#endif

  // Pixels that one texel spans along each axis.
  vec4 clip_origin = fx_matrix * vec4(origin, z, 1.0);
  vec2 to_pixels = fx_viewport.xy / clip_origin.w;
  vec2 span = max(vec2(length((fx_matrix * vec4(right, 0.0, 0.0)).xy * to_pixels),
                       length((fx_matrix * vec4(down, 0.0, 0.0)).xy * to_pixels)), 0.000001);
  bool is_white = tint == vec3(1.0) && shares.x == 65535.0;
  shares /= 65535.0;
  state = !is_active && !is_triangle && is_white && page.w < 1.5 ? fx_state_unchanged : state;
  fx_tint = vec4(clamp(tint, 0.0, float(FX_MAX_COLOR)), shares.x);
  fx_frame = vec4(size, fx_unsigned_pair(fx_head[0]) / 65536.0);
  fx_draw = vec4(fx_has(flags, FX_IS_ADDITIVE) ? -shares.y : shares.y, -log2(min(span.x, span.y)),
                 state, float(fx_masked(flags, FX_PAGE_BITS)));
  fx_format = vec4(inversesqrt(span.x * span.y), fx_has(flags, FX_IS_NEAREST) ? 1.0 : page.z,
                   mod(page.w, 2.0), step(1.5, page.w));
  fx_set_up();

  vec2 corner = fx_choose(covered.xy, covered.zw, greaterThan(fx_corner, vec2(0.5)));
#if FX_PIECES
  fx_piece = Piece(0.0, vec2(0.0), vec3(0.0), vec3(0.0), vec2(0.0), vec2(0.0), vec4(0.0), vec2(0.0), vec4(0.0));
  if (fx_has(flags, FX_IS_PIECES)) {
    fx_piece_owner = float(pieces.x);
    corner = fx_piece_corner(float(pieces.y + quad.y), 2.0 * fx_corner - 1.0);
  }
  fx_piece_place = vec4(fx_piece.position.xy, fx_piece.index, fx_piece_owner);
  fx_piece_axes = vec4(fx_piece.right, fx_piece.down);
  fx_piece_source = vec4(fx_piece.uv, fx_piece.span);
  fx_piece_color = fx_piece.color;
  fx_piece_data = fx_piece.data;
#endif
  Vertex v = fx_sprite_vertex(corner);
  fx_uv = v.uv;
  vec2 position = origin + right * v.position.x + down * v.position.y;
#if FX_TRIANGLES
  position = is_triangle ? origin + vertex.xy : position;
  fx_uv = is_triangle ? vertex.zw + fx_nearest / (512.0 * size) : fx_uv;
#endif
  gl_Position = fx_matrix * vec4(position, z, 1.0);
  // Where every line between texels meets pixel centres, as for odd-sized pixel art at a whole
  // position, the quad's edges and the sampler may break the tie in opposite ways and lose a row.
  vec2 tied = step(abs(fract(clip_origin.xy * to_pixels + fx_viewport.xy) - 0.5), vec2(1.0 / 32.0));
  gl_Position.xy += is_triangle ? vec2(0.0) : fx_nearest * tied * vec2(-0.125, 0.125) / to_pixels;
  gl_Position = page.x > 0.0 ? gl_Position : vec4(2.0, 2.0, 2.0, 1.0);
}
