// src/gl/sprite/field_passes.glsl, which explains the method, without integers or free loops.
//
// A texel is two 16-bit numbers. From pass 1 on, the first has 12 bits of coverage and a bit for
// each kind of target. Pass 2 sets the second to the distance, in the row, to the kind that the
// texel is not. Pass 3 leaves the two distances as signed square roots, which are finest near 0.

const shared = `
varying vec4 fx_cell;
varying vec2 fx_job;
uniform sampler2D fx_picture;
uniform sampler2D fx_before;
const int fx_largest_side = 16384;
`;

const vertex = `
uniform vec4 fx_to_clip;
uniform ivec4 fx_first;

void main() {
  uvec4 job = fx_record(fx_first.x + fx_quad);
  vec4 cell = vec4(fx_pair(job.x), fx_pair(job.y));
  fx_cell = cell;
  fx_job = vec2(job.z.x, 1.0);
#if FX_PASS == 0
  cell.z = cell.x + 1.0;
#elif FX_PASS == 1
  for (int row = 0; row < fx_largest_side; row++) {
    if (cell.y + float(row) >= cell.w) break;
    fx_job.y = max(fx_job.y, fx_field_texel(fx_before, cell.xy + vec2(0.0, row)).x);
  }
#endif
  gl_Position = vec4(mix(cell.xy, cell.zw, fx_corner) * fx_to_clip.xy + fx_to_clip.zw, 0.0, 1.0);
}
`;

const fragment = `
const int of_body = 4096;
const int is_clear = 8192;
const float far = 511.0;
vec4 cell;

// In 255ths.
float alpha_at(vec2 at) {
  vec2 inside = clamp(at, cell.xy, cell.zw - 1.0) + 0.5;
  return fx_whole(255.0 * textureLod(fx_picture, inside * fx_texel_steps.zw, 0.0).a);
}

uint earlier(vec2 at) {
  bool inside = all(greaterThanEqual(at, cell.xy)) && all(lessThan(at, cell.zw));
  return inside ? fx_field_texel(fx_before, at) : uint(0.0, far);
}

float inset(uint texel, int wanted) {
  float edge = float(fx_masked(texel, 4095)) / 4095.0 - 0.5;
  return fx_has(texel, wanted) ? (wanted == is_clear ? edge : -edge) : 1000.0;
}

void main() {
  cell = fx_whole(fx_cell);
  vec2 at = floor(gl_FragCoord.xy);
  vec2 job = fx_whole(fx_job);
  vec2 result = vec2(0.0);
#if FX_PASS == 0
  for (int x = 0; x < fx_largest_side; x++) {
    if (at.x + float(x) >= cell.z) break;
    result.x = max(result.x, alpha_at(at + vec2(x, 0.0)));
  }
#elif FX_PASS == 1
  float own = alpha_at(at);
  float middle = 0.5 * job.y;
  vec4 around = vec4(alpha_at(at - vec2(1.0, 0.0)), alpha_at(at + vec2(1.0, 0.0)),
                     alpha_at(at - vec2(0.0, 1.0)), alpha_at(at + vec2(0.0, 1.0)));
  bool covers = own >= middle || (own > 0.0 && any(greaterThanEqual(around, vec4(middle))));
  bool shows = own <= middle || (own < job.y && any(lessThanEqual(around, vec4(middle))));
  result.x = fx_whole(own / job.y * 4095.0) + float(covers ? of_body : 0) + float(shows ? is_clear : 0);
#elif FX_PASS == 2
  uint own = earlier(at);
  int wanted = fx_has(own, of_body) ? is_clear : of_body;
  float most = fx_has(own, wanted) ? 0.0 : min(job.x, max(at.x - cell.x, cell.z - 1.0 - at.x));
  result = vec2(own.x, far);
  for (float dx = 1.0; dx < far; dx++) {
    if (dx > most) break;
    if (fx_has(earlier(at - vec2(dx, 0.0)), wanted) || fx_has(earlier(at + vec2(dx, 0.0)), wanted)) {
      result.y = dx;
      break;
    }
  }
#else
  bool inside = fx_has(earlier(at), 2048);
  int wanted = inside ? is_clear : of_body;
  vec2 best = vec2(job.x + 0.5);
  for (float turn = 0.0; turn < 2.0 * far; turn++) {
    float rows = floor(0.5 * turn + 0.75);
    if (rows - 0.5 >= best.x) break;
    float dy = turn < 2.0 * rows ? rows : -rows;
    uint above = earlier(at + vec2(0.0, dy));
    float nearest = fx_has(above, wanted) ? 0.0 : above.y;
    for (float further = 0.0; further < far; further++) {
      float dx = nearest + further;
      vec2 away = vec2(length(vec2(dx, rows)), max(dx, rows));
      if (dx >= far || all(greaterThanEqual(away - 0.5, best))) break;
      best = min(best, away + min(inset(earlier(at + vec2(-dx, dy)), wanted),
                                  inset(earlier(at + vec2(dx, dy)), wanted)));
    }
  }
  best = fx_choose(max(best, 0.0), vec2(far), greaterThan(best, job.xx));
  result = 32768.0 + fx_whole(sqrt(min(best / far, 1.0)) * 32767.0) * (inside ? -1.0 : 1.0);
#endif
  vec2 high = floor((result + 0.5) / 256.0);
  gl_FragColor = vec4(result - 256.0 * high, high).xzyw / 255.0;
}
`;

export function fieldPasses(isVertex: boolean): string {
  return shared + (isVertex ? vertex : fragment);
}
