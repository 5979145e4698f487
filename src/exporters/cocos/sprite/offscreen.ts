// Flattens actors of many parts into an atlas, and makes distance fields there. Each pass is one draw
// for all actors whose parts share a texture.

import { gfx, RenderTexture } from "cc";
import type { MeshBuffer, SpriteFrame } from "cc";
import { Atlas } from "./atlas";
import type { Cell } from "./atlas";
import { CAPTURED_FLOATS } from "./capture";
import type { Capture, Run } from "./capture";
import { clampedSampler, OFFSCREEN_FORMAT, OffscreenPass } from "./offscreen-device";
import type { Draw } from "./offscreen-device";
import { GREY, ROTATED } from "./record";
import type { Picture, Texture } from "./record";
import { Stream } from "./stream";
import type { WholeFrame } from "./whole-frame";

/** A field that is kept can afford to be right well beyond its reach, as effects that move it need. */
const GENEROUS_SEARCH = 64;
const MAX_SEARCH = 254;

interface Job {
  cell: Cell;
  /** Where the frame's top left lies in the atlas. */
  corner: number[];
  /** 0 for no field. */
  search: number;
}

interface FrameJob extends Job {
  picture: Picture;
  texture: Texture;
  style: number;
  /** Pieces read the copy, which lasts for one frame. */
  wantsCopy: boolean;
}

interface PartsJob extends Job {
  runs: Run[];
  toTexels: WholeFrame["toTexels"];
  opacity: number;
}

/** Enough for filtering. In steps of 4, 6, 8, 12, 16 and so on, so that an animated width needs few fields. */
export function paddingFor(reach: number): number {
  const needed = Math.max(Math.ceil(reach) + 2, 4);
  const power = 2 ** Math.ceil(Math.log2(needed));
  return needed <= 0.75 * power ? 0.75 * power : power;
}

export class Offscreen {
  private readonly device: gfx.Device;
  private readonly atlas: Atlas;
  private readonly stream: Stream;
  private readonly flatten: OffscreenPass;
  private fieldPasses: { rows: OffscreenPass; columns: OffscreenPass } | null = null;
  private readonly frames = new Map<Cell, FrameJob>();
  private wholes: PartsJob[] = [];
  private readonly draws: (Draw & { buffer: MeshBuffer })[] = [];

  constructor(device: gfx.Device) {
    this.device = device;
    this.atlas = new Atlas(device.capabilities.maxTextureSize);
    this.stream = new Stream(device, OFFSCREEN_FORMAT, 12);
    this.flatten = new OffscreenPass(device, "flatten");
  }

  get pictures(): gfx.Texture | null {
    return this.flatten.texture;
  }

  get fields(): gfx.Texture | null {
    return this.fieldPasses?.columns.texture ?? null;
  }

  clear(): void {
    this.atlas.nextFrame();
    this.frames.clear();
    this.wholes = [];
  }

  /** Gives the picture of a sprite frame a cell, which all its actors share. False if there is no room. */
  addFrame(frame: SpriteFrame, picture: Picture, style: number, padding: number, wantsCopy: boolean): boolean {
    const texture = frame.texture;
    const source = `${texture.getId()} ${picture.atlas.join()}`;
    const cell = this.place(frame, picture, padding, (known) => known.source === source && known.padding >= padding);
    if (!cell) return false;
    if (cell.source === "") Object.assign(cell, { source, padding });
    if (texture instanceof RenderTexture) cell.version = -1;
    const corner = this.locate(picture, cell, cell.padding);
    const search = cell.padding > 0 ? Math.max(cell.padding, GENEROUS_SEARCH) : 0;
    wantsCopy ||= this.frames.get(cell)?.wantsCopy ?? false;
    // The actor's own shader makes it grey.
    this.frames.set(cell, { cell, corner, search, picture, texture, style: style & ~GREY, wantsCopy });
    return true;
  }

  /** The same for an actor's parts, which are drawn as if its `opacity` were 1. */
  addParts(whole: WholeFrame, picture: Picture, runs: Run[], opacity: number, padding: number): boolean {
    const cell = this.place(whole, picture, padding);
    if (!cell) return false;
    const corner = this.locate(picture, cell, padding);
    this.wholes.push({ cell, corner, search: padding, runs, toTexels: whole.toTexels, opacity });
    return true;
  }

  render(capture: Capture): void {
    const { atlas, device, stream } = this;
    const fields: Job[] = this.wholes.filter(({ search }) => search > 0);
    stream.clear();
    if (this.frames.size + this.wholes.length === 0) return;
    const pictures = this.flatten.resize(atlas.width, atlas.height);
    this.frames.forEach((job, cell) => {
      const needsField = job.search > 0 && cell.version !== atlas.version;
      if (needsField) fields.push(job);
      if (needsField || job.wantsCopy) this.copyFrame(job);
      cell.version = atlas.version;
    });
    for (const job of this.wholes) job.runs.forEach((run) => this.copyRun(job, run, capture));
    const flattening = this.draws.splice(0);

    if (fields.length > 0) {
      this.fieldPasses ??= { rows: new OffscreenPass(device, "rows"), columns: new OffscreenPass(device, "columns") };
    }
    const rows = this.fieldPasses?.rows.resize(atlas.width, atlas.height);
    this.fieldPasses?.columns.resize(atlas.width, atlas.height);
    for (const job of fields) this.coverCell(job, pictures);
    const searching = this.draws.splice(0);
    if (flattening.length === 0) return;

    stream.upload();
    const commands = device.commandBuffer;
    commands.begin();
    this.flatten.run(commands, flattening);
    this.fieldPasses?.rows.run(commands, searching);
    if (rows)
      this.fieldPasses?.columns.run(
        commands,
        searching.map((draw) => ({ ...draw, texture: rows })),
      );
    commands.end();
    device.queue.submit([commands]);
  }

