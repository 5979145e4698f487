// spine-core poses a skeleton of regions and meshes. actorfx draws it as one actor, four times.

import {
  AnimationState,
  AnimationStateData,
  AtlasAttachmentLoader,
  Physics,
  Skeleton,
  SkeletonJson,
  TextureAtlas,
} from '@esotericsoftware/spine-core';
import { Device, init, loadImage, parseMaterial, SpriteRenderer, World } from 'actorfx/2d';

import pageUrl from '../../../demo/art/knight-parts.png';
import atlasText from './knight.atlas?raw';
import skeletonText from './knight.json?raw';
import { setPageTexture, SpineParts } from './spine-parts';

await init();
const canvas = Object.assign(document.createElement('canvas'), { width: 960, height: 300 });
const gl = document.body.appendChild(canvas).getContext('webgl2') as WebGL2RenderingContext;
const device = Device.create(gl);
const sprites = new SpriteRenderer(device);

const atlas = new TextureAtlas(atlasText);
setPageTexture(atlas.pages[0], device.createTexture(await loadImage(pageUrl)));
const data = new SkeletonJson(new AtlasAttachmentLoader(atlas)).readSkeletonData(skeletonText);
const animation = new AnimationState(new AnimationStateData(data));
animation.setAnimation(0, 'march', true);

// The frame that effects see, in the art's texels. The skeleton's root is at its feet.
const size = { width: 192, height: 192 };
Skeleton.yDown = true;
const skeleton = new Skeleton(data);
skeleton.setPosition(96, 184);
const spineParts = new SpineParts();

const material = parseMaterial(`
  use = ["burn", "spawn"]
  effects.outline = { width = 4, color = "#ffe27a" }
  effects.squash.pivot = [0.5, 0.96]
  [clips.land]
  squash.amount = 1
  squash.height = { from = 0.5, to = 1, duration = 1.2, ease = "out_back" }
`);
sprites.prepare(material);
const world = new World();
const knights = Array.from(world.spawnMany(material, 4), (actor, index) => ({
  actor,
  placement: { position: { x: 130 + 235 * index, y: 150 } },
}));
world.set(knights[1].actor, 'outline.amount', 1);
world.play(knights[2].actor, 'land');
world.play(knights[3].actor, 'burn');

function step(seconds: number): void {
  world.advance(seconds);
  for (const { kind, clip, actor } of world.events()) {
    if (kind === 'ended') {
      world.play(actor, { burn: 'spawn', spawn: 'burn' }[clip] ?? clip);
    }
  }
  animation.update(seconds);
  animation.apply(skeleton);
  skeleton.updateWorldTransform(Physics.update);

  gl.clearColor(0x23 / 255, 0x2a / 255, 0x3d / 255, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  const parts = spineParts.of(skeleton);
  sprites.begin({ size: canvas });
  for (const { actor, placement } of knights) {
    sprites.drawParts(world, actor, size, parts, placement);
  }
  sprites.end();
}

let last: number | undefined;
requestAnimationFrame(function drawFrame(now) {
  step(Math.min((now - (last ?? now)) / 1000, 0.1));
  last = now;
  requestAnimationFrame(drawFrame);
});

// For the tests, which step the clock themselves.
Object.assign(window, { example: { step, canvas, sprites, world, knights } });
document.body.dataset.ready = '';
