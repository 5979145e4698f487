// Puts composed effects into the text of one of three.js's shaders. It only inserts, so every
// `#include` that a game's own onBeforeCompile looks for is still there.

import * as glsl from './glsl.js';
import type { Composition } from './shaders.js';

/** @internal What one draw shows of an actor. */
export interface Pass {
  /** From 0 to 7. The soft passes of an actor are drawn in this order. */
  id: number;
  /** Only where the actor is, for depth. */
  coverage?: true;
  /** It is drawn among the translucent things. */
  soft?: true;
  hull?: true;
  pieces?: true;
}

/** @internal */
export const passes = {
  body: { id: 0 },
  /** The depth of an actor that fades, so that it shows only its nearest surface. */
  veil: { id: 1, soft: true, coverage: true },
  softBody: { id: 2, soft: true },
  /** For shadows, and the depth or normals that a scene's overrideMaterial draws. */
  depth: { id: 3, coverage: true },
  hull: { id: 4, hull: true },
  softHull: { id: 5, hull: true, soft: true },
  pieces: { id: 6, pieces: true },
  softPieces: { id: 7, pieces: true, soft: true },
} as const satisfies Record<string, Pass>;

const beforeMain = /(?=void\s+main\s*\(\s*\)\s*\{)/;
const startOfMain = /void\s+main\s*\(\s*\)\s*\{/;
const endOfMain = /(?=\}\s*$)/;
const before = (chunk: string): RegExp => new RegExp(`(?=^[ \\t]*#include +<${chunk}>)`, 'm');

/** Undefined if the text lacks one of the places. */
function insert(text: string, insertions: readonly [RegExp, string][]): string | undefined {
  return insertions.every(([place]) => place.test(text))
    ? insertions.reduce((sum, [place, code]) => sum.replace(place, (found) => found + code), text)
    : undefined;
}

/** @internal */
export class Patch {
  private readonly head: string;

  constructor(
    private readonly composition: Composition,
    private readonly pass: Pass,
    private readonly lit: boolean,
  ) {
    const macros = {
      FX_LIT: lit,
      FX_COVERAGE: pass.coverage,
      FX_SOFT: pass.soft,
      FX_HULL: pass.hull,
      FX_PIECES: pass.pieces,
      FX_MOVES: composition.movesVertices,
      FX_READS_IMAGE: composition.readsImage && !pass.coverage,
    };
    const lines = Object.entries(macros).map(([name, on]) => `#define ${name} ${on ? '1' : '0'}`);
    this.head = lines.join('\n') + glsl.bindings;
  }

  isIn(text: string): boolean {
    return text.includes(this.head);
  }

  vertex(text: string): string | undefined {
    const { pass } = this;
    const insertions: [RegExp, string][] = [
      [beforeMain, glsl.vertexFunctions],
      [startOfMain, glsl.vertexStart],
      [before('project_vertex'), glsl.vertexMove],
    ];
    if (pass.soft || pass.hull || pass.pieces) {
      insertions.push([before('logdepthbuf_vertex'), glsl.vertexProjected]);
    }
    // A veil and the colour that follows it must come to the very same depth.
    const invariant = pass.soft && !pass.hull && !pass.pieces ? 'invariant gl_Position;\n' : '';
    return this.above(invariant + this.composition.vertex, insert(text, insertions));
  }

  fragment(text: string): string | undefined {
    const insertions: [RegExp, string][] = [[beforeMain, glsl.fragmentFunctions]];
    if (this.pass.coverage) {
      insertions.push([startOfMain, glsl.fragmentCoverage]);
    } else {
      if (this.lit) {
        const lighting = before('lights_(?:physical|phong|lambert|toon)_fragment');
        insertions.push([lighting, glsl.fragmentLit]);
      }
      insertions.push([before('opaque_fragment'), glsl.fragmentOutgoing]);
    }
    if (this.pass.pieces) {
      insertions.push([endOfMain, glsl.fragmentEnd]);
    }
    return this.above(this.composition.fragment, insert(text, insertions));
  }

  /** The effects come first, where no macro of three.js or of the game can touch their names. */
  private above(effects: string, patched: string | undefined): string | undefined {
    return patched && `${this.head}${effects}\n${patched}`;
  }
}
