// From a posed Spine skeleton to actorfx's parts. Copy this file into your game.

import {
  FakeTexture,
  SkeletonRendererCore,
  type RenderCommand,
  type Skeleton,
  type TextureAtlasPage,
} from '@esotericsoftware/spine-core';
import type { Blend, Part, SpriteFrame, Texture } from 'actorfx/2d';

/** In the order of Spine's BlendMode. */
const blends: readonly Blend[] = ['normal', 'add', 'multiply', 'screen'];

/** Spine's colours are sRGB bytes, and actorfx's are linear light. */
const linear = Float32Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);

export function setPageTexture(page: TextureAtlasPage, texture: Texture): void {
  page.setTexture(new FakeTexture({ texture } satisfies SpriteFrame));
}

/** One serves any number of skeletons. A slot's dark colour (tint black) is not drawn. */
export class SpineParts {
  private readonly renderer = new SkeletonRendererCore();
  private readonly parts: Part[] = [];

  /**
   * Set `Skeleton.yDown`, and place the skeleton in its actor's frame. The parts last until the
   * next call.
   */
  of(skeleton: Skeleton): readonly Part[] {
    let count = 0;
    for (let run = this.renderer.render(skeleton); run; run = run.next) {
      this.fill((this.parts[count++] ??= { frame: {} }), run);
    }
    this.parts.length = count;
    return this.parts;
  }

  private fill(part: Part, run: RenderCommand): void {
    if (part.vertices?.length !== 8 * run.numVertices) {
      part.vertices = new Float32Array(8 * run.numVertices);
    }
    const { vertices } = part;
    for (let i = 0; i < run.numVertices; i++) {
      const argb = run.colors[i];
      vertices[8 * i] = run.positions[2 * i];
      vertices[8 * i + 1] = run.positions[2 * i + 1];
      vertices[8 * i + 2] = run.uvs[2 * i];
      vertices[8 * i + 3] = run.uvs[2 * i + 1];
      vertices[8 * i + 4] = linear[(argb >>> 16) & 255];
      vertices[8 * i + 5] = linear[(argb >>> 8) & 255];
      vertices[8 * i + 6] = linear[argb & 255];
      vertices[8 * i + 7] = (argb >>> 24) / 255;
    }
    part.indices = run.indices;
    part.frame = (run.texture as FakeTexture).getImage() as SpriteFrame;
    (part.placement ??= {}).blend = blends[run.blendMode];
  }
}
