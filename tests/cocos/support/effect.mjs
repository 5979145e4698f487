// Our own reading of an .effect file: the rules that the editor's compiler enforces, and plain GLSL
// for glslang and WebGL. The engine's chunks are replaced by the least that draws a surface unlit.

import yaml from "js-yaml";

const surfaceVaryings = (way) => `
  ${way} highp vec3 FSInput_worldPos; ${way} vec3 FSInput_worldNormal; ${way} vec2 FSInput_texcoord;
  ${way} vec4 FSInput_vertexColor; ${way} vec3 FSInput_worldTangent; ${way} float FSInput_mirrorNormal;`;
const globals = "uniform highp mat4 cc_matView, cc_matProj, cc_matViewProj; uniform mediump vec4 cc_screenSize;";
const vertexMain = `void main() {
  SurfacesStandardVertexIntermediate In;
  In.position = vec4(a_position, 1.0);
  In.normal = a_normal;
  In.texCoord = a_texCoord;
  SurfacesVertexModifyLocalSharedData(In);
  FSInput_worldPos = In.worldPos = (cc_matWorld * In.position).xyz;
  In.worldNormal = cc_matWorld * vec4(In.normal, 0.0);
  FSInput_worldNormal = In.worldNormal.xyz;
  FSInput_texcoord = In.texCoord;
  gl_Position = In.clipPos = cc_matViewProj * vec4(In.worldPos, 1.0);
  #ifdef CC_SURFACES_VERTEX_MODIFY_CLIP_POS
    gl_Position = SurfacesVertexModifyClipPos(In);
  #endif
}`;
const sceneMain = `uniform vec4 cc_backLight;
void main() {
  vec4 base = SurfacesFragmentModifyBaseColorAndTransparency();
  vec3 light = base.rgb * (gl_FrontFacing || fx_is_hull ? vec3(1.0) : cc_backLight.rgb) + SurfacesFragmentModifyEmissive();
  gl_FragColor = vec4(fx_encode(clamp(light, 0.0, 1.0)), base.a);
}`;
const shadowMain = "void main() { SurfacesFragmentAlphaClipOnly(); }";

const chunks = {
  "builtin/uniforms/cc-global": globals,
  "builtin/uniforms/cc-local": "uniform highp mat4 cc_matWorld;",
  "builtin/internal/sprite-texture": "uniform sampler2D cc_spriteTexture;",
  "surfaces/effect-macros/common-macros": "",
  "surfaces/includes/common-vs": `${globals} ${surfaceVaryings("out")}
    uniform highp mat4 cc_matWorld, cc_matLightViewProj; uniform mediump vec4 cc_shadowWHPBInfo;
    in vec3 a_position; in vec3 a_normal; in vec2 a_texCoord;
    struct SurfacesStandardVertexIntermediate {
      vec4 position; vec3 normal; vec2 texCoord; vec3 worldPos; vec4 clipPos; vec4 worldNormal;
    };`,
  "surfaces/includes/common-fs": `${globals} ${surfaceVaryings("in")}
    vec3 SRGBToLinear(vec3 color) { return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, step(color, vec3(0.04045))); }
    vec3 CalculateNormalFromTangentSpace(vec3 bump, float size, vec3 n, vec3 t, float sign) { return n; }`,
  "surfaces/includes/standard-vs": "",
  "surfaces/includes/standard-fs": "",
  "lighting-models/includes/standard": "",
  "shading-entries/main-functions/render-to-scene/vs": vertexMain,
  "shading-entries/main-functions/render-to-shadowmap/vs": vertexMain,
  "shading-entries/main-functions/render-planar-shadow/vs": vertexMain,
  "shading-entries/main-functions/render-to-scene/fs": sceneMain,
  "shading-entries/main-functions/render-to-shadowmap/fs": shadowMain,
  "shading-entries/main-functions/render-planar-shadow/fs": shadowMain,
};

