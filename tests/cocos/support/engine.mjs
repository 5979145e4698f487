// As much of Cocos Creator's scene graph as the components' own logic needs. It draws nothing.
/* eslint-disable @typescript-eslint/no-extraneous-class -- the scripts use new and instanceof on these */

import { EventEmitter } from "node:events";
import { batcher, device, draws, gfx, MeshBuffer, UIVertexFormat } from "./graphics.mjs";

export const log = [];
const frames = new EventEmitter();
const components = new Set();
let frameCount = 0;

class Component {
  enabled = true;
  isValid = true;
  get enabledInHierarchy() {
    return this.enabled && this.node.activeInHierarchy;
  }
  getComponent(type) {
    return this.node.getComponent(type);
  }
}

export class Node extends EventEmitter {
  children = [];
  components = [];
  activeInHierarchy = true;
  isValid = true;
  isActive = true;
  worldMatrix = { m00: 1, m01: 0, m02: 0, m04: 0, m05: 1, m06: 0, m08: 0, m09: 0, m10: 1, m12: 0, m13: 0, m14: 0 };
  _uiProps = { localOpacity: 1, uiComp: null };

  constructor(name, parent = null) {
    super();
    Object.assign(this, { name, parent });
    parent?.children.push(this);
  }
  addComponent(Type, properties = {}) {
    const component = Object.assign(new Type(), { node: this }, properties);
    this.components.push(component);
    components.add(component);
    if (this.activeInHierarchy) component.onEnable?.();
    return component;
  }
  getComponent(type) {
    const matches = (item) => (typeof type === "string" ? item.className === type : item instanceof type);
    return this.components.find(matches) ?? null;
  }
  get active() {
    return this.isActive;
  }
  set active(active) {
    this.isActive = active;
    this.activate(active);
  }
  /** As when an ancestor changes. */
  activate(active) {
    this.activeInHierarchy = active;
    for (const component of this.components) component[active ? "onEnable" : "onDisable"]?.();
  }
}

class Material {
  uniforms = {};
  textures = {};
  properties = {};
  /** `effect` holds the properties that its effect declares. */
  constructor(effect = {}) {
    this.passes = [
      {
        properties: effect,
        defines: {},
        rasterizerState: { cullMode: "back" },
        blendState: { targets: [{ blendSrc: "src_alpha", blendDst: "one_minus_src_alpha" }] },
        getHandle: (name) => name,
        getBinding: (name) => name,
        setUniform: (name, vector) => (this.uniforms[name] = vector.numbers),
        bindTexture: (name, texture) => (this.textures[name] = { texture }),
        bindSampler: (name, sampler) => (this.textures[name].sampler = sampler),
        update() {},
      },
    ];
  }
  copy(source, { defines, states } = {}) {
    Object.assign(this, { source, defines, states });
    this.passes[0].properties = source.passes[0].properties;
  }
  resetUniforms() {}
  setProperty(name, value) {
    this.properties[name] = value;
  }
  getProperty(name, pass) {
    if (pass === undefined) throw new Error("the engine throws here if a pass is switched off");
    return this.properties[name] ?? null;
  }
}

class MaterialInstance extends Material {
  constructor({ parent }) {
    super();
    this.parent = parent;
  }
}

class Vec2 {
  constructor(x, y) {
    Object.assign(this, { x, y });
  }
}

