// A game that knows actorfx only as an installed package.

import { Device, init, loadMaterial, SpriteRenderer, World } from 'actorfx';

await init();
const gl = document.createElement('canvas').getContext('webgl2') as WebGL2RenderingContext;
const sprites = new SpriteRenderer(Device.create(gl));
const world = new World();
const actor = world.spawn(await loadMaterial('/hero.fx.toml'));
world.play(actor, 'hit');

sprites.begin({ size: gl.canvas });
sprites.draw(world, actor, { frame: { rect: { x: 0, y: 0, width: 600, height: 300 } } });
sprites.end();

const pixel = new Uint8Array(4);
gl.readPixels(8, 8, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
document.body.dataset.pixel = pixel.join();
