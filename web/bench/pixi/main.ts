// Walking sprites, each followed by its health bar, in PixiJS with and without effects. In a
// fixed order PixiJS only moves their vertices; sorted by y, it builds its batch anew in each frame.

import { parseMaterial } from 'actorfx';
import { createEffects, type Fx } from 'actorfx/pixi';
import {
  Assets,
  Container,
  defaultFilterVert,
  Filter,
  GlProgram,
  Sprite,
  Texture,
  WebGLRenderer,
} from 'pixi.js';

import mageUrl from '../../../demo/art/mage.png';
import { offer, type Side } from '../measure';

const step = 1 / 60;
const texture = await Assets.load<Texture>(mageUrl);

/** How far into its second an actor is at time 0. */
const headStartOf = (i: number): number => (i % 97) / 97;

async function newRenderer(): Promise<WebGLRenderer> {
  const renderer = new WebGLRenderer();
  await renderer.init({ width: 1280, height: 720, antialias: false, background: '#000' });
  return renderer;
}

/** `dress` returns what to do before each frame. */
async function crowd(
  name: string,
  { count, sorted }: { count: number; sorted: boolean },
  dress: (sprites: Sprite[], renderer: WebGLRenderer) => Promise<() => void> | (() => void),
): Promise<Side> {
  // Each has its own, so that the plug-in is not in the others' frames.
  const renderer = await newRenderer();
  const stage = new Container();
  const sprites = Array.from({ length: count }, () => new Sprite({ texture, anchor: 0.5 }));
  const bars = sprites.map((sprite) => {
    const bar = new Sprite({ texture: Texture.WHITE, width: 24, height: 2, tint: '#e46' });
    stage.addChild(sprite, bar);
    return bar;
  });
  const update = await dress(sprites, renderer);
  let steps = 0;
  const frame = (): void => {
    steps++;
    update();
    for (let i = 0; i < count; i++) {
      const x = 16 + (i % 40) * 31 + ((steps + i) % 16);
      const y = 20 + (Math.floor(i / 40) % 25) * 28 + ((steps + 3 * i) % 8);
      sprites[i].position.set(x, y);
      bars[i].position.set(x - 12, y - 16);
      if (sorted) {
        sprites[i].zIndex = bars[i].zIndex = y;
      }
    }
    renderer.render(stage);
  };
  return { name, frame, gl: renderer.gl };
}

const attach =
  (start: (fx: Fx, i: number) => void) => async (sprites: Sprite[], renderer: WebGLRenderer) => {
    const effects = await createEffects({ renderer });
    const material = parseMaterial(`[clips.suffer]
      loops = "forever"
      flash.amount = { from = 1, to = 0, duration = 1 }
      dissolve.amount = { from = 0, to = 1, duration = 1 }`);
    sprites.forEach((sprite, i) => start(effects.attach(sprite, material), i));
    return () => effects.advance(step);
  };

function suffer(fx: Fx, i: number): void {
  void fx.play('suffer');
  fx.seek('suffer', headStartOf(i));
}

/** Less than the plug-in does: a mix with white, and a cut by a hash with no glowing edge. */
const glProgram = GlProgram.from({
  vertex: defaultFilterVert,
  fragment: `
    in vec2 vTextureCoord;
    out vec4 finalColor;
    uniform sampler2D uTexture;
    uniform float uTime;
    void main() {
      vec4 texel = texture(uTexture, vTextureCoord);
      float noise = fract(sin(dot(floor(vTextureCoord * 16.0), vec2(12.9, 78.2))) * 43758.5);
      finalColor = mix(vec4(texel.a), texel, uTime) * step(uTime, noise);
    }`,
});

function filterEach(sprites: Sprite[]): () => void {
  const uniforms = sprites.map((sprite) => {
    const filter = new Filter({
      glProgram,
      resources: { own: { uTime: { value: 0, type: 'f32' } } },
    });
    sprite.filters = [filter];
    return (filter.resources as { own: { uniforms: { uTime: number } } }).own.uniforms;
  });
  let time = 0;
  return () => {
    time += step;
    uniforms.forEach((own, i) => (own.uTime = (time + headStartOf(i)) % 1));
  };
}

offer((await newRenderer()).gl, async (count) => {
  const idle = attach(() => undefined);
  const sides: Side[] = [];
  for (const sorted of [false, true]) {
    const [scene, label] = [{ count, sorted }, sorted ? 'sorted by y: ' : ''];
    // Chromium keeps 16 contexts, which is not enough for a third copy.
    for (let copy = 0; copy < 2; copy++) {
      sides.push(
        { ...(await crowd(`${label}PixiJS alone`, scene, () => () => undefined)), isBase: true },
        await crowd(`${label}attached, idle`, scene, idle),
        await crowd(`${label}all flash and dissolve`, scene, attach(suffer)),
      );
    }
    sides.push({ ...(await crowd(`${label}a filter on each`, scene, filterEach)), slow: true });
  }
  return sides;
});
