import { encode } from 'fast-png';

import { optional, type Argument, type Module, type Results } from '../../../src/bridge/module.js';
import { withWaiting } from '../../../src/bridge/waiting-files.js';
import { ActorfxError } from '../../../src/error.js';
import { cureInEditor } from './cures.js';
import { DroppedFiles, MissingFile } from './dropped-files.js';
import { blends } from './engine.js';
import type {
  BakeOptions,
  BuiltinEffect,
  Engine,
  Files,
  Grid,
  Input,
  MaterialInfo,
  ModelInfo,
  NoiseRecipe,
  Outcome,
  Outline,
  Output,
  Point,
  Preset,
  Preview,
  PreviewStats,
  Problem,
  SheetOptions,
  SpriteInfo,
  Stance,
  Subject,
  Target,
} from './engine.js';
import { readOutline } from './outline.js';
import { PreviewContext } from './preview-context.js';

type Library = Pick<
  Engine,
  'effects' | 'presets' | 'families' | 'eases' | 'noiseKinds' | 'defaultNoise'
>;

function problemOf(error: unknown): Problem {
  const { file, line, ...rest } =
    error instanceof ActorfxError
      ? error
      : new ActorfxError(
          `The engine failed (${String(error)})`,
          'Reload the page; your work is kept',
        );
  const [cause, cure] = [rest.cause.replace(/(?<= )--(?=[a-z])/g, ''), cureInEditor(rest.cure)];
  const { message } = new ActorfxError(cause, cure, file.startsWith('--') ? '' : file, line);
  const missing = error instanceof MissingFile ? error.names : undefined;
  return { file, line, cause, cure, message, missing };
}

function attempt<T>(work: () => T): Outcome<T> {
  try {
    return { ok: true, value: work() };
  } catch (error) {
    return { ok: false, error: problemOf(error) };
  }
}

function readPicture(out: Results): ImageData {
  const [width, height] = [out.number(), out.number()];
  return new ImageData(new Uint8ClampedArray(out.bytes().buffer), width, height);
}

/** Not through a canvas, which would premultiply the pixels. */
function readPng(out: Results): Uint8Array<ArrayBuffer> {
  return encode({ width: out.number(), height: out.number(), data: out.bytes() }).slice();
}

function readWarnings(out: Results): Problem[] {
  return Array.from({ length: out.number() }, () => problemOf(out.error()));
}

function readOutput(out: Results): Output {
  const readFile = () => ({ path: out.text(), bytes: out.flag() ? readPng(out) : out.bytes() });
  return { warnings: readWarnings(out), files: out.all(readFile) };
}

function readTexts(out: Results): string[] {
  return Array.from({ length: out.number() }, () => out.text());
}

function readAnimations(out: Results): ModelInfo['animations'] {
  return out.all(() => ({ name: out.text(), length: out.number() }));
}

function subjectArguments({ clip = '', frame = '', animation = '' }: Subject): Argument[] {
  return [clip, frame, animation];
}

function stanceArguments(stance: Stance): Argument[] {
  const { blend = 'normal', flipped = false, shift = 0, roam = 0 } = stance;
  const { width = 0, height = 0, parts = [] } = stance.figure ?? {};
  const numbers = parts.flatMap(({ cell, pivot, position, rotation }) => [
    ...cell,
    ...[pivot, position].flatMap(({ x, y }) => [x, y]),
    rotation,
  ]);
  return [blends.indexOf(blend), flipped, shift, roam, width, height, Float32Array.from(numbers)];
}

export class WasmEngine implements Engine {
  readonly effects: readonly BuiltinEffect[];
  readonly presets: readonly Preset[];
  readonly families: readonly string[];
  readonly eases: readonly string[];
  readonly noiseKinds: readonly string[];
  readonly defaultNoise: NoiseRecipe;

  private readonly context: PreviewContext;
  private queue: Promise<unknown>;
  /** Of the sprite, on which some parameters' influence depends. */
  private frameSize = [0, 0];

