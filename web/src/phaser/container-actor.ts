import type Phaser from 'phaser';

import type { Fx } from '../engines/fx.js';
import type { Matrix2D } from '../engines/host-batch.js';
import type { Size } from '../value.js';
import type { Context, RenderStep } from './engine.js';
import type { Geometry } from './geometry.js';
import { applied, areaOf, cameraMatrix, inverted, multiplied } from './matrix.js';
import type { Painter } from './painter.js';
import { WholeActor, type Stage } from './whole-actor.js';

type Container = Phaser.GameObjects.Container;

/** Phaser can add a render step, but neither move nor remove one. */
interface Steps {
  _renderSteps: RenderStep[];
  renderWebGL: RenderStep;
}

/** The frame that a container's effects see. */
interface ContainerFrame {
  size: Size;
  /** From its texels to the container's own units. */
  map: Matrix2D;
}

/** Texels a side. A larger container is flattened more coarsely. */
const largestSide = 2048;
/** Phaser's blend mode for a Container whose children each have their own. */
const skipCheck = -1;
/** The Submitter nodes that draw through the two batches that a Diversion sees. */
const gatheredSubmitters = ['SubmitterQuad', 'BatchHandlerTriFlat', 'BatchHandlerShape'];

/** Texels a unit: 1, or more where both the parts' textures and the screen have that detail. */
function densityOf({ parts }: WholeActor, geometry: Geometry, toTarget: Matrix2D): number {
  let finest = 0; // Texels a pixel, squared.
  for (const { edges, firstVertex } of parts) {
    const [left, top, right, bottom] = edges ?? [0, 0, 0, 0];
    const [p, q, r] = [0, 1, 3].map((corner) => geometry.positionOf(firstVertex + corner));
    const pixels =
      p && q && r ? Math.abs((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x)) : 0;
    finest = Math.max(finest, Math.abs((right - left) * (bottom - top)) / pixels || 0);
  }
  const density = Math.sqrt(Math.min(finest, 1) * areaOf(toTarget));
  return density > 1.01 ? density : 1;
}

/** In the container's own units. */
function boundsOf({ parts }: WholeActor, geometry: Geometry, toTarget: Matrix2D): number[] {
  const fromTarget = inverted(toTarget);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { firstVertex, vertices } of parts) {
    for (let vertex = firstVertex; vertex < firstVertex + vertices; vertex++) {
      const { x, y } = applied(fromTarget, geometry.positionOf(vertex));
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x), Math.max(bottom, y)];
    }
  }
  return [left, top, right, bottom];
}

function frameOf(bounds: readonly number[], wanted: number): ContainerFrame {
  const [left = 0, top = 0, right = 0, bottom = 0] = bounds;
  const density = Math.min(wanted, largestSide / Math.max(right - left, bottom - top));
  // Whole texels from the origin, so that parts at whole positions stay sharp. The hair is for the
  // rounding of vertices on their way to the target and back.
  const [x = 0, y = 0] = [left, top].map((units) => Math.floor(units * density + 0.01));
  const side = (from: number, to: number): number =>
    Math.max(Math.ceil(to * density - 0.01) - from, 1);
  return {
    size: { width: side(x, right), height: side(y, bottom) },
    map: { a: 1 / density, b: 0, c: 0, d: 1 / density, tx: x / density, ty: y / density },
  };
}

/** @internal A render step that makes one whole actor of all that a Container draws. */
export class ContainerActor {
  /** Kept while an effect shows, so that its pattern stands still as the parts move. */
  private frame: ContainerFrame | undefined;
  private readonly steps: RenderStep[];

  constructor(
    private readonly stage: Stage,
    private readonly fx: Fx,
    private readonly container: Container,
  ) {
    const { _renderSteps: steps, renderWebGL } = container as unknown as Steps;
    this.steps = steps;
    container.addRenderStep(this.step as never, steps.indexOf(renderWebGL));
  }

