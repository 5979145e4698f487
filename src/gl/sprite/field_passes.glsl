// Makes the distance fields of flattened pictures, in four passes over their cells. FX_PASS picks one.
//
// A texel outside the body gets the least, over all texels of the body, of the distance to that texel
// plus 0.5 less its coverage: the place of the edge that its alpha implies. One inside gets the same
// to the clear texels, negated. As in separable transforms (Saito and Toriwaki, 1994), rows are
// searched first. A row's nearest texel then bounds all others in it, so the result is exact.

flat FX_VARYING ivec4 fx_cell;  // Its first texel, and one past its last.
flat FX_VARYING vec2 fx_job;    // How far to search; the picture's highest alpha.
uniform sampler2D fx_picture;
uniform highp usampler2D fx_before;  // The result of the pass before.

#if FX_VERTEX
layout(location = 0) in vec2 fx_corner;
uniform vec4 fx_to_clip;  // Scale and offset.
uniform ivec4 fx_first;   // The first FieldTexel, in x.

void main() {
  uvec4 job = fx_record(fx_first.x + (gl_VertexID >> 2));
  vec4 cell = vec4(fx_pair(job.x), fx_pair(job.y));
  fx_cell = ivec4(cell);
  fx_job = vec2(float(job.z), 1.0 / 255.0);
#if FX_PASS == 0
  cell.z = cell.x + 1.0;
#elif FX_PASS == 1
  for (int y = fx_cell.y; y < fx_cell.w; y++) {
    fx_job.y = max(fx_job.y, uintBitsToFloat(texelFetch(fx_before, ivec2(fx_cell.x, y), 0).r));
  }
#endif
  gl_Position = vec4(mix(cell.xy, cell.zw, fx_corner) * fx_to_clip.xy + fx_to_clip.zw, 0.0, 1.0);
}
#else
out uvec4 fx_result;

// From pass 1 on, a texel has 12 bits of coverage, and a bit for each kind of target that it is: of
// the body, and clear. Pass 2 adds, for each kind, 9 bits of distance to the nearest in its row.
const uint fx_target_bit = 4096u;
const int fx_row_shift = 14;
const int fx_far = 511;

// As a share of the highest, so that a ghost that is translucent all over still has a body.
float fx_coverage(ivec2 at) {
  return texelFetch(fx_picture, clamp(at, fx_cell.xy, fx_cell.zw - 1), 0).a / fx_job.y;
}

uint fx_earlier(ivec2 at) {
  bool inside = all(greaterThanEqual(at, fx_cell.xy)) && all(lessThan(at, fx_cell.zw));
  return inside ? texelFetch(fx_before, at, 0).r : 0xffffc000u;
}

// 16 bits: a sign, and the float of 1 more than the size, less its top and its last 12 bits.
uint fx_packed(float size, bool negative) {
  return (floatBitsToUint(size + 1.0) - 0x3f800000u + 0x800u) >> 12 | (negative ? 0x8000u : 0u);
}

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  int search = int(fx_job.x);
#if FX_PASS == 0
  // The highest alpha of each row, in the cell's first column.
  float highest = 0.0;
  for (int x = fx_cell.x; x < fx_cell.z; x++) {
    highest = max(highest, texelFetch(fx_picture, ivec2(x, at.y), 0).a);
  }
  uint result = floatBitsToUint(highest);
#elif FX_PASS == 1
  // Faint texels count only as the antialiasing of an edge, not as a soft shadow or halo.
  float own = fx_coverage(at);
  vec4 around = vec4(fx_coverage(at - ivec2(1, 0)), fx_coverage(at + ivec2(1, 0)),
                     fx_coverage(at - ivec2(0, 1)), fx_coverage(at + ivec2(0, 1)));
  uint level = uint(own * 4095.0 + 0.5);
  bool of_body = own >= 0.5 || (level > 0u && any(greaterThanEqual(around, vec4(0.5))));
  bool is_clear = own <= 0.5 || (level < 4095u && any(lessThanEqual(around, vec4(0.5))));
  uint result = level | (of_body ? fx_target_bit : 0u) | (is_clear ? 2u * fx_target_bit : 0u);
#elif FX_PASS == 2
  // A texel is a target of at least one kind, so only the other is looked for.
  uint own = fx_earlier(at);
  uint wanted = ~own & 3u * fx_target_bit;
  int most = wanted == 0u ? 0 : min(search, max(at.x - fx_cell.x, fx_cell.z - 1 - at.x));
  int nearest = wanted == 0u ? 0 : fx_far;
  for (int dx = 1; dx <= most; dx++) {
    if (((fx_earlier(at - ivec2(dx, 0)) | fx_earlier(at + ivec2(dx, 0))) & wanted) != 0u) {
      nearest = dx;
      break;
    }
  }
  uint result = own | uint(nearest) << fx_row_shift + (wanted == fx_target_bit ? 0 : 9);
#else
  bool inside = (fx_earlier(at) & 4095u) >= 2048u;
  uint wanted = inside ? 2u * fx_target_bit : fx_target_bit;
  vec2 best = vec2(fx_job.x + 0.5);  // Round and square.
  // Rows 0, 1, -1, 2, -2 and so on, while one could hold something nearer.
  for (int turn = 0; float((turn + 1) >> 1) - 0.5 < best.x; turn++) {
    int dy = (turn & 1) == 1 ? (turn + 1) >> 1 : -(turn >> 1);
    int dx = int(fx_earlier(at + ivec2(0, dy)) >> fx_row_shift + (inside ? 9 : 0)) & fx_far;
    for (; dx < fx_far; dx++) {
      vec2 steps = vec2(ivec2(dx, abs(dy)));
      vec2 away = vec2(length(steps), max(steps.x, steps.y));
      if (all(greaterThanEqual(away - 0.5, best))) break;
      uvec2 both = uvec2(fx_earlier(at + ivec2(-dx, dy)), fx_earlier(at + ivec2(dx, dy)));
      vec2 inset = (vec2(both & 4095u) / 4095.0 - 0.5) * (inside ? 1.0 : -1.0);
      inset = mix(inset, vec2(1000.0), equal(both & wanted, uvec2(0u)));
      best = min(best, away + min(inset.x, inset.y));
    }
  }
  best = mix(max(best, 0.0), vec2(float(fx_far)), greaterThan(best, vec2(fx_job.x)));
  uint result = fx_packed(best.x, inside) | fx_packed(best.y, inside) << 16;
#endif
  fx_result = uvec4(result);
}
#endif
