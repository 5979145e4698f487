// Three of PixiJS's own objects take hits where you click, and each dies in its own way.

import { createEffects, parseMaterial } from 'actorfx/pixi';
import {
  AnimatedSprite,
  Application,
  Assets,
  Container,
  Graphics,
  Rectangle,
  Sprite,
  Text,
  Texture,
} from 'pixi.js';

import knightUrl from '../../../demo/art/knight.png';
import mageUrl from '../../../demo/art/mage-idle.png';
import slimeUrl from '../../../demo/art/slime.png';
import stageUrl from '../../../demo/art/stage.png';

const app = new Application();
await app.init({ width: 1080, height: 390, resolution: devicePixelRatio, autoDensity: true });
document.body.append(app.canvas);
const art = await Assets.load<Texture>([knightUrl, mageUrl, slimeUrl, stageUrl]);
art[mageUrl].source.scaleMode = 'nearest';

const effects = await createEffects(app);
const material = parseMaterial(`
  use = ["select", "strike", "incinerate", "shatter", "dust", "spawn"]
  in_world = ["strike.center"]
`);

const ground = 304;
const fullHealth = 3;
const style = { fill: '#c9c6f2', fontFamily: 'sans-serif', fontSize: 22 };
app.stage.addChild(new Sprite({ texture: art[stageUrl], scale: 1.5 }));
app.stage.addChild(new Text({ text: 'Click to strike', style, anchor: 0.5, x: 540, y: 364 }));

function addEnemy(body: Container, x: number, death: string): void {
  const bar = new Graphics({ x: x - 44, y: ground + 14 });
  app.stage.addChild(body, bar);
  Object.assign(body, { x, y: ground, eventMode: 'static', cursor: 'crosshair' });
  const fx = effects.attach(body, material);

  let health = 0;
  const setHealth = (value: number): void => {
    health = value;
    bar.clear();
    for (let pip = 0; pip < fullHealth; pip++) {
      bar.roundRect(30 * pip, 0, 26, 8, 4).fill(pip < health ? '#ff6b7a' : '#26244a');
    }
  };
  setHealth(fullHealth);

  body.on('pointerover', () => health > 0 && void fx.play('select'));
  body.on('pointerout', () => fx.stop('select', { fade: 0.15 }));
  body.on('pointerdown', async ({ global }) => {
    if (health === 0) {
      return;
    }
    setHealth(health - 1);
    void fx.play('strike', { set: { 'strike.center': { x: global.x, y: global.y } } });
    if (health === 0) {
      fx.stop('select');
      await fx.play(death);
      await fx.play('spawn', { delay: 0.4 });
      setHealth(fullHealth);
    }
  });
}

const anchor = { x: 0.5, y: 1 };

const slime = new Sprite({ texture: art[slimeUrl], anchor });
addEnemy(slime, 250, 'incinerate');

const { source } = art[mageUrl];
const mage = new AnimatedSprite({
  textures: [0, 1, 2, 3, 4, 5].map(
    (cell) => new Texture({ source, frame: new Rectangle(32 * cell, 0, 32, 32) }),
  ),
  animationSpeed: 0.1,
  autoPlay: true,
  anchor,
  scale: 5,
});
addEnemy(mage, 540, 'dust');

// A container is one actor: one outline round both, and they break as one.
const rider = new Sprite({ texture: art[knightUrl], anchor, scale: 0.8 });
const steed = new Sprite({ texture: art[slimeUrl], anchor, tint: '#9fc4ff' });
addEnemy(new Container({ children: [steed, rider] }), 830, 'shatter');

let seconds = 0;
app.ticker.add(({ deltaMS }) => {
  seconds += deltaMS / 1000;
  const breath = 0.04 * Math.sin(4 * seconds);
  slime.scale.set(1 - breath, 1 + breath);
  steed.scale.set(0.9 + breath, 0.7 - breath);
  rider.y = -72 + 120 * breath;
});

// For the tests, which step the clock themselves.
Object.assign(window, { app });
document.body.dataset.ready = '';
