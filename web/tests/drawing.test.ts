import { PNG } from 'pngjs';
import { expect, test } from 'vitest';

import { countChanged, pixelAt } from './support/pictures';
import { siteForTests } from './support/site';

const { page, files } = await siteForTests('web/tests/pages/runtime');

test('a hit gives the reference pixels exactly, and leaves the bystander alone', async () => {
  const frames = await page.evaluate(() =>
    harness.onStage(16, 8, (stage) => {
      const { world, sprites } = stage;
      const [a, b] = world.spawnMany(harness.fx.parseMaterial('use = ["hit"]'), 2);
      const rect = { frame: { rect: { x: 0, y: 0, width: 8, height: 8 } } };
      const shot = (second: number): number[][] => {
        const picture = stage.render(
          () => {
            sprites.draw(world, a, rect, {
              position: { x: 4, y: 4 },
              tint: { r: 0.08, g: 0.22, b: 0.72 },
            });
            sprites.draw(world, second, rect, {
              position: { x: 12, y: 4 },
              tint: { r: 0.72, g: 0.16, b: 0.1 },
            });
          },
          { encoding: 'linear' },
        );
        return [
          harness.pixelAt(picture, 4, 4),
          harness.pixelAt(picture, 12, 4),
          [sprites.stats().drawCalls],
        ];
      };
      world.play(a, 'hit');
      const control = shot(a);
      const timed = [0, 0.08, 0.12].map((seconds) => {
        world.advance(seconds);
        return shot(b);
      });
      return { control, timed };
    }),
  );
  const bystander = [184, 41, 26, 255];
  expect(frames.timed).toEqual([
    [[255, 255, 255, 255], bystander, [1]],
    [[161, 175, 226, 255], bystander, [1]],
    [[20, 56, 184, 255], bystander, [1]],
  ]);
  // Fed from one actor's values, the second rectangle turns white too.
  expect(frames.control[1]).toEqual([255, 255, 255, 255]);
});

test('1,000 sprites from typed arrays each show their own colour, in one draw', async () => {
  const { picture, stats } = await page.evaluate(() =>
    harness.onStage(40, 25, (stage) => {
      const { world, sprites, device } = stage;
      const material = harness.fx.parseMaterial('use = ["hit"]\nper_actor = ["flash.color"]');
      const actors = world.spawnMany(material, 1000);
      const cells = Array.from(actors, (_, i) => [i % 40, Math.floor(i / 40)]);
      const colors = cells.flatMap(([x, y]) => [(x * 6) / 255, (y * 10) / 255, 0, 1]);
      world.setMany(actors, 'flash.color', Float32Array.from(colors));
      world.playMany(actors, 'hit');
      const frames = [0, 99].map((grey) => ({
        texture: device.createTexture({
          width: 1,
          height: 1,
          pixels: Uint8Array.of(grey, grey, grey, 255),
        }),
      }));
      const positions = Float32Array.from(cells.flat(), (whole) => whole + 0.5);
      const frameIndices = Uint16Array.from(actors, (_, i) => i % 2);
      const draw = (): void => sprites.drawMany(world, { actors, frames, frameIndices, positions });
      return { picture: stage.render(draw, { encoding: 'linear' }), stats: sprites.stats() };
    }),
  );
  const expected = Array.from({ length: 1000 }, (_, i) => [
    (i % 40) * 6,
    Math.floor(i / 40) * 10,
    0,
    255,
  ]);
  expect([...picture.data]).toEqual(expected.flat());
  expect(stats).toMatchObject({ sprites: 1000, drawCalls: 1, materialBreaks: 0, textureBreaks: 0 });
});