const BLOCK = /uniform\s+\w+\s*\{([^}]*)\}([^;]*);/g;
const FLOATS = { float: 1, vec2: 2, vec4: 4 };

function demand(holds, code, subject) {
  if (!holds) throw new Error(`EFX${code}: ${subject}`);
}

/** The uniforms of some code, by name: a number of floats, or "sampler". */
function uniformsOf(code) {
  const uniforms = {};
  for (const [, members, after] of code.matchAll(BLOCK)) {
    demand(!members.includes("#"), 2206, members);
    demand(!members.includes("sampler"), 2208, members);
    demand(after.trim() === "", 2209, after);
    let offset = 0;
    for (const [, type, name, array] of members.matchAll(/(\w+)\s+(\w+)\s*(\[\d+\])?;/g)) {
      demand(type in FLOATS, 2204, name);
      demand(!array || type === "vec4", 2203, name);
      demand(offset % FLOATS[type] === 0, 2205, name);
      offset += uniforms[name] = FLOATS[type];
    }
  }
  for (const [, type, name] of code.replace(BLOCK, "").matchAll(/uniform\s+(?:\w+p\s+)?(\w+)\s+(\w+)/g)) {
    demand(type === "sampler2D" || name.startsWith("cc_"), 2201, name);
    uniforms[name] = "sampler";
  }
  return uniforms;
}

function checkProperties(properties, uniforms) {
  for (const [name, { value, target = name }] of Object.entries(properties ?? {})) {
    const [uniform, swizzle] = target.split(".");
    demand(uniform in uniforms, 3305, name);
    demand("xyzw".slice(0, uniforms[uniform] || undefined).includes(swizzle ?? "") || uniforms[uniform] === "sampler", 3304, name);
    const given = typeof value === "string" ? "sampler" : [value].flat().filter(Number.isFinite).length;
    demand(given === (swizzle?.length ?? uniforms[uniform]), 3302, name);
  }
}

