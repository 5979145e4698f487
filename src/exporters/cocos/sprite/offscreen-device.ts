// The offscreen passes in terms of the engine's gfx, which is the same for WebGL and WebGPU. They go
// round the render pipeline, so they need no camera or layer.

import { gfx } from "cc";
import { offscreenSources } from "./offscreen-shaders";
import type { passes } from "./offscreen-shaders";
import { BLENDS } from "./sprite-material";

export const OFFSCREEN_FORMAT = ["a_place", "a_first", "a_second"].map(
  (name, location) => new gfx.Attribute(name, gfx.Format.RGBA32F, false, 0, false, location),
);

export interface Draw {
  assembler: gfx.InputAssembler;
  texture: gfx.Texture;
  sampler: gfx.Sampler;
  /** A position in BLENDS. Only flattening blends. */
  blend: number;
}

export function clampedSampler(device: gfx.Device, filter: gfx.Filter): gfx.Sampler {
  const { CLAMP } = gfx.Address;
  return device.getSampler(new gfx.SamplerInfo(filter, filter, gfx.Filter.NONE, CLAMP, CLAMP, CLAMP));
}

/** One shader, and the texture that it draws into. */
export class OffscreenPass {
  texture: gfx.Texture | null = null;

  private readonly device: gfx.Device;
  private readonly blends: boolean;
  private readonly renderPass: gfx.RenderPass;
  private readonly shader: gfx.Shader;
  private readonly layout: gfx.PipelineLayout;
  private readonly sourceLayout: gfx.DescriptorSetLayout;
  /** On WebGPU the engine expects all three sets, though only the second is read. */
  private readonly unusedSet: gfx.DescriptorSet;
  private readonly sourceSets: gfx.DescriptorSet[] = [];
  private readonly pipelines: gfx.PipelineState[] = [];
  private framebuffer: gfx.Framebuffer | null = null;

  /** Fields are kept from frame to frame. The others' textures start clear. */
  constructor(device: gfx.Device, name: keyof typeof passes) {
    const { DescriptorType, ShaderStageFlagBit: Stage } = gfx;
    this.device = device;
    this.blends = name === "flatten";
    const color = new gfx.ColorAttachment(gfx.Format.RGBA8);
    color.loadOp = name === "columns" ? gfx.LoadOp.LOAD : gfx.LoadOp.CLEAR;
    const info = new gfx.RenderPassInfo([color]);
    // WebGPU takes even one with no format for a depth buffer.
    if (device.gfxAPI === gfx.API.WEBGPU) Object.assign(info, { depthStencilAttachment: null });
    this.renderPass = device.createRenderPass(info);

    const version = device.gfxAPI === gfx.API.WEBGPU ? 450 : device.gfxAPI === gfx.API.WEBGL ? 100 : 300;
    const { vert, frag } = offscreenSources(name, version);
    const shader = new gfx.ShaderInfo(
      `actorfx-${name}`,
      [new gfx.ShaderStage(Stage.VERTEX, vert), new gfx.ShaderStage(Stage.FRAGMENT, frag)],
      OFFSCREEN_FORMAT,
    );
    shader.samplerTextures = [new gfx.UniformSamplerTexture(1, 0, "fx_source", gfx.Type.SAMPLER2D, 1)];
    this.shader = device.createShader(shader);

    const layoutOf = (type: gfx.DescriptorType): gfx.DescriptorSetLayout =>
      device.createDescriptorSetLayout(
        new gfx.DescriptorSetLayoutInfo([new gfx.DescriptorSetLayoutBinding(0, type, 1, Stage.FRAGMENT)]),
      );
    const unused = layoutOf(DescriptorType.UNIFORM_BUFFER);
    this.sourceLayout = layoutOf(DescriptorType.SAMPLER_TEXTURE);
    this.layout = device.createPipelineLayout(new gfx.PipelineLayoutInfo([unused, this.sourceLayout, unused]));
    this.unusedSet = device.createDescriptorSet(new gfx.DescriptorSetInfo(unused));
    this.unusedSet.bindBuffer(
      0,
      device.createBuffer(new gfx.BufferInfo(gfx.BufferUsageBit.UNIFORM, gfx.MemoryUsageBit.DEVICE, 16, 16)),
    );
    this.unusedSet.update();
  }

  /** A change of size loses what was drawn. Returns the texture. */
  resize(width: number, height: number): gfx.Texture {
    if (this.texture?.width === width && this.texture.height === height) return this.texture;
    this.framebuffer?.destroy();
    this.texture?.destroy();
    const usage = gfx.TextureUsageBit.COLOR_ATTACHMENT | gfx.TextureUsageBit.SAMPLED;
    this.texture = this.device.createTexture(
      new gfx.TextureInfo(gfx.TextureType.TEX2D, usage, gfx.Format.RGBA8, width, height),
    );
    this.framebuffer = this.device.createFramebuffer(new gfx.FramebufferInfo(this.renderPass, [this.texture]));
    return this.texture;
  }

  run(commands: gfx.CommandBuffer, draws: Draw[]): void {
    if (!this.texture || !this.framebuffer || draws.length === 0) return;
    const area = new gfx.Rect(0, 0, this.texture.width, this.texture.height);
    commands.beginRenderPass(this.renderPass, this.framebuffer, area, [new gfx.Color(0, 0, 0, 0)], 1, 0);
    draws.forEach(({ assembler, texture, sampler, blend }, i) => {
      const source = (this.sourceSets[i] ??= this.device.createDescriptorSet(
        new gfx.DescriptorSetInfo(this.sourceLayout),
      ));
      source.bindTexture(0, texture);
      source.bindSampler(0, sampler);
      source.update();
      commands.bindPipelineState((this.pipelines[blend] ??= this.makePipeline(blend)));
      [this.unusedSet, source, this.unusedSet].forEach((set, index) => commands.bindDescriptorSet(index, set));
      commands.bindInputAssembler(assembler);
      commands.draw(assembler);
    });
    commands.endRenderPass();
  }

  private makePipeline(blend: number): gfx.PipelineState {
    const info = new gfx.PipelineStateInfo(
      this.shader,
      this.layout,
      this.renderPass,
      new gfx.InputState(OFFSCREEN_FORMAT),
    );
    info.rasterizerState.cullMode = gfx.CullMode.NONE;
    info.depthStencilState.depthTest = info.depthStencilState.depthWrite = false;
    Object.assign(info.blendState.targets[0], BLENDS[blend], {
      blend: this.blends,
      blendDstAlpha: gfx.BlendFactor.ONE_MINUS_SRC_ALPHA,
    });
    return this.device.createPipelineState(info);
  }
}
