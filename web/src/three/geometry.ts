// What is worked out once for a geometry: its bounds, its hull and the places of its pieces.
// The script end of web/bindings/three/geometry.cpp.

import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  RGBAIntegerFormat,
  Triangle,
  UnsignedIntType,
  type InterleavedBufferAttribute,
} from 'three';

import type { Argument } from '../bridge/module.js';
import { call } from '../runtime.js';
import { placesInRow } from './glsl.js';

/** @internal */
export type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** @internal Corners of triangles, as in a geometry's groups. */
export interface Range {
  start: number;
  count: number;
}

/** On a whole actor, as piece_place_count. */
const mostPlaces = 8192;
const texelsInPlace = 6;

/** @internal `width` floats for each vertex, however they are stored; 1 for those that it lacks. */
export function floatsOf(attribute: Attribute | undefined, width: number): Float32Array {
  const floats = new Float32Array((attribute?.count ?? 0) * width).fill(1);
  for (let i = 0; attribute && i < attribute.count; i++) {
    for (let k = 0; k < Math.min(width, attribute.itemSize); k++) {
      floats[i * width + k] = attribute.getComponent(i, k) || 0;
    }
  }
  return floats;
}

const versionOf = (attribute: Attribute | undefined): number =>
  attribute === undefined ? -1 : ('data' in attribute ? attribute.data : attribute).version;

const known = new WeakMap<BufferGeometry, GeometryFacts>();

/** @internal */
export class GeometryFacts {
  /** Where this render's records have its shape, for a mesh that is an actor by itself. */
  shape = { render: -1, texel: 0 };
  private readonly box = new Box3();
  private boxVersion = -2;
  private readonly position: Attribute | undefined;
  private readonly index: BufferAttribute | null;
  private readonly hulls = new Map<boolean, BufferGeometry>();
  private readonly areas = new Map<string, number>();
  private readonly placeTextures = new Map<string, DataTexture | undefined>();

  private constructor(private readonly geometry: BufferGeometry) {
    this.position = geometry.attributes.position;
    this.index = geometry.index;
    geometry.addEventListener('dispose', this.dispose);
  }

  static of(geometry: BufferGeometry): GeometryFacts {
    let facts = known.get(geometry);
    if (
      !facts ||
      facts.position !== geometry.attributes.position ||
      facts.index !== geometry.index
    ) {
      facts?.dispose();
      known.set(geometry, (facts = new GeometryFacts(geometry)));
    }
    return facts;
  }

  /** Without morph targets, which the geometry's own box includes. */
  get bounds(): Box3 {
    if (this.position && this.boxVersion !== versionOf(this.position)) {
      this.boxVersion = versionOf(this.position);
      this.box.setFromBufferAttribute(this.position as BufferAttribute);
    }
    return this.box;
  }

  /**
   * The same vertices, in the same buffers, with the attribute that moves them outward. If it is
   * `twoSided`, its flat parts also get their triangles turned over.
   */
  hull(twoSided: boolean): BufferGeometry {
    const { attributes, index, groups, drawRange, morphAttributes, morphTargetsRelative } =
      this.geometry;
    // The further triangles follow all others, where no range reaches.
    const withBacks = twoSided && drawRange.start === 0 && drawRange.count === Infinity;
    let hull = this.hulls.get(withBacks);
    if (hull === undefined) {
      const whole = { start: 0, count: Infinity };
      const out = call('three_hull', [...this.triangles(whole, 0), withBacks]);
      const miters = new BufferAttribute(new Float32Array(out.bytes().buffer), 4);
      const backs = new Uint32Array(out.bytes().buffer);
      hull = new BufferGeometry().setAttribute('fx_miter', miters);
      hull.setIndex(backs.length > 0 ? [...this.corners(whole), ...backs] : index);
      this.hulls.set(withBacks, hull);
    }
    Object.assign(hull.attributes, attributes);
    return Object.assign(hull, { groups, drawRange, morphAttributes, morphTargetsRelative });
  }

  area(range: Range): number {
    const key = `${String(range.start)} ${String(range.count)}`;
    let area = this.areas.get(key);
    if (area === undefined) {
      const triangle = new Triangle();
      const corners = this.corners(range);
      area = 0;
      for (let at = 0; at < corners.length; at += 3) {
        const [a = 0, b = 0, c = 0] = corners.subarray(at, at + 3);
        area += triangle.setFromAttributeAndIndices(this.position as Attribute, a, b, c).getArea();
      }
      this.areas.set(key, (area ||= 0));
    }
    return area;
  }

  /** Enough for triangles that are this `share` of an actor's area. Undefined if they have none. */
  places(range: Range, channel: number, share: number): DataTexture | undefined {
    const count = Math.max(placesInRow, mostPlaces >> Math.min(Math.log2(1 / share), 16));
    const key = [range.start, range.count, channel, count].join();
    if (!this.placeTextures.has(key)) {
      const bytes = call('three_places', [...this.triangles(range, channel), count]).bytes();
      const size = [placesInRow * texelsInPlace, count / placesInRow] as const;
      const words = new Uint32Array(bytes.buffer);
      const texture = new DataTexture(words, ...size, RGBAIntegerFormat, UnsignedIntType);
      texture.needsUpdate = true;
      this.placeTextures.set(key, words.length > 0 ? texture : undefined);
    }
    return this.placeTextures.get(key);
  }

  private readonly dispose = (): void => {
    this.geometry.removeEventListener('dispose', this.dispose);
    known.delete(this.geometry);
    this.hulls.forEach((hull) => hull.dispose());
    this.placeTextures.forEach((texture) => texture?.dispose());
  };

  private corners({ start, count }: Range): Uint32Array {
    const { index } = this;
    const end = Math.min(start + count, (index ?? this.position)?.count ?? 0);
    const length = 3 * Math.max(Math.floor((end - start) / 3), 0);
    return Uint32Array.from({ length }, (_, i) => index?.getX(start + i) ?? start + i);
  }

  /** The arguments of read_triangles. */
  private triangles(range: Range, channel: number): Argument[] {
    const { attributes, name, type } = this.geometry;
    return [
      name || type,
      floatsOf(attributes.position, 3),
      floatsOf(attributes.normal, 3),
      floatsOf(attributes[channel > 0 ? `uv${String(channel)}` : 'uv'], 2),
      floatsOf(attributes.color, 4),
      floatsOf(attributes.skinWeight, 4),
      Uint16Array.from(floatsOf(attributes.skinIndex, 4)),
      this.corners(range),
    ];
  }
}
