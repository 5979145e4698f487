import { director, gfx, renderer } from "cc";
import type { Material, MeshRenderer } from "cc";
import { EDITOR_NOT_IN_PREVIEW } from "cc/env";
import type { Layout } from "./definition";
import { sourceOf, variantFor } from "./mesh-material";
import { setUniforms } from "./part";
import type { Part } from "./part";

const vector = new Float32Array(4);

export class MeshPart implements Part {
  private readonly target: MeshRenderer;
  private readonly translucent: number[];

  constructor(target: MeshRenderer, layout: Layout) {
    this.target = target;
    this.translucent = layout.translucent ?? [];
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
    // Only while it must be, as point and spot lights do not reach a translucent model.
    const translucent = this.translucent.some((at) => packed[at] > 0);

    for (let i = 0; i < target.mesh.struct.primitives.length; i++) {
      const source = this.sourceAt(i) ?? exported;
      const wanted = variantFor({ exported, source, mesh: target.mesh, instanced, translucent });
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
    return shared && sourceOf(shared);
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
