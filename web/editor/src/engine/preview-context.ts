import { ContextWatch } from '../../../src/bridge/context-watch.js';
import type { Argument, HostFiles, Module, Results } from '../../../src/bridge/module.js';
import { withWaiting } from '../../../src/bridge/waiting-files.js';
import { GlContext } from '../../../src/bridge/webgl.js';
import { ActorfxError } from '../../../src/error.js';
import { DroppedFiles } from './dropped-files.js';
import type { Files } from './engine.js';

/** Each place for an asset, with the prefix of the exports that load and destroy it. */
const prefixes = {
  material: 'material',
  variant: 'material',
  sprite: 'sprite',
  parts: 'sprite',
  model: 'model',
};
type AssetKind = keyof typeof prefixes;

/** The C++ PreviewContext of web/bindings/editor/assets.hpp, and the last good asset of each kind. */
export class PreviewContext {
  readonly address: number;
  private readonly gl: GlContext;
  private readonly watch: ContextWatch;
  private readonly assets = new Map<AssetKind, number>();

  constructor(
    private readonly module: Module,
    gl: WebGL2RenderingContext,
  ) {
    this.gl = new GlContext(gl);
    const reach = { gl: this.gl };
    // Baking and the stage draw into float targets.
    gl.getExtension('EXT_color_buffer_float');
    this.address = module.call('preview_context_create', [], reach).number();
    this.watch = new ContextWatch(this.gl, {
      lost: () => module.call('preview_context_lost', [this.address], reach),
      restored: () => {
        gl.getExtension('EXT_color_buffer_float');
        module.call('preview_context_restored', [this.address], reach);
      },
    });
  }

  call(name: string, args: readonly Argument[] = [], files?: HostFiles): Results {
    this.watch.update();
    return this.module.call(name, args, { gl: this.gl, ...(files && { files }) });
  }

  has(kind: AssetKind): boolean {
    return this.assets.has(kind);
  }

  asset(kind: AssetKind): number {
    const address = this.assets.get(kind);
    if (address === undefined) {
      throw new ActorfxError(`there is no ${kind} yet`, 'Drop one in');
    }
    return address;
  }

  drop(kind: AssetKind): void {
    if (this.has(kind)) {
      this.call(`${prefixes[kind]}_destroy`, [this.asset(kind)]);
      this.assets.delete(kind);
    }
  }

  /** Replaces the asset of that kind, unless loading fails. Returns the rest of the results. */
  async load(
    kind: AssetKind,
    args: readonly Argument[],
    files: Files,
  ): Promise<{ out: Results; dropped: DroppedFiles }> {
    const prefix = prefixes[kind];
    const loaded = await withWaiting((wait) => {
      const dropped = new DroppedFiles(files, wait);
      try {
        const out = this.call(`${prefix}_load`, [this.address, ...args], dropped);
        const address = out.number();
        return { out, dropped, address, dispose: () => this.call(`${prefix}_destroy`, [address]) };
      } catch (error) {
        throw dropped.explain(error);
      }
    });
    this.drop(kind);
    this.assets.set(kind, loaded.address);
    return loaded;
  }
}