  wake(): void {
    // Its step stays: a Container's is little beside those of its children.
  }

  remove(): void {
    this.steps.splice(this.steps.indexOf(this.step), 1);
  }

  private readonly step: RenderStep = (renderer, container, context, parent, step, list, at) => {
    const { steps } = this;
    const next = steps[step + 1];
    if (next !== undefined && next !== (container as unknown as Steps).renderWebGL) {
      // Filters that were enabled later. They must come first, to see the effects.
      steps.splice(step, 2, next, this.step);
      next(renderer, container, context, parent, step, list, at);
      return;
    }
    const submit = (target: Context): void => {
      next?.(renderer, container, target, parent, step + 1, list, at);
    };
    if (this.stage.owner === undefined) {
      this.drawOrSubmit(context, submit);
    } else {
      this.stage.owner.holdBack(container, context, (later) => {
        this.drawOrSubmit(later, submit);
      });
    }
  };

  private drawOrSubmit(context: Context, submit: (context: Context) => void): void {
    const painter = this.stage.owner ? undefined : this.stage.painterFor(this.fx.slot);
    if (painter === undefined) {
      this.frame = undefined;
      submit(context);
    } else if (this.container.blendMode !== (skipCheck as unknown) || context.blendMode === 0) {
      this.draw(painter, context, submit);
    } else {
      // Phaser draws such a container normally, whatever the blend mode of the object before it.
      const normal = context.getClone();
      normal.setBlendMode(0);
      normal.use();
      this.draw(painter, normal, submit);
      normal.release();
    }
  }

  private draw(painter: Painter, context: Context, submit: (context: Context) => void): void {
    const { container } = this;
    // From Phaser 4.3 on, round shapes are triangles only while this is off.
    const shapes = (context.renderer.renderNodes.getNode('BatchHandlerShape') ?? {}) as {
      sdf?: boolean;
    };
    const { sdf = false } = shapes;
    shapes.sdf = false;
    this.wakeChildren(container);
    const actor = new WholeActor(this.stage, painter, context, () => {
      submit(context);
    });
    shapes.sdf = sdf;
    const camera = cameraMatrix(context, container.scrollFactorX, container.scrollFactorY);
    const toTarget = multiplied(camera, container.localTransform);
    if (this.frame === undefined) {
      this.noteChildrenLeftOut(container);
    }
    if (this.frame === undefined && actor.parts.length > 0 && areaOf(toTarget) > 0) {
      const [x, y] = [container.width / 2, container.height / 2];
      const bounds = x * y > 0 ? [-x, -y, x, y] : boundsOf(actor, painter.geometry, toTarget);
      this.frame = frameOf(bounds, densityOf(actor, painter.geometry, toTarget));
    }
    const { size, map } = this.frame ?? frameOf([0, 0, 1, 1], 1);
    actor.list(this.fx, size, multiplied(toTarget, map), container.alpha);
  }

  /** So that those which are attached are not taken for parts. */
  private wakeChildren({ list }: Container): void {
    for (const child of list) {
      this.stage.wake(child);
      if ('localTransform' in child) {
        this.wakeChildren(child as Container);
      }
    }
  }

  private noteChildrenLeftOut({ list }: Container): void {
    for (const child of list) {
      const { defaultRenderNodes } = child as {
        defaultRenderNodes?: { Submitter?: { name: string } };
      };
      const submitter = defaultRenderNodes?.Submitter?.name ?? '';
      const cure = 'Phaser draws it behind the Container, without the effects';
      if (child.willRenderFilters()) {
        this.stage.leaveOut("a Container's child that has filters", cure);
      } else if ('localTransform' in child) {
        this.noteChildrenLeftOut(child as Container);
      } else if (
        !gatheredSubmitters.includes(submitter) &&
        !/^(NineSlice|Zone)$/.test(child.type)
      ) {
        this.stage.leaveOut(`a Container's ${child.type}`, cure);
      }
    }
  }
}
