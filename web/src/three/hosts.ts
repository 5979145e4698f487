// The objects that have actors, and when three.js has destroyed them.

import type { Box3, Mesh, Object3D } from 'three';

import type { Fx } from '../engines/fx.js';
import type { Part } from './part.js';
import { RestPose } from './rest-pose.js';

/** @internal An actor, and what it is. */
export interface Attachment {
  fx: Fx<Object3D>;
  host: Host;
  /** Of an InstancedMesh; -1 for the whole object. */
  instance: number;
  /** In `Hosts.attachments`. */
  position: number;
}

function sceneOf(object: Object3D): Object3D | undefined {
  let top = object;
  while (top.parent !== null) {
    top = top.parent;
  }
  return 'isScene' in top ? top : undefined;
}

/** @internal */
export class Host {
  /** By instance. */
  readonly attachments = new Map<number, Attachment>();
  readonly pose: RestPose;
  /** The last that it was seen in. */
  scene: Object3D | undefined;
  /** The last render that looked at it, and whether it was in that render's scene. */
  render = -1;
  shown = false;
  /** If it is a mesh that has been drawn with effects. */
  part: Part | undefined;
  /** What its instances share, in the last render in which one was active. */
  crowd: { render: number; shape: number; bounds: Box3 } | undefined;

  constructor(readonly object: Object3D) {
    this.pose = new RestPose(object);
  }

  readonly destroy = (): void => {
    for (const { fx } of this.attachments.values()) {
      fx.detach();
    }
  };
}

/** @internal */
export class Hosts {
  readonly attachments: Attachment[] = [];
  // By position too, so that a crowd's frame need not visit each Attachment.
  readonly hostAt: Host[] = [];
  readonly instanceAt: number[] = [];
  private handles = new Float64Array(16);
  private readonly byObject = new Map<Object3D, Host>();
  /** Objects that lost their actors by leaving the scene, and have been added again since. */
  private readonly returned = new Set<Object3D>();

  constructor(private readonly warn: (text: string) => void) {}

  /** In the order of `attachments`. */
  get actors(): Float64Array {
    return this.handles.subarray(0, this.attachments.length);
  }

  find(object: Object3D): Host | undefined {
    return this.byObject.get(object);
  }

  /** Returns what takes it out again. */
  add(fx: Fx<Object3D>, instance: number): () => void {
    const { attachments } = this;
    const host = this.byObject.get(fx.object) ?? this.watch(fx.object);
    const attachment = { fx, host, instance, position: attachments.length };
    if (attachments.push(attachment) > this.handles.length) {
      const larger = new Float64Array(2 * this.handles.length);
      larger.set(this.handles);
      this.handles = larger;
    }
    this.place(attachment);
    host.attachments.set(instance, attachment);
    if (instance < 0 && (fx.object.children.length > 0 || 'isSkinnedMesh' in fx.object)) {
      fx.object.traverse((node) => 'isMesh' in node && host.pose.of(node as Mesh));
    }
    return () => {
      const last = attachments.pop() as Attachment;
      if (last !== attachment) {
        attachments[(last.position = attachment.position)] = last;
        this.place(last);
      }
      this.hostAt.length = this.instanceAt.length = attachments.length;
      host.attachments.delete(instance);
      if (host.attachments.size === 0) {
        this.forget(host);
      }
    };
  }

  /** Destroys those that were in a scene and are now in none. */
  sweep(): void {
    for (const host of this.byObject.values()) {
      if (!this.locate(host) && host.scene !== undefined) {
        host.destroy();
        host.object.addEventListener('added', this.onReturned);
      }
    }
    for (const object of this.returned) {
      if (!this.byObject.has(object)) {
        this.warn(
          'an object came back to the scene without its effects, which ended when it was removed. ' +
            'Attach it again, or keep it in the scene with `visible = false`',
        );
      }
    }
    this.returned.clear();
  }

  private place({ position, fx, host, instance }: Attachment): void {
    this.handles[position] = fx.actor;
    this.hostAt[position] = host;
    this.instanceAt[position] = instance;
  }

  private locate(host: Host): boolean {
    const scene = sceneOf(host.object);
    if (scene !== undefined && scene !== host.scene) {
      host.scene = scene;
      scene.addEventListener('dispose', this.onSceneDisposed);
    }
    return scene !== undefined;
  }

  private watch(object: Object3D): Host {
    const host = new Host(object);
    this.byObject.set(object, host);
    this.locate(host);
    object.addEventListener('dispose', host.destroy);
    object.addEventListener('added', this.onAdded);
    return host;
  }

  private forget({ object, destroy }: Host): void {
    this.byObject.delete(object);
    object.removeEventListener('dispose', destroy);
    object.removeEventListener('added', this.onAdded);
  }

  private readonly onAdded = ({ target }: { target: Object3D }): void => {
    const host = this.byObject.get(target);
    if (host) {
      this.locate(host);
    }
  };

  private readonly onReturned = ({ target }: { target: Object3D }): void => {
    target.removeEventListener('added', this.onReturned);
    this.returned.add(target);
  };

  private readonly onSceneDisposed = ({ target }: { target: Object3D }): void => {
    for (const host of this.byObject.values()) {
      if (sceneOf(host.object) === target) {
        host.destroy();
      }
    }
  };
}
