// The objects that the tests attach to, and the surroundings in which they draw them.

import type { PhaserObject } from 'actorfx/phaser';
import * as Phaser from 'phaser';

type Scene = Phaser.Scene;
const { BlendModes } = Phaser;

function canvasOf(width: number, height: number, paint: (to: CanvasRenderingContext2D) => void) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  paint(canvas.getContext('2d') as CanvasRenderingContext2D);
  return canvas;
}

/** `blob` has two lopsided frames, the second trimmed. `red` is 16 opaque texels a side. */
export function addTextures({ textures }: Scene): void {
  const blobs = canvasOf(96, 48, (to) => {
    for (const [x, color] of [
      [24, '#fc4'],
      [72, '#4cf'],
    ] as const) {
      const shading = to.createLinearGradient(x - 20, 4, x + 10, 44);
      shading.addColorStop(0, color);
      shading.addColorStop(1, '#d28c');
      to.fillStyle = shading;
      to.fill(new Path2D(`M${x - 20} 6 L${x + 20} 16 L${x + 4} 44 L${x - 14} 38 Z`));
    }
  });
  const blob = textures.addCanvas('blob', blobs);
  blob?.add('whole', 0, 0, 0, 48, 48);
  blob?.add('trimmed', 0, 50, 4, 44, 42)?.setTrim(60, 56, 12, 3, 44, 42);
  const red = canvasOf(16, 16, (to) => {
    to.fillStyle = '#f00';
    to.fillRect(0, 0, 16, 16);
  });
  textures.addCanvas('red', red);
}

const blob = (scene: Scene, x = 64, y = 64) => scene.add.image(x, y, 'blob', 'whole');

export const kinds = {
  image: (scene) => blob(scene).setAngle(20).setScale(1.3, 1.1),
  'tinted and flipped image': (scene) => blob(scene).setTint(0x80c0ff).setAlpha(0.7).setFlipX(true),
  'trimmed sprite': (scene) =>
    scene.add.sprite(50, 70, 'blob', 'trimmed').setOrigin(0.25, 0.75).setFlip(true, true),
  'cropped image': (scene) => blob(scene).setCrop(10, 8, 24, 20).setFlipX(true),
  'image with four tints': (scene) => blob(scene).setTint(0xff8080, 0x80ff80, 0x8080ff, 0xffffff),
  text: (scene) => scene.add.text(40, 50, 'Hit', { fontSize: 28, padding: { x: 2, y: 2 } }),
  container: (scene) =>
    scene.add.container(64, 64, [
      scene.add.rectangle(0, 20, 60, 10, 0x40ff60),
      blob(scene, -8, -6).setFlipY(true),
      scene.add.container(14, 0, [scene.add.sprite(0, 0, 'blob', 'trimmed').setTint(0xffe080)]),
      scene.add.image(0, 20, 'red').setBlendMode(BlendModes.SCREEN).setScale(0.5),
    ]),
} satisfies Record<string, (scene: Scene) => PhaserObject>;

const blended = (mode: number) => (object: PhaserObject) => object.setBlendMode(mode);

export const settings = {
  alone: () => undefined,
  'under a parent': (object, scene) =>
    scene.add.container(70, -20, [object]).setAngle(40).setScale(1.2, 0.9).setAlpha(0.6),
  added: blended(BlendModes.ADD),
  multiplied: blended(BlendModes.MULTIPLY),
  screened: blended(BlendModes.SCREEN),
  erasing: blended(BlendModes.ERASE),
  'behind by depth': (object, scene) => [scene.add.image(64, 64, 'red'), object.setDepth(-1)],
  'in two cameras': (object, { cameras }) => {
    object.setScrollFactor(0.5, 2);
    cameras.main.setScroll(10, 4);
    cameras.add(70, 6, 50, 50).setBackgroundColor('#222').setScroll(80, 20).setAngle(90);
  },
  'in a faded camera': (_, { cameras }) => cameras.main.setViewport(8, 4, 100, 110).setAlpha(0.6),
  masked: (object, scene) => {
    const shape = scene.make.image({ x: 64, y: 56, key: 'red', scale: 2 }, false);
    object.enableFilters().filters?.external.addMask(shape);
  },
  filtered: (object) =>
    object.enableFilters().filters?.internal.addColorMatrix().colorMatrix.sepia(),
  cached: (object, scene) => {
    const cache = scene.add.renderTexture(64, 64, 128, 128);
    scene.children.remove(object);
    scene.events.on('postupdate', () =>
      cache
        .clear()
        .draw(object.active ? object : [])
        .render(),
    );
    cache.once('destroy', () => scene.events.off('postupdate'));
  },
} satisfies Record<string, (object: PhaserObject, scene: Scene) => unknown>;

/** One of each kind of thing that Phaser batches, and some that only its own shaders can draw. */
export function addBystanders(scene: Scene): void {
  blob(scene, 20, 20).setScale(0.7).setAngle(-30).setTint(0xffa0a0).setAlpha(0.8);
  scene.add.image(64, 112, '__WHITE').setDisplaySize(60, 5).setTint(0x30c040);
  scene.add.rectangle(64, 121, 60, 5, 0xc03040, 0.6);
  scene.add.nineslice(108, 24, 'blob', 'whole', 30, 36, 10, 10, 10, 10);
  scene.add.text(4, 100, '42');
  blob(scene, 110, 100).setScale(0.5).setTint(0x2040ff).setTintMode(Phaser.TintModes.FILL);
  scene.add.circle(14, 70, 8, 0xffff00);
}
