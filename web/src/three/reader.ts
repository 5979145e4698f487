// The script end of web/bindings/three/programs.cpp.

import type { Box3, Matrix4 } from 'three';

import { Shelf } from '../bridge/shelf.js';
import type { Material } from '../material.js';
import { call, Pointer } from '../runtime.js';
import type { World } from '../world.js';
import { ShaderCache, type Shader } from './shaders.js';

/** @internal Bits: what some active effect of an actor does. */
export const Doing = { cuts: 1, blends: 2, veils: 4, outlines: 8, inWorld: 16 } as const;

/** @internal Where the numbers of an active actor lie in `Reading.states`, from its first. */
export const State = { actor: 0, block: 1, widest: 2, program: 3, doing: 4, owners: 5, size: 6 };

/** @internal The actors that have an active effect. */
export interface Reading {
  /** Their seeds and values, in texels of four floats. Texel 0 stands for none. */
  blocks: Float32Array;
  /** For each, a State; then for each of its `owners` that effect and its count of pieces. */
  states: Int32Array;
}

/** @internal A set of a material's effects that gets a shader. */
export interface PlannedProgram {
  program: number;
  /** All that its effects can do. */
  doing: number;
  hasPieces: boolean;
}

/** @internal Which stages of the effects a shader holds. */
export const Stages = { all: 0, coverage: 1, pieces: 2 } as const;

/** @internal */
export class Reader {
  private readonly pointer = new Pointer(
    'Effects',
    call('three_reader_create').number(),
  ).collectWith('three_reader_destroy');
  private readonly cache = new ShaderCache();
  private readonly reach = { shelves: [new Shelf(), new Shelf()] };
  /** By program, and within that by Stages. */
  private readonly shaders = new Map<number, (Shader | undefined)[]>();

  /** `skipped` names the effects that do not apply to meshes. */
  describe(material: Material): { programs: PlannedProgram[]; skipped: string[] } {
    const out = call('three_describe', [this.pointer.address, material.pointer.address]);
    const first = out.number();
    const programs = Array.from({ length: out.number() }, (_, i) => ({
      program: first + i,
      doing: out.number(),
      hasPieces: out.flag(),
    }));
    return { programs, skipped: out.all(() => out.text()) };
  }

  /** It lasts until the next. */
  read(world: World, actors: Float64Array): Reading {
    const given = [this.pointer.address, world.pointer.address, actors];
    const out = call('three_read', given, this.reach);
    const [blockBytes, stateBytes] = [out.bytes(), out.bytes()];
    const blocks = new Float32Array(blockBytes.buffer, 0, blockBytes.length / 4);
    const states = new Int32Array(stateBytes.buffer, 0, stateBytes.length / 4);
    for (const dead of out.all(() => out.number())) {
      this.shaders.get(dead)?.forEach((shader) => shader && this.cache.release(shader));
      this.shaders.delete(dead);
    }
    return { blocks, states };
  }

  /** A block of the last reading, with what is listed under `in_world` in the actor's own terms. */
  localize(program: number, block: number, toWorld: Matrix4, { min, max }: Box3): Float32Array {
    const space = [...toWorld.elements, ...min.toArray(), ...max.toArray()];
    const out = call('three_localize', [this.pointer.address, program, block, ...space]);
    return new Float32Array(out.bytes().buffer);
  }

  shader(program: number, stages: number): Shader {
    let known = this.shaders.get(program);
    if (known === undefined) {
      this.shaders.set(program, (known = []));
    }
    return (known[stages] ??= this.compose(program, stages));
  }

  /** Frees the shaders and their textures. */
  release(): void {
    this.cache.dispose();
    this.shaders.clear();
  }

  dispose(): void {
    if (this.pointer.alive) {
      call('three_reader_destroy', [this.pointer.take()]);
    }
  }

  private compose(program: number, stages: number): Shader {
    const options = [stages === Stages.coverage, stages === Stages.pieces];
    const out = call('three_compose', [this.pointer.address, program, ...options]);
    return this.cache.acquire(
      {
        vertex: out.text(),
        fragment: out.text(),
        cuts: out.flag(),
        movesVertices: out.flag(),
        readsImage: out.flag(),
      },
      out.all(() => ({
        identifier: out.text(),
        hash: out.text(),
        width: out.number(),
        height: out.number(),
        nearest: out.flag(),
        pixels: out.bytes(),
      })),
    );
  }
}
