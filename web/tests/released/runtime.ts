// Names all that the second release added to `actorfx` and `actorfx/2d`. It is type-checked against
// the built package, never run, and never edited.

import * as actorfx from 'actorfx';
import * as flat from 'actorfx/2d';

export async function entries(): Promise<Omit<typeof actorfx, 'MeshRenderer' | 'makeCamera'>> {
  await flat.init();
  await flat.init({ wasm: 'actorfx-2d.wasm' });
  return flat;
}

export function worldCalls(world: flat.World, actor: flat.Actor): (string | undefined)[] {
  const gently: flat.StopOptions = { fade: 0.3 };
  world.play(actor, 'hit', { reverse: true });
  world.stop(actor, 'hit', gently);
  world.stop(actor, gently);
  world.reset(actor);
  return world.events().map((event) => (event.kind === 'marker' ? event.marker : undefined));
}

export function ownRenderer(material: flat.Material, values: Float32Array, at: flat.Mat4): void {
  const bounds: flat.Bounds = { min: { x: 0, y: 0, z: 0 }, max: { x: 1, y: 1, z: 1 } };
  flat.localizeValues(material, values, at, { width: 8, height: 8 });
  flat.localizeValues(material, values, at, bounds);
}

export function textures(device: flat.Device, own: WebGLTexture, image: ImageData): number[] {
  const texture = device.createTexture(image);
  device.updateTexture(texture, image);
  device.updateTexture(texture, image, 1, 2);
  device.wrapTexture({ texture: own, size: image, upsideDown: true, redrawn: true });
  return [device.stats().offscreenDraws, device.stats().offscreenBytes];
}

export const blends: flat.Blend[] = ['normal', 'add', 'multiply', 'screen'];
export const depthTests: flat.DepthTest[] = ['always', 'inFront', 'behind'];

export function sprites(renderer: flat.SpriteRenderer, world: flat.World): number[] {
  const bone: flat.Affine = { right: { x: 1, y: 0 }, down: { x: 0, y: 1 }, origin: { x: 0, y: 0 } };
  const placement: flat.Placement = { blend: 'add', z: 0.5 };
  const parts: readonly flat.Part[] = [
    { frame: {} },
    {
      frame: {},
      placement,
      transform: bone,
      vertices: new Float32Array(24),
      indices: Uint16Array.of(0, 1, 2),
    },
  ];
  renderer.begin({
    depthTest: 'inFront',
    depthWrite: true,
    alphaCutoff: 0.5,
    hostBlending: true,
    encodedTints: true,
  });
  renderer.drawParts(world, 0, { width: 8, height: 8 }, parts);
  renderer.drawParts(world, 0, { width: 8, height: 8 }, parts, placement);
  renderer.drawMany(world, {
    actors: new Float64Array(1),
    frames: [{}],
    positions: new Float32Array(2),
    blends: new Uint8Array(1),
    zs: new Float32Array(1),
  });
  return [renderer.stats().blendBreaks, renderer.stats().offscreenDraws];
}

export function meshes(renderer: actorfx.MeshRenderer, world: actorfx.World, at: number[]): number {
  const mesh = renderer.createMesh('cube');
  const parts: readonly actorfx.MeshPart[] = [
    { mesh },
    { mesh, placement: { transform: at, pose: new Float32Array(16) }, rest: at },
  ];
  renderer.drawParts(world, 0, parts);
  renderer.drawParts(world, 0, parts, { transform: at, opacity: 1 });
  return renderer.stats().pieceDraws;
}
