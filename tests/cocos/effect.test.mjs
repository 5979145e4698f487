import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { browserFaults, macrosOf, readEffect, toGlsl } from "./support/effect.mjs";
import { bothTargets, spritesOnly } from "./support/materials.mjs";
import { program, Project } from "./support/project.mjs";

const project = new Project();
execFileSync(program("actorfx"), ["noise", "--size", "48", "-o", join(project.folder, "picture.png")]);

const subsets = (names) => names.reduce((all, name) => all.concat(all.map((set) => [...set, name])), [[]]);

/** Unbatched, a skeleton unbatched, native, and batched with the rest on, as the import links it. */
const spriteVariants = (names) => [[], ["USE_LOCAL", "TWO_COLORED"], ["USE_FX_RECORDS"], names];

/** What glslang or a browser says against the variants of an effect that `choose` picks; "" if nothing. */
function compile(text, choose) {
  const files = [];
  for (const stage of Object.values(readEffect(text).stages)) {
    for (const on of choose(macrosOf(stage))) {
      const faults = browserFaults(stage, on);
      if (faults.length > 0) return faults.join();
      for (const version of on.includes("USE_FX_VERTICES") || on.length === 0 ? [100, 300, 450] : [100]) {
        files.push(`${files.length}.${stage.kind}`);
        writeFileSync(join(project.folder, files.at(-1)), toGlsl(stage, version, on));
      }
    }
  }
  const { status, stdout } = spawnSync("glslangValidator", files, { cwd: project.folder, encoding: "utf8" });
  return status === 0 ? "" : `failed: ${stdout?.match(/ERROR.*/g).slice(0, 5).join("\n")}`;
}

function checkMaterialFile(stem, passes) {
  const material = JSON.parse(project.read(`${stem}.mtl`));
  assert.equal(material._effectAsset.__uuid__, JSON.parse(project.read(`${stem}.effect.meta`)).uuid);
  for (const [name, value] of Object.entries(material._props[0])) {
    const { value: initial, editor } = passes[0].properties[name];
    assert.ok(editor.tooltip, name);
    if (value.__uuid__) {
      const texture = JSON.parse(project.read(`${stem}.${editor.displayName}.png.meta`)).subMetas["6c48a"];
      assert.deepEqual([texture.uuid, texture.userData.wrapModeS], [value.__uuid__, "repeat"]);
    } else if (typeof value === "number") {
      assert.ok(editor.slide && editor.range[0] <= value && value <= editor.range[1], name);
      assert.equal(value, initial);
    } else {
      assert.equal(value.__type__, editor.type === "color" ? "cc.Color" : `cc.Vec${initial.length}`);
    }
  }
}

for (const [target, materials] of [["sprite", { ...bothTargets, ...spritesOnly }], ["mesh", bothTargets]]) {
  for (const [name, text] of Object.entries(materials)) {
    test(`${name} for a ${target} keeps the rules and compiles`, () => {
      project.export(name, text, target);
      const stem = target === "mesh" ? `${name}-mesh` : name;
      const effect = project.read(`${stem}.effect`);
      // The mesh template's macros do not reach the effects' code, so one material tries every set.
      const choose = target === "sprite" ? spriteVariants : name === "motion" ? subsets : (names) => [[], names];
      assert.equal(compile(effect, choose), "");
      checkMaterialFile(stem, readEffect(effect).passes);
    });
  }
}

test("both sides of a mesh cast its shadow if it can have holes, soft ones too", () => {
  const culled = (stem) => readEffect(project.read(`${stem}-mesh.effect`)).passes
    .filter(({ phase }) => phase?.includes("shadow"))
    .map(({ rasterizerState }) => rasterizerState.cullMode);
  assert.deepEqual(["presets", "burn", "colors"].map(culled), [["none", "none"], ["none", "none"], ["front", "back"]]);
});

test("a user's help text stays text", () => {
  const help = 'a # b }% c /* d // e " f \\ g: $h 闪';
  const declaration = `[params]\ngain = { type = "number", help = '${help}' }`;
  const code = "void on_color(inout Pixel p) { p.rgb *= gain; }  // }% CCProgram";
  writeFileSync(join(project.folder, "own.glsl"), `/* actorfx\n${declaration}\n*/\n${code}\n`);
  project.export("own", '[effects.own]\nsource = "own.glsl"');
  const effect = project.read("own.effect");
  assert.equal(readEffect(effect).passes[0].properties.own_gain.editor.tooltip, help);
  assert.equal(compile(effect, spriteVariants), "");
});

test("the checks themselves fail on broken effects", () => {
  const good = project.read("presets.effect");
  const member = "highp vec4 fx_actor0;";
  for (const [code, from, to] of [
    [2201, "vec3 fx_tint;", "uniform vec3 fx_tint;"],
    [2203, member, `${member} float list[2];`],
    [2204, member, `${member} vec3 three;`],
    [2205, member, `float one; ${member}`],
    [2206, member, `#if A\n${member}\n#endif`],
    [2208, member, `${member} sampler2D map;`],
    [2001, "builtin/uniforms/cc-global", "cc-global"],
    [2401, /precision \w+ float;/g, ""],
    [2407, "out vec4 v_color;", ""],
    [3302, /(flash_amount: \{ value:) 0/, "$1 [0, 0]"],
    [3304, /(flash_amount: .*?fx_actor\d)\.\w/, "$1.xz"],
    [3305, "target: fx_actor0", "target: fx_absent"],
  ]) {
    assert.throws(() => readEffect(good.replace(from, to)), new RegExp(`EFX${code}`));
  }
  for (const [from, to, fault] of [
    ["return unbatched;", "return saturate(unbatched);", /saturate/],
    ["float fx_noise(int", "float fx_noise(sampler2D", /a sampler as a parameter/],
    ["__VERSION__ >= 450", "__VERSION__ >= 999", /not translated/],
    ["return textureLod(fx_map0, uv, 0.0)", "return texture(fx_map0, uv)", /with no level/],
    [/\bunmoved\b/g, "from", /WGSL reserves/],
    ["vec4 fx_light_of(vec4 texel) {", "vec4 other(vec4 texel) {", /no body for fx_light_of/],
  ]) {
    assert.match(compile(good.replace(from, to), spriteVariants), fault);
  }
});

test("a user's effect may pass samplers and use names that WGSL reserves", () => {
  const code = `float read(sampler2D from, vec2 target) { return fx_noise(from, target); }
    void on_color(inout Pixel p) { p.rgb *= read(grain, p.uv) * read(grain, p.uv.yx); }`;
  writeFileSync(join(project.folder, "grainy.glsl"), `/* actorfx\n[params]\ngrain = { type = "noise", default = { size = 16 }, help = "Grain." }\n*/\n${code}\n`);
  project.export("grainy", '[effects.grainy]\nsource = "grainy.glsl"');
  assert.equal(compile(project.read("grainy.effect"), spriteVariants), "");
});
