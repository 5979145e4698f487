// What a component does whatever it draws. tests/cocos/player.test.mjs holds the rules of clips.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { cc, clearScene, log, modules, Node, tick } from "./support/engine.mjs";
import { Project } from "./support/project.mjs";
import { addSprite } from "./support/sprites.mjs";

const project = new Project();
project.export(
  "zombie",
  `use = ["hit", "die"]
   per_actor = ["flash.color", "flow.offset"]
   [effects.flow]
   [clips.stun]
   retrigger = "ignore"
   markers = [[0.25, "stars"], [1, "awake"]]
   flash.amount = { from = 1, to = 0, duration = 1 }`,
);
project.export("ghost", 'use = ["hit"]');
const load = await project.loader(modules());
const { ZombieFx } = load("ZombieFx");
const material = project.material("zombie");

function spawn(properties = {}) {
  const node = new Node("zombie");
  return { node, sprite: addSprite(node), fx: node.addComponent(ZombieFx, { material, ...properties }) };
}

const outcome = (promise) => Promise.race([promise, new Promise((done) => setImmediate(done, "pending"))]);

test.beforeEach(clearScene);

test("a promise finishes with its clip, which also raises one event", async () => {
  const { fx, node } = spawn();
  const events = [];
  node.on(ZombieFx.CLIP_ENDED, (clip) => events.push(clip));
  const dying = fx.play("die");
  tick(1.99);
  assert.equal(await outcome(dying), "pending");
  tick(0.01);
  tick(1);
  assert.equal(await outcome(dying), "finished");
  assert.deepEqual(events, ["die"]);
  assert.equal(fx.dissolveAmount, 1);
});

for (const [cause, cancel] of Object.entries({
  stop: ({ fx }) => fx.stop("die"),
  "stopping all": ({ fx }) => fx.stop(),
  "a fading stop": ({ fx }) => fx.stop("die", { fade: 1 }),
  reset: ({ fx }) => fx.reset(),
  "a restart": ({ fx }) => void fx.play("die"),
  deactivation: ({ node }) => (node.active = false),
  destruction: ({ fx }) => fx.onDestroy(),
})) {
  test(`a promise is cancelled by ${cause}`, async () => {
    const actor = spawn();
    const dying = actor.fx.play("die");
    cancel(actor);
    assert.equal(await outcome(dying), "cancelled");
  });
}

test("an ignored retrigger settles with the play that goes on", async () => {
  const { fx } = spawn();
  fx.play("stun");
  tick(0.5);
  const again = fx.play("stun");
  assert.equal(await outcome(again), "pending");
  tick(0.5);
  assert.equal(await outcome(again), "finished");
});

test("a play on an inactive node runs if the node is activated in that frame, or is cancelled", async () => {
  const [late, never] = [spawn(), spawn()];
  late.node.active = never.node.active = false;
  const plays = [late.fx.play("hit"), never.fx.play("hit")];
  late.node.active = true;
  tick(0.2);
  assert.deepEqual(await Promise.all(plays.map(outcome)), ["finished", "cancelled"]);
});

test("a pooled node starts clean", () => {
  const { fx, node } = spawn();
  fx.play("die");
  tick(3);
  Object.assign(fx, { paused: true, timeScale: 0.5 });
  node.active = false;
  node.active = true;
  fx.play("hit");
  tick(0.1);
  assert.equal(fx.dissolveAmount, 0);
  assert.equal(fx.get("flash.amount"), 0.5);
});

test("wrong names and numbers are reported and change nothing", async () => {
  const { fx } = spawn();
  log.length = 0;
  assert.equal(await fx.play("constructor"), "cancelled");
  assert.equal(await fx.play("hit", { speed: 0 }), "cancelled");
  assert.equal(await fx.play("hit", { set: { "flash.color": 1 } }), "cancelled");
  fx.set("flash.amount", NaN);
  fx.set("flash.amount", undefined);
  fx.timeScale = Infinity;
  fx.stop("hit", { fade: -1 });
  ZombieFx.setFlashLimit({ strength: 2 });
  assert.equal(log.length, 8);
  assert.match(log[0], /zombie\.mtl: there is no clip "constructor"; it has .*hit/);
  assert.deepEqual([fx.flashAmount, fx.timeScale, fx.playing("hit")], [0, 1, false]);
});

