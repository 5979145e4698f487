import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import test from "node:test";
import ts from "typescript";
import { Project } from "./support/project.mjs";

const engine = join(createRequire(import.meta.url).resolve("@cocos/creator-types/package.json"), "../engine");

// The editor writes this module's declaration into each project; the package lacks it.
const environment = `declare module "cc/env" { export * from "cc/editor/populate-internal-constants"; }`;

const game = `
import { Color, Node, tween, Vec2 } from "cc";
import { ActorFx } from "./actorfx/ActorFx";
import type { ZombieFx } from "./ZombieFx";

export async function fight(fx: ZombieFx, node: Node): Promise<boolean> {
  void fx.play("hit", { speed: 2, set: { "flash.color": Color.RED } });
  fx.set("flow.velocity", new Vec2(1, 0));
  tween(fx).to(1, { dissolveAmount: 1 }).start();
  node.on(ActorFx.CLIP_ENDED, () => node.getComponent(ActorFx)?.stop());
  void fx.play("die", { reverse: true, onMarker: (name) => node.emit(name.toUpperCase()) });
  fx.set("flow.velocity", node.worldPosition);
  fx.stop("hit", { fade: 0.2 });
  fx.stop({ fade: 0.2 });
  fx.reset();
  ActorFx.setFlashLimit({ rate: 2 });
  // @ts-expect-error: the material has no such clip.
  void fx.play("dye");
  // @ts-expect-error: this one is not per actor.
  fx.set("dissolve.edge_width", 1);
  // @ts-expect-error: a colour is not one number.
  fx.set("flash.color", 1);
  fx.set("flash.amount", fx.get("flash.amount") + fx.get("flow.velocity").x + fx.get("flash.color")[3]);
  return (await fx.play("die")) === "finished";
}`;

test("exported scripts, and a game that uses them, pass strict checks against the engine's types", () => {
  const project = new Project();
  const material = 'use = ["hit", "die", "select", "shatter"]\nper_actor = ["flash.color", "flow.velocity"]\n[effects.flow]\n';
  project.export("zombie", material);
  project.export("zombie", material, "mesh");
  project.export("sprite", "");
  project.export("2 僵尸", String.raw`[clips."*/ \" \\ ${"${x}"} \n"]` + "\nflash.amount = 1");
  writeFileSync(join(project.assets, "game.ts"), game);
  writeFileSync(join(project.assets, "env.d.ts"), environment);

  const scripts = readdirSync(project.assets).filter((name) => name.endsWith(".ts"));
  const files = [join(engine, "cc.d.ts"), join(engine, "cc.editor.d.ts")];
  // As in the tsconfig that the editor writes, and stricter.
  const { options } = ts.convertCompilerOptionsFromJson(
    {
      target: "ES2015",
      module: "ES2015",
      moduleResolution: "node",
      experimentalDecorators: true,
      isolatedModules: true,
      strict: true,
      noUnusedLocals: true,
      skipLibCheck: true,
      types: [],
    },
    ".",
  );
  const program = ts.createProgram(files.concat(scripts.map((name) => join(project.assets, name))), options);
  const host = { getCanonicalFileName: String, getCurrentDirectory: () => project.assets, getNewLine: () => "\n" };
  assert.equal(scripts.length, 6);
  // A build with mangleProtected renames the engine's members that begin so, all but this public one.
  for (const name of readdirSync(join(project.assets, "actorfx")).filter((each) => each.endsWith(".ts"))) {
    assert.doesNotMatch(project.read(`actorfx/${name}`), /\._(?!uiProps)/, name);
  }
  assert.equal(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host), "");
});