/** Throws on a broken rule. Returns the passes, and each stage's code by its name in them. */
export function readEffect(text) {
  // Like the real one, this cuts out comments with no regard to quotes.
  const header = /CCEffect\s*%\{([^]*?)\}%/.exec(text.replace(/#.*/g, ""));
  const passes = yaml.load(header[1]).techniques.flatMap((technique) => technique.passes);
  const programs = { ...chunks };
  const bare = text.replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
  for (const [, name, code] of bare.matchAll(/CCProgram\s+([\w-]+)\s*%\{([^]*?)\}%/g)) programs[name] = code;
  const expand = (name) => {
    demand(name in programs, 2001, name);
    return programs[name].replace(/#include <(.*)>/g, (_, included) => expand(included));
  };

  const stages = {};
  for (const pass of passes) {
    demand(pass.priority !== "transparent", 3000, pass.priority);
    for (const kind of ["vert", "frag"]) {
      const [program, entry] = pass[kind].split(":");
      const code = expand(program);
      demand(/precision\s+\w+p\s+float/.test(code), 2401, program);
      demand(!/\btexture\b(?!\s*\()/.test(code), 2402, program);
      stages[pass[kind]] = { kind, entry, code };
    }
    const [vertex, fragment] = [stages[pass.vert].code, stages[pass.frag].code];
    checkProperties(pass.properties, { ...uniformsOf(vertex), ...uniformsOf(fragment) });
    for (const [, type, name] of fragment.matchAll(/\bin\s+(?:\w+p\s+)?(\w+)\s+(\w+);/g)) {
      demand(new RegExp(`\\bout\\s+(\\w+p\\s+)?${type}\\s+${name};`).test(vertex), 2407, name);
    }
  }
  return { passes, stages };
}

export function macrosOf({ code }) {
  return [...new Set(code.match(/#if .*/g).join().match(/\b[A-Z]\w+/g))];
}

/** The lines of a stage that one variant keeps. */
function preprocessed({ code }, version, on) {
  const holds = (test) => new Function(`return ${test.replace("__VERSION__", version).replace(/[A-Z]\w+/g, (name) => on.includes(name))}`)();
  const open = [];
  const keeps = (line) => {
    const [, word, test] = /^\s*#(if|elif|else|endif)\w*(.*)/.exec(line) ?? [];
    if (word === "if") open.push({});
    if (word === "endif") open.pop();
    else if (word) open.push(((taken) => ({ taken, on: !taken && (word === "else" || holds(test)) }))(Object.values(open.pop()).some(Boolean)));
    return !word && open.every((branch) => branch.on);
  };
  return code.split("\n").filter(keeps).join("\n");
}

/**
 * What browsers refuse and glslang does not: in WebGL a call of a function with no body, and for
 * WebGPU whatever the engine's translation to WGSL cannot take.
 */
export function browserFaults(stage, on) {
  const code = preprocessed(stage, 450, on);
  const bodiless = Array.from(code.matchAll(/^\s*(?!return)\w+ (fx_\w+)\([\w ,]*\);/gm), (match) => match[1]).filter(
    (name) => code.split(`${name}(`).length > 2 && !new RegExp(`\\w ${name}\\([\\w ,]*\\) \\{`).test(code),
  );
  const rules = {
    "a sampler as a parameter": /[(,]\s*(\w+p )?sampler2D/,
    "a read that is not translated": /textureGrad|textureProj|textureOffset/,
    // These three are read once, outside all branches.
    "a read that may be in a branch, with no level": /\btexture\((?!normalMap|pbrMap|emissiveMap)/,
    "a word that WGSL reserves": /\b(from|target|type|set|self|of|new|final|match|move|pass|ref|use|where|with)\b/,
  };
  const faults = Object.keys(rules).filter((rule) => rules[rule].test(code));
  const opening = /^\s*(#if (\w+) && !\2\s+(in|out) [\w ]+;\s+#endif\s+)?precision highp float;/.exec(stage.code);
  if (code.includes("SurfacesFragmentAlphaClipOnly") && !opening?.[1]) faults.push("a shadow's varying after ours");
  if (!opening) faults.push("no precision in the first line");
  if (/FSInput_worldPos[^]*\b(v_rest_position|a_fx0);/.test(code.replace(/=.*/g, ""))) faults.push("locations after the engine's");
  return faults.concat(bodiless.map((name) => `no body for ${name}`));
}

/** The code with its uniforms taken out of their blocks. */
export function withoutBlocks(code) {
  return code.replace(BLOCK, (_, members) => members.replace(/\S[^;]*;/g, "uniform $&"));
}

/** One variant of a stage, with the macros in `on` set. `version` is 100, 300 or 450. */
export function toGlsl(stage, version, on) {
  const isVertex = stage.kind === "vert";
  let code = stage.code.replace(/#pragma.*/g, "");
  let output = isVertex ? "gl_Position" : "gl_FragColor";
  if (version === 100) {
    code = withoutBlocks(code)
      .replace(/\bin(\s+(?:\w+\s+){1,2}\w+;)/g, isVertex ? "attribute$1" : "varying$1")
      .replace(/\bout(\s+(?:\w+\s+){1,2}\w+;)/g, "varying$1")
      .replace(/\btexture\(/g, "texture2D(");
  } else if (!isVertex) {
    output = "cc_FragColor";
    code = `out highp vec4 ${output};\n${code.replaceAll("gl_FragColor", output)}`;
  }
  const defines = macrosOf(stage).map((name) => `#define ${name} ${on.includes(name) ? 1 : 0}\n`);
  const main = stage.entry ? `\nvoid main() { ${output} = ${stage.entry}(); }\n` : "\n";
  return `#version ${version === 300 ? "300 es" : version}\n${defines.join("")}${code}${main}`;
}
