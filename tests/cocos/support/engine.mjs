// As much of Cocos Creator's scene graph as the components' own logic needs. It draws nothing.
/* eslint-disable @typescript-eslint/no-extraneous-class -- the scripts use new and instanceof on these */

import { EventEmitter } from "node:events";

export const log = [];
const frames = new EventEmitter();
const components = new Set();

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
  worldMatrix = { m00: 1, m01: 0, m02: 0, m04: 0, m05: 1, m06: 0 };

  constructor(name, parent) {
    super();
    this.name = name;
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
  set active(active) {
    this.activeInHierarchy = active;
    for (const component of this.components) component[active ? "onEnable" : "onDisable"]?.();
  }
}

class Material {
  uniforms = {};
  properties = {};
  passes = [
    {
      defines: {},
      rasterizerState: { cullMode: "back" },
      getHandle: (name) => name,
      setUniform: (name, vector) => (this.uniforms[name] = vector.numbers),
    },
  ];
  copy(_, { defines, states }) {
    Object.assign(this, { defines, states });
  }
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

class RenderData {
  static add(format) {
    const data = new RenderData();
    data.floatStride = format.reduce((sum, attribute) => sum + attribute.format, 0);
    data.verticesPerBuffer = (cc.macro.BATCHER2D_MEM_INCREMENT * 1024) / (4 * data.floatStride);
    return data;
  }
  initRenderDrawInfo() {}
  resize(vertices) {
    this.chunk = { vb: new Float32Array(vertices * this.floatStride), setIndexBuffer() {} };
  }
}

class Sprite extends Component {
  static Type = { SIMPLE: 0, SLICED: 1, 0: "SIMPLE", 1: "SLICED" };
  type = 0;
  trim = true;
  grayscale = false;
  customMaterial = null;
  instance = null;
  constructor() {
    super();
    this._flushAssembler();
  }
  get renderData() {
    return this._renderData;
  }
  _flushAssembler() {
    this._assembler = {};
    this._renderData = { floatStride: 9 };
  }
  getMaterialInstance() {
    return (this.instance ??= new Material());
  }
  getRenderMaterial() {}
  destroyRenderData() {}
  markForUpdateRenderData() {}
  _updateColor() {}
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
    numbers = [];
    static fromArray(out, array, at) {
      out.numbers = Array.from(array.subarray(at, at + 4));
    }
  },
  Component,
  Material,
  MeshRenderer,
  Node,
  RenderData,
  Sprite,
  Vec2,
  Vec3,
  Texture2D: class {
    static PixelFormat = { RGB_A_PVRTC_2BPPV1: 1024, RGB_A_PVRTC_4BPPV1: 1025, RGBA_ETC1: 1026 };
    width = 64;
    height = 32;
  },
  renderer: { MaterialInstance, scene: { ModelType: { SKINNING: "skinning" } } },
  UITransform: class extends Component {},
  UIVertexFormat: { vfmtPosUvColor: [{ format: 3 }, { format: 2 }, { format: 4 }] },
  Director: { EVENT_BEFORE_DRAW: "draw" },
  director: {
    root: { device: { hasFeature: () => true } },
    on: (event, listener) => frames.on(event, listener),
    hasEventListener: (event) => frames.listenerCount(event) > 0,
  },
  dynamicAtlasManager: { packToDynamicAtlas() {} },
  gfx: {
    CullMode: { NONE: "none" },
    Feature: {},
    Filter: { POINT: 1, LINEAR: 2 },
    Format: { RGB32F: 3 },
    Attribute: class {
      constructor(name, format) {
        Object.assign(this, { name, format });
      }
    },
  },
  macro: { BATCHER2D_MEM_INCREMENT: 144 },
  error: (text) => log.push(text),
  warn: (text) => log.push(text),
};

export const environment = { EDITOR_NOT_IN_PREVIEW: false };

export function modules() {
  return { cc, "cc/env": environment };
}

/** One frame: updates, then the event before drawing. */
export function tick(seconds) {
  for (const component of components) {
    if (component.enabledInHierarchy) component.update?.(seconds);
  }
  frames.emit("draw");
}
