import { cc } from "./engine.mjs";

export const texture = new cc.Texture2D({ width: 128, height: 128 });

/** 20x10 texels, trimmed from 32x16 by 8 at the left and 2 at the top, lying turned at (64, 32). */
export const frame = {
  rect: { width: 20, height: 10 },
  originalSize: { width: 32, height: 16 },
  offset: { x: 2, y: 1 },
  rotated: true,
  uv: [64, 32, 64, 52, 74, 32, 74, 52].map((texels) => texels / 128),
  texture,
};

/** At a texel for each unit, centred on the node. */
export function addSprite(node, properties = {}) {
  node.addComponent(cc.UITransform, frame.rect);
  return node.addComponent(cc.Sprite, { spriteFrame: frame, ...properties });
}
