import { director, gfx, renderer } from "cc";
import type { Material, Mesh, MeshRenderer } from "cc";
import { EDITOR_NOT_IN_PREVIEW } from "cc/env";
import { blend } from "./mesh-material";
import { setUniforms } from "./part";
import type { Part } from "./part";

interface Blend {
  exported: Material;
  source: Material;
  instanced: boolean;
  material: Material;
}

// Actors of one model share a material, which is what lets the engine instance them.
const blendsOfMesh = new WeakMap<Mesh, Blend[]>();
const sources = new WeakMap<Material, Material>();

function sharedBlend(exported: Material, source: Material, mesh: Mesh, instanced: boolean): Material {
  const blends = blendsOfMesh.get(mesh) ?? [];
  for (const known of blends) {
    if (known.exported === exported && known.source === source && known.instanced === instanced) {
      return known.material;
    }
  }
  const material = blend(exported, source, mesh, instanced);
  blendsOfMesh.set(mesh, blends.concat({ exported, source, instanced, material }));
  sources.set(material, source);
  return material;
}

const vector = new Float32Array(4);

export class MeshPart implements Part {
  private readonly target: MeshRenderer;

  constructor(target: MeshRenderer) {
    this.target = target;
  }

  show(exported: Material, packed: Float32Array): void {
    const target = this.target;
    if (!target.isValid || !target.enabledInHierarchy || !target.model || !target.mesh) return;
    // The engine cannot instance real-time skinning, and the editor would save a shared material
    // into the scene.
    const instanced =
      !EDITOR_NOT_IN_PREVIEW &&
      target.model.type !== renderer.scene.ModelType.SKINNING &&
      Boolean(director.root?.device.hasFeature(gfx.Feature.INSTANCED_ARRAYS));

    for (let i = 0; i < target.mesh.struct.primitives.length; i++) {
      const wanted = sharedBlend(exported, this.sourceAt(i) ?? exported, target.mesh, instanced);
      const current = target.getRenderMaterial(i);
      if (current !== wanted && current?.parent !== wanted) this.assign(wanted, i, instanced);
      // Also when a script has read `material`, which makes an instance.
      const shown = target.getRenderMaterial(i);
      if (shown?.parent) setUniforms(shown, packed);
    }
    // Every frame, since the engine zeroes them whenever it rebuilds the model's shaders.
    for (let at = 0; instanced && at < packed.length; at += 4) {
      for (let i = 0; i < 4; i++) vector[i] = packed[at + i];
      target.setInstancedAttribute(`a_fx${at / 4}`, vector);
    }
  }

  release(): void {
    if (!this.target.isValid) return;
    for (let i = 0; i < this.target.sharedMaterials.length; i++) {
      this.target.setSharedMaterial(this.sourceAt(i), i);
    }
  }

  private sourceAt(index: number): Material | null {
    const shared = this.target.getSharedMaterial(index);
    return (shared && sources.get(shared)) ?? shared;
  }

  private assign(material: Material, index: number, instanced: boolean): void {
    const owner = this.target;
    // This also destroys an instance that was there.
    owner.setSharedMaterial(instanced ? material : this.sourceAt(index), index);
    if (!instanced) {
      const instance = new renderer.MaterialInstance({ parent: material, owner, subModelIdx: index });
      owner.setMaterialInstance(instance, index);
    }
  }
}
