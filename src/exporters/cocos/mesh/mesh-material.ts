import { gfx, Material, Texture2D, Vec2, Vec3 } from "cc";
import type { Mesh } from "cc";

type Property = Parameters<Material["setProperty"]>[1];

// What is kept of a model's own material: builtin-standard's name, then those of other effects.
const keptMacros = [
  ["USE_ALBEDO_MAP", "USE_TEXTURE", "USE_BASE_COLOR_MAP"],
  ["USE_NORMAL_MAP"],
  ["USE_PBR_MAP"],
  ["USE_EMISSIVE_MAP"],
  ["USE_VERTEX_COLOR"],
  ["USE_ALPHA_TEST"],
];
const keptProperties = [
  ["mainTexture", "albedoMap"],
  ["mainColor", "albedo"],
  ["albedoScale"],
  ["tilingOffset"],
  ["alphaThreshold"],
  ["normalMap"],
  ["normalStrength"],
  ["pbrMap"],
  ["occlusion"],
  ["roughness"],
  ["metallic"],
  ["specularIntensity"],
  ["emissiveMap"],
  ["emissive"],
  ["emissiveScale"],
];

/** Pass by pass: without an index, the engine throws on an effect with a pass switched off. */
function propertyOf(source: Material, names: string[]): Property {
  for (const name of names) {
    for (let pass = 0; pass < source.passes.length; pass++) {
      const value = source.getProperty(name, pass) as Property;
      // The effects of imported FBX models have one number for a scale.
      if (typeof value === "number" && name.endsWith("Scale")) return new Vec3(value, value, value);
      if (value !== null && value !== undefined) return value;
    }
  }
  return null;
}

interface Recipe {
  exported: Material;
  /** The model's own material. */
  source: Material;
  mesh: Mesh;
  instanced: boolean;
  translucent: boolean;
  /** It has the outline's pass. */
  hull: boolean;
}

/** The exported material with the look of `source` and the bounds of `mesh`. */
function make({ exported, source, mesh, instanced, translucent, hull }: Recipe): Material {
  const defines: Record<string, boolean> = { USE_INSTANCING: instanced, USE_FX_HULL: hull };
  for (const names of keptMacros) {
    defines[names[0]] = source.passes.some((pass) => names.some((name) => pass.defines[name]));
  }
  const twoSided = source !== exported && source.passes[0]?.rasterizerState.cullMode === gfx.CullMode.NONE;
  const faces = twoSided ? { rasterizerState: { cullMode: gfx.CullMode.NONE } } : {};
  // The first two passes: the body, and its additional lights.
  const states = [{ ...faces, blendState: { targets: [{ blend: translucent }] } }, faces];

  const material = new Material();
  material.copy(exported, { defines, states });
  material.setProperty("fx_two_sided", Number(twoSided));
  for (const names of keptProperties) {
    const value = propertyOf(source, names);
    if (value !== null) material.setProperty(names[0], value);
  }
  const texture = material.getProperty("mainTexture", 0);
  if (texture instanceof Texture2D) {
    material.setProperty("fx_size", new Vec2(texture.width, texture.height));
  }
  const { minPosition, maxPosition } = mesh.struct;
  if (minPosition && maxPosition) {
    material.setProperty("fx_bounds_min", new Vec3(minPosition));
    material.setProperty("fx_bounds_size", Vec3.subtract(new Vec3(), maxPosition, minPosition));
  }
  return material;
}

const variantsOf = new WeakMap<Mesh, [Recipe, Material][]>();
const sources = new WeakMap<Material, Material>();

/** Actors of one recipe share a material, which is what lets the engine instance them. */
export function variantFor(recipe: Recipe): Material {
  const variants = variantsOf.get(recipe.mesh) ?? [];
  for (const [known, material] of variants) {
    const sameLook = known.exported === recipe.exported && known.source === recipe.source;
    const samePasses = known.translucent === recipe.translucent && known.hull === recipe.hull;
    if (sameLook && samePasses && known.instanced === recipe.instanced) return material;
  }
  const material = make(recipe);
  variantsOf.set(recipe.mesh, variants.concat([[recipe, material]]));
  sources.set(material, recipe.source);
  return material;
}

/** The model's own material for a variant; any other as it is. */
export function sourceOf(material: Material): Material {
  return sources.get(material) ?? material;
}
