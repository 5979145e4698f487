import { Vec4 } from "cc";
import type { Material } from "cc";
import type { Effect } from "./definition";

/** An actor as it is to be drawn in this frame. */
export interface Shown {
  material: Material;
  /** Laid out by the definition's offsets. */
  values: Float32Array;
  /** The effects whose amount is above 0. */
  active: Effect[];
  seed: number;
}

/** The renderers that show one actor. */
export interface Body {
  /** Runs before every draw. */
  show(shown: Shown): void;
  /** Leaves the renderers as they were. */
  release(): void;
}

const scratch = new Vec4();

/**
 * The path on public API alone: a material instance, and so a draw call, for each renderer.
 * Each four numbers go to the uniform that is named by `prefix` and their position.
 */
export function setUniforms(instance: Material, prefix: string, numbers: Float32Array): void {
  for (let at = 0; at < numbers.length; at += 4) {
    Vec4.fromArray(scratch, numbers, at);
    const name = `${prefix}${at / 4}`;
    for (const pass of instance.passes) {
      const handle = pass.getHandle(name);
      if (handle) pass.setUniform(handle, scratch);
    }
  }
}
