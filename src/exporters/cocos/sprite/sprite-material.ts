import { gfx, Material, warn } from "cc";
import type { UIRenderer } from "cc";
import { ADDITIVE, PREMULTIPLIED } from "./record";

const { DST_COLOR, ONE, ONE_MINUS_SRC_ALPHA, ONE_MINUS_SRC_COLOR } = gfx.BlendFactor;

/** Normal, multiply and screen, for premultiplied colours. Adding is a style within the first. */
export const BLENDS = [
  { blendSrc: ONE, blendDst: ONE_MINUS_SRC_ALPHA },
  { blendSrc: DST_COLOR, blendDst: ONE_MINUS_SRC_ALPHA },
  { blendSrc: ONE, blendDst: ONE_MINUS_SRC_COLOR },
];

function isExported(material: Material): boolean {
  return Boolean(material.passes[0]?.properties.fx_head0);
}

/** How a renderer's own material blends: a position in BLENDS, and a style. */
export function blendOf(material: Material | null | undefined): { blend: number; style: number } {
  const target = material && !isExported(material) ? material.passes[0]?.blendState.targets[0] : undefined;
  if (target?.blendSrc === DST_COLOR) return { blend: 1, style: 0 };
  if (target?.blendDst === ONE_MINUS_SRC_COLOR) return { blend: 2, style: 0 };
  return {
    blend: 0,
    style: (target?.blendSrc === ONE ? PREMULTIPLIED : 0) | (target?.blendDst === ONE ? ADDITIVE : 0),
  };
}

const named = new WeakSet<Material>();

/**
 * Whether the game has given the renderer a material of its own, which shows while the actor is idle.
 * An exported one does not count, as scenes may have been saved with that.
 */
export function hasOwnMaterial(renderer: UIRenderer): boolean {
  const material = renderer.customMaterial;
  if (!material || isExported(material)) return false;
  if (!named.has(material)) {
    warn(
      `actorfx: "${renderer.node.name}" has a custom material, which shows only while no effect is active. ` +
        "Remove it, or leave the node out of Parts.",
    );
  }
  named.add(material);
  return true;
}

const variantsOf = new WeakMap<Material, Material[]>();

/** The copy that reads values from records, shared by all that need the same. */
export function variantFor(material: Material, ownVertices: boolean, blend: number): Material {
  const key = 2 * blend + Number(ownVertices);
  let known = variantsOf.get(material);
  if (!known) variantsOf.set(material, (known = []));
  if (!known[key]) {
    known[key] = new Material();
    known[key].copy(material, {
      defines: { USE_FX_RECORDS: true, USE_FX_VERTICES: ownVertices },
      states: blend > 0 ? { blendState: { targets: [BLENDS[blend]] } } : {},
    });
  }
  return known[key];
}
