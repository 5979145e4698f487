// What sprites, labels and skeletons send to the GPU. tests/conformance holds the pixels.

import assert from "node:assert/strict";
import test from "node:test";
import { cc, clearScene, environment, log, modules, Node, Skeleton, tick } from "./support/engine.mjs";
import { verticesOf } from "./support/graphics.mjs";
import { Project } from "./support/project.mjs";
import { addSprite, frame, texture } from "./support/sprites.mjs";

const project = new Project();
project.export(
  "zombie",
  `use = ["hit", "die"]
   per_actor = ["flash.color", "outline.width", "burst.count"]
   in_world = ["dissolve.center", "shine.angle"]
   effects.dissolve.shape = "radial"`,
);
const load = await project.loader(modules());
const { ZombieFx } = load("ZombieFx");
const { ADDITIVE, FLATTENED, GREY, HEAD_FLOATS, IDLE, PART, PIECE, PREMULTIPLIED, ROTATED, SPLIT_ALPHA } = load("actorfx/record");
const { layout, parameters } = new ZombieFx().definition;
const material = project.material("zombie");

function nodeAt(x, y, parent) {
  const node = new Node("zombie", parent);
  Object.assign(node.worldMatrix, { m12: x, m13: y });
  return node;
}

function spawn(properties = {}, node = nodeAt(0, 0)) {
  return { node, sprite: addSprite(node), fx: node.addComponent(ZombieFx, { material, ...properties }) };
}

/** Two sprites, which together cover 50x20 from (90, 45) to (140, 25). */
function spawnPair(properties) {
  const body = spawn(properties, nodeAt(100, 40));
  return { ...body, arm: addSprite(nodeAt(130, 30, body.node)) };
}

function spawnSkeleton(properties = {}) {
  const node = nodeAt(100, 0);
  node.addComponent(cc.UITransform, { width: 40, height: 40 });
  const slots = [
    { points: [[0, 0], [30, 0], [0, 20]], bytes: [102, 51, 0, 102, 0, 0, 102, 255] },
    { points: [[0, 0], [10, 0], [0, 40]], bytes: [255, 255, 255, 255], blend: ["one", "one"] },
  ];
  return { skeleton: node.addComponent(Skeleton, { slots, texture }), fx: node.addComponent(ZombieFx, { material, ...properties }) };
}

function parsed(numbers) {
  const part = (at, count) => Array.from(numbers.slice(at, at + count), (number) => number + 0);
  const value = (name) => {
    const { offset, initial } = parameters.find((parameter) => parameter.name === name);
    return part(HEAD_FLOATS + layout.values.find(({ from }) => from === offset).to, initial.length);
  };
  const [atlas, stored, size, origin, right, down, cell] = [4, 4, 2, 3, 3, 3, 3].map((count, i) => part(4 * i, count));
  return { atlas, stored, size, origin, right, down, cell, flags: numbers[10], seed: part(HEAD_FLOATS + layout.seed, 2), value };
}

const recordAt = (draw, texel) => parsed(draw.material.textures.fx_records.texture.pixels.subarray(4 * texel));
/** In the order of the draw's vertices. */
const recordsOf = (draw) => [...new Set(verticesOf(draw).map(({ a_record }) => a_record[0]))].map((texel) => recordAt(draw, texel));
const recordIn = ({ uniforms }) => parsed(Object.values(uniforms).flat());
const passesOf = (draws) => draws.map(({ pipeline }) => pipeline?.shader.name.replace("actorfx-", "") ?? "screen");

test.beforeEach(clearScene);

test("a hit reaches the record of its actor alone, in a draw that both share", () => {
  const [a] = [spawn(), spawn()];
  a.fx.play("hit", { set: { "flash.color": new cc.Color(255, 51, 0) } });
  const draws = tick(0.1);
  const [hit, idle] = recordsOf(draws[0]);
  assert.deepEqual([draws.length, hit.value("flash.amount"), hit.flags & IDLE, idle.flags & IDLE], [1, [0.5], 0, IDLE]);
  assert.deepEqual(hit.value("flash.color").map((value) => Math.round(value * 255)), [255, 51, 0, 255]);
});

test("a thousand sprites are one draw, and no record straddles two rows", () => {
  const actors = Array.from({ length: 1000 }, () => spawn());
  actors.forEach(({ fx }, i) => (fx.flashAmount = (i + 1) / 1024));
  const draws = tick(0);
  assert.equal(draws.length, 1);
  assert.deepEqual(recordsOf(draws[0]).map(({ value }) => value("flash.amount")[0] * 1024 - 1), [...actors.keys()]);
  assert.ok(verticesOf(draws[0]).every(({ a_record }) => (a_record[0] % 1024) + (HEAD_FLOATS + layout.floats) / 4 <= 1024));
});

