import assert from "node:assert/strict";
import test from "node:test";
import { cc, environment, log, modules, Node, tick } from "./support/engine.mjs";
import { Project } from "./support/project.mjs";

const project = new Project();
project.export(
  "zombie",
  `use = ["hit", "die"]
   per_actor = ["flash.color", "flow.offset"]
   [effects.flow]
   [clips.stun]
   retrigger = "ignore"
   flash.amount = { from = 1, to = 0, duration = 1 }`,
);
const { ZombieFx } = (await project.loader(modules()))("ZombieFx");
const material = new cc.Material();

/** 20x10 texels, trimmed from 32x16 by 8 at the left and 2 at the top, lying turned at (64, 32). */
const frame = {
  rect: { width: 20, height: 10 },
  originalSize: { width: 32, height: 16 },
  offset: { x: 2, y: 1 },
  rotated: true,
  uv: [64, 32, 64, 52, 74, 32, 74, 52].map((texels) => texels / 128),
  texture: { getSamplerInfo: () => ({ magFilter: cc.gfx.Filter.LINEAR }), getPixelFormat: () => 0 },
};

function spawn(properties = {}, parent = undefined) {
  const node = new Node("zombie", parent);
  const sprite = node.addComponent(cc.Sprite, { spriteFrame: frame });
  return { node, sprite, fx: node.addComponent(ZombieFx, { material, ...properties }) };
}

/** What the shader gets from each of the four vertices. */
function vertexValues(sprite, at, count) {
  const { chunk, floatStride } = sprite.renderData;
  const corners = [0, 1, 2, 3].map((i) => Array.from(chunk.vb.subarray(i * floatStride + 9 + at).subarray(0, count)));
  for (const corner of corners) assert.deepEqual(corner, corners[0]);
  return corners[0];
}

const layout = new ZombieFx().definition.layout;
const placeOf = (name) => {
  const { offset } = new ZombieFx().definition.parameters.find((parameter) => parameter.name === name);
  return layout.values.find((value) => value.from === offset).to;
};
const outcome = (promise) => Promise.race([promise, new Promise((done) => setImmediate(done, "pending"))]);

test("a hit reaches the vertices of its actor alone, under a material that both share", () => {
  const [a, b] = [spawn(), spawn()];
  a.fx.play("hit", { set: { "flash.color": new cc.Color(255, 51, 0) } });
  tick(0.1);
  assert.deepEqual(vertexValues(a.sprite, placeOf("flash.amount"), 1), [0.5]);
  assert.deepEqual(vertexValues(b.sprite, placeOf("flash.amount"), 1), [0]);
  const bytes = vertexValues(a.sprite, placeOf("flash.color"), 4).map((value) => Math.round(value * 255));
  assert.deepEqual(bytes, [255, 51, 0, 255]);
  assert.equal(a.sprite.customMaterial, b.sprite.customMaterial);
  assert.deepEqual(a.sprite.customMaterial.defines, { USE_FX_VERTICES: true, CC_USE_EMBEDDED_ALPHA: false, IS_GRAY: false });
  assert.equal(a.sprite.instance, null);
  assert.ok(a.sprite.renderData.verticesPerBuffer >= 4 * 1000);
  assert.equal(cc.macro.BATCHER2D_MEM_INCREMENT, 144);
});

test("a trimmed, rotated frame is described to the shader", () => {
  const { sprite } = spawn({ seed: 3 });
  tick(0);
  // Turned clockwise, the top left lies at the right; right goes down the texture, down goes left.
  assert.deepEqual(vertexValues(sprite, layout.atlas, 4), [74 / 128, 32 / 128, 1 / 128, -1 / 128]);
  assert.deepEqual(vertexValues(sprite, layout.frame, 4), [8 + 2 * 4096, 19 + 9 * 4096, 31 + 15 * 4096, 1]);
  assert.deepEqual(vertexValues(sprite, layout.seed, 2), [((3 * 49471) % 65536) / 65536, ((3 * 37345) % 65536) / 65536]);
});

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
  const { fx, node, sprite } = spawn();
  fx.play("die");
  tick(3);
  Object.assign(fx, { paused: true, timeScale: 0.5 });
  node.active = false;
  node.active = true;
  fx.play("hit");
  tick(0.1);
  assert.deepEqual(vertexValues(sprite, placeOf("dissolve.amount"), 1), [0]);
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
  assert.equal(log.length, 6);
  assert.match(log[0], /zombie\.mtl: there is no clip "constructor"; it has .*hit/);
  assert.deepEqual([fx.flashAmount, fx.timeScale, fx.playing("hit")], [0, 1, false]);
});

