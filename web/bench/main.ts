// Flashing sprites, each at an amount of its own, drawn three ways in one WebGL2 context.

import { Device, init, parseMaterial, SpriteRenderer, World } from 'actorfx';
import {
  Assets,
  Container,
  defaultFilterVert,
  Filter,
  GlProgram,
  Sprite,
  WebGLRenderer,
  type Texture,
} from 'pixi.js';

import mageUrl from '../../demo/art/mage.png';

export interface Measurement {
  name: string;
  /** The median of whole frames, from the update until the pixels are there. */
  milliseconds: number;
  drawCalls: number;
  /** The mean of the last frame's bytes, which shows that the same picture was drawn. */
  brightness: number;
}

const size = { width: 1280, height: 720 };
const flashSeconds = 0.2;
const step = 1 / 60;

const renderer = new WebGLRenderer();
await Promise.all([init(), renderer.init({ ...size, antialias: false, background: '#000' })]);
const { gl } = renderer;
const texture = await Assets.load<Texture>(mageUrl);

let drawCalls = 0;
for (const name of [
  'drawArrays',
  'drawElements',
  'drawArraysInstanced',
  'drawElementsInstanced',
] as const) {
  const draw = gl[name].bind(gl) as (...args: number[]) => void;
  gl[name] = (...args: number[]) => {
    drawCalls++;
    draw(...args);
  };
}

const positionOf = (i: number): [number, number] => [
  16 + (i % 40) * 32,
  16 + (Math.floor(i / 40) % 25) * 28,
];
/** How far into its flash an actor is at time 0. */
const headStartOf = (i: number): number => ((i % 97) / 97) * flashSeconds;

/** The least that a filter can do for the same picture: one texture read and a mix in linear light. */
const flashProgram = GlProgram.from({
  vertex: defaultFilterVert,
  fragment: `
    in vec2 vTextureCoord;
    out vec4 finalColor;
    uniform sampler2D uTexture;
    uniform float uAmount;
    void main() {
      vec4 texel = texture(uTexture, vTextureCoord);
      vec3 light = pow(texel.rgb / max(texel.a, 1e-4), vec3(2.2));
      finalColor = vec4(pow(mix(light, vec3(1.0), uAmount), vec3(1.0 / 2.2)), 1.0) * texel.a;
    }`,
});

function pixiScene(count: number, withFilters: boolean): () => void {
  const stage = new Container();
  const uniforms: { uAmount: number }[] = [];
  for (let i = 0; i < count; i++) {
    const sprite = stage.addChild(new Sprite({ texture, anchor: 0.5 }));
    sprite.position.set(...positionOf(i));
    if (withFilters) {
      const filter = new Filter({
        glProgram: flashProgram,
        resources: { flash: { uAmount: { value: 0, type: 'f32' } } },
      });
      uniforms.push(
        (filter.resources as { flash: { uniforms: { uAmount: number } } }).flash.uniforms,
      );
      sprite.filters = [filter];
    }
  }
  let time = 0;
  return () => {
    time += step;
    uniforms.forEach((flash, i) => {
      flash.uAmount = 1 - (((time + headStartOf(i)) / flashSeconds) % 1);
    });
    renderer.render(stage);
  };
}

function actorfxScene(count: number): () => void {
  const device = Device.create(gl);
  const sprites = new SpriteRenderer(device);
  const world = new World();
  const material = parseMaterial(`[clips.hit]
    loops = "forever"
    flash.amount = { from = 1, to = 0, duration = ${flashSeconds} }`);
  const actors = world.spawnMany(material, count);
  world.playMany(actors, 'hit');
  actors.forEach((actor, i) => world.seek(actor, 'hit', headStartOf(i)));
  const own = renderer.texture.getGlSource(texture.source).texture;
  const frames = [
    { texture: device.wrapTexture({ texture: own, size: texture, premultiplied: true }) },
  ];
  const positions = Float32Array.from([...actors].flatMap((_, i) => positionOf(i)));
  return () => {
    world.advance(step);
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 1]);
    sprites.begin({ size });
    sprites.drawMany(world, { actors, frames, positions });
    sprites.end();
  };
}

async function measure(name: string, drawFrame: () => void, frames: number): Promise<Measurement> {
  const warmUp = 3;
  const pixels = new Uint8Array(size.width * size.height * 4);
  const times: number[] = [];
  for (let frame = 0; frame < warmUp + frames; frame++) {
    await new Promise((resolve) => setTimeout(resolve));
    drawCalls = 0;
    const start = performance.now();
    drawFrame();
    // Waits for the GPU, which gl.finish() does not.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    times.push(performance.now() - start);
  }
  gl.readPixels(0, 0, size.width, size.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const brightness =
    pixels.reduce((sum, byte, i) => sum + (i % 4 < 3 ? byte : 0), 0) / (pixels.length * 0.75);
  const sorted = times.slice(warmUp).sort((a, b) => a - b);
  return { name, milliseconds: sorted[frames >> 1], drawCalls, brightness };
}

async function compare(
  count: number,
  frames: number,
): Promise<{ renderer: string; results: Measurement[] }> {
  return {
    results: [
      await measure('actorfx', actorfxScene(count), frames),
      await measure('PixiJS, a filter on each sprite', pixiScene(count, true), frames),
      await measure('PixiJS, no effect', pixiScene(count, false), frames),
    ],
    renderer: Device.create(gl).renderer(),
  };
}

declare global {
  const compareRenderers: typeof compare;
}
Object.assign(window, { compareRenderers: compare });
document.body.dataset.ready = '';
