import { optional, type Argument } from './bridge/module.js';
import { passArguments, type Device, type Pass } from './device.js';
import type { ActorfxError } from './error.js';
import type { Material } from './material.js';
import { modelArguments, type Camera, type Model, type Shape } from './model.js';
import { call, checked, checkedIfGiven, Pointer } from './runtime.js';
import {
  colorArguments,
  matrixArguments,
  white,
  type Color,
  type Mat4,
  type Vec3,
} from './value.js';
import type { Actor, World } from './world.js';

/** A handle into one MeshRenderer. */
export type Mesh = number;

export interface MeshPlacement {
  /** From the model to the world. */
  transform?: Mat4;
  /** Sixteen numbers for each of the model's joints. Without it, at rest. */
  pose?: Float32Array;
  /** Multiplies the surface before the effects. */
  tint?: Color;
  /** Multiplies the result after them. */
  opacity?: number;
  castsShadow?: boolean;
}

/** One of several meshes that are one actor, such as a knight and his sword. */
export interface MeshPart {
  mesh: Mesh;
  /** Its `transform` leads into the actor's space. Its tint and opacity multiply the actor's. */
  placement?: MeshPlacement;
  /**
   * Its transform while the actor is at rest, which the actor's bounds and patterns are made from.
   * Give it for a part that moves, so that they stick to it. By default it rests where it is.
   */
  rest?: Mat4;
}

/** Many actors of one mesh at rest, with the members of MeshPlacement as arrays. */
export interface MeshInstances {
  actors: Float64Array;
  mesh: Mesh;
  /** Sixteen numbers each. */
  transforms: Float32Array;
  /** r, g, b, a, in linear light. */
  tints?: Float32Array;
  opacities?: Float32Array;
}

/** A directional light, and ambient light from above and below. */
export interface Light {
  /** The way it travels, in the world. */
  direction?: Vec3;
  color?: Color;
  ambientAbove?: Color;
  ambientBelow?: Color;
  shadows?: boolean;
  /** The width of a shadow's edge in the world. */
  softness?: number;
}

/** The game's own shadow map of the directional light: a square depth texture. */
export interface HostShadowMap {
  texture: WebGLTexture;
  /** Texels a side. */
  size: number;
  /** Orthographic; the one that it was drawn with. */
  camera: Camera;
}

export interface MeshPass extends Pass {
  camera: Camera;
  light?: Light;
  /** Shadows come from this, and the renderer makes none of its own. */
  shadowMap?: HostShadowMap;
  /** Writes only depth, with the holes that the colour would have: for the game's shadow map. */
  depthOnly?: boolean;
  /** Framebuffer pixels in one screen pixel, for outlines on a dense target. */
  pixelRatio?: number;
}

/** Of the last begin and end. The last four are parts of `drawCalls`. */
export interface MeshStats {
  actors: number;
  drawCalls: number;
  shadowDraws: number;
  outlineDraws: number;
  translucentDraws: number;
  pieceDraws: number;
}

function cameraArguments({ view, projection }: Camera): Argument[] {
  return [...matrixArguments(view), ...matrixArguments(projection)];
}

function placementArguments(placement: MeshPlacement): Argument[] {
  const { transform, pose, tint = white, opacity = 1, castsShadow = true } = placement;
  return [
    checkedIfGiven('pose', pose, Float32Array, pose?.length ?? 0),
    ...colorArguments(tint),
    opacity,
    castsShadow,
    ...optional(transform && matrixArguments(transform)),
  ];
}

function lightArguments(light: Light): Argument[] {
  const { direction, color, ambientAbove, ambientBelow, shadows = false, softness } = light;
  return [
    ...optional(direction && [direction.x, direction.y, direction.z]),
    ...[color, ambientAbove, ambientBelow].flatMap((given) =>
      optional(given && colorArguments(given)),
    ),
    ...optional(softness),
    shadows,
  ];
}

/**
 * Draws actors as lit meshes, against the depth buffer of the bound framebuffer, which the game
 * clears. Actors of one mesh and material are one draw call for each primitive and pass.
 */
export class MeshRenderer {
  private readonly pointer: Pointer;
  private shadowMapName = 0;

  constructor(private readonly device: Device) {
    const address = device.call('meshes_create', [device.pointer.address]).number();
    this.pointer = new Pointer('MeshRenderer', address);
    device.renderers.add(this);
  }

