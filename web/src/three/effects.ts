import type { Camera, Object3D, WebGLRenderer } from 'three';

import { Effects } from '../engines/effects.js';
import type { Fx } from '../engines/fx.js';
import { ActorfxError } from '../error.js';
import type { Material } from '../material.js';
import type { SpawnOptions } from '../world.js';
import { Hosts } from './hosts.js';
import { Painter } from './painter.js';
import { Doing, Reader, type PlannedProgram } from './reader.js';
import { isInstanced } from './rest-pose.js';

export interface AttachOptions extends SpawnOptions {
  /** Of an InstancedMesh. Each instance can be an actor, and all of one mesh share one material. */
  instance?: number;
}

/** The effects of all that one WebGLRenderer draws. Call `advance` once a frame. */
export class ThreeEffects extends Effects<Object3D> {
  private readonly warn = (text: string): void => {
    this.warnOnce(text, text);
  };
  private readonly hosts = new Hosts(this.warn);
  private readonly reader = new Reader();
  private readonly painter: Painter;
  private readonly programs = new WeakMap<Material, PlannedProgram[]>();
  private readonly ownRender: WebGLRenderer['render'];

  /** @internal */
  constructor(private readonly renderer: WebGLRenderer) {
    super();
    this.painter = new Painter(renderer, this.hosts, this.reader, this.warn);
    this.ownRender = renderer.render;
    renderer.render = this.render;
    renderer.domElement.addEventListener('webglcontextlost', this.release);
  }

  /**
   * Makes one actor of the object and all meshes below it, or of one `instance`, in place of any
   * that it was. Noise and fronts stick to the pose that it has now.
   */
  override attach<T extends Object3D>(
    object: T,
    material: Material,
    options: AttachOptions = {},
  ): Fx<T> {
    const { instance } = options;
    if (!(object as Partial<Object3D> | undefined)?.isObject3D) {
      throw new ActorfxError(
        'effects attach only to an Object3D',
        'Of a loaded glTF, pass its `scene`',
      );
    }
    if (instance === undefined) {
      return super.attach(object, material, options);
    }
    this.checkInstance(object, instance, material);
    this.of(object, instance)?.detach();
    return this.spawn(object, material, options, (fx) => this.bind(fx, instance));
  }

  /** What `attach` gave for this object, or for that instance of it, while it is attached. */
  override of<T extends Object3D>(object: T, instance = -1): Fx<T> | undefined {
    return this.hosts.find(object)?.attachments.get(instance)?.fx as Fx<T> | undefined;
  }

  /**
   * Compiles now all that the attached objects of the scene can show, so that the first hit does
   * not stall. It renders the scene several times, with its lights and shadows as they are, into
   * the current render target.
   */
  prepare(scene: Object3D, camera: Camera): void {
    const { attachments } = this.hosts;
    const plans = attachments.map(({ fx }) =>
      this.world.alive(fx.actor) ? this.programsOf(fx.material) : [],
    );
    const rounds = plans.reduce((most, { length }) => Math.max(most, length), 0);
    const culled = new Set<Object3D>();
    for (const object of new Set(attachments.map(({ host }) => host.object))) {
      object.traverse((node) => node.frustumCulled && culled.add(node));
    }
    culled.forEach((node) => (node.frustumCulled = false));
    try {
      for (let round = 0; round < rounds; round++) {
        // An outline has one shader for an actor that is translucent, and another.
        const both = Doing.blends | Doing.outlines;
        const twice = plans.some((plan) => ((plan[round]?.doing ?? 0) & both) === both);
        for (const without of twice ? [0, Doing.blends | Doing.veils] : [0]) {
          // The states of idle actors, with one piece that belongs to no effect.
          const states = plans.flatMap((plan, actor) => {
            const { program = 0, doing = 0, hasPieces = false } = plan[round] ?? {};
            const pieces = hasPieces ? [1, -1, 1] : [0];
            return program > 0 ? [actor, 0, program, program, doing & ~without, ...pieces] : [];
          });
          const reading = { blocks: new Float32Array(4), states: Int32Array.from(states) };
          this.painter.paint(reading, scene, camera, () => {
            this.ownRender.call(this.renderer, scene, camera);
          });
        }
      }
    } finally {
      culled.forEach((node) => (node.frustumCulled = true));
    }
    this.renderer.render(scene, camera);
  }

  /** Also frees all that the effects have on the GPU, and leaves the renderer as it was. */
  override dispose(): void {
    super.dispose();
    this.release();
    this.reader.dispose();
    this.renderer.domElement.removeEventListener('webglcontextlost', this.release);
    if (this.renderer.render === this.render) {
      this.renderer.render = this.ownRender;
    }
  }

  /** @internal */
  protected override bind(fx: Fx<Object3D>, instance = -1): () => void {
    this.programsOf(fx.material);
    return this.hosts.add(fx, instance);
  }

  /** @internal */
  protected override reloaded(_changed: unknown, _from: Material, to: Material): void {
    this.programsOf(to);
  }

  /** @internal */
  protected override advancing(): void {
    this.hosts.sweep();
  }

  private readonly render = (scene: Object3D, camera: Camera): void => {
    const render = (): void => {
      this.ownRender.call(this.renderer, scene, camera);
    };
    if (this.hosts.attachments.length === 0) {
      render();
    } else {
      this.painter.paint(this.reader.read(this.world, this.hosts.actors), scene, camera, render);
    }
  };

  /** All is made again when it is needed. Freed after a lost context is back, WebGL would warn. */
  private readonly release = (): void => {
    this.painter.release();
    this.reader.release();
  };

  private programsOf(material: Material): PlannedProgram[] {
    let programs = this.programs.get(material);
    if (programs === undefined) {
      const described = this.reader.describe(material);
      this.programs.set(material, (programs = described.programs));
      for (const name of described.skipped) {
        this.warn(`the effect "${name}" does not apply to meshes, and is left out`);
      }
    }
    return programs;
  }

  private checkInstance(object: Object3D, instance: number, material: Material): void {
    if (!isInstanced(object)) {
      throw new ActorfxError(`a ${object.type} has no instances`, 'Leave out `instance`');
    }
    const { count } = object.instanceMatrix;
    if (!(Number.isInteger(instance) && instance >= 0 && instance < count)) {
      throw new ActorfxError(
        `there is no instance ${String(instance)} among ${String(count)}`,
        'Count them from 0',
      );
    }
    for (const other of this.hosts.find(object)?.attachments.values() ?? []) {
      if (other.instance >= 0 && other.instance !== instance) {
        if (other.fx.material === material) {
          return;
        }
        throw new ActorfxError(
          'the instances of one InstancedMesh are one draw, so they cannot differ in their material',
          'Parse one material that has all their clips, and attach that to each',
        );
      }
    }
  }
}
