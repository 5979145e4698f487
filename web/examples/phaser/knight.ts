// A knight of eight Images in a Container. Its effects see them as one body.

import type * as Phaser from 'phaser';

/** A cell of knight-parts.png; the joint in that cell; the joint in the Container; degrees of sway. */
const limbs = {
  cape: [4, 4, 110, 80, 86, 8, 0, -72, 5],
  plume: [124, 4, 88, 68, 74, 30, 0, -148, 6],
  farLeg: [178, 94, 40, 40, 12, 6, 16, -26, 0],
  nearLeg: [228, 94, 40, 40, 22, 6, -10, -26, 0],
  body: [222, 4, 84, 66, 33, 54, 3, -24, 0],
  sword: [316, 4, 56, 128, 20, 101, 50, -47, -4],
  helmet: [4, 94, 94, 102, 49, 92, 3, -70, 1.5],
  shield: [108, 94, 60, 72, 34, 20, -24, -56, 3],
};

/** The origin of the Container is between its feet. Its children are named as above. */
export function addKnight(scene: Phaser.Scene, x: number, y: number): Phaser.GameObjects.Container {
  const parts = Object.entries(limbs).map(([name, numbers]) => {
    const [left, top, width, height, jointX, jointY, atX, atY, sway] = numbers;
    scene.textures.get('knight').add(name, 0, left, top, width, height);
    const part = scene.add.image(atX, atY, 'knight', name).setName(name);
    const angle = { from: -sway, to: sway };
    scene.tweens.add({ targets: part, angle, ease: 'Sine.inOut', yoyo: true, repeat: -1 });
    return part.setDisplayOrigin(jointX, jointY);
  });
  return scene.add.container(x, y, parts).setDepth(y);
}
