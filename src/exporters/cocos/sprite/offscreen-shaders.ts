// The passes that flatten actors and make their distance fields, as the C++ renderer does. They are
// written for GLSL ES 1.00 and textures of 8 bits, and given the words of later versions.
//
// A texel outside the body gets the least, over all texels of the body, of the distance to that texel
// plus 0.5 less its coverage. One inside gets the same to the clear texels, negated. Rows are searched
// first; a row's nearest texel then bounds all others in it.

export type GlslVersion = 100 | 300 | 450;

/** Every pass has these vertices. */
const vertex = `
  attribute(0) vec4 a_place;   // In clip space, and in the source.
  attribute(1) vec4 a_first;
  attribute(2) vec4 a_second;
  varying(0) vec2 v_source;
  varying(1) vec4 v_first;
  varying(2) vec4 v_second;

  void main() {
    v_source = a_place.zw;
    v_first = a_first;
    v_second = a_second;
    gl_Position = vec4(a_place.xy, 0.0, 1.0);
  }`;

/** v_first is the colour; v_second is the dark colour, and the style. */
const flatten = `
  bool has(float bit) {
    return fract((v_second.w + 0.5) / (2.0 * bit)) > 0.5;
  }

  void main() {
    vec4 texel = sourceAt(v_source);
    texel.a = has(8.0) ? sourceAt(v_source + vec2(0.0, 0.5)).r : texel.a;
    vec3 rgb = has(1.0) ? texel.rgb : texel.rgb * texel.a;
    rgb = has(4.0) ? vec3(dot(rgb, vec3(0.2126, 0.7152, 0.0722))) : rgb;
    gl_FragColor = vec4(rgb * v_first.rgb + (texel.a - rgb) * v_second.rgb, has(2.0) ? 0.0 : texel.a) * v_first.a;
  }`;

/** v_first is the cell; v_second is the size of a texel in uv, and how far to search. */
const inCell = `
  vec4 texelAt(vec2 at) {
    return sourceAt((at + 0.5) * v_second.xy);
  }

  bool isInCell(vec2 at) {
    return all(greaterThan(vec4(at, v_first.zw), vec4(v_first.xy, at + 1.0) - 0.5));
  }`;

/** Gives a texel's coverage, its kinds, and how far along its row the nearest of each kind is. */
const rows = `${inCell}
  // Whether it is of the body, and whether it is clear. Faint texels count only as the antialiasing
  // of an edge, not as a soft shadow or halo.
  vec2 kindsAt(vec2 at) {
    if (!isInCell(at)) return vec2(0.0);
    float own = texelAt(at).a;
    vec2 range = vec2(own);
    if (own > 0.0 && own < 1.0) {
      vec4 around = vec4(texelAt(at - vec2(1.0, 0.0)).a, texelAt(at + vec2(1.0, 0.0)).a,
                         texelAt(at - vec2(0.0, 1.0)).a, texelAt(at + vec2(0.0, 1.0)).a);
      range = vec2(max(own, max(max(around.x, around.y), max(around.z, around.w))),
                   min(own, min(min(around.x, around.y), min(around.z, around.w))));
    }
    return vec2(step(0.5, range.x), step(range.y, 0.5));
  }

  void main() {
    vec2 at = floor(v_source);
    vec2 kinds = kindsAt(at);
    vec2 nearest = 255.0 - 255.0 * kinds;
    for (int i = 1; i < 255; i++) {
      vec2 away = vec2(float(i), 0.0);
      if (away.x > v_second.z + 0.5 || max(nearest.x, nearest.y) < 255.0) break;
      nearest = min(nearest, mix(vec2(255.0), away.xx, max(kindsAt(at - away), kindsAt(at + away))));
    }
    gl_FragColor = vec4(texelAt(at).a, vec3(kinds.x + 2.0 * kinds.y, nearest) / 255.0);
  }`;

/** Gives the round and the square distance, each in two bytes: 128ths of a texel, from -256. */
const columns = `${inCell}
  bool inside;

  vec4 bytesAt(vec2 at) {
    return isInCell(at) ? floor(texelAt(at) * 255.0 + 0.5) : vec4(0.0, 0.0, 255.0, 255.0);
  }

  float insetAt(vec2 at) {
    vec4 bytes = bytesAt(at);
    bool wanted = inside ? bytes.y > 1.5 : abs(bytes.y - 2.0) == 1.0;
    return wanted ? (bytes.x / 255.0 - 0.5) * (inside ? 1.0 : -1.0) : 1000.0;
  }

  void main() {
    vec2 at = floor(v_source);
    inside = texelAt(at).x >= 0.5;
    vec2 best = vec2(v_second.z + 0.5);
    // Rows 0, 1, -1, 2, -2 and so on, while one could hold something nearer.
    for (int turn = 0; turn < 510; turn++) {
      float rise = floor(float(turn + 1) * 0.5);
      if (rise - 0.5 >= best.x) break;
      vec2 row = at + vec2(0.0, float(turn) < 2.0 * rise ? rise : -rise);
      vec4 bytes = bytesAt(row);
      float nearest = inside ? bytes.w : bytes.z;
      for (int i = 0; i < 64; i++) {
        vec2 run = vec2(nearest + float(i), 0.0);
        vec2 away = vec2(length(vec2(run.x, rise)), max(run.x, rise));
        if (run.x >= 255.0 || all(greaterThanEqual(away - 0.5, best))) break;
        best = min(best, away + min(insetAt(row - run), insetAt(row + run)));
      }
    }
    best = mix(max(best, 0.0), vec2(255.0), step(v_second.z + 0.01, best));
    vec2 steps = floor(((inside ? -best : best) + 256.0) * 128.0 + 0.5);
    vec2 high = floor(steps / 256.0);
    gl_FragColor = vec4(high, steps - 256.0 * high).xzyw / 255.0;
  }`;

export const passes = { flatten, rows, columns };

/** The engine adds the #version line. */
export function offscreenSources(pass: keyof typeof passes, version: GlslVersion): { vert: string; frag: string } {
  const declare = (code: string, way: string): string =>
    code.replace(/(attribute|varying)\((\d)\)/g, (_, kind: string, location: string) => {
      if (version === 100) return kind;
      return (version === 450 ? `layout(location = ${location}) ` : "") + (kind === "attribute" ? "in" : way);
    });
  const frag = `
    varying(0) vec2 v_source;
    varying(1) vec4 v_first;
    varying(2) vec4 v_second;
    ${version === 450 ? "layout(set = 1, binding = 0) " : ""}uniform highp sampler2D fx_source;
    ${version === 100 ? "" : "layout(location = 0) out vec4 fx_color;"}

    vec4 sourceAt(vec2 uv) {
      return ${version === 100 ? "texture2D(fx_source, uv)" : "textureLod(fx_source, uv, 0.0)"};
    }
    ${version === 100 ? passes[pass] : passes[pass].replace("gl_FragColor", "fx_color")}`;
  const precision = "precision highp float;\n";
  return { vert: precision + declare(vertex, "out"), frag: precision + declare(frag, "in") };
}