  /** Without a field it still has a clear texel all round. */
  private place(owner: object, { stored }: Picture, padding: number, suits?: (cell: Cell) => boolean): Cell | null {
    const border = 2 * Math.max(padding, 1);
    return this.atlas.cellFor(owner, stored[2] - stored[0] + border, stored[3] - stored[1] + border, suits);
  }

  private locate(picture: Picture, cell: Cell, padding: number): number[] {
    const border = Math.max(padding, 1);
    return (picture.cell = [cell.x + border - picture.stored[0], cell.y + border - picture.stored[1], padding]);
  }

  /** Begins a vertex, at a place in texels of the atlas. WebGPU's first row is at the top of clip space. */
  private writePlace(at: number, x: number, y: number, u: number, v: number): void {
    const floats = this.stream.floats;
    floats[at] = (2 * x) / this.atlas.width - 1;
    floats[at + 1] = ((2 * y) / this.atlas.height - 1) * (this.device.gfxAPI === gfx.API.WEBGPU ? -1 : 1);
    floats[at + 2] = u;
    floats[at + 3] = v;
  }

  private copyFrame({ corner: cell, picture: { atlas, stored, flags }, texture, style }: FrameJob): void {
    const start = this.stream.reserveQuads(1);
    for (let corner = 0; corner < 4; corner++) {
      const x = (corner & 1) * (stored[2] - stored[0]);
      const y = (corner >> 1) * (stored[3] - stored[1]);
      const moved = flags & ROTATED ? [y * atlas[3], x * atlas[2]] : [x * atlas[2], y * atlas[3]];
      const at = start + corner * this.stream.stride;
      this.writePlace(at, cell[0] + stored[0] + x, cell[1] + stored[1] + y, atlas[0] + moved[0], atlas[1] + moved[1]);
      this.stream.floats.set([1, 1, 1, 1, 0, 0, 0, style], at + 4);
    }
    this.addDraw(texture.getGFXTexture(), texture.getGFXSampler(), 0);
  }

  private copyRun(
    { corner: cell, toTexels: { left, top, density }, opacity }: PartsJob,
    run: Run,
    { vertices, indices }: Capture,
  ): void {
    const stream = this.stream;
    let at = stream.reserve((run.end - run.start) / CAPTURED_FLOATS, run.indexCount);
    for (let from = run.start; from < run.end; from += CAPTURED_FLOATS, at += stream.stride) {
      const x = cell[0] + (vertices[from + 12] - left) * density;
      const y = cell[1] + (top - vertices[from + 13]) * density;
      this.writePlace(at, x, y, vertices[from + 3], vertices[from + 4]);
      for (let i = 0; i < 7; i++) stream.floats[at + 4 + i] = vertices[from + 5 + i];
      stream.floats[at + 7] = Math.min(vertices[from + 8] / opacity, 1);
      stream.floats[at + 11] = run.style;
    }
    stream.copyIndices(indices, run.firstIndex, run.indexCount);
    this.addDraw(run.texture.getGFXTexture(), run.texture.getGFXSampler(), run.blend);
  }

  private coverCell({ cell: { x, y, width, height }, search }: Job, pictures: gfx.Texture): void {
    const start = this.stream.reserveQuads(1);
    const constants = [
      x,
      y,
      x + width,
      y + height,
      1 / this.atlas.width,
      1 / this.atlas.height,
      Math.min(search, MAX_SEARCH),
      0,
    ];
    for (let corner = 0; corner < 4; corner++) {
      const at = start + corner * this.stream.stride;
      const [u, v] = [x + (corner & 1) * width, y + (corner >> 1) * height];
      this.writePlace(at, u, v, u, v);
      this.stream.floats.set(constants, at + 4);
    }
    this.addDraw(pictures, clampedSampler(this.device, gfx.Filter.POINT), 0);
  }

  /** Of what was last reserved. */
  private addDraw(texture: gfx.Texture | null, sampler: gfx.Sampler, blend: number): void {
    const { buffer, firstIndex } = this.stream;
    if (!texture) return;
    let last = this.draws[this.draws.length - 1];
    if (last?.texture !== texture || last.sampler !== sampler || last.blend !== blend || last.buffer !== buffer) {
      this.draws.push((last = { assembler: buffer.requireFreeIA(this.device), texture, sampler, blend, buffer }));
      last.assembler.firstIndex = firstIndex;
    }
    last.assembler.indexCount = buffer.indexOffset - last.assembler.firstIndex;
  }
}
