import type { Part, Placement } from 'actorfx';
import { expect, test } from 'vitest';

import { pixelAt, type Picture } from './support/pictures';
import { siteForTests } from './support/site';

const { page } = await siteForTests('web/tests/pages/runtime');

const [red, green, blue] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
const [white, clear] = [
  [255, 255, 255, 255],
  [0, 0, 0, 0],
];

function expectPixels(picture: Picture, expected: number[][]): void {
  const wanted = expected.flat();
  // Within 1, for the rounding of a blend.
  const seen = Array.from(picture.data, (v, i) => (Math.abs(v - wanted[i]) <= 1 ? wanted[i] : v));
  expect(seen).toEqual(wanted);
}

test('a sprite on a bone and a mesh beside it have one outline', async () => {
  const { picture, stats, device } = await page.evaluate(() =>
    harness.onStage(40, 24, (stage) => {
      const { world, sprites } = stage;
      const actor = world.spawn(
        harness.fx.parseMaterial('effects.outline = { amount = 1, corners = "square" }'),
      );
      const pixels = Uint8Array.of(255, 255, 255, 255, 0, 255, 0, 255);
      const texture = stage.device.createTexture(
        { width: 1, height: 2, pixels },
        { filter: 'nearest' },
      );
      const corners = [0, 1, 2, 3].map((i) => [i % 2, i >> 1]);
      const parts: Part[] = [
        {
          // White above green, turned a quarter by its bone: green is on the left.
          frame: { texture },
          placement: { scale: { x: 16, y: 8 } },
          transform: { right: { x: 0, y: 1 }, down: { x: -1, y: 0 }, origin: { x: 8, y: 8 } },
        },
        {
          frame: { texture },
          vertices: Float32Array.from(
            corners.flatMap(([x, y]) => [16 + 16 * x, 16 * y, x, y / 4, 0, 0, 1, 1]),
          ),
          indices: Uint16Array.of(0, 1, 2, 1, 3, 2),
        },
      ];
      const size = { width: 32, height: 16 };
      const picture = stage.render(() =>
        sprites.drawParts(world, actor, size, parts, { position: { x: 20, y: 12 } }),
      );
      return { picture, stats: sprites.stats(), device: stage.device.stats() };
    }),
  );
  const expected = Array.from({ length: 40 * 24 }, (_, i) => {
    const [x, y] = [i % 40, Math.floor(i / 40)];
    const away = Math.max(4 - x, x - 35, 4 - y, y - 19);
    return away > 2 ? clear : away > 0 ? white : x < 12 ? green : x < 20 ? white : blue;
  });
  expectPixels(picture, expected);
  expect(stats).toMatchObject({ sprites: 1, drawCalls: 1, offscreenDraws: device.offscreenDraws });
  expect(device.offscreenDraws).toBeGreaterThan(0);
  expect(device.offscreenBytes).toBeGreaterThanOrEqual(4 * 32 * 16);
});

test('no part shows through another in a fade, also after a lost context', async () => {
  const pictures = await page.evaluate(() =>
    harness.onStage(3, 1, async (stage) => {
      const frame = { frame: { rect: { x: 0, y: 0, width: 2, height: 1 } } };
      const parts = [1, 2].map((x) => ({
        frame,
        placement: { position: { x, y: 0.5 }, tint: { r: 2 - x, g: 0, b: x - 1 } },
      }));
      const placement = { pivot: { x: 0, y: 0 }, opacity: 0.5 };
      const draw = (): void =>
        stage.sprites.drawParts(stage.world, 0, stage.size, parts, placement);
      const shot = (): Picture => stage.render(draw, {}, [0, 0, 0, 255]);
      const first = shot();
      await stage.loseAndRestore(shot);
      return [first, shot()];
    }),
  );
  for (const picture of pictures) {
    expectPixels(picture, [
      [128, 0, 0, 255],
      [0, 0, 128, 255],
      [0, 0, 128, 255],
    ]);
  }
});

test('bad parts are refused with their cause', async () => {
  const messages = await page.evaluate(() =>
    harness.onStage(1, 1, async (stage) => {
      const frame = { frame: { rect: { x: 0, y: 0, width: 1, height: 1 } } };
      const indices = Uint16Array.of(0, 1, 2);
      const messages = [];
      for (const parts of [
        [{ frame, vertices: new Float32Array(25), indices }],
        [{ frame, vertices: new Float32Array(16), indices }],
        [{ frame, vertices: new Float32Array(24), indices: [0, 1, 2] }],
        [{ frame, placement: { blend: 'additive' } }],
        Array.from({ length: 4097 }, () => ({ frame })),
      ] as Part[][]) {
        stage.sprites.begin({});
        const draw = (): void => stage.sprites.drawParts(stage.world, 0, stage.size, parts);
        const early = await harness.failure(draw);
        messages.push(early + (await harness.failure(() => stage.sprites.end())));
      }
      return messages;
    }),
  );
  [/25 numbers/, /indices are not/, /Uint16Array/, /"additive".*add,/, /4097 parts/].forEach(
    (pattern, index) => expect(messages[index]).toMatch(pattern),
  );
});