test("get gives a number, a vector or a linear colour", () => {
  const { fx } = spawn();
  fx.set("flow.offset", new cc.Vec2(0.25, -0.5));
  fx.set("flash.color", new cc.Color(255, 0, 0, 0));
  assert.deepEqual(fx.get("flow.offset"), new cc.Vec2(0.25, -0.5));
  assert.deepEqual(fx.get("flash.color"), [1, 0, 0, 0]);
});

test("options may be null", async () => {
  const { fx } = spawn();
  const hit = fx.play("hit", null);
  fx.stop("die", null);
  tick(1);
  assert.deepEqual([await outcome(hit), log], ["finished", []]);
});

test("markers reach the play's own listener and the node, in order and before the end", () => {
  const { fx, node } = spawn();
  const heard = [];
  node.on(ZombieFx.CLIP_MARKER, (marker, clip) => heard.push(`${clip} passed ${marker}`));
  node.on(ZombieFx.CLIP_ENDED, (clip) => heard.push(`${clip} ended`));
  fx.play("stun", { onMarker: (name) => heard.push(name) });
  tick(2);
  fx.play("stun", { reverse: true });
  tick(0.8);
  const forwards = ["stars", "stun passed stars", "awake", "stun passed awake", "stun ended"];
  assert.deepEqual(heard, [...forwards, "stun passed awake", "stun passed stars"]);
});

test("a flash limit holds for every actor, and has a World's defaults", (t) => {
  t.after(() => ZombieFx.setFlashLimit(null));
  const { fx } = spawn();
  fx.play("hit");
  load("GhostFx").GhostFx.setFlashLimit({});
  assert.equal(fx.flashAmount, Math.fround(0.35));
});

test("a persistent node keeps its plays through a change of scene, but not through a pool", () => {
  const { fx, node } = spawn();
  node.persists = true;
  fx.play("die");
  node.activate(false);
  node.activate(true);
  tick(0.1);
  assert.equal(fx.playing("die"), true);
  node.active = false;
  assert.equal(fx.playing("die"), false);
});

for (const [fault, setUp, message] of [
  ["no material", () => spawn({ material: null }), /has no material. Drag zombie.mtl/],
  ["another material", () => spawn({ material: project.material("ghost") }), /not its component's.*Drag zombie.mtl/],
  ["no renderer", () => new Node("empty").addComponent(ZombieFx, { material }).play("die"), /"empty" has no renderer/],
  [
    "an earlier export's component",
    () => Object.defineProperty(spawn().fx, "definition", { value: { ...new ZombieFx().definition, signature: undefined } }),
    /earlier actorfx. Export the material of zombie.mtl again/,
  ],
]) {
  test(`${fault} is named once, and the sprite stays as it is`, () => {
    setUp();
    tick(0.1);
    assert.ok(tick(0.1).every((draw) => !draw.buffer));
    assert.equal(log.length, 1);
    assert.match(log[0], message);
  });
}

test("of two components on a node the first draws, until it is disabled", () => {
  const { fx, node } = spawn();
  const other = project.material("ghost");
  node.addComponent(load("GhostFx").GhostFx, { material: other });
  tick(0);
  assert.deepEqual(tick(0).map((draw) => draw.material.source), [material]);
  assert.match(log.join(), /^[^\n]*has ghost.mtl, but "zombie" already shows zombie.mtl[^:]*$/);
  fx.enabled = false;
  fx.onDisable();
  assert.equal(tick(0)[0].material.source, other);
});

// Scenes refer to these UUIDs, classes and properties, and scripts to these members.
test("all that the first release's export named is still there", () => {
  const released = JSON.parse(readFileSync(new URL("released.json", import.meta.url), "utf8"));
  const again = new Project();
  for (const target of ["sprite", "mesh"]) again.export("zombie", released.material, target);
  for (const [file, uuid] of Object.entries(released.uuids)) assert.equal(JSON.parse(again.read(`${file}.meta`)).uuid, uuid, file);
  for (const [file, words] of Object.entries(released.words)) {
    const text = again.read(file);
    assert.deepEqual(words.filter((word) => !text.includes(word)), [], file);
  }
});
