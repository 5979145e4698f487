// Goes round each call of `renderer.render`: the meshes of active actors get their effects before
// it, and are as they were after it.

import {
  Vector3,
  Vector4,
  type Camera,
  type Object3D,
  type Scene,
  type WebGLRenderer,
} from 'three';

import { draws, makeQuads } from './companions.js';
import { firstRecordElement } from './glsl.js';
import type { Hosts } from './hosts.js';
import { Layout } from './layout.js';
import type { Reader, Reading } from './reader.js';
import { dataWidth } from './records.js';
import { Variants } from './variants.js';

/** Of the data texture: 32 MB. Addresses in it survive being interpolated as floats. */
const mostRows = 4096;
const largestHalfFloat = 65504;

const viewport = new Vector4();

/** Facts about geometries are shared by all painters, so their renders have different numbers. */
let renders = 0;

/** @internal */
export class Painter {
  private readonly variants: Variants;
  private readonly quads = makeQuads();
  /** One for each render that is under way: a mirror renders within a render. */
  private readonly layouts: Layout[] = [];
  private depth = 0;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly hosts: Hosts,
    private readonly reader: Reader,
    private readonly warn: (text: string) => void,
  ) {
    const beforeDraw = (object: Object3D, isHull: boolean): void => {
      const draw = draws.get(object);
      object.modelViewMatrix.elements[firstRecordElement] = draw?.first ?? 0;
      if (draw?.runs !== undefined) {
        this.quads.instanceCount = draw.runs;
      }
      // A render may draw into several viewports, as for two eyes.
      if (isHull) {
        this.measureScreen();
      }
    };
    this.variants = new Variants(renderer, beforeDraw, warn);
  }

  paint(reading: Reading, scene: Object3D, camera: Camera, render: () => void): void {
    const layout = (this.layouts[this.depth] ??= new Layout(this.hosts, this.reader, this.warn));
    const selected = layout.select(reading, scene, ++renders);
    if (selected.length === 0) {
      render();
      return;
    }
    const { fx_data: data } = this.variants.uniforms;
    const outerData = data.value;
    // three.js would do this first of all, and need not do it again.
    const updates = scene.matrixWorldAutoUpdate;
    if (updates) {
      scene.updateMatrixWorld();
    }
    scene.matrixWorldAutoUpdate = false;
    this.depth++;
    try {
      layout.fill(reading, selected);
      this.lend(layout, scene, camera);
      render();
    } finally {
      this.depth--;
      scene.matrixWorldAutoUpdate = updates;
      data.value = outerData;
      this.giveBack(layout);
    }
  }

  release(): void {
    this.quads.dispose();
    for (const { records } of this.layouts) {
      records.dispose();
    }
  }

  private lend(layout: Layout, scene: Object3D, camera: Camera): void {
    const { variants, reader, quads } = this;
    const { records, parts } = layout;
    const eye = camera.getWorldPosition(new Vector3());
    const override = (scene as Partial<Scene>).overrideMaterial ?? null;
    const tools = { reader, variants, records, quads, eye, override };
    variants.render++;
    for (const part of parts) {
      part.lend(tools);
    }
    const most = Math.min(mostRows, this.renderer.capabilities.maxTextureSize);
    if (records.rows > most) {
      this.warn(
        `no effects are drawn while the active actors take more than ${String(most * dataWidth)} ` +
          'texels of data. Play fewer at once, or give their material fewer effects',
      );
      this.giveBack(layout);
    } else if (parts.length > 0) {
      variants.uniforms.fx_data.value = records.finish();
      this.measureScreen();
    }
  }

  private giveBack({ parts }: Layout): void {
    for (const part of parts) {
      part.giveBack();
    }
    parts.length = 0;
  }

  private measureScreen(): void {
    const { renderer } = this;
    this.variants.uniforms.fx_screen.value.set(
      renderer.getCurrentViewport(viewport).w,
      1 / renderer.getPixelRatio(),
      renderer.getRenderTarget() === null ? 1 : largestHalfFloat,
    );
  }
}