class Vec3 {
  constructor(x, y, z) {
    Object.assign(this, typeof x === "object" ? x : { x, y, z });
  }
  static subtract(out, a, b) {
    return Object.assign(out, { x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
  }
}

class MeshRenderer extends Component {
  model = { type: "default" };
  sharedMaterials = [];
  instances = [];
  attributes = {};
  getSharedMaterial(index) {
    return this.sharedMaterials[index] ?? null;
  }
  getRenderMaterial(index) {
    return this.instances[index] ?? this.getSharedMaterial(index);
  }
  setSharedMaterial(material, index) {
    this.sharedMaterials[index] = material;
    this.instances[index] = null;
    this.attributes = {};
  }
  setMaterialInstance(instance, index) {
    this.instances[index] = instance;
  }
  setInstancedAttribute(name, vector) {
    this.attributes[name] = Array.from(vector);
  }
}

class UITransform extends Component {
  anchorX = 0.5;
  anchorY = 0.5;
}

const builtinMaterial = new Material();

class UIRenderer extends Component {
  color = { r: 255, g: 255, b: 255, a: 255 };
  shared = builtinMaterial;
  instance = null;
  #custom = null;
  onEnable() {
    this.node._uiProps.uiComp = this;
  }
  get customMaterial() {
    return this.#custom;
  }
  set customMaterial(material) {
    this.setSharedMaterial((this.#custom = material) ?? builtinMaterial);
  }
  setSharedMaterial(material) {
    Object.assign(this, { shared: material, instance: null });
  }
  getSharedMaterial() {
    return this.shared;
  }
  getRenderMaterial() {
    return this.instance ?? this.shared;
  }
  getMaterialInstance() {
    return (this.instance ??= new Material(this.shared.passes[0].properties));
  }
  markForUpdateRenderData() {}
  updateRenderer() {}
}

/** Whatever its type, it is one quad of its trimmed frame, at its node's box. */
class Sprite extends UIRenderer {
  static Type = { SIMPLE: 0, SLICED: 1 };
  type = 0;
  trim = true;
  grayscale = false;
  buffer = new MeshBuffer().initialize(device, UIVertexFormat.vfmtPosUvColor, 36, 6);
  renderData = { chunk: { meshBuffer: this.buffer, vb: this.buffer.vData }, floatStride: 9, isValid: () => true, getMeshBuffer: () => this.buffer };
  updateRenderer() {
    const { width, height } = this.getComponent(UITransform);
    const { m00, m01, m04, m05, m12, m13 } = this.node.worldMatrix;
    for (let i = 0; i < 4; i++) {
      const [x, y] = [((i & 1) - 0.5) * width, ((i >> 1) - 0.5) * height];
      const uv = this.spriteFrame.uv.slice(2 * i, 2 * i + 2);
      this.buffer.vData.set([m00 * x + m04 * y + m12, m01 * x + m05 * y + m13, 0, ...uv, 1, 1, 1, 1], 9 * i);
    }
  }
  fillBuffers(into) {
    const fillBuffers = () => {
      this.buffer.iData.set([0, 1, 2, 1, 3, 2], this.buffer.indexOffset);
      this.buffer.indexOffset += 6;
    };
    into.commitComp(this, this.renderData, this.spriteFrame, { fillBuffers });
  }
}

/** Spine's, with a triangle for each of its `slots`, in its node's space and with colours of bytes. */
export class Skeleton extends UIRenderer {
  className = "sp.Skeleton";
  useVertexOpacity = true;
  enableBatch = false;
  premultipliedAlpha = true;
  /** What its own instances would have: the material's uniforms, as they were when it was assigned. */
  setSharedMaterial(material) {
    super.setSharedMaterial(material);
    this.uniforms = { ...material.uniforms };
  }
  materialFor(blendSrc, blendDst) {
    return { passes: [{ properties: {}, defines: { USE_LOCAL: true }, blendState: { targets: [{ blendSrc, blendDst }] } }] };
  }
  fillBuffers(into) {
    const count = 3 * this.slots.length;
    const buffer = new MeshBuffer().initialize(device, UIVertexFormat.vfmtPosUvTwoColor4B, 7 * count, count);
    this.slots.forEach(({ points, bytes, blend = ["one", "one_minus_src_alpha"] }, slot) => {
      points.forEach(([x, y], i) => {
        buffer.vData.set([x, y, 0, x / this.texture.width, y / this.texture.height], 7 * (3 * slot + i));
        new Uint8Array(buffer.vData.buffer).set(bytes, 4 * (7 * (3 * slot + i) + 5));
      });
      into.commitMiddleware(this, buffer, 3 * slot, 3, this.texture, this.materialFor(...blend));
    });
    buffer.iData.set([...buffer.iData.keys()]);
  }
}

let textureCount = 0;

class Texture2D {
  static PixelFormat = { RGB_A_PVRTC_2BPPV1: 1024, RGB_A_PVRTC_4BPPV1: 1025, RGBA_ETC1: 1026 };
  id = textureCount++;
  constructor(properties = {}) {
    Object.assign(this, { width: 64, height: 32, filter: "linear", format: 0 }, properties);
  }
  getId() {
    return this.id;
  }
  getPixelFormat() {
    return this.format;
  }
  getGFXTexture() {
    return this;
  }
  getGFXSampler() {
    return device.getSampler({ filter: this.filter, wrap: gfx.Address.CLAMP });
  }
  getSamplerInfo() {
    return { magFilter: this.filter };
  }
}

const unchanged = () => undefined;

export const cc = {
  _decorator: {
    ccclass: () => unchanged,
    executionOrder: () => unchanged,
    menu: () => unchanged,
    property: () => unchanged,
    disallowMultiple: unchanged,
    executeInEditMode: unchanged,
  },
  Color: class {
    constructor(r, g, b, a = 255) {
      Object.assign(this, { r, g, b, a });
    }
  },
  Vec4: class {
    constructor(...numbers) {
      this.numbers = numbers;
    }
    static fromArray(out, array, at) {
      out.numbers = Array.from(array.subarray(at, at + 4));
    }
  },
  Component,
  Label: class extends UIRenderer {},
  Material,
  MeshBuffer,
  MeshRenderer,
  Node,
  RenderTexture: class {},
  Sprite,
  Texture2D,
  UITransform,
  UIVertexFormat,
  Vec2,
  Vec3,
  gfx,
  renderer: { MaterialInstance, scene: { ModelType: { SKINNING: "skinning" } } },
  Director: { EVENT_BEFORE_DRAW: "draw", EVENT_BEFORE_COMMIT: "commit" },
  director: {
    root: { device },
    on: (event, listener) => frames.on(event, listener),
    hasEventListener: (event, listener) => frames.listeners(event).includes(listener),
    getTotalFrames: () => frameCount,
    isPersistRootNode: (node) => node.persists === true,
  },
  dynamicAtlasManager: { packToDynamicAtlas() {} },
  error: (text) => log.push(text),
  warn: (text) => log.push(text),
};

export const environment = { EDITOR_NOT_IN_PREVIEW: false, NATIVE: false };

export function modules() {
  return { cc, "cc/env": environment };
}

/** Empties the scene. */
export function clearScene() {
  for (const component of components) component.onDestroy?.();
  components.clear();
  log.length = 0;
}

/** Also forgets the scripts, for a test that then loads them anew. */
export function restart() {
  clearScene();
  frames.removeAllListeners();
}

/** One frame. Renderers are drawn in the order in which they were added. Returns its draw calls. */
export function tick(seconds) {
  const enabled = () => [...components].filter((component) => component.enabledInHierarchy);
  for (const component of enabled()) component.update?.(seconds);
  frames.emit("draw");
  draws.length = 0;
  for (const component of enabled()) component.updateRenderer?.();
  for (const component of enabled()) component.fillBuffers?.(batcher);
  frames.emit("commit");
  draws.push(...batcher.batches.splice(0));
  frameCount++;
  return draws;
}
