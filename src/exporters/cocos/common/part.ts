import { Vec4 } from "cc";
import type { Material } from "cc";

/** One renderer that shows an actor's values. */
export interface Part {
  /** Runs before every draw. `packed` is laid out as the definition's `layout` says. */
  show(material: Material, packed: Float32Array): void;
  /** Gives the renderer its own material back. */
  release(): void;
}

const scratch = new Vec4();

/** The path on public API alone: a material instance, and so a draw call, for each renderer. */
export function setUniforms(instance: Material, packed: Float32Array): void {
  for (let at = 0; at < packed.length; at += 4) {
    Vec4.fromArray(scratch, packed, at);
    const name = `fx_actor${at / 4}`;
    for (const pass of instance.passes) {
      const handle = pass.getHandle(name);
      if (handle) pass.setUniform(handle, scratch);
    }
  }
}
