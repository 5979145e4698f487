// What all batched actors share in one frame: their records, their vertices and the offscreen atlas.
// It is filled while the engine walks the scene, and goes to the GPU just before that is drawn.

import { director, Director, gfx, UIVertexFormat, Vec4 } from "cc";
import type { Material, UI, UIRenderer } from "cc";
import { Capture } from "./capture";
import type { Definition } from "./definition";
import { Offscreen } from "./offscreen";
import { clampedSampler } from "./offscreen-device";
import type { Shown } from "./part";
import { HEAD_FLOATS, recordFloats, writeRecord } from "./record";
import type { Picture, Texture } from "./record";
import { Stream } from "./stream";

/** Texels, as the effect has it. No record straddles two rows. */
const ROW = 1024;

let shared: Stage | null = null;

/** Vertex shaders read the records, from a texture of floats. */
export function canBatch(): boolean {
  const device = director.root?.device;
  if (!device || !(device.getFormatFeatures(gfx.Format.RGBA32F) & gfx.FormatFeatureBit.SAMPLED_TEXTURE)) return false;
  return device.gfxAPI !== gfx.API.WEBGL || device.capabilities.maxVertexTextureUnits > 0;
}

export class Stage {
  readonly capture = new Capture();
  /** How often it has been emptied. */
  round = 0;

  private readonly device = director.root?.device as gfx.Device;
  private readonly materials = new Set<Material>();
  private records = new Float32Array(4 * ROW);
  private recordTexture: gfx.Texture | null = null;
  private texels = 0;
  private madeStream: Stream | null = null;
  private madeOffscreen: Offscreen | null = null;
  private lastMaterial: Material | null = null;
  private frame = -1;

  /** Empty at the first call of each frame, and after each draw, as a game may ask for a further one. */
  static current(): Stage {
    if (!shared) {
      const stage = (shared = new Stage());
      director.on(Director.EVENT_BEFORE_COMMIT, () => stage.flush());
    }
    if (shared.frame !== director.getTotalFrames()) shared.clear();
    return shared;
  }

  /** Position, uv, colour, dark colour with the style, and the record. */
  get stream(): Stream {
    const format = (): gfx.Attribute[] =>
      UIVertexFormat.vfmtPosUvTwoColor4B.concat(new gfx.Attribute("a_record", gfx.Format.R32F));
    return (this.madeStream ??= new Stream(this.device, format(), 8));
  }

  get offscreen(): Offscreen {
    return (this.madeOffscreen ??= new Offscreen(this.device));
  }

  /** Returns its first texel. */
  addRecord(picture: Picture, definition: Definition, shown: Shown): number {
    const length = (shown.active.length > 0 ? recordFloats(definition) : HEAD_FLOATS) / 4;
    const first = (this.texels % ROW) + length > ROW ? ROW * Math.ceil(this.texels / ROW) : this.texels;
    this.texels = first + length;
    if (4 * this.texels > this.records.length) {
      const larger = new Float32Array(2 * this.records.length);
      larger.set(this.records);
      this.records = larger;
    }
    writeRecord(this.records, 4 * first, picture, definition, shown);
    return first;
  }

  /** It gets this frame's textures. */
  use(material: Material): void {
    this.materials.add(material);
  }

  /** Call before writing to the stream what `commit` will draw with that material. */
  prepare(material: Material): void {
    if (material === this.lastMaterial) return;
    this.use(material);
    this.lastMaterial = material;
    // The engine joins draws whose materials differ only in their values, unless their indices are apart.
    this.stream.reserve(0, 3);
  }

  /** Draws what was last reserved in the stream. */
  commit(batcher: UI, renderer: UIRenderer, texture: Texture): void {
    const { buffer, firstIndex } = this.stream;
    if (!texture.getGFXTexture()) return;
    batcher.commitMiddleware(
      renderer,
      buffer,
      firstIndex,
      buffer.indexOffset - firstIndex,
      texture,
      this.lastMaterial as Material,
      true,
    );
  }

  private clear(): void {
    this.frame = director.getTotalFrames();
    this.round++;
    this.texels = 0;
    this.lastMaterial = null;
    this.materials.clear();
    this.capture.clear();
    this.madeStream?.clear();
    this.madeOffscreen?.clear();
  }

  private flush(): void {
    if (this.materials.size === 0 || this.frame !== director.getTotalFrames()) return;
    this.frame = -1;
    const records = this.uploadRecords();
    this.madeStream?.upload();
    this.madeOffscreen?.render(this.capture);
    const pictures = this.madeOffscreen?.pictures;
    const sizes = new Vec4(1 / ROW, 1 / records.height, 1 / (pictures?.width ?? 1), 1 / (pictures?.height ?? 1));
    this.materials.forEach(({ passes: [pass] }) => {
      const bind = (name: string, texture: gfx.Texture | null | undefined, filter: gfx.Filter): void => {
        const binding = pass.getBinding(name);
        if (!texture || binding < 0) return;
        pass.bindTexture(binding, texture);
        pass.bindSampler(binding, clampedSampler(this.device, filter));
      };
      bind("fx_records", records, gfx.Filter.POINT);
      bind("fx_pictures", pictures, gfx.Filter.LINEAR);
      bind("fx_fields", this.madeOffscreen?.fields, gfx.Filter.POINT);
      pass.setUniform(pass.getHandle("fx_sizes"), sizes);
      pass.update();
    });
  }

  private uploadRecords(): gfx.Texture {
    const height = this.records.length / (4 * ROW);
    if (this.recordTexture?.height !== height) {
      this.recordTexture?.destroy();
      const usage = gfx.TextureUsageBit.SAMPLED | gfx.TextureUsageBit.TRANSFER_DST;
      this.recordTexture = this.device.createTexture(
        new gfx.TextureInfo(gfx.TextureType.TEX2D, usage, gfx.Format.RGBA32F, ROW, height),
      );
    }
    const region = new gfx.BufferTextureCopy();
    region.texExtent.width = ROW;
    region.texExtent.height = Math.ceil(this.texels / ROW);
    this.device.copyBuffersToTexture(
      [this.records.subarray(0, 4 * ROW * region.texExtent.height)],
      this.recordTexture,
      [region],
    );
    return this.recordTexture;
  }
}