  /** Checks and uploads the model, and keeps a copy for a lost context. */
  createMesh(model: Model | Shape): Mesh {
    const { address } = this.pointer;
    return typeof model === 'string'
      ? this.device.call('meshes_create_shape', [address, model]).number()
      : this.device.call('meshes_create_mesh', [address, ...modelArguments(model)]).number();
  }

  /** Not between begin and end. */
  destroyMesh(mesh: Mesh): void {
    this.device.call('meshes_destroy_mesh', [this.pointer.address, mesh]);
  }

  /**
   * Compiles every program that the material can need on this mesh in such a pass, so that no
   * first use stutters. Throws GLSL errors with their line. Not between begin and end.
   */
  prepare(material: Material, mesh: Mesh, pass: MeshPass): void {
    const args = [material.pointer.address, mesh, ...this.passArguments(pass)];
    this.device.call('meshes_prepare', [this.pointer.address, ...args]);
  }

  begin(pass: MeshPass): void {
    this.device.call('meshes_begin', [this.pointer.address, ...this.passArguments(pass)]);
  }

  /** Queues a mesh with the values that its actor has now. Actor 0 draws plainly. */
  draw(world: World, actor: Actor, mesh: Mesh, placement: MeshPlacement = {}): void {
    this.device.call('meshes_draw', [
      this.pointer.address,
      world.pointer.address,
      actor,
      mesh,
      ...placementArguments(placement),
    ]);
  }

  /** Queues up to 4,096 meshes as one actor, with one set of bounds, one front and one fade. */
  drawParts(
    world: World,
    actor: Actor,
    parts: readonly MeshPart[],
    placement: Omit<MeshPlacement, 'pose'> = {},
  ): void {
    this.device.call('meshes_draw_parts', [
      this.pointer.address,
      world.pointer.address,
      actor,
      ...placementArguments(placement),
      parts.length,
      ...parts.flatMap((part) => [
        part.mesh,
        ...placementArguments(part.placement ?? {}),
        ...optional(part.rest && matrixArguments(part.rest)),
      ]),
    ]);
  }

  /** Queues a crowd in one call. The arrays are read during the call only. */
  drawMany(world: World, instances: MeshInstances): void {
    const count = instances.actors.length;
    this.device.call('meshes_draw_many', [
      this.pointer.address,
      world.pointer.address,
      instances.mesh,
      checked('actors', instances.actors, Float64Array, count),
      checked('transforms', instances.transforms, Float32Array, 16 * count),
      checkedIfGiven('tints', instances.tints, Float32Array, 4 * count),
      checkedIfGiven('opacities', instances.opacities, Float32Array, count),
    ]);
  }

  /**
   * Draws the queue into the bound framebuffer. An actor that cannot be drawn is left out, and the
   * first such error is thrown afterwards.
   */
  end(): void {
    this.device.call('meshes_end', [this.pointer.address]);
  }

  /** One for each effect that was left out so far because it does not apply to meshes. */
  warnings(): ActorfxError[] {
    const out = call('meshes_warnings', [this.pointer.address]);
    return out.all(() => out.error());
  }

  stats(): MeshStats {
    const out = call('meshes_stats', [this.pointer.address]);
    return {
      actors: out.number(),
      drawCalls: out.number(),
      shadowDraws: out.number(),
      outlineDraws: out.number(),
      translucentDraws: out.number(),
      pieceDraws: out.number(),
    };
  }

  dispose(): void {
    if (this.device.renderers.delete(this)) {
      this.device.context.remove(this.shadowMapName);
      this.device.call('meshes_destroy', [this.pointer.take()]);
    }
  }

  private passArguments(pass: MeshPass): Argument[] {
    const { context } = this.device;
    const { shadowMap } = pass;
    context.remove(this.shadowMapName);
    this.shadowMapName = context.add(shadowMap?.texture ?? null);
    return [
      ...passArguments(pass),
      ...cameraArguments(pass.camera),
      ...lightArguments(pass.light ?? {}),
      pass.depthOnly ?? false,
      pass.pixelRatio ?? 1,
      ...optional(
        shadowMap && [this.shadowMapName, shadowMap.size, ...cameraArguments(shadowMap.camera)],
      ),
    ];
  }
}
