// The npm package, on WebGL2 in Chromium.
/* global harness */

import { launchBrowser, openSite } from '../../../web/tests/support/browser';
import { figuresOf, stage } from '../figures.mjs';

/** Runs in the page. */
function drawRows({ stage, rows }) {
  const { fx } = harness;
  const imageOf = ({ image }) => ({ ...image, pixels: Uint8Array.from(image.pixels) });
  return harness.onStage(stage.width, stage.height, (canvas) => {
    const { device, sprites, size } = canvas;
    const meshes = new fx.MeshRenderer(device);

    const drawSprites = (world, actors, figure) => {
      const { filter, frame, scale, rotation, opacity } = figure;
      const [r, g, b, a] = figure.tint;
      const placement = { scale: { x: scale, y: scale }, rotation, tint: { r, g, b, a }, opacity };
      const texture = device.createTexture(imageOf(figure), { filter });
      return canvas.render(() => {
        actors.forEach((actor, i) => sprites.draw(world, actor, { texture, frame }, { ...placement, position: stage.actors[i] }));
      });
    };

    const drawMeshes = (world, actors, figure) => {
      const part = (first, end) => Float32Array.from(figure.vertices.filter((_, i) => i % 8 >= first && i % 8 < end));
      const ball = { positions: part(0, 3), normals: part(3, 6), uvs: part(6, 8), surface: { image: 0, unlit: true } };
      const mesh = meshes.createMesh({ primitives: [ball], images: [imageOf(figure)] });
      const view = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
      canvas.clear();
      meshes.begin({ size, camera: { view, projection: figure.projection } });
      actors.forEach((actor, i) => meshes.draw(world, actor, mesh, { transform: figure.transforms[i] }));
      meshes.end();
      return canvas.read();
    };

    return rows.map((row) => {
      const material = fx.parseMaterial(row.material, row.name, { text: () => row.source });
      const world = new fx.World();
      const actors = stage.actors.map(({ seed }) => world.spawn(material, { seed }));
      actors.forEach((actor, i) => world.set(actor, `${row.name}.amount`, stage.actors[i].amount));
      world.advance(stage.seconds);
      return row.figures.map((figure) => (figure.target === 'mesh' ? drawMeshes : drawSprites)(world, actors, figure).data);
    });
  });
}

export async function webAssembly(rows) {
  const browser = await launchBrowser();
  try {
    const { page, errors } = await openSite(browser, 'web/tests/pages/runtime');
    const pictures = await page.evaluate(drawRows, { stage, rows: rows.map((row) => ({ ...row, figures: figuresOf(row) })) });
    if (errors.length > 0) throw new Error(errors.join('\n'));
    return pictures;
  } finally {
    await browser.close();
  }
}
