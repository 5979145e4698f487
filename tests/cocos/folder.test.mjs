// The command, run again over a folder that it has filled.

import assert from "node:assert/strict";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Project } from "./support/project.mjs";

const material = (width) => `[effects.dissolve]\nnoise = { size = 16 }\nedge_width = ${width}`;

function contents({ assets }) {
  const files = readdirSync(assets, { recursive: true }).filter((name) => name !== "actorfx");
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(assets, name), "latin1")]));
}

test("a changed material, exported over the old one, gives the bytes of a first export", () => {
  const [again, first] = [new Project(), new Project()];
  again.export("zombie", material(0.5));
  again.export("zombie", material(0.25));
  first.export("zombie", material(0.25));
  assert.deepEqual(contents(again), contents(first));
  assert.match(again.read("zombie.mtl"), /"dissolve_edge_width": 0.25/);
});

test("an edited file stops an export that would change it, until --force", () => {
  const project = new Project();
  project.export("zombie", material(0.5));
  appendFileSync(join(project.assets, "zombie.effect"), "// mine\n");
  const edited = contents(project);
  project.export("zombie", material(0.5));
  assert.throws(() => project.export("zombie", material(0.25)), { status: 1, message: /zombie\.effect.*--force/ });
  assert.deepEqual(contents(project), edited);
  project.export("zombie", material(0.25), "sprite", "--force");
  assert.doesNotMatch(project.read("zombie.effect"), /mine/);
});
