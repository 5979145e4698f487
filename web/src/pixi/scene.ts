// What the plug-in asks of PixiJS's scene graph.

import {
  Matrix,
  type BatchableElement,
  type Bounds,
  type Container,
  type Graphics,
  type Mesh,
  type ViewContainer,
  type WebGLRenderer,
} from 'pixi.js';

/** @internal */
export type Element = BatchableElement & { renderable?: Container | null };

const quadPipes = new Set(['sprite', 'text', 'htmlText']);
/** Well within the most parts that a whole actor may have. */
const mostBatchedNodes = 1000;

function pipeOf(node: Container): string | undefined {
  return (node as { renderPipeId?: string }).renderPipeId;
}

/** @internal PixiJS takes a mask out of both the picture and the bounds. */
export function isMask(node: Container): boolean {
  return !node.includeInBuild && !node.measurable;
}

/** @internal Whether the node's own picture is one quad that shows a frame. */
export function drawsQuad(node: Container): boolean {
  return quadPipes.has(pipeOf(node) ?? '');
}

/** Whether the node's own picture, if any, is triangles in the default batcher. */
function isBatched(node: Container, renderer: WebGLRenderer): boolean {
  const pipe = pipeOf(node);
  switch (pipe) {
    case undefined:
    case 'nineSliceSprite':
      return true;
    case 'mesh':
      return (node as Mesh).batched && (node as Mesh).geometry.topology === 'triangle-list';
    case 'graphics': {
      const made = renderer.graphicsContext.updateGpuContext((node as Graphics).context);
      return made.isBatchable && made.batches.every(({ topology }) => topology === 'triangle-list');
    }
    case 'spine':
      return !(node as { darkTint?: boolean }).darkTint;
    default:
      return quadPipes.has(pipe);
  }
}

/**
 * @internal
 * Whether all of a whole actor goes through the default batcher, with no mask, filter or render
 * group between its parts.
 */
export function isAllBatched(
  root: Container,
  actors: ReadonlyMap<number, unknown>,
  renderer: WebGLRenderer,
): boolean {
  let left = mostBatchedNodes;
  const fits = (node: Container): boolean =>
    left-- > 0 && !node.renderGroup && isBatched(node, renderer) && node.children.every(fitsBelow);
  const fitsBelow = (node: Container): boolean =>
    !node.visible ||
    isMask(node) ||
    actors.has(node.uid) ||
    node.isCachedAsTexture ||
    (node.effects?.length === 0 && fits(node));
  return fits(root);
}

/** One for each depth below a whole actor. */
const places = [new Matrix()];

/**
 * @internal
 * The box round an actor's parts, in its object's own space. Unlike `getLocalBounds`, it leaves out
 * masks and the other actors below it.
 */
export function measureParts(
  root: Container,
  actors: ReadonlyMap<number, unknown>,
  out: Bounds,
): Bounds {
  const add = (node: Container, place: Matrix, depth: number): void => {
    if (node.boundsArea as Container['boundsArea'] | undefined) {
      out.addRect(node.boundsArea, place);
      return;
    }
    const own = pipeOf(node) === undefined ? undefined : (node as ViewContainer).bounds;
    if (own !== undefined && own.maxX > own.minX) {
      out.addBounds(own, place);
    }
    for (const child of node.children) {
      if (child.visible && child.measurable && !actors.has(child.uid)) {
        child.updateLocalTransform();
        add(
          child,
          (places[depth] ??= new Matrix()).appendFrom(child.localTransform, place),
          depth + 1,
        );
      }
    }
  };
  out.clear();
  add(root, Matrix.IDENTITY, 0);
  if (!out.isValid) {
    out.set(0, 0, 0, 0);
  }
  return out;
}

/** @internal The most that a filter below `root` draws beyond its object, in screen pixels. */
export function filterPadding(root: Container): number {
  let most = 0;
  for (const child of root.children) {
    const filters = (child.filters as Container['filters'] | null | undefined) ?? [];
    most = Math.max(
      most,
      filters.reduce((sum, { padding }) => sum + padding, filterPadding(child)),
    );
  }
  return most;
}
