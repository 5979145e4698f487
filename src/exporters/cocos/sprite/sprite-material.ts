import { Material, Texture2D } from "cc";
import type { Sprite, SpriteFrame } from "cc";

const { RGBA_ETC1, RGB_A_PVRTC_2BPPV1, RGB_A_PVRTC_4BPPV1 } = Texture2D.PixelFormat;
/** Compressed formats that keep their alpha in the lower half of the texture. */
const splitFormats: number[] = [RGBA_ETC1, RGB_A_PVRTC_2BPPV1, RGB_A_PVRTC_4BPPV1];

const variantsOf = new WeakMap<Material, Material[]>();
const variants = new WeakSet<Material>();

/**
 * The material as this sprite needs it, shared by all that need the same. The engine chooses among
 * its own materials likewise, and leaves a custom one as it is.
 */
export function variantFor(material: Material, sprite: Sprite, frame: SpriteFrame, batched: boolean): Material {
  const split = splitFormats.indexOf(frame.texture.getPixelFormat()) >= 0;
  const key = Number(batched) + 2 * Number(split) + 4 * Number(sprite.grayscale);
  if (key === 0) return material;
  let known = variantsOf.get(material);
  if (!known) variantsOf.set(material, (known = []));
  if (!known[key]) {
    known[key] = new Material();
    known[key].copy(material, {
      defines: { USE_FX_VERTICES: batched, CC_USE_EMBEDDED_ALPHA: split, IS_GRAY: sprite.grayscale },
    });
    variants.add(known[key]);
  }
  return known[key];
}

export function isVariant(material: Material): boolean {
  return variants.has(material);
}