test('every array of a crowd does what its member of Placement does', async () => {
  const seen = await page.evaluate(() =>
    harness.onStage(96, 96, async (stage) => {
      const { world, sprites, device } = stage;
      const texture = device.createTexture(await harness.fx.loadImage('demo/art/mage.png'));
      const rect = { x: 2, y: 4, width: 24, height: 20 };
      const frame = {
        texture,
        frame: { rect, rotated: true, trimX: 3, trimY: 1, size: { width: 30, height: 28 } },
      };
      const crowd = {
        actors: Float64Array.of(0),
        frames: [frame],
        positions: Float32Array.of(40, 50),
        scales: Float32Array.of(2, 3),
        rotations: Float32Array.of(30),
        flips: Uint8Array.of(1),
        tints: Float32Array.of(1, 0.5, 0.25, 1),
        opacities: Float32Array.of(0.75),
      };
      const placement = {
        position: { x: 40, y: 50 },
        scale: { x: 2, y: 3 },
        rotation: 30,
        flipX: true,
        tint: { r: 1, g: 0.5, b: 0.25 },
        opacity: 0.75,
      };
      return {
        many: stage.render(() => sprites.drawMany(world, crowd)),
        one: stage.render(() => sprites.draw(world, 0, frame, placement)),
        short: await harness.failure(() =>
          sprites.drawMany(world, { ...crowd, tints: Float32Array.of(1) }),
        ),
        beyond: await harness.failure(() =>
          sprites.drawMany(world, { ...crowd, frameIndices: Uint16Array.of(1) }),
        ),
      };
    }),
  );
  expect(seen.many).toEqual(seen.one);
  expect(Math.max(...seen.one.data)).toBe(191);
  expect(seen.short).toMatch(/tints.*4 numbers/);
  expect(seen.beyond).toMatch(/frameIndices/);
});

test('an image is decoded to the bytes in its file, however faint', async () => {
  const png = new PNG({ width: 256, height: 1 });
  png.data = Buffer.from(Array.from({ length: 256 }, (_, alpha) => [200, 101, 3, alpha]).flat());
  png.gamma = 1;
  files.set('faint.png', PNG.sync.write(png));
  const pixels = await page.evaluate(async () => [
    ...(await harness.fx.loadImage('faint.png')).pixels,
  ]);
  expect(pixels).toEqual([...png.data]);
});

test("the game's own texture is drawn, and its unusual state is left as it was", async () => {
  const seen = await page.evaluate(() =>
    harness.onStage(4, 2, (stage) => {
      const { gl, world, sprites, device } = stage;
      const pixels = Uint8Array.of(255, 0, 0, 255, 0, 0, 254, 128);
      const own = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, own);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 1, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      gl.bindSampler(0, gl.createSampler());
      gl.activeTexture(gl.TEXTURE3);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.bindVertexArray(gl.createVertexArray());
      for (const target of [gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER, gl.PIXEL_UNPACK_BUFFER]) {
        gl.bindBuffer(target, gl.createBuffer());
      }
      const unpacking = [
        gl.UNPACK_FLIP_Y_WEBGL,
        gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL,
        gl.UNPACK_SKIP_ROWS,
      ];
      const switches = [gl.SCISSOR_TEST, gl.DEPTH_TEST, gl.CULL_FACE, gl.STENCIL_TEST];
      unpacking.forEach((setting) => gl.pixelStorei(setting, 1));
      switches.forEach((setting) => gl.enable(setting));
      gl.scissor(0, 0, 1, 1);
      gl.viewport(1, 1, 1, 1);
      gl.blendFunc(gl.DST_COLOR, gl.ZERO);
      gl.colorMask(false, true, false, true);
      const queries = [
        ...unpacking,
        ...switches,
        gl.BLEND,
        gl.BLEND_SRC_RGB,
        gl.COLOR_WRITEMASK,
        gl.VIEWPORT,
        gl.CURRENT_PROGRAM,
        gl.VERTEX_ARRAY_BINDING,
        gl.ARRAY_BUFFER_BINDING,
        gl.ELEMENT_ARRAY_BUFFER_BINDING,
        gl.PIXEL_UNPACK_BUFFER_BINDING,
        gl.ACTIVE_TEXTURE,
      ];
      const snapshot = (): unknown[] => {
        const values = queries.map((query): unknown => gl.getParameter(query));
        for (const unit of [0, 1, 2, 3]) {
          gl.activeTexture(gl.TEXTURE0 + unit);
          values.push(gl.getParameter(gl.TEXTURE_BINDING_2D), gl.getParameter(gl.SAMPLER_BINDING));
        }
        return values.map((value) => (Symbol.iterator in Object(value) ? String(value) : value));
      };
      const before = snapshot();
      const size = { width: 1, height: 2 };
      const textures = [
        device.wrapTexture({ texture: own, size, filter: 'nearest' }),
        device.createTexture({ ...size, pixels }, { filter: 'nearest' }),
      ];
      const actor = world.spawn(harness.fx.parseMaterial('use = ["die"]'));
      world.set(actor, 'dissolve.amount', 1);
      const picture = stage.render(() => {
        textures.forEach((texture, x) =>
          sprites.draw(world, 0, { texture }, { position: { x: x + 0.5, y: 1 } }),
        );
        sprites.draw(world, actor, { texture: textures[0] }, { position: { x: 2.5, y: 1 } });
      });
      const changed = snapshot().flatMap((value, index) =>
        value === before[index] ? [] : [index],
      );
      return { picture, changed, error: gl.getError() };
    }),
  );
  expect(seen).toMatchObject({ changed: [], error: 0 });
  for (const x of [0, 1]) {
    expect(pixelAt(seen.picture, x, 0)).toEqual([255, 0, 0, 255]);
    expect(pixelAt(seen.picture, x, 1)).toEqual([0, 0, 127, 128]);
  }
  expect(pixelAt(seen.picture, 2, 0)).toEqual([0, 0, 0, 0]);
});