  constructor(
    private readonly module: Module,
    private readonly gl: WebGL2RenderingContext,
  ) {
    this.context = new PreviewContext(module, gl);
    const library = JSON.parse(this.context.call('library_describe').text()) as Library;
    this.effects = library.effects;
    this.presets = library.presets;
    this.families = library.families;
    this.eases = library.eases;
    this.noiseKinds = library.noiseKinds;
    this.defaultNoise = library.defaultNoise;
    this.queue = this.context.load('material', ['', 'material.fx.toml', 0, 0], new Map());
  }

  ease(name: string, t: number): number {
    return this.context.call('ease_apply', [this.eases.indexOf(name), t]).number();
  }

  noise({ kind, size, cells, octaves, seed }: NoiseRecipe): Outcome<ImageData> {
    const args = [this.noiseKinds.indexOf(kind), size, cells, octaves, seed];
    return attempt(() => readPicture(this.context.call('noise_generate', args)));
  }

  outline(text: string): Outline {
    return readOutline(this.module, text);
  }

  compile(text: string, name: string, files: Files): Promise<Outcome<MaterialInfo>> {
    return this.inTurn(async () => {
      const args = [text, name, ...this.frameSize];
      const { out, dropped } = await this.context.load('material', args, files);
      this.context.drop('variant');
      const described = JSON.parse(out.text()) as Omit<MaterialInfo, 'warnings' | 'files'>;
      return { ...described, warnings: out.all(() => problemOf(out.error())), files: dropped.read };
    });
  }

  compileVariant(text: string, name: string, files: Files): Promise<Outcome<unknown>> {
    return this.inTurn(() => this.context.load('variant', [text, name, 0, 0], files));
  }

  loadParts(path: string, files: Files): Promise<Outcome<unknown>> {
    return this.inTurn(() => this.context.load('parts', [path, false], files));
  }

  loadSprite(path: string, files: Files, grid?: Grid): Promise<Outcome<SpriteInfo>> {
    return this.inTurn(async () => {
      const cut = grid && [grid.width, grid.height, grid.margin ?? 0, grid.spacing ?? 0];
      const args = [path, ...optional(cut)];
      const { out, dropped } = await this.context.load('sprite', args, files);
      const frames = Array.from({ length: out.number() }, () => ({
        name: out.text(),
        width: out.number(),
        height: out.number(),
      }));
      this.frameSize = [frames[0]?.width ?? 0, frames[0]?.height ?? 0];
      const warnings = readWarnings(out);
      return { frames, warnings, animations: readAnimations(out), files: dropped.read };
    });
  }

  loadModel(path: string, files: Files, hide: readonly string[] = []): Promise<Outcome<ModelInfo>> {
    return this.inTurn(async () => {
      const args = [path, hide.length, ...hide];
      const { out, dropped } = await this.context.load('model', args, files);
      const parts = readTexts(out);
      const warnings = readWarnings(out);
      return { parts, warnings, animations: readAnimations(out), files: dropped.read };
    });
  }

  sortInputs(files: Files): Promise<Outcome<Input[]>> {
    return this.inTurn(async () => {
      const { out } = await withWaiting((wait) => ({
        out: this.context.call(
          'inputs_sort',
          [files.size, ...files.keys()],
          new DroppedFiles(files, wait),
        ),
        dispose: () => undefined,
      }));
      return out.all(() => ({
        name: out.text(),
        path: out.text(),
        files: readTexts(out),
        isModel: out.flag(),
      }));
    });
  }

  draw(preview: Preview): Outcome<PreviewStats> {
    return attempt(() => {
      const start = performance.now();
      if (this.gl.isContextLost()) {
        const nowhere = { x: 0, y: 0 };
        const corners: [Point, Point] = [nowhere, nowhere];
        return { actors: 0, drawCalls: 0, zoom: preview.zoom ?? 1, corners, milliseconds: 0 };
      }
      const out = this.context.call(`preview_${preview.mode}`, this.previewArguments(preview));
      const stats = { actors: out.number(), drawCalls: out.number(), zoom: out.number() };
      const point = () => ({ x: out.number(), y: out.number() });
      return { ...stats, corners: [point(), point()], milliseconds: performance.now() - start };
    });
  }

