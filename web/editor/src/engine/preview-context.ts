import { ContextWatch } from '../../../src/bridge/context-watch.js';
import type { Argument, HostFiles, Module, Results } from '../../../src/bridge/module.js';
import { withWaiting } from '../../../src/bridge/waiting-files.js';
import { GlContext } from '../../../src/bridge/webgl.js';
import { ActorfxError } from '../../../src/error.js';
import { DroppedFiles } from './dropped-files.js';
import type { Files } from './engine.js';

type AssetKind = 'material' | 'sprite' | 'model';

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

  /** Replaces the asset of that kind, unless loading fails. Returns the rest of the results. */
  async load(
    kind: AssetKind,
    args: readonly Argument[],
    files: Files,
  ): Promise<{ out: Results; dropped: DroppedFiles }> {
    const loaded = await withWaiting((wait) => {
      const dropped = new DroppedFiles(files, wait);
      try {
        const out = this.call(`${kind}_load`, [this.address, ...args], dropped);
        const address = out.number();
        return { out, dropped, address, dispose: () => this.call(`${kind}_destroy`, [address]) };
      } catch (error) {
        throw dropped.explain(error);
      }
    });
    if (this.has(kind)) {
      this.call(`${kind}_destroy`, [this.asset(kind)]);
    }
    this.assets.set(kind, loaded.address);
    return loaded;
  }
}