test('a context lost and restored twice gives identical frames', async () => {
  const seen = await page.evaluate(() =>
    harness.onStage(192, 64, async (stage) => {
      const { fx } = harness;
      const { gl, world, sprites, device } = stage;
      const image = await fx.loadImage('demo/art/mage.png');
      const upload = (): WebGLTexture => {
        const texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texImage2D(
          gl.TEXTURE_2D,
          0,
          gl.RGBA8,
          32,
          32,
          0,
          gl.RGBA,
          gl.UNSIGNED_BYTE,
          image.pixels,
        );
        return texture;
      };
      const textures = [
        device.createTexture(image),
        device.wrapTexture({ texture: upload(), size: image, alpha: image }),
      ];
      const actor = world.spawn(
        fx.parseMaterial('[effects.dissolve]\n[effects.outline]\namount = 1'),
      );
      const meshes = new fx.MeshRenderer(device);
      const sphere = meshes.createMesh('sphere');
      const camera = fx.makeCamera({
        position: { x: -1, y: 0, z: 2 },
        target: { x: -1, y: 0, z: 0 },
        aspect: 3,
      });
      const shot = (): ReturnType<typeof stage.read> => {
        stage.render(() =>
          textures.forEach((texture, i) =>
            sprites.draw(world, actor, { texture }, { position: { x: 24 + 48 * i, y: 32 } }),
          ),
        );
        meshes.begin({ size: stage.size, camera });
        meshes.draw(world, actor, sphere);
        meshes.end();
        return stage.read();
      };
      const whole = shot();
      world.set(actor, 'dissolve.amount', 0.4);
      const frames = [shot()];
      for (let round = 0; round < 2; round++) {
        await stage.loseAndRestore(shot);
        device.rewrapTexture(textures[1], upload());
        frames.push(shot());
      }
      return { whole, frames, error: gl.getError() };
    }),
  );
  expect(countChanged(seen.frames[0], seen.whole)).toBeGreaterThan(500);
  expect(seen.frames).toEqual([seen.frames[0], seen.frames[0], seen.frames[0]]);
  expect(seen.error).toBe(0);
});

