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

import mageUrl from '../../../demo/art/mage.png';
import { offer, type Side } from '../measure';

const size = { width: 1280, height: 720 };
const flashSeconds = 0.2;
const step = 1 / 60;

const renderer = new WebGLRenderer();
await Promise.all([init(), renderer.init({ ...size, antialias: false, background: '#000' })]);
const { gl } = renderer;
const texture = await Assets.load<Texture>(mageUrl);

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

function pixiScene(count: number, withFilters: boolean): Side['frame'] {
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
  return (number) => {
    const time = number * step;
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

offer(gl, (count) => [
  { name: 'actorfx', frame: actorfxScene(count) },
  { name: 'PixiJS, a filter on each sprite', frame: pixiScene(count, true), slow: true },
  { name: 'PixiJS, no effect', frame: pixiScene(count, false) },
]);
