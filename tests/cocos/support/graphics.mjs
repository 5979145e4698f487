// As much of Cocos Creator's gfx and 2D batcher as the components use. It draws nothing, and notes
// each draw call in `draws`, from which tests/conformance paints.
/* eslint-disable @typescript-eslint/no-extraneous-class -- the scripts use new on these */

/** Of the last frame, in the GPU's order. Those of the offscreen passes have a `target`. */
export const draws = [];

const names = (words) => Object.fromEntries(words.split(" ").map((word) => [word, word.toLowerCase()]));

/** A class whose constructor takes these members in order. */
const record = (members, more = () => ({})) =>
  class {
    constructor(...values) {
      Object.assign(this, more(), Object.fromEntries(members.split(" ").map((name, i) => [name, values[i]])));
    }
  };

export const gfx = {
  API: names("WEBGL WEBGL2 WEBGPU"),
  Address: { CLAMP: "clamp_to_edge" },
  BlendFactor: names("DST_COLOR ONE ONE_MINUS_SRC_ALPHA ONE_MINUS_SRC_COLOR SRC_ALPHA"),
  CullMode: names("NONE"),
  Filter: { POINT: "nearest", LINEAR: "linear" },
  Format: names("R32F RG32F RGB32F RGBA32F RGBA8"),
  FormatFeatureBit: { SAMPLED_TEXTURE: 1 },
  LoadOp: names("LOAD CLEAR"),
  ...Object.fromEntries(
    "BufferUsageBit DescriptorType Feature MemoryUsageBit ShaderStageFlagBit TextureType TextureUsageBit Type".split(" ").map((name) => [name, {}]),
  ),
  ...Object.fromEntries(
    "BufferInfo Color DescriptorSetInfo DescriptorSetLayoutBinding DescriptorSetLayoutInfo InputState PipelineLayoutInfo Rect UniformSamplerTexture"
      .split(" ")
      .map((name) => [name, record("unused")]),
  ),
  Attribute: record("name format"),
  BufferTextureCopy: record("unused", () => ({ texExtent: {} })),
  ColorAttachment: record("format"),
  FramebufferInfo: record("renderPass textures"),
  PipelineStateInfo: record("shader", () => ({ rasterizerState: {}, depthStencilState: {}, blendState: { targets: [{}] } })),
  RenderPassInfo: record("colors"),
  SamplerInfo: record("filter magFilter mipFilter wrap"),
  ShaderInfo: record("name stages"),
  ShaderStage: record("stage source"),
  TextureInfo: record("type usage format width height"),
};

const formatOf = (formats) =>
  formats.split(" ").map((format, i) => new gfx.Attribute(["a_position", "a_texCoord", "a_color", "a_color2"][i], format));
export const UIVertexFormat = {
  vfmtPosUvColor: formatOf("rgb32f rg32f rgba32f"),
  vfmtPosUvTwoColor4B: formatOf("rgb32f rg32f rgba8 rgba8"),
};

export const floatsOf = ({ format }) => ({ rg32f: 2, rgb32f: 3, rgba32f: 4 })[format] ?? 1;

export class MeshBuffer {
  vertexOffset = 0;
  indexOffset = 0;
  initialize(_, attributes, floats, indices) {
    const floatsPerVertex = attributes.reduce((sum, attribute) => sum + floatsOf(attribute), 0);
    Object.assign(this, { attributes, floatsPerVertex, vData: new Float32Array(floats), iData: new Uint16Array(indices) });
    return this;
  }
  requireFreeIA() {
    return { buffer: this };
  }
  /** What the GPU has. */
  uploadBuffers() {
    this.uploaded = { vertices: this.vData.slice(0, this.byteOffset / 4), indices: this.iData.slice(0, this.indexOffset) };
  }
  reset() {}
  setDirty() {}
}

const made = (info) => ({ ...info, destroy() {} });
let pass;

export const device = {
  gfxAPI: gfx.API.WEBGL2,
  capabilities: { maxTextureSize: 4096, maxVertexAttributes: 16, maxVertexTextureUnits: 16 },
  hasFeature: () => true,
  getFormatFeatures: () => 1,
  getSampler: ({ filter, wrap }) => (device.samplers[filter] ??= { filter, wrap }),
  samplers: {},
  ...Object.fromEntries(
    "Buffer DescriptorSetLayout Framebuffer PipelineLayout PipelineState RenderPass Shader Texture".split(" ").map((name) => [`create${name}`, made]),
  ),
  createDescriptorSet: () => ({
    bindTexture(_, texture) {
      this.texture = texture;
    },
    bindSampler(_, sampler) {
      this.sampler = sampler;
    },
    bindBuffer() {},
    update() {},
  }),
  copyBuffersToTexture([floats], texture) {
    texture.pixels = new Float32Array(4 * texture.width * texture.height);
    texture.pixels.set(floats);
  },
  commandBuffer: {
    beginRenderPass: ({ colors }, { textures }) => (pass = { target: textures[0], clear: colors[0].loadOp === "clear" }),
    bindPipelineState: (pipeline) => Object.assign(pass, { pipeline }),
    bindDescriptorSet: (set, { texture, sampler }) => set === 1 && Object.assign(pass, { texture, sampler }),
    draw(assembler) {
      draws.push({ ...pass, ...assembler });
      pass.clear = false;
    },
    begin() {},
    bindInputAssembler() {},
    endRenderPass() {},
    end() {},
  },
  queue: { submit() {} },
};

export const batcher = {
  batches: [],
  commitComp(renderer) {
    this.batches.push({ renderer, material: renderer.getRenderMaterial(0) });
  },
  /** Like the engine, it tells materials apart by their macros and states, and not by their values. */
  commitMiddleware(renderer, buffer, firstIndex, indexCount, texture, material) {
    const last = this.batches.at(-1);
    const hash = ({ defines, states }) => JSON.stringify([defines, states]);
    const follows = last?.buffer === buffer && last.firstIndex + last.indexCount === firstIndex;
    if (follows && last.texture === texture && hash(last.material) === hash(material)) last.indexCount += indexCount;
    else this.batches.push({ renderer, buffer, firstIndex, indexCount, texture, material });
  },
};

/** The vertices that a draw's indices name, each as its attributes. Bytes stay from 0 to 255. */
export function verticesOf({ buffer, firstIndex, indexCount }) {
  const { vertices, indices } = buffer.uploaded;
  return [...new Set(indices.subarray(firstIndex, firstIndex + indexCount))].sort((a, b) => a - b).map((index) => {
    let at = index * buffer.floatsPerVertex;
    const read = (attribute) => {
      const floats = vertices.slice(at, (at += floatsOf(attribute)));
      return [attribute.name, Array.from(attribute.format === "rgba8" ? new Uint8Array(floats.buffer) : floats)];
    };
    return Object.fromEntries(buffer.attributes.map(read));
  });
}