test("two copies of the material do not share a draw, as their values may differ", () => {
  const copy = project.material("zombie");
  spawn();
  spawn({ material: copy });
  assert.deepEqual(tick(0).map((draw) => draw.material.source), [material, copy]);
});

test("a trimmed, rotated frame is described to the shader", () => {
  spawn({ seed: 3 }, nodeAt(100, 50)).fx.flashAmount = 1;
  const [{ atlas, stored, size, flags, origin, right, down, seed }] = recordsOf(tick(0)[0]);
  // Turned clockwise, the top left lies at the right; right goes down the texture, down goes left.
  assert.deepEqual(atlas, [74 / 128, 32 / 128, 1 / 128, -1 / 128]);
  assert.deepEqual([stored, size, flags], [[8, 2, 28, 12], [32, 16], ROTATED]);
  assert.deepEqual([origin, right, down], [[100 - 10 - 8, 50 + 5 + 2, 0], [1, 0, 0], [0, -1, 0]]);
  assert.deepEqual(seed, [((3 * 49471) % 65536) / 65536, ((3 * 37345) % 65536) / 65536]);
});

test("a point and an angle in the world follow a flipped sprite", () => {
  const { fx, node } = spawn({}, nodeAt(100, 50));
  node.worldMatrix.m00 = -2;
  fx.set("dissolve.center", new cc.Vec3(120, 53, 0));
  fx.set("shine.angle", 90);
  fx.dissolveAmount = 0.5;
  const [{ value }] = recordsOf(tick(0)[0]);
  // The frame's top left is at (136, 57), and a texel to its right is 2 to the world's left.
  assert.deepEqual([value("dissolve.center"), (value("shine.angle")[0] + 360) % 360], [[8 / 32, 4 / 16], 270]);
});

test("grey, split alpha, tint and opacity travel in the vertices", () => {
  const { sprite, node } = spawn();
  const split = new cc.Texture2D({ format: cc.Texture2D.PixelFormat.RGBA_ETC1 });
  Object.assign(sprite, { grayscale: true, color: { r: 1, g: 2, b: 3, a: 200 }, spriteFrame: { ...frame, texture: split } });
  node._uiProps.localOpacity = 0.5;
  const [{ a_color, a_color2 }] = verticesOf(tick(0)[0]);
  assert.deepEqual([a_color, a_color2[3]], [[1, 2, 3, 100], GREY | SPLIT_ALPHA]);
});

test("several sprites share one frame, which stands still while an effect lasts", () => {
  const { fx, arm, node } = spawnPair();
  spawn({}, nodeAt(0, 0, node));
  fx.dissolveAmount = 0.5;
  const [whole, rider] = recordsOf(tick(0)[0]);
  assert.deepEqual([whole.size, whole.origin, whole.flags, rider.flags & IDLE], [[50, 20], [90, 45, 0], PART, IDLE]);
  arm.node.worldMatrix.m12 += 10;
  const [later] = recordsOf(tick(0)[0]);
  assert.deepEqual([later.size, later.stored], [[50, 20], [0, 0, 60, 20]]);
});

test("a sliced sprite has a texel for each unit, so its noise is not stretched", () => {
  const { fx, node, sprite } = spawn();
  sprite.type = cc.Sprite.Type.SLICED;
  Object.assign(node.getComponent(cc.UITransform), { width: 200, height: 30 });
  fx.dissolveAmount = 0.5;
  assert.deepEqual([recordsOf(tick(0)[0])[0].size, log], [[200, 30], []]);
});

test("an outline flattens the parts of all its actors in one draw, and each is then a quad", () => {
  for (const { fx } of [spawnPair(), spawnPair()]) fx.outlineAmount = 1;
  spawnPair();
  const draws = tick(0);
  assert.deepEqual(passesOf(draws), ["flatten", "rows", "columns", "screen"]);
  assert.deepEqual(recordsOf(draws[3]).map(({ flags }) => flags), [FLATTENED, FLATTENED, PART | IDLE]);
  assert.equal(verticesOf(draws[3]).length, 4 + 4 + 8);
});

test("a frame's field is made once for all its actors, and again when one needs it wider", () => {
  const actors = [spawn(), spawn()];
  for (const { fx } of actors) fx.outlineAmount = 1;
  assert.equal(verticesOf(tick(0)[0]).length, 4);
  assert.deepEqual(passesOf(tick(0)), ["screen"]);
  actors[1].fx.set("outline.width", 20);
  const draws = tick(0);
  assert.deepEqual([draws.length, recordsOf(draws[3])[1].cell[2]], [4, 24]);
});

test("an actor for which the atlas has no room is drawn in place, and named", () => {
  const { fx, arm } = spawnPair();
  fx.outlineAmount = 1;
  tick(0);
  arm.node.worldMatrix.m12 = 5000;
  assert.deepEqual(recordsOf(tick(0)[0]).map(({ flags }) => flags), [PART]);
  assert.match(log.join(), /no room for "zombie"/);
});

