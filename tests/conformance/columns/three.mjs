// `actorfx/three`, on meshes of three.js in Chromium.
/* global three */

import { launchBrowser, openSite } from '../../../web/tests/support/browser';
import { figures, figuresOf, stage } from '../figures.mjs';

const ball = figures.find(({ target }) => target === 'mesh');

/** Runs in the page. */
function drawRows({ stage, ball, rows }) {
  const { THREE, parseMaterial } = three;
  return three.onStage(({ effects, renderer, scene, camera, render }) => {
    renderer.setSize(stage.width, stage.height);
    camera.position.z = 0;
    camera.projectionMatrix.fromArray(ball.projection);
    camera.isOrthographicCamera = false;

    const vertices = new THREE.InterleavedBuffer(Float32Array.from(ball.vertices), 8);
    const geometry = new THREE.BufferGeometry()
      .setAttribute('position', new THREE.InterleavedBufferAttribute(vertices, 3, 0))
      .setAttribute('normal', new THREE.InterleavedBufferAttribute(vertices, 3, 3))
      .setAttribute('uv', new THREE.InterleavedBufferAttribute(vertices, 2, 6));
    const map = new THREE.DataTexture(Uint8Array.from(ball.image.pixels), ball.image.width, ball.image.height);
    map.wrapS = map.wrapT = THREE.RepeatWrapping;
    map.minFilter = map.magFilter = THREE.LinearFilter;
    map.colorSpace = THREE.SRGBColorSpace;
    map.needsUpdate = true;
    const surface = new THREE.MeshBasicMaterial({ map });
    const meshes = ball.transforms.map((transform) => {
      const mesh = new THREE.Mesh(geometry, surface);
      mesh.applyMatrix4(new THREE.Matrix4().fromArray(transform));
      return mesh;
    });
    scene.add(...meshes);

    return rows.map((row) => {
      const material = parseMaterial(row.material, row.name, { text: () => row.source });
      stage.actors.forEach(({ seed, amount }, i) => effects.attach(meshes[i], material, { seed }).set(`${row.name}.amount`, amount));
      effects.advance(stage.seconds);
      return render().data;
    });
  });
}

export async function threeJs(rows) {
  const browser = await launchBrowser();
  try {
    const { page, errors } = await openSite(browser, 'web/tests/pages/three');
    const ofMeshes = rows.filter((row) => figuresOf(row).includes(ball));
    const pictures = await page.evaluate(drawRows, { stage, ball, rows: ofMeshes });
    if (errors.length > 0) throw new Error(errors.join('\n'));
    return rows.map((row) => figuresOf(row).map((figure) => (figure === ball ? pictures[ofMeshes.indexOf(row)] : undefined)));
  } finally {
    await browser.close();
  }
}
