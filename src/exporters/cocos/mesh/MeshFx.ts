import { _decorator, MeshRenderer } from "cc";
import type { Node } from "cc";
import { ActorFx } from "./ActorFx";
import type { FxTypes } from "./ActorFx";
import { MeshPart } from "./mesh-part";
import type { Part } from "./part";

const { ccclass } = _decorator;

@ccclass("actorfx.MeshFx")
export abstract class MeshFx<Clip extends string, Types extends FxTypes> extends ActorFx<Clip, Types> {
  protected partOn(node: Node): Part | null {
    const meshRenderer = node.getComponent(MeshRenderer);
    return meshRenderer ? new MeshPart(meshRenderer, this.definition.layout) : null;
  }
}