test("an actor has as many pieces as its own values say, in the same draw", () => {
  const { fx } = spawn();
  fx.burstAmount = 1;
  fx.set("burst.count", 1500);
  const draws = tick(0);
  const pieces = verticesOf(draws[1]).filter(({ a_color2 }) => a_color2[3] & PIECE);
  assert.deepEqual([passesOf(draws), pieces.length, pieces.at(-1).a_texCoord[0]], [["flatten", "screen"], 6000, 1499]);
});

test("a hundred skeletons are one draw, in the world and with straight colours", () => {
  for (let i = 0; i < 100; i++) spawnSkeleton().fx.dissolveAmount = i / 100;
  const draws = tick(0);
  const [, plain, , added] = verticesOf(draws[0]);
  assert.deepEqual([draws.length, recordsOf(draws[0])[50].value("dissolve.amount"), recordsOf(draws[0])[50].size], [1, [0.5], [30, 40]]);
  assert.deepEqual([plain.a_position, plain.a_color, plain.a_color2], [[130, 0, 0], [255, 128, 0, 102], [0, 0, 255, PREMULTIPLIED]]);
  assert.equal(added.a_color2[3], PREMULTIPLIED | ADDITIVE);
});

for (const [path, batched, setting] of [["on the web", true], ["with Batched off", false], ["natively", true, "NATIVE"], ["in the editor", true, "EDITOR_NOT_IN_PREVIEW"]]) {
  test(`${path}, a sprite keeps nothing that a clone would copy, and its own material shows while it is idle`, (t) => {
    environment[setting] = true;
    t.after(() => (environment[setting] = false));
    const { fx, sprite } = spawn({ batched });
    const shown = () => tick(0)[0].material;
    fx.flashAmount = 1;
    assert.ok(shown().passes[0].properties.fx_for_ZombieFx);
    assert.equal(sprite.customMaterial, null);

    const own = (sprite.customMaterial = new cc.Material());
    assert.ok(shown().passes[0].properties.fx_for_ZombieFx);
    fx.flashAmount = 0;
    assert.equal(shown(), own);
    assert.deepEqual(log.map((text) => /has a custom material/.test(text)), [true]);

    fx.flashAmount = 1;
    tick(0);
    fx.enabled = false;
    fx.onDisable();
    assert.equal(shown(), own);
  });
}

test("a scene that was saved with the exported material on its sprite needs no change", () => {
  spawn().sprite.customMaterial = material;
  assert.deepEqual([verticesOf(tick(0)[0])[0].a_color2[3], log], [0, []]);
});

test("with Batched off the parts share a frame through uniforms, and what is lost is named", () => {
  const { fx, sprite, arm } = spawnPair({ batched: false });
  fx.dissolveAmount = 0.25;
  tick(0);
  for (const { instance } of [sprite, arm]) {
    const { size, origin, value } = recordIn(instance);
    assert.deepEqual([size, origin, value("dissolve.amount"), log], [[50, 20], [90, 45, 0], [0.25], []]);
  }
  fx.outlineAmount = fx.burstAmount = 1;
  tick(0);
  assert.deepEqual(recordIn(arm.instance).size, [32, 16]);
  assert.match(log.slice().sort().join(), /"burst" has no pieces.*"outline" shows on each sprite alone/);
});

test("with Batched off a skeleton leaves its batch only while it is active", () => {
  const { fx, skeleton } = spawnSkeleton({ batched: false });
  skeleton.enableBatch = true;
  fx.flashAmount = 0.5;
  tick(0);
  fx.flashAmount = 0.75;
  tick(0);
  assert.deepEqual([skeleton.enableBatch, recordIn(skeleton).value("flash.amount")], [false, [0.75]]);
  const clone = Object.assign(spawnSkeleton({ batched: false }).skeleton, { customMaterial: skeleton.customMaterial });
  fx.flashAmount = 0;
  tick(0);
  for (const { enableBatch, customMaterial } of [skeleton, clone]) assert.deepEqual([enableBatch, customMaterial], [true, null]);
});

test("natively, sprites share a material and their own vertices name their records", (t) => {
  environment.NATIVE = true;
  t.after(() => (environment.NATIVE = false));
  const [, { fx, sprite }] = [spawn(), spawn()];
  fx.flashAmount = 0.5;
  const draws = tick(0);
  const uvs = [0, 1, 2, 3].map((corner) => Array.from(sprite.buffer.vData.subarray(9 * corner + 3, 9 * corner + 5)));
  assert.equal(draws[0].material, draws[1].material);
  assert.deepEqual(uvs.map(([texel, corner]) => [recordAt(draws[1], texel).value("flash.amount")[0], corner]), [[0.5, 0], [0.5, 1], [0.5, 2], [0.5, 3]]);
});
