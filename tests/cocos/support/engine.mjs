// As much of Cocos Creator's scene graph as the components' own logic needs. It draws nothing.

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
  passes = [{ getHandle: (name) => name, setUniform: (name, v) => (this.uniforms[name] = v.numbers) }];
  copy(parent, { defines }) {
    this.defines = defines;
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
  Node,
  RenderData,
  Sprite,
  UITransform: class extends Component {},
  UIVertexFormat: { vfmtPosUvColor: [{ format: 3 }, { format: 2 }, { format: 4 }] },
  Director: { EVENT_BEFORE_DRAW: "draw" },
  director: {
    on: (event, listener) => frames.on(event, listener),
    hasEventListener: (event) => frames.listenerCount(event) > 0,
  },
  dynamicAtlasManager: { packToDynamicAtlas() {} },
  gfx: {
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

export function modules() {
  return { cc, "cc/env": { EDITOR_NOT_IN_PREVIEW: false } };
}

/** One frame: updates, then the event before drawing. */
export function tick(seconds) {
  for (const component of components) {
    if (component.enabledInHierarchy) component.update?.(seconds);
  }
  frames.emit("draw");
}
