import { _decorator, Sprite, warn } from "cc";
import type { Node } from "cc";
import { EDITOR_NOT_IN_PREVIEW } from "cc/env";
import { ActorFx } from "./ActorFx";
import type { FxTypes } from "./ActorFx";
import type { Part } from "./part";
import { SpritePart } from "./sprite-part";

const { ccclass, property } = _decorator;

/** By name, since a project may have left these modules out. */
const skeletons = [
  ["sp.Skeleton", "Spine"],
  ["dragonBones.ArmatureDisplay", "DragonBones"],
];

@ccclass("actorfx.SpriteFx")
export abstract class SpriteFx<Clip extends string, Types extends FxTypes> extends ActorFx<Clip, Types> {
  @property({
    tooltip:
      "On: all sprites of this material and one texture are one draw call. " +
      "Off: a draw call for each sprite, through public engine API only.",
  })
  batched = true;

  protected partOn(node: Node): Part | null {
    for (const [component, product] of skeletons) {
      if (node.getComponent(component)) {
        warn(
          `actorfx: "${node.name}" is a ${product} skeleton, which shows no effects. ` +
            "Bake it to sprite frames, or leave it out of Parts.",
        );
      }
    }
    const sprite = node.getComponent(Sprite);
    // The sprite of a mask is a stencil, not a picture.
    if (!sprite || node.getComponent("cc.Mask")) return null;
    // Batching needs a copy of the material, which the editor cannot save.
    return new SpritePart(sprite, this.definition.layout, () => this.batched && !EDITOR_NOT_IN_PREVIEW);
  }
}
