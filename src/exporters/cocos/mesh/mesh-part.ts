import { director, gfx, renderer, warn } from "cc";
import type { Material, MeshRenderer } from "cc";
import { EDITOR_NOT_IN_PREVIEW } from "cc/env";
import { pack } from "./convert";
import type { Definition } from "./definition";
import { sourceOf, variantFor } from "./mesh-material";
import { localized, meshSpace } from "./own-terms";
import { setUniforms } from "./part";
import type { Body, Shown } from "./part";

const vector = new Float32Array(4);

/** On WebGPU an attribute counts once the engine declares it, and varyings are few. */
const WEBGPU_ENGINE_ATTRIBUTES = 14;
const WEBGPU_VARYINGS = 4;

const named = new WeakSet<Definition>();

function canInstance(definition: Definition): boolean {
  const device = director.root?.device;
  if (!definition.layout.instanced || !device?.hasFeature(gfx.Feature.INSTANCED_ARRAYS)) return false;
  const room = 4 * Math.min(device.capabilities.maxVertexAttributes - WEBGPU_ENGINE_ATTRIBUTES, WEBGPU_VARYINGS);
  if (device.gfxAPI !== gfx.API.WEBGPU || definition.layout.floats <= room) return true;
  if (!named.has(definition)) {
    warn(
      `actorfx: ${definition.material} has ${definition.layout.floats} per-actor numbers and WebGPU here has room for ${room}, ` +
        "so each model takes a draw call of its own. Let fewer values be animated or listed in per_actor.",
    );
  }
  named.add(definition);
  return false;
}

export class MeshPart implements Body {
  private readonly target: MeshRenderer;
  private readonly definition: Definition;
  private readonly packed: Float32Array;

  constructor(target: MeshRenderer, definition: Definition) {
    this.target = target;
    this.definition = definition;
    this.packed = new Float32Array(Math.ceil(definition.layout.floats / 4) * 4);
  }

  show({ material: exported, values, active, seed }: Shown): void {
    const { target, packed } = this;
    if (!target.isValid || !target.enabledInHierarchy || !target.model || !target.mesh) return;
    const { layout, inWorld } = this.definition;
    const own =
      inWorld.length > 0 ? localized(inWorld, meshSpace(target.node.worldMatrix, target.mesh.struct), values) : values;
    pack(own, seed, layout, packed);
    // The engine cannot instance real-time skinning, and the editor would save a shared material
    // into the scene.
    const instanced =
      !EDITOR_NOT_IN_PREVIEW && target.model.type !== renderer.scene.ModelType.SKINNING && canInstance(this.definition);
    // Only while it must be, as point and spot lights do not reach a translucent model.
    const translucent = active.some((effect) => effect.translucent);
    const hull = active.some((effect) => effect.hull);

    for (let i = 0; i < target.mesh.struct.primitives.length; i++) {
      const source = this.sourceAt(i) ?? exported;
      const wanted = variantFor({ exported, source, mesh: target.mesh, instanced, translucent, hull });
      const current = target.getRenderMaterial(i);
      if (current !== wanted && current?.parent !== wanted) this.assign(wanted, i, instanced);
      // Also when a script has read `material`, which makes an instance.
      const shown = target.getRenderMaterial(i);
      if (shown?.parent) setUniforms(shown, "fx_actor", packed);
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
