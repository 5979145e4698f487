import { _decorator, MeshRenderer } from "cc";
import type { Node } from "cc";
import { ActorFx } from "./ActorFx";
import type { FxTypes } from "./ActorFx";
import { MeshPart } from "./mesh-part";
import type { Body } from "./part";

const { ccclass } = _decorator;

@ccclass("actorfx.MeshFx")
export abstract class MeshFx<Clip extends string, Types extends FxTypes> extends ActorFx<Clip, Types> {
  protected rendererOn(node: Node): MeshRenderer | null {
    return node.getComponent(MeshRenderer);
  }

  protected bodyOf(renderers: MeshRenderer[]): Body {
    const parts = renderers.map((renderer) => new MeshPart(renderer, this.definition));
    return {
      show: (shown) => parts.forEach((part) => part.show(shown)),
      release: () => parts.forEach((part) => part.release()),
    };
  }
}
