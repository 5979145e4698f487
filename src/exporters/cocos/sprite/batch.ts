// Batching on the web and in mini games: the actor's renderers stop drawing themselves, and it draws
// them into buffers that all actors share. This leans on members that the engine keeps for its own
// renderers, such as fillBuffers. With Batched off, none of it runs.

import { director, Sprite, warn } from "cc";
import type { Node, SpriteFrame, UI, UIRenderer } from "cc";
import { CAPTURED_FLOATS, opacityOf } from "./capture";
import type { Run } from "./capture";
import type { Definition, Formula } from "./definition";
import { evaluate } from "./formula";
import { paddingFor } from "./offscreen";
import type { Body, Shown } from "./part";
import {
  ADDITIVE,
  FLATTENED,
  isNearest,
  ownValues,
  PART,
  Picture,
  PIECE,
  PREMULTIPLIED,
  spritePicture,
  spriteStyle,
} from "./record";
import type { Texture } from "./record";
import { blendOf, hasOwnMaterial, variantFor } from "./sprite-material";
import { Stage } from "./stage";
import { byte, colorWord } from "./stream";
import { WholeFrame } from "./whole-frame";

const MAX_REACH = 256;
/** Of one effect on one actor. */
const MAX_PIECES = 16384;
const QUADS_AT_ONCE = 1024;

const idleParts = new Picture();
let hasWarnedOfRoom = false;

/** An actor as one quad, with the quads of its pieces. */
interface Quad {
  picture: Picture;
  texture: Texture;
  blend: number;
  style: number;
  color: number;
}

export class BatchedBody implements Body {
  private readonly node: Node;
  private readonly renderers: UIRenderer[];
  private readonly ownFills: UIRenderer["fillBuffers"][];
  private readonly definition: Definition;
  private readonly whole: WholeFrame;
  private shown!: Shown;
  private shownFrame = -Infinity;

  /** How it is drawn in this frame, which is worked out when the engine comes to its first part. */
  private plannedRound = -1;
  private record = 0;
  private quad: Quad | null = null;
  private runs: Run[] = [];

  constructor(node: Node, renderers: UIRenderer[], definition: Definition) {
    this.node = node;
    this.renderers = renderers.slice();
    this.definition = definition;
    this.whole = new WholeFrame(node);
    // No property of a renderer changes, so a clone or a saved scene holds nothing of ours.
    this.ownFills = renderers.map((renderer, i) => {
      const own = renderer.fillBuffers;
      renderer.fillBuffers = (batcher) => this.fill(i, batcher as UI);
      return own;
    });
  }

  show(shown: Shown): void {
    this.shown = shown;
    this.shownFrame = director.getTotalFrames();
    if (shown.active.length === 0) this.whole.letGo();
  }

  release(): void {
    this.renderers.forEach((renderer, i) => {
      if (renderer.isValid) renderer.fillBuffers = this.ownFills[i];
    });
  }

  private drawsItself(renderer: UIRenderer): boolean {
    return hasOwnMaterial(renderer) && this.shown.active.length === 0;
  }

  private fill(index: number, batcher: UI): void {
    const renderer = this.renderers[index];
    // Parts that lie elsewhere in the scene may outlast their actor's node.
    if (director.getTotalFrames() > this.shownFrame + 1 || this.drawsItself(renderer)) {
      this.ownFills[index].call(renderer, batcher);
      return;
    }
    const stage = Stage.current();
    if (this.plannedRound !== stage.round) {
      this.plan(stage, batcher);
      if (this.quad) this.drawQuad(stage, batcher, renderer, this.quad);
    }
    for (const run of this.runs) {
      if (run.renderer === renderer) this.drawRun(stage, batcher, run);
    }
  }

  private plan(stage: Stage, batcher: UI): void {
    this.plannedRound = stage.round;
    this.quad = null;
    this.runs = [];
    const visible = this.renderers.filter((renderer) => renderer.isValid && renderer.enabledInHierarchy);
    const [first] = visible;
    if (visible.length === 1 && first instanceof Sprite && first.type === Sprite.Type.SIMPLE) {
      if (first.spriteFrame?.texture) this.planSprite(stage, first, first.spriteFrame);
      return;
    }
    for (const renderer of visible) {
      const own = this.ownFills[this.renderers.indexOf(renderer)];
      if (!this.drawsItself(renderer)) stage.capture.read(renderer, own, batcher, this.runs);
    }
    // A label or a panel may change its size for good, where a skeleton only moves.
    if (visible.length === 1 && !first.useVertexOpacity) this.whole.letGo();
    this.planParts(stage);
  }

  private planSprite(stage: Stage, sprite: Sprite, frame: SpriteFrame): void {
    const picture = spritePicture(sprite, frame);
    const own = blendOf(sprite.getRenderMaterial(0));
    const style = own.style | spriteStyle(sprite, frame.texture);
    const padding = this.padding(picture);
    const hasPieces = this.shown.active.some(({ pieces }) => pieces);
    if (padding > 0 || hasPieces)
      this.checkRoom(stage.offscreen.addFrame(frame, picture, style & ~ADDITIVE, padding, hasPieces));
    const { r, g, b } = sprite.color;
    const color = r | (g << 8) | (b << 16) | (byte(opacityOf(sprite.node)) << 24);
    this.quad = { picture, texture: frame.texture, blend: own.blend, style, color };
    this.record = stage.addRecord(picture, this.definition, this.shown);
  }

