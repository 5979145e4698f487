import type Phaser from 'phaser';

import { Effects } from '../engines/effects.js';
import type { Fx } from '../engines/fx.js';
import { ActorfxError } from '../error.js';
import type { Material } from '../material.js';
import { ContainerActor } from './container-actor.js';
import type { Renderer } from './engine.js';
import { ImageActor } from './image-actor.js';
import { Pages } from './pages.js';
import { Painter } from './painter.js';
import type { Stage } from './whole-actor.js';

/** What can have effects. */
export type PhaserObject =
  | Phaser.GameObjects.Image
  | Phaser.GameObjects.Sprite
  | Phaser.GameObjects.Text
  | Phaser.GameObjects.Container;

const byScene = new WeakMap<Phaser.Scene, PhaserEffects>();

const byRenderer = new WeakMap<Renderer, Set<() => void>>();

/** Those that are called before a DynamicTexture draws, which it may do at any time. */
function textureWatchers(renderer: Renderer): Set<() => void> {
  const watchers = byRenderer.get(renderer) ?? new Set();
  if (!byRenderer.has(renderer)) {
    byRenderer.set(renderer, watchers);
    const node = renderer.renderNodes.getNode('DynamicTextureHandler') as unknown as {
      run: (texture: object) => void;
    };
    const run = node.run.bind(node);
    node.run = (texture) => {
      for (const watcher of watchers) {
        watcher();
      }
      run(texture);
    };
  }
  return watchers;
}

/** The effects of one scene. It is disposed of when that scene shuts down. */
export class PhaserEffects extends Effects<PhaserObject> {
  private readonly renderer: Renderer;
  private readonly events: Phaser.Events.EventEmitter;
  /** Made when it is first needed. Null on a GPU that cannot draw effects. */
  private painter: Painter | null | undefined;
  /** By `fx.slot`, as is the last survey. */
  private readonly actors: (ImageActor | ContainerActor | undefined)[] = [];
  private states: Uint16Array = new Uint16Array(0);
  private shown = 0;
  private timeScale = 1;

  private readonly sceneListeners = {
    update: (_: number, milliseconds: number) => {
      this.step(milliseconds / 1000);
    },
    prerender: () => {
      this.wakeShown();
    },
    shutdown: () => {
      this.dispose();
    },
    destroy: () => {
      this.dispose();
    },
  };

  private readonly stage: Stage = {
    owner: undefined,
    painterFor: (slot) => {
      const isShown = ((this.states[slot] ?? 0) & 1) === 1;
      return isShown ? this.ownPainter() : undefined;
    },
    wake: (object) => {
      const fx = this.of(object as PhaserObject);
      if (fx !== undefined) {
        this.actors[fx.slot]?.wake();
      }
    },
    leaveOut: (what, cure) => {
      this.warnOnce(what, `${what} is left out while an object shows an effect. ${cure}.`);
    },
  };

  private constructor(private readonly scene: Phaser.Scene) {
    super();
    this.renderer = scene.sys.game.renderer as Renderer;
    this.events = scene.sys.events;
    this.listen('on');
    textureWatchers(this.renderer).add(this.wakeShown);
  }

  /** @internal */
  static of(scene: Phaser.Scene): PhaserEffects {
    const effects = byScene.get(scene) ?? new PhaserEffects(scene);
    byScene.set(scene, effects);
    return effects;
  }

  /** Compiles the material's shaders now, so that no later frame waits. Throws GLSL errors. */
  prepare(material: Material): void {
    this.ownPainter()?.prepare(material);
  }

  override dispose(): void {
    if (this.world.pointer.alive) {
      this.painter?.dispose();
      super.dispose();
      byScene.delete(this.scene);
      this.listen('off');
      textureWatchers(this.renderer).delete(this.wakeShown);
    }
  }

  /** @internal */
  protected bind(fx: Fx<PhaserObject>): () => void {
    const { object } = fx;
    const actor = this.actorFor(fx);
    const detach = (): void => {
      fx.detach();
    };
    object.on('destroy', detach);
    this.actors[fx.slot] = actor;
    actor.wake(); // Its slot may be that of an actor that showed an effect in the last survey.
    return () => {
      object.off('destroy', detach);
      this.actors[fx.slot] = undefined;
      actor.remove();
    };
  }

  /** @internal */
  protected override reloaded(changed: readonly Fx<PhaserObject>[]): void {
    for (const { slot, material } of changed) {
      const actor = this.actors[slot];
      if (actor instanceof ImageActor) {
        actor.material = material;
      }
    }
  }

  private actorFor(fx: Fx<PhaserObject>): ImageActor | ContainerActor {
    const object = fx.object as Partial<Phaser.GameObjects.Image> | null | undefined;
    if (object?.scene !== this.scene) {
      throw new ActorfxError(
        'this is not a game object of this scene, or it was destroyed',
        'Each scene has its own `createEffects(scene)`',
      );
    }
    if ('localTransform' in object) {
      return new ContainerActor(this.stage, fx, fx.object as Phaser.GameObjects.Container);
    }
    const nodes = object.defaultRenderNodes as
      { Transformer?: { name: string } } | null | undefined;
    if (nodes?.Transformer?.name !== 'TransformerImage') {
      throw new ActorfxError(
        `a ${object.type ?? 'game object of this type'} cannot have effects of its own`,
        'Attach to an Image, a Sprite or a Text, or put it into a Container and attach to that',
      );
    }
    return new ImageActor(this.stage, fx, object as Phaser.GameObjects.Image);
  }

  private listen(way: 'on' | 'off'): void {
    for (const [name, listener] of Object.entries(this.sceneListeners)) {
      this.events[way](name, listener);
    }
    this.renderer[way]('render', this.beforeCamera);
  }

  /** Idle objects are left with Phaser's own nodes, so they cost nothing as they are drawn. */
  private readonly wakeShown = (): void => {
    const before = this.states;
    const states = (this.states = this.survey());
    this.shown = 0;
    for (let slot = 0; slot < states.length; slot++) {
      const shows = (states[slot] ?? 0) & 1;
      if (shows > ((before[slot] ?? 0) & 1)) {
        this.actors[slot]?.wake();
      }
      this.shown += shows;
    }
    this.beforeCamera();
  };

  private readonly beforeCamera = (): void => {
    if (this.painter) {
      this.painter.awaited = this.shown;
    }
  };

  /** Only a change of the scene's clock is passed on, so the game may also scale the World's. */
  private step(seconds: number): void {
    const clock = this.scene.time as Phaser.Time.Clock | undefined;
    const timeScale = clock?.paused ? 0 : Math.max(clock?.timeScale ?? 1, 0);
    if (timeScale !== this.timeScale) {
      this.timeScale = timeScale;
      this.world.setTimeScale(timeScale);
    }
    this.advance(Math.max(seconds, 0));
  }

  private ownPainter(): Painter | undefined {
    if (this.painter === undefined && !this.renderer.gl.isContextLost()) {
      const pages = Pages.of(this.renderer);
      if (typeof pages === 'string') {
        this.warnOnce(
          pages,
          `this GPU lacks ${pages}, so objects are drawn without their effects.`,
        );
      }
      this.painter =
        typeof pages === 'string' ? null : new Painter(this.renderer, pages, this.world);
      this.beforeCamera();
    }
    // A DynamicTexture may draw while the context is lost, and new textures then have no GL object.
    return this.renderer.contextLost ? undefined : (this.painter ?? undefined);
  }
}