test("a crowd of the game's own mesh is one draw, and a pose moves it", async () => {
  const seen = await page.evaluate(() =>
    harness.onStage(8, 4, (stage) => {
      const { fx } = harness;
      const { world } = stage;
      const meshes = new fx.MeshRenderer(stage.device);
      const moved = (x: number): number[] => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
      // Covers the left half of clip space.
      const quad = {
        positions: Float32Array.of(-1, -1, 0, 0, -1, 0, 0, 1, 0, -1, 1, 0),
        uvs: new Float32Array(8),
        indices: Uint16Array.of(0, 1, 2, 0, 2, 3),
        surface: { image: 0, unlit: true },
      };
      const images = [{ width: 1, height: 1, pixels: Uint8Array.of(0, 128, 255, 255) }];
      const rigid = meshes.createMesh({ primitives: [quad], images });
      const weights = Float32Array.from({ length: 16 }, (_, i) => (i % 4 === 0 ? 1 : 0));
      const skinned = meshes.createMesh({
        primitives: [{ ...quad, joints: new Uint16Array(16), weights }],
        images,
        jointCount: 1,
      });
      const actors = world.spawnMany(fx.parseMaterial('use = ["hit"]'), 2);
      world.play(actors[0], 'hit');
      const shot = (draw: () => void): number[][] => {
        stage.clear();
        meshes.begin({ size: stage.size, camera: { view: moved(0), projection: moved(0) } });
        draw();
        meshes.end();
        const picture = stage.read();
        return [
          harness.pixelAt(picture, 2, 2),
          harness.pixelAt(picture, 6, 2),
          [meshes.stats().drawCalls],
        ];
      };
      const transforms = Float32Array.of(...moved(0), ...moved(1));
      return [
        shot(() => meshes.drawMany(world, { actors, mesh: rigid, transforms })),
        shot(() => meshes.draw(world, actors[1], skinned, { pose: Float32Array.from(moved(1)) })),
      ];
    }),
  );
  expect(seen).toEqual([
    [[255, 255, 255, 255], [0, 128, 255, 255], [1]],
    [[0, 0, 0, 0], [0, 128, 255, 255], [1]],
  ]);
});

test('several meshes are one actor, whose front is given in the world', async () => {
  const seen = await page.evaluate(() =>
    harness.onStage(8, 4, (stage) => {
      const { fx } = harness;
      const { world } = stage;
      const meshes = new fx.MeshRenderer(stage.device);
      const moved = (x: number): number[] => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
      const mirrored = [-1, ...moved(0).slice(1)];
      const mesh = meshes.createMesh('cube');
      const parts = [-0.5, 0.5].map((x) => ({ mesh, placement: { transform: moved(x) } }));
      const material = fx.parseMaterial('in_world = ["wipe.angle"]\neffects.wipe.amount = 0.5');
      const actor = world.spawn(material);
      stage.clear();
      const projection = moved(0).map((number, at) => (at === 10 ? -number : number));
      meshes.begin({ size: stage.size, camera: { view: moved(0), projection } });
      meshes.drawParts(world, actor, parts, { transform: mirrored });
      meshes.end();
      const picture = stage.read();
      // The amount, then the angle.
      const values = Float32Array.of(0.5, 0);
      fx.localizeValues(material, values, mirrored, { width: 8, height: 8 });
      return {
        alphas: [0, 2, 5, 7].map((x) => harness.pixelAt(picture, x, 2)[3]),
        actors: meshes.stats().actors,
        angle: Math.round(Math.abs(values[1])),
      };
    }),
  );
  expect(seen).toEqual({ alphas: [0, 0, 255, 255], actors: 1, angle: 180 });
});

test('a mesh throws pieces beyond its own outline', async () => {
  const seen = await page.evaluate(() =>
    harness.onStage(64, 64, (stage) => {
      const { fx } = harness;
      const meshes = new fx.MeshRenderer(stage.device);
      const mesh = meshes.createMesh('cube');
      const actor = stage.world.spawn(fx.parseMaterial('effects.shatter.amount = 0'));
      const camera = fx.makeCamera({
        position: { x: 0, y: 0, z: 5 },
        target: { x: 0, y: 0, z: 0 },
        aspect: 1,
      });
      const shot = (): ReturnType<typeof stage.read> => {
        stage.clear();
        meshes.begin({ size: stage.size, camera, light: { shadows: true } });
        meshes.draw(stage.world, actor, mesh);
        meshes.end();
        return stage.read();
      };
      const whole = shot();
      stage.world.set(actor, 'shatter.amount', 0.4);
      const broken = shot();
      let outside = 0;
      for (let at = 0; at < 64 * 64; at++) {
        const [before, after] = [whole, broken].map(
          (picture) => harness.pixelAt(picture, at % 64, Math.floor(at / 64))[3],
        );
        outside += before === 0 && after > 0 ? 1 : 0;
      }
      return { outside, draws: meshes.stats().pieceDraws, error: stage.gl.getError() };
    }),
  );
  expect(seen).toMatchObject({ draws: 2, error: 0 });
  expect(seen.outside).toBeGreaterThan(20);
});