  /** Parts are drawn in place, unless an effect needs them as one picture. */
  private planParts(stage: Stage): void {
    const { runs, shown } = this;
    const picture = (shown.active.length > 0 && this.measure(stage)) || idleParts;
    const opacity = opacityOf(this.node);
    const needsWhole = picture !== idleParts && opacity > 0 && shown.active.some(({ whole }) => whole);
    if (
      needsWhole &&
      this.checkRoom(stage.offscreen.addParts(this.whole, picture, runs, opacity, this.padding(picture)))
    ) {
      picture.flags ^= PART | FLATTENED;
      // The texture is not read, and keeps the batch of its neighbours going.
      this.quad = {
        picture,
        texture: runs[0].texture,
        blend: 0,
        style: PREMULTIPLIED,
        color: colorWord(1, 1, 1, byte(opacity)),
      };
      this.runs = [];
    }
    this.record = stage.addRecord(picture, this.definition, shown);
  }

  private measure({ capture }: Stage): Picture | null {
    const { whole, runs } = this;
    const { vertices, indices } = capture;
    whole.begin();
    for (const { renderer, texture, start, end, firstIndex, indexCount } of runs) {
      for (let at = start; at < end; at += CAPTURED_FLOATS) {
        whole.include(vertices[at], vertices[at + 1], vertices[at + 2]);
        vertices[at + 12] = whole.x;
        vertices[at + 13] = whole.y;
      }
      if (whole.isHeld) continue;
      const areaOf = (x: number): number => {
        let sum = 0;
        for (let i = firstIndex; i < firstIndex + indexCount; i += 3) {
          const [a, b, c] = [0, 1, 2].map((corner) => start + indices[i + corner] * CAPTURED_FLOATS + x);
          sum += Math.abs(
            (vertices[b] - vertices[a]) * (vertices[c + 1] - vertices[a + 1]) -
              (vertices[c] - vertices[a]) * (vertices[b + 1] - vertices[a + 1]),
          );
        }
        return sum / 2;
      };
      const area = areaOf(12);
      // The corners of a sliced sprite have a texel for each unit, however far its middle is stretched.
      const isSliced = renderer instanceof Sprite && renderer.type === Sprite.Type.SLICED;
      whole.weigh(isSliced ? area / whole.unitArea(renderer.node) : areaOf(3) * texture.width * texture.height, area);
    }
    return whole.picture(runs.every(({ texture }) => isNearest(texture)));
  }

  private evaluate(formula: Formula, picture: Picture, most: number): number {
    return evaluate(formula, ownValues(this.definition, this.shown, picture), this.shown.material, picture.size, most);
  }

  /** Texels of distance field that the active effects need; 0 for none. */
  private padding(picture: Picture): number {
    let sum: number | undefined;
    for (const { reach } of this.shown.active) {
      if (reach) sum = (sum ?? 0) + this.evaluate(reach, picture, MAX_REACH);
    }
    return sum === undefined ? 0 : paddingFor(Math.min(sum, MAX_REACH));
  }

  private checkRoom(hasRoom: boolean): boolean {
    if (!hasRoom && !hasWarnedOfRoom) {
      hasWarnedOfRoom = true;
      warn(
        `actorfx: the offscreen atlas has no room for "${this.node.name}", which shows no outline, glow or pieces. ` +
          "Use smaller art, or such effects on fewer actors at once.",
      );
    }
    return hasRoom;
  }

  private drawRun(stage: Stage, batcher: UI, run: Run): void {
    const { stream, capture } = stage;
    stage.prepare(variantFor(this.shown.material, true, run.blend));
    let at = stream.reserve((run.end - run.start) / CAPTURED_FLOATS, run.indexCount);
    const { floats, words } = stream;
    const vertices = capture.vertices;
    for (let from = run.start; from < run.end; from += CAPTURED_FLOATS, at += stream.stride) {
      for (let i = 0; i < 5; i++) floats[at + i] = vertices[from + i];
      words[at + 5] = colorWord(vertices[from + 5], vertices[from + 6], vertices[from + 7], byte(vertices[from + 8]));
      words[at + 6] = colorWord(vertices[from + 9], vertices[from + 10], vertices[from + 11], run.style);
      floats[at + 7] = this.record;
    }
    stream.copyIndices(capture.indices, run.firstIndex, run.indexCount);
    stage.commit(batcher, run.renderer, run.texture);
  }

  private drawQuad(
    stage: Stage,
    batcher: UI,
    renderer: UIRenderer,
    { picture, texture, blend, style, color }: Quad,
  ): void {
    const stream = stage.stream;
    /** A corner's position says which it is, and its uv which piece of which effect. */
    const draw = (first: number, end: number, owner: number): void => {
      for (let index = first; index < end;) {
        const count = Math.min(end - index, QUADS_AT_ONCE);
        let at = stream.reserveQuads(count);
        const { floats, words } = stream;
        for (let corner = 0; corner < 4 * count; corner++, at += stream.stride) {
          floats[at] = corner & 1;
          floats[at + 1] = (corner >> 1) & 1;
          floats[at + 2] = 0;
          floats[at + 3] = index + (corner >> 2);
          floats[at + 4] = owner;
          words[at + 5] = color;
          words[at + 6] = (owner < 0 ? style : style | PIECE) << 24;
          floats[at + 7] = this.record;
        }
        stage.commit(batcher, renderer, texture);
        index += count;
      }
    };
    const drawPieces = (inFront: boolean): void => {
      for (const { index, pieces, behind = [] } of this.shown.active) {
        if (!pieces || !picture.cell) continue;
        const all = this.evaluate(pieces, picture, MAX_PIECES);
        const hidden = Math.floor(this.evaluate(behind, picture, all));
        draw(inFront ? hidden : 0, inFront ? Math.floor(all) : hidden, index);
      }
    };
    stage.prepare(variantFor(this.shown.material, true, blend));
    drawPieces(false);
    draw(0, 1, -1);
    drawPieces(true);
  }
}
