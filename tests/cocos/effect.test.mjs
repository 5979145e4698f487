import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { macrosOf, readEffect, toGlsl } from "./support/effect.mjs";
import { bothTargets, spritesOnly } from "./support/materials.mjs";
import { program, Project } from "./support/project.mjs";

const project = new Project();
execFileSync(program("actorfx"), ["noise", "--size", "48", "-o", join(project.folder, "picture.png")]);

const subsets = (names) => names.reduce((all, name) => all.concat(all.map((set) => [...set, name])), [[]]);

/** What glslang says against the variants of an effect that `choose` picks; "" if nothing. */
function compile(text, choose) {
  const files = [];
  for (const stage of Object.values(readEffect(text).stages)) {
    for (const on of choose(macrosOf(stage))) {
      for (const version of [100, 300]) {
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
      const choose = target === "sprite" || name === "motion" ? subsets : (names) => [[], names];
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
  assert.equal(compile(effect, subsets), "");
});

test("the checks themselves fail on broken effects", () => {
  const good = project.read("presets.effect");
  const member = "highp vec4 fx_actor0;";
  for (const [code, from, to] of [
    [2201, "vec3 fx_right;", "uniform vec3 fx_right;"],
    [2203, member, `${member} float list[2];`],
    [2204, member, `${member} vec3 three;`],
    [2205, member, `float one; ${member}`],
    [2206, member, `#if A\n${member}\n#endif`],
    [2208, member, `${member} sampler2D map;`],
    [2001, "builtin/uniforms/cc-global", "cc-global"],
    [2401, "precision highp float;", ""],
    [2407, "out vec4 v_color;", ""],
    [3302, /(flash_amount: \{ value:) 0/, "$1 [0, 0]"],
    [3304, /(flash_amount: .*?fx_actor\d)\.\w/, "$1.xz"],
    [3305, "target: fx_actor0", "target: fx_absent"],
  ]) {
    assert.throws(() => readEffect(good.replace(from, to)), new RegExp(`EFX${code}`));
  }
  const onlyUnbatched = good.replace(/flash_amount = fx_actor/, "flash_amount = saturate(1.0) * fx_actor");
  assert.match(compile(onlyUnbatched, subsets), /saturate/);
});
