// PixiJS owns the canvas, the texture and the scene. actorfx draws one layer of that scene.

import { Device, init, parseMaterial, SpriteRenderer, World } from 'actorfx';
import {
  Application,
  Assets,
  Container,
  Graphics,
  Rectangle,
  RenderContainer,
  Text,
  type Texture,
  type WebGLRenderer,
} from 'pixi.js';

import slimeUrl from '../../../demo/art/slime.png';

const app = new Application<WebGLRenderer>();
await Promise.all([
  init(),
  app.init({ preference: 'webgl', width: 880, height: 340, background: '#232a3d' }),
]);
document.body.append(app.canvas);

const device = Device.create(app.renderer.gl);
const sprites = new SpriteRenderer(device);
const world = new World();
const material = parseMaterial('use = ["hit", "burn", "spawn"]');
sprites.prepare(material);

// Nothing is uploaded twice: actorfx samples the texture that PixiJS made.
const { source } = await Assets.load<Texture>(slimeUrl);
const pixiTexture = (): WebGLTexture => app.renderer.texture.getGlSource(source).texture;
const texture = device.wrapTexture({
  texture: pixiTexture(),
  size: { width: source.pixelWidth, height: source.pixelHeight },
  premultiplied: true,
});
app.canvas.addEventListener('webglcontextrestored', () => {
  device.rewrapTexture(texture, pixiTexture());
});

const slimes = [125, 335, 545, 755].map((x, user) => ({
  position: { x, y: 200 },
  actor: world.spawn(material, { user }),
  health: 3,
}));

const effectLayer = new RenderContainer(() => {
  sprites.begin({ size: app.canvas });
  for (const { actor, position } of slimes) {
    sprites.draw(world, actor, { texture }, { position });
  }
  sprites.end();
});
const ground = new Graphics().rect(0, 255, 880, 85).fill('#39445e');
const healthBars = new Graphics();
const hint = new Text({
  text: 'Click a slime',
  style: { fill: '#aab4cf', fontFamily: 'sans-serif', fontSize: 20 },
  anchor: 0.5,
  position: { x: 440, y: 40 },
});
app.stage.addChild(ground, effectLayer, healthBars, hint);

for (const slime of slimes) {
  const { x, y } = slime.position;
  const target = new Container({
    eventMode: 'static',
    cursor: 'pointer',
    hitArea: new Rectangle(x - 90, y - 70, 180, 140),
  });
  app.stage.addChild(target).on('pointerdown', () => {
    if (slime.health > 0) {
      world.play(slime.actor, 'hit');
      if (--slime.health === 0) {
        world.play(slime.actor, 'burn');
      }
    }
  });
}

app.ticker.add(({ deltaMS }) => {
  world.advance(deltaMS / 1000);
  for (const { clip, actor, user } of world.events()) {
    if (clip === 'burn') {
      world.despawn(actor);
      Object.assign(slimes[user], { actor: world.spawn(material, { user }), health: 3 });
      world.play(slimes[user].actor, 'spawn');
    }
  }
  healthBars.clear();
  for (const { position, health } of slimes) {
    for (let pip = 0; pip < 3; pip++) {
      healthBars
        .roundRect(position.x - 43 + pip * 30, 298, 26, 8, 4)
        .fill(pip < health ? '#ff6b7a' : '#232a3d');
    }
  }
});

// For the tests, which stop the clock and step it.
Object.assign(window, { app });
document.body.dataset.ready = '';
