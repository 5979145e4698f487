import { _decorator, Label, Sprite } from "cc";
import type { Component, Node, UIRenderer } from "cc";
import { EDITOR_NOT_IN_PREVIEW, NATIVE } from "cc/env";
import { ActorFx } from "./ActorFx";
import type { FxTypes } from "./ActorFx";
import { BatchedBody } from "./batch";
import type { Body } from "./part";
import { InPlaceBody, restoreSkeleton } from "./sprite-part";
import { canBatch } from "./stage";

const { ccclass, property } = _decorator;

@ccclass("actorfx.SpriteFx")
export abstract class SpriteFx<Clip extends string, Types extends FxTypes> extends ActorFx<Clip, Types> {
  @property({
    tooltip:
      "On: all actors of this material and one texture are one draw call. " +
      "Off: a draw call for each part while an effect is active, through public engine API only.",
  })
  batched = true;

  protected rendererOn(node: Node): Component | null {
    // The sprite of a mask is a stencil, and a rich text's pieces come from a pool that all share.
    if (node.getComponent("cc.Mask") || node.parent?.getComponent("cc.RichText")) return null;
    // By name, since a project may have left these modules out.
    const skeleton = node.getComponent("sp.Skeleton") ?? node.getComponent("dragonBones.ArmatureDisplay");
    return skeleton ?? node.getComponent(Sprite) ?? node.getComponent(Label);
  }

  protected bodyOf(renderers: UIRenderer[]): Body {
    const { node, definition } = this;
    const mayBatch = !EDITOR_NOT_IN_PREVIEW && canBatch();
    renderers.forEach(restoreSkeleton);
    let body: Body | null = null;
    let batches = false;
    return {
      show: (shown) => {
        if (!body || batches !== (this.batched && mayBatch)) {
          body?.release();
          batches = this.batched && mayBatch;
          // A native build walks the scene in C++.
          body =
            batches && !NATIVE
              ? new BatchedBody(node, renderers, definition)
              : new InPlaceBody(node, renderers, definition, batches);
        }
        body.show(shown);
      },
      release: () => body?.release(),
    };
  }
}
