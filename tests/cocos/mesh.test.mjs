import assert from "node:assert/strict";
import test from "node:test";
import { cc, modules, Node, tick } from "./support/engine.mjs";
import { Project } from "./support/project.mjs";

const project = new Project();
project.export("zombie", 'use = ["hit"]', "mesh");
project.export("ghost", 'use = ["hit"]\n[effects.hologram]', "mesh");
project.export("chosen", 'use = ["hit", "select"]', "mesh");
project.export("aimed", `in_world = ["dissolve.point", "squash.pivot"]\n[effects.dissolve]\nshape = "radial"\nnoise = { size = 16 }`, "mesh");
const flashes = (count) => Array.from({ length: count }, (_, i) => `f${i}`);
for (const count of [2, 5]) {
  const effects = flashes(count).map((name) => `effects.${name}.effect = "flash"`);
  project.export(`colors${count}`, [`per_actor = ${JSON.stringify(flashes(count).map((name) => `${name}.color`))}`, ...effects].join("\n"), "mesh");
}
const load = await project.loader(modules());
const materials = {};
const mesh = {
  struct: { primitives: [{}], minPosition: { x: -1, y: 0, z: -2 }, maxPosition: { x: 1, y: 3, z: 2 } },
};

function skin(properties = {}, pass = {}) {
  const source = Object.assign(new cc.Material(), { properties });
  Object.assign(source.passes[0], pass);
  return source;
}

function spawn(source, name = "Zombie") {
  const Fx = load(`${name}MeshFx`)[`${name}MeshFx`];
  const material = (materials[name] ??= project.material(`${name.toLowerCase()}-mesh`));
  const node = new Node("zombie");
  const model = node.addComponent(cc.MeshRenderer, { mesh, sharedMaterials: [source] });
  return { model, fx: node.addComponent(Fx, { material }) };
}

test("actors of one model share an instanced material, and a hit is in one's attribute alone", () => {
  const source = skin();
  const [a, b, other] = [spawn(source), spawn(source), spawn(skin())];
  a.fx.play("hit");
  tick(0.05);
  assert.deepEqual([a.model.attributes.a_fx0[0], b.model.attributes.a_fx0[0]], [0.75, 0]);
  assert.equal(a.model.getRenderMaterial(0), b.model.getRenderMaterial(0));
  assert.notEqual(a.model.getRenderMaterial(0), other.model.getRenderMaterial(0));
  assert.equal(a.model.getRenderMaterial(0).defines.USE_INSTANCING, true);
});

test("the model's texture, colour and bounds are kept, under any of their names", () => {
  const albedoMap = new cc.Texture2D();
  const mainColor = new cc.Color(1, 2, 3);
  const { model } = spawn(skin({ albedoMap, mainColor, albedoScale: 0.5 }, { defines: { USE_TEXTURE: true } }));
  tick(0);
  const { defines, properties, states } = model.getRenderMaterial(0);
  assert.deepEqual([defines.USE_ALBEDO_MAP, defines.USE_NORMAL_MAP, states[0].rasterizerState], [true, false, undefined]);
  assert.deepEqual(properties, {
    mainTexture: albedoMap,
    mainColor,
    albedoScale: new cc.Vec3(0.5, 0.5, 0.5),
    fx_two_sided: 0,
    fx_size: new cc.Vec2(64, 32),
    fx_bounds_min: new cc.Vec3(-1, 0, -2),
    fx_bounds_size: new cc.Vec3(2, 3, 4),
  });
});

test("a two-sided model keeps its back faces", () => {
  const { model } = spawn(skin({}, { rasterizerState: { cullMode: cc.gfx.CullMode.NONE } }));
  tick(0);
  const { properties, states } = model.getRenderMaterial(0);
  assert.deepEqual([properties.fx_two_sided, states[0].rasterizerState.cullMode], [1, cc.gfx.CullMode.NONE]);
});

test("a model blends only while a translucent effect is on", () => {
  const source = skin();
  const [ghost, bystander] = [0, 1].map(() => spawn(source, "Ghost"));
  const blends = ({ model }) => model.getRenderMaterial(0).states[0].blendState.targets[0].blend;
  ghost.fx.hologramAmount = bystander.fx.flashAmount = 0.5;
  tick(0);
  assert.deepEqual([blends(ghost), blends(bystander)], [true, false]);
  ghost.fx.hologramAmount = 0;
  tick(0);
  assert.equal(ghost.model.getRenderMaterial(0), bystander.model.getRenderMaterial(0));
});

test("a model has the outline's pass only while it is outlined", () => {
  const source = skin();
  const [chosen, bystander] = [0, 1].map(() => spawn(source, "Chosen"));
  chosen.fx.play("select");
  bystander.fx.play("hit");
  tick(0.1);
  assert.deepEqual([chosen, bystander].map(({ model }) => model.getRenderMaterial(0).defines.USE_FX_HULL), [true, false]);
});

test("values beyond the attributes are uniforms, and WebGPU has fewer attributes to spare", (t) => {
  const device = cc.director.root.device;
  t.after(() => (device.gfxAPI = cc.gfx.API.WEBGL2));
  const models = ["Zombie", "Colors2", "Colors5"].map((name) => spawn(skin(), name).model);
  const instanced = () => tick(0) && models.map((model) => Object.keys(model.getRenderMaterial(0).uniforms).length === 0);
  assert.deepEqual(instanced(), [true, true, false]);
  device.gfxAPI = cc.gfx.API.WEBGPU;
  assert.deepEqual(instanced(), [true, false, false]);
});

test("points in the world are taken to the model's space, or to shares of its bounds", () => {
  const { fx, model } = spawn(skin(), "Aimed");
  Object.assign(fx.node.worldMatrix, { m00: 2, m05: 2, m10: 2, m12: 10 });
  for (const name of ["dissolve.point", "squash.pivot"]) fx.set(name, new cc.Vec3(11, 1.5, 3));
  tick(0);
  const sent = (length) => {
    const { to } = fx.definition.layout.values.find(({ count }) => count === length);
    return Object.values(model.attributes).flat().slice(to, to + length);
  };
  assert.deepEqual([sent(3), sent(2)], [[0.5, 0.75, 1.5], [0.75, 0.75]]);
});

test("real-time skinning gets uniforms in an instance of its own", () => {
  const { fx, model } = spawn(skin());
  model.model.type = cc.renderer.scene.ModelType.SKINNING;
  fx.flashAmount = 0.25;
  tick(0);
  const instance = model.getRenderMaterial(0);
  assert.deepEqual([instance.uniforms.fx_actor0[0], instance.parent.defines.USE_INSTANCING], [0.25, false]);
  assert.deepEqual(model.attributes, {});
});

test("a material that the game swaps in is followed, and given back", () => {
  const { fx, model } = spawn(skin());
  tick(0);
  const frozen = skin({ roughness: 0.125 });
  model.setSharedMaterial(frozen, 0);
  fx.flashAmount = 1;
  tick(0);
  assert.deepEqual([model.getRenderMaterial(0).properties.roughness, model.attributes.a_fx0[0]], [0.125, 1]);
  fx.onDisable();
  assert.equal(model.getRenderMaterial(0), frozen);
});