  pixel(x: number, y: number): [number, number, number, number] {
    const { gl } = this;
    const stored = new Uint8Array(4);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.readPixels(
      x,
      gl.drawingBufferHeight - 1 - Math.floor(y),
      1,
      1,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      stored,
    );
    // As in a bake, the light of a glow over nothing counts as coverage.
    const alpha = Math.max(...stored);
    const straight = (channel: number): number =>
      alpha === 0 ? 0 : Math.round(((stored[channel] ?? 0) * 255) / alpha);
    return [straight(0), straight(1), straight(2), alpha];
  }

  thumbnails(text: string, subject: Subject, side: number, count: number): Outcome<ImageData[]> {
    return attempt(() => {
      const { context } = this;
      const args = [
        text,
        context.address,
        context.asset('sprite'),
        ...subjectArguments(subject),
        side,
        count,
      ];
      const out = context.call('preview_thumbnails', args);
      return out.all(() => readPicture(out));
    });
  }

  sheet(options: SheetOptions): Promise<Outcome<Output>> {
    return this.inTurn(() => {
      const image = `${options.name}.png`;
      const out = this.context.call('bake_sheet', [
        ...this.actorArguments(options.target),
        ...subjectArguments(options),
        ...[options.fps, options.duration, options.scale].flatMap((number) => optional(number)),
        image,
      ]);
      return {
        warnings: readWarnings(out),
        files: [
          { path: image, bytes: readPng(out) },
          { path: `${options.name}.json`, bytes: new TextEncoder().encode(out.text()) },
        ],
      };
    });
  }

  bake(options: BakeOptions): Promise<Outcome<Output>> {
    const { name, form, clips, frame = '', animation = '', size, angles } = options;
    return this.inTurn(() =>
      readOutput(
        this.context.call('bake_for_engine', [
          ...this.actorArguments(options.target),
          ...[name, form, clips.length],
          ...clips.flatMap((clip) => [clip.name, ...optional(clip.length), clip.reverse ?? false]),
          ...[frame, animation],
          ...[options.frames, options.fps, options.scale].flatMap((number) => optional(number)),
          ...optional(size && [size.width, size.height]),
          ...[options.seed, options.trim, options.keepPalette, angles.length, ...angles],
          ...optional(options.target === 'mesh' ? options.elevation : undefined),
          ...optional(options.pixelsPerUnit),
          ...[options.modelAnimations.length, ...options.modelAnimations],
        ]),
      ),
    );
  }

  exportCocos(target: Target): Promise<Outcome<Output>> {
    return this.inTurn(() => {
      const out = this.context.call('export_for_cocos', [
        this.context.asset('material'),
        target === 'mesh',
      ]);
      return readOutput(out);
    });
  }

  private inTurn<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
    const outcome = this.queue.then(work).then(
      (value): Outcome<T> => ({ ok: true, value }),
      (error: unknown): Outcome<T> => ({ ok: false, error: problemOf(error) }),
    );
    this.queue = outcome;
    return outcome;
  }

  private previewArguments(preview: Preview): Argument[] {
    const { context, gl } = this;
    const { time, bystander = true, view = '', zoom = 0, background = '#0000' } = preview;
    const { poseTime = time, pan = { x: 0, y: 0 }, crowdSize = 1000 } = preview;
    const common = [
      ...[gl.drawingBufferWidth, gl.drawingBufferHeight, time, bystander, view, zoom],
      ...[poseTime, pan.x, pan.y, background],
    ];
    const material = context.asset(context.has('variant') ? 'variant' : 'material');
    if (preview.mode !== 'stage') {
      return [
        material,
        context.address,
        context.asset(preview.figure ? 'parts' : 'sprite'),
        ...subjectArguments(preview.figure ? { clip: preview.clip } : preview),
        ...common,
        ...stanceArguments(preview),
        crowdSize,
      ];
    }
    const { shape, orbit = { yaw: 20, pitch: 18 } } = preview;
    const figure =
      shape === undefined && context.has('model')
        ? [true, context.asset('model')]
        : [false, shape ?? 'torus'];
    const subject = subjectArguments(preview);
    return [material, context.address, ...figure, ...subject, ...common, orbit.yaw, orbit.pitch];
  }

  private actorArguments(target: Target | undefined): Argument[] {
    const { context } = this;
    const isMesh = target === 'mesh';
    return [
      context.address,
      context.asset('material'),
      isMesh,
      context.asset(isMesh ? 'model' : 'sprite'),
    ];
  }
}
