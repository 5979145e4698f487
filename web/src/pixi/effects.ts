import { Container, UPDATE_PRIORITY, type Ticker, type WebGLRenderer } from 'pixi.js';

import { Effects } from '../engines/effects.js';
import type { Fx } from '../engines/fx.js';
import { ActorfxError } from '../error.js';
import type { Material } from '../material.js';
import { PixiActor } from './actor.js';
import { BatchPainter } from './batch-painter.js';
import { Canvas } from './canvas.js';
import { Surroundings } from './surroundings.js';

const byRenderer = new WeakMap<WebGLRenderer, PixiEffects>();

/** The effects of one PixiJS renderer. It is disposed of with that renderer. */
export class PixiEffects extends Effects<Container> {
  private readonly canvas: Canvas;
  private readonly batches: BatchPainter;
  private readonly surroundings: Surroundings;
  private readonly actors = new Map<number, PixiActor>();
  /** By `fx.slot`. */
  private readonly slots: (PixiActor | undefined)[] = [];
  /** The survey of the last render. */
  private states: Uint16Array = new Uint16Array();

  /** What the renderer's runners call. */
  private readonly system = {
    prerender: () => {
      this.beforeRender();
    },
    postrender: () => {
      this.surroundings.close();
    },
    destroy: () => {
      this.dispose();
    },
  };

  private constructor(
    private readonly renderer: WebGLRenderer,
    private readonly ticker: Ticker | undefined,
  ) {
    super();
    this.canvas = new Canvas(renderer, this.world, (text) => {
      this.warnOnce(text, text);
    });
    this.batches = new BatchPainter(this.canvas, this.actors);
    this.surroundings = new Surroundings(this.canvas);
    const { prerender, postrender, destroy } = renderer.runners;
    prerender.add(this.system);
    postrender.add(this.system);
    destroy.add(this.system);
    // Before the game's own listeners, so that a clip which they play is drawn from its very start.
    ticker?.add(this.tick, undefined, UPDATE_PRIORITY.HIGH);
  }

  /** @internal */
  static on(renderer: WebGLRenderer, ticker: Ticker | undefined): PixiEffects {
    const effects = byRenderer.get(renderer) ?? new PixiEffects(renderer, ticker);
    byRenderer.set(renderer, effects);
    return effects;
  }

  /** Compiles the material's shaders now, so that no later frame waits. Throws GLSL errors. */
  prepare(material: Material): void {
    this.canvas.prepare(material);
  }

  override dispose(): void {
    if (!this.world.pointer.alive) {
      return;
    }
    super.dispose();
    byRenderer.delete(this.renderer);
    if (this.ticker !== undefined && this.ticker.count > 0) {
      this.ticker.remove(this.tick);
    }
    const { prerender, postrender } = this.renderer.runners;
    prerender.remove(this.system);
    postrender.remove(this.system);
    this.batches.dispose();
    this.canvas.dispose();
  }

  /** @internal */
  protected bind(fx: Fx<Container>): () => void {
    const { object } = fx;
    if (!((object as unknown) instanceof Container) || object.destroyed) {
      throw new ActorfxError(
        'this is not a PixiJS object, or it was destroyed',
        'Pass a Sprite, a Container or the like, from the copy of pixi.js that the game uses',
      );
    }
    const actor = new PixiActor(fx, this.canvas, this.actors);
    const detach = (): void => {
      fx.detach();
    };
    object.on('destroyed', detach);
    this.actors.set(object.uid, actor);
    this.slots[fx.slot] = actor;
    this.batches.forgetOwners();
    return () => {
      object.off('destroyed', detach);
      this.actors.delete(object.uid);
      this.slots[fx.slot] = undefined;
      this.batches.forgetOwners();
      this.rest(actor);
    };
  }

  /** @internal */
  protected override reloaded(changed: readonly Fx<Container>[]): void {
    for (const { slot, material } of changed) {
      const actor = this.slots[slot];
      if (actor !== undefined) {
        actor.fitsBody = this.canvas.batch.fitsBody(material);
      }
    }
  }

  private readonly tick = ({ deltaMS }: Ticker): void => {
    this.advance(Math.max(deltaMS, 0) / 1000);
  };

  private beforeRender(): void {
    const states = this.survey();
    const last = this.states;
    let isAnyShown = false;
    for (let slot = 0; slot < Math.max(states.length, last.length); slot++) {
      const shows = ((states[slot] ?? 0) & 1) === 1;
      const actor = shows || ((last[slot] ?? 0) & 1) === 1 ? this.slots[slot] : undefined;
      if (actor !== undefined && shows) {
        actor.show();
        this.surroundings.makeRoom(actor);
        isAnyShown = true;
      } else if (actor !== undefined) {
        this.rest(actor);
      }
    }
    this.states = states;
    this.batches.hasWork = isAnyShown;
    this.surroundings.open();
  }

  private rest(actor: PixiActor): void {
    if (actor.way !== 'idle' || actor.room !== undefined) {
      actor.rest();
      this.surroundings.leave(actor);
    }
  }
}
