// Reads a SpriteRecord and its SpriteLook; see sprite_shell.hpp.
uniform mat4 fx_matrix;
uniform vec4 fx_viewport;        // Half its size, in xy.
uniform ivec4 fx_batch;          // Texels: the first record, a record's length, the first look.
uniform vec4 fx_page_scales[4];  // 1 / size of each page, and of its distance fields.

vec2 fx_pair(uint bits) {
  return vec2(ivec2(bits & 65535u, bits >> 16));
}

float fx_flag(uint flags, uint flag) {
  return (flags & flag) != 0u ? 1.0 : 0.0;
}

void main() {
  int first = fx_batch.x + (gl_VertexID >> 2) * fx_batch.y;
  vec4 head = uintBitsToFloat(fx_record(first));
  uvec4 tail = fx_record(first + 1);
  vec2 right = head.zw;
  vec2 down = uintBitsToFloat(tail.xy);
  bool is_active = (tail.z & 1u) != 0u;
  int look = fx_batch.z + int(tail.z >> 1) * 4;
  uvec4 basics = fx_record(look);
  uint flags = basics.y;
  vec4 page_scale = fx_page_scales[flags & 3u];

  fx_frame = vec4(fx_pair(basics.x), fx_pair(tail.w) / 65536.0);
  vec2 low = vec2(0.0);
  vec2 high = fx_size;
#if FX_COPY || FX_BARE
  fx_tint = vec4(1.0);
#else
  fx_tint = uintBitsToFloat(fx_record(look + 1));
#endif
#if FX_ATLAS
  uvec4 rect = fx_record(look + 2);
  vec2 trim = fx_pair(rect.z);
  vec2 trim_end = trim + fx_pair(rect.y);
  fx_stored_area = vec4(trim + 0.5, trim_end - 0.5);
  bool rotated = (flags & 4u) != 0u;
  vec2 offset = fx_pair(rect.x) + (rotated ? vec2(trim_end.y, -trim.x) : -trim);
  fx_to_page = vec4(offset, rotated ? -1.0 : 1.0, 1.0) * page_scale.xyxy;
  if (!is_active) {
    low = max(low, trim - 1.0);
    high = min(high, trim_end + 1.0);
  }
#endif
#if FX_MARGINS
  uvec4 margin = fx_record(look + 3);
  low -= fx_pair(margin.x);
  high += fx_pair(margin.y);
#endif
#if FX_FIELDS
  fx_to_field = vec4(fx_pair(basics.w), 1.0, 1.0) * page_scale.zwzw;
#endif

  // Pixels that one texel spans along each axis.
  vec4 origin = fx_matrix * vec4(head.xy, 0.0, 1.0);
  vec2 to_pixels = fx_viewport.xy / origin.w;
  vec2 span = max(vec2(length((fx_matrix * vec4(right, 0.0, 0.0)).xy * to_pixels),
                       length((fx_matrix * vec4(down, 0.0, 0.0)).xy * to_pixels)), 0.000001);
  fx_format = vec4(inversesqrt(span.x * span.y), fx_flag(flags, 8u), fx_flag(flags, 16u),
                   fx_flag(flags, 32u));
  // 1: its quad is just the frame. 2: its texels also pass unchanged.
  float plainness = any(lessThan(low, vec2(0.0))) || any(greaterThan(high, fx_size)) ? 0.0 : 1.0;
  plainness += is_active ? 0.0 : 1.0 - fx_flag(flags, 64u);
  fx_draw = vec4(uintBitsToFloat(basics.z), -log2(min(span.x, span.y)), plainness, float(flags & 3u));
#if FX_BARE
  fx_draw.xy = vec2(1.0, 0.0);  // Constants, which the linker takes out of the varyings.
#endif

  vec2 corner = vec2((gl_VertexID & 1) == 0 ? low.x : high.x, (gl_VertexID & 2) == 0 ? low.y : high.y);
  // A pixel centre on the line between two texels takes the later one, whatever the rounding.
  fx_uv = (corner + fx_nearest / 512.0) / fx_size;
  fx_read_inputs(first + 2);
  Vertex v = Vertex(vec3(corner, 0.0), vec3(0.0, 0.0, 1.0), corner / fx_size, 0.0);
  fx_run_vertex(v);
  gl_Position = fx_matrix * vec4(head.xy + right * v.position.x + down * v.position.y, 0.0, 1.0);
  // Where every line between texels meets pixel centres, as for odd-sized pixel art at a whole
  // position, the quad's edges and the sampler may break the tie in opposite ways and lose a row.
  vec2 tied = step(abs(fract(origin.xy * to_pixels + fx_viewport.xy) - 0.5), vec2(1.0 / 32.0));
  gl_Position.xy += fx_nearest * tied * vec2(-0.125, 0.125) / to_pixels;
}