test("one component drives the sprites below it, but not another actor's", () => {
  const body = spawn();
  const arm = new Node("arm", body.node).addComponent(cc.Sprite, { spriteFrame: frame });
  const rider = spawn({}, body.node);
  body.fx.flashAmount = 2;
  tick(0);
  assert.deepEqual(vertexValues(arm, placeOf("flash.amount"), 1), [1]);
  assert.deepEqual(vertexValues(rider.sprite, placeOf("flash.amount"), 1), [0]);
});

test("with Batched off the values are uniforms of an instance, and the vertices are the engine's", () => {
  const { fx, sprite } = spawn();
  tick(0);
  Object.assign(fx, { batched: false, flashAmount: 0.25 });
  tick(0);
  const at = placeOf("flash.amount");
  assert.equal(sprite.instance.uniforms[`fx_actor${at >> 2}`][at & 3], 0.25);
  assert.equal(sprite.renderData.floatStride, 9);
  assert.equal(sprite.customMaterial, material);
});

test("grey sprites and split alpha get the macros of the engine's own materials", () => {
  const [grey, alsoGrey, split] = [spawn(), spawn(), spawn({ batched: false })];
  grey.sprite.grayscale = alsoGrey.sprite.grayscale = true;
  const getPixelFormat = () => cc.Texture2D.PixelFormat.RGBA_ETC1;
  split.sprite.spriteFrame = { ...frame, texture: { ...frame.texture, getPixelFormat } };
  tick(0);
  const macros = ({ sprite: { customMaterial: { defines } } }) => Object.keys(defines).filter((name) => defines[name]);
  assert.deepEqual(macros(grey), ["USE_FX_VERTICES", "IS_GRAY"]);
  assert.deepEqual(macros(split), ["CC_USE_EMBEDDED_ALPHA"]);
  assert.equal(grey.sprite.customMaterial, alsoGrey.sprite.customMaterial);
});

test("get gives a number, a vector or a linear colour", () => {
  const { fx } = spawn();
  fx.set("flow.offset", new cc.Vec2(0.25, -0.5));
  fx.set("flash.color", new cc.Color(255, 0, 0, 0));
  assert.deepEqual(fx.get("flow.offset"), new cc.Vec2(0.25, -0.5));
  assert.deepEqual(fx.get("flash.color"), [1, 0, 0, 0]);
});

test("in edit mode a slider shows, no time passes, and the sprite holds the asset itself", (t) => {
  const { fx, sprite } = spawn();
  environment.EDITOR_NOT_IN_PREVIEW = true;
  t.after(() => (environment.EDITOR_NOT_IN_PREVIEW = false));
  sprite.grayscale = true;
  fx.dissolveAmount = 0.75;
  fx.play("hit");
  tick(1);
  const shown = (name) => sprite.instance.uniforms[`fx_actor${placeOf(name) >> 2}`][placeOf(name) & 3];
  assert.deepEqual([shown("dissolve.amount"), shown("flash.amount")], [0.75, 1]);
  assert.equal(sprite.customMaterial, material);
});

test("a sliced sprite and a skeleton are named in one warning each", () => {
  const { node, sprite } = spawn();
  sprite.type = cc.Sprite.Type.SLICED;
  new Node("bones", node).addComponent(cc.Component, { className: "sp.Skeleton" });
  log.length = 0;
  tick(0);
  tick(0);
  assert.equal(log.length, 2);
  assert.match(log[0], /"bones" is a Spine skeleton/);
  assert.match(log[1], /"zombie" is sliced/);
  assert.notEqual(sprite.instance, null);
});

test("disabling the component gives the sprite its own material and vertices back", () => {
  const { fx, sprite } = spawn();
  tick(0);
  fx.enabled = false;
  fx.onDisable();
  assert.deepEqual([sprite.customMaterial, sprite.renderData.floatStride], [null, 9]);
});