test('blend modes give the same values one by one and in a crowd', async () => {
  const seen = await page.evaluate(() =>
    harness.onStage(4, 1, (stage) => {
      const { world, sprites, device } = stage;
      const pixels = Uint8Array.of(100, 50, 0, 255);
      const frame = { texture: device.createTexture({ width: 1, height: 1, pixels }) };
      const grey = [100, 100, 100, 255];
      const drawEach = (): void =>
        (['normal', 'add', 'multiply', 'screen'] as const).forEach((blend, x) =>
          sprites.draw(world, 0, frame, { position: { x: x + 0.5, y: 0.5 }, blend }),
        );
      const drawAll = (): void =>
        sprites.drawMany(world, {
          actors: new Float64Array(4),
          frames: [frame],
          positions: Float32Array.of(0.5, 0.5, 1.5, 0.5, 2.5, 0.5, 3.5, 0.5),
          blends: Uint8Array.of(0, 1, 2, 3),
        });
      const pictures = [drawEach, drawAll].map((draw) => stage.render(draw, {}, grey));
      return { pictures, stats: sprites.stats() };
    }),
  );
  for (const picture of seen.pictures) {
    expectPixels(picture, [
      [100, 50, 0, 255],
      [200, 150, 100, 255],
      [39, 20, 0, 255],
      [161, 130, 100, 255],
    ]);
  }
  expect(seen.stats).toMatchObject({ drawCalls: 3, blendBreaks: 2 });
});

test('a wall hides an actor but for its holes, and the silhouette shows on it', async () => {
  const picture = await page.evaluate(() =>
    harness.onStage(4, 1, (stage) => {
      const { world, sprites, device } = stage;
      const pixels = Uint8Array.from([255, 255, 100, 0].flatMap((alpha) => [255, 0, 0, alpha]));
      const wall = device.createTexture({ width: 4, height: 1, pixels }, { filter: 'nearest' });
      const body = { frame: { rect: { x: 0, y: 0, width: 3, height: 1 } } };
      const position = { x: 2.5, y: 0.5 };
      const hidden: Placement = { position, z: 0.2, tint: { r: 0, g: 1, b: 0 } };
      const crowd = {
        actors: Float64Array.of(0),
        frames: [{ texture: wall }],
        positions: Float32Array.of(2, 0.5),
        zs: Float32Array.of(0.1),
      };
      stage.render(() => sprites.drawMany(world, crowd), { depthWrite: true, alphaCutoff: 0.5 });
      sprites.begin({ depthTest: 'inFront' });
      sprites.draw(world, 0, body, hidden);
      // Between 0 and the wall, so it shows only if the wall has its z.
      sprites.draw(world, 0, body, { position: { x: -0.5, y: 0.5 }, z: 0.05 });
      sprites.end();
      sprites.begin({ depthTest: 'behind' });
      sprites.draw(world, 0, body, { ...hidden, tint: { r: 0, g: 0, b: 1 } });
      sprites.end();
      return stage.read();
    }),
  );
  expectPixels(picture, [white, blue, green, green]);
});

test("a texture is updated in place, and the game's may be upside down and redrawn", async () => {
  const seen = await page.evaluate(() =>
    harness.onStage(6, 4, (stage) => {
      const { gl, world, sprites, device } = stage;
      const size = { width: 1, height: 2 };
      const pixels = Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255);
      const made = device.createTexture({ ...size, pixels });
      const patch = { width: 1, height: 1, pixels: Uint8Array.of(0, 0, 255, 255) };
      device.updateTexture(made, patch, 0, 1);
      const own = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, own);
      const upload = (bytes: Uint8Array): void =>
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 1, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      const wrapped = device.wrapTexture({
        texture: own,
        size,
        filter: 'nearest',
        upsideDown: true,
        redrawn: true,
      });
      const actor = world.spawn(
        harness.fx.parseMaterial('effects.outline = { amount = 1, width = 1 }'),
      );
      return [new Uint8Array(8), pixels].map((bytes) => {
        upload(bytes);
        return stage.render(() => {
          sprites.draw(world, 0, { texture: made }, { position: { x: 0.5, y: 2 } });
          sprites.draw(world, actor, { texture: wrapped }, { position: { x: 3.5, y: 2 } });
        });
      });
    }),
  );
  const column = (picture: Picture, x: number): number[][] =>
    [0, 1, 2, 3].map((y) => pixelAt(picture, x, y));
  expect(column(seen[0], 0)).toEqual([clear, red, blue, clear]);
  expect(column(seen[0], 3)).toEqual([clear, clear, clear, clear]);
  expect(column(seen[1], 3)).toEqual([white, green, red, white]);
});
