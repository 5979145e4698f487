// What a device does to the state of a context that it shares with a game.

import { expect, test } from 'vitest';

import { siteForTests } from './support/site';

const { page, errors } = await siteForTests('web/tests/pages/runtime');

test('a steady frame asks nothing that waits for the GPU process', async () => {
  const asked = await page.evaluate(() =>
    harness.onStage(16, 16, (stage) => {
      const { gl } = stage;
      const frame = harness.busyFrame(stage);
      // Until each of the data textures that take turns has been made.
      for (let i = 0; i < 32; i++) {
        frame();
      }
      const asked = new Set<string>();
      const members = gl as unknown as Record<string, (...args: unknown[]) => unknown>;
      const names = Object.keys(WebGL2RenderingContext.prototype);
      const queries = names.filter((key) => /^(get|is|check|read|finish|clientWait)/.test(key));
      for (const name of queries) {
        const original = members[name].bind(gl);
        members[name] = (...args) => {
          const constant = names.find((key) => (members[key] as unknown) === args[0]);
          asked.add(name === 'getParameter' ? (constant ?? String(args[0])) : name);
          return original(...args);
        };
      }
      gl.blendFunc(gl.ONE, gl.ONE);
      gl.depthMask(false);
      frame();
      return [...asked];
    }),
  );
  // What Chromium answers in the page's process, in Blink or in GLES2Implementation::GetHelper.
  const answeredAtOnce =
    /^(isContextLost|isEnabled|ACTIVE_TEXTURE|CURRENT_PROGRAM|VIEWPORT|\w+_BINDING(_2D)?|UNPACK_(ALIGNMENT|SKIP_\w+|\w+_WEBGL))$/;
  expect(asked).toContain('CURRENT_PROGRAM');
  expect(asked.filter((name) => !answeredAtOnce.test(name))).toEqual([]);
});

test('what the game sets between frames is put back, also after a lost context', async () => {
  const rounds = await page.evaluate(() =>
    harness.onStage(16, 16, async (stage) => {
      const { gl } = stage;
      const frame = harness.busyFrame(stage);
      const indexed = (): OES_draw_buffers_indexed =>
        gl.getExtension('OES_draw_buffers_indexed') as OES_draw_buffers_indexed;
      const perBuffer = [
        gl.BLEND_SRC_RGB,
        gl.BLEND_DST_RGB,
        gl.BLEND_SRC_ALPHA,
        gl.BLEND_DST_ALPHA,
        gl.BLEND_EQUATION_RGB,
        gl.BLEND_EQUATION_ALPHA,
        gl.COLOR_WRITEMASK,
      ];
      const others = [
        gl.BLEND,
        gl.DEPTH_WRITEMASK,
        gl.DEPTH_FUNC,
        gl.CULL_FACE_MODE,
        gl.FRONT_FACE,
        gl.UNPACK_ROW_LENGTH,
      ];
      const snapshot = (): string =>
        JSON.stringify([
          others.map((name): unknown => gl.getParameter(name)),
          [0, 1].map((i) => perBuffer.map((name): unknown => gl.getIndexedParameter(name, i))),
        ]);
      const changes = [
        () => {
          gl.blendFunc(gl.DST_COLOR, gl.SRC_COLOR);
          gl.blendEquation(gl.MAX);
          gl.colorMask(false, true, false, true);
          gl.depthMask(false);
          gl.depthFunc(gl.GEQUAL);
          gl.cullFace(gl.FRONT);
          gl.frontFace(gl.CW);
          gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 7);
          gl.pixelStorei(gl.UNPACK_ALIGNMENT, 2);
        },
        () => {
          gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE, gl.ZERO, gl.CONSTANT_ALPHA);
          gl.blendEquationSeparate(gl.FUNC_SUBTRACT, gl.MIN);
        },
        () => {
          indexed().blendFunciOES(0, gl.DST_ALPHA, gl.ONE);
          indexed().colorMaskiOES(0, true, true, true, false);
          indexed().blendFuncSeparateiOES(1, gl.ONE, gl.ONE, gl.ZERO, gl.ONE);
          indexed().blendEquationiOES(1, gl.FUNC_REVERSE_SUBTRACT);
          indexed().colorMaskiOES(1, true, false, false, false);
        },
      ];
      const rounds: string[][] = [];
      for (let life = 0; life < 2; life++) {
        indexed();
        for (const change of [() => undefined, ...changes]) {
          change();
          const before = snapshot();
          frame();
          rounds.push([before, snapshot()]);
        }
        await stage.loseAndRestore(changes[0]);
      }
      return rounds;
    }),
  );
  expect(new Set(rounds.map(([before]) => before)).size).toBe(4);
  for (const [before, after] of rounds) {
    expect(after).toBe(before);
  }
});

test('a call that WebGL refuses is not taken for the state', async () => {
  const seen = await page.evaluate(() =>
    harness.onStage(16, 16, (stage) => {
      const { gl } = stage;
      const frame = harness.busyFrame(stage);
      frame();
      gl.blendEquation(gl.MAX);
      gl.blendEquationSeparate(gl.MIN, gl.TEXTURE_2D);
      frame();
      return gl.getParameter(gl.BLEND_EQUATION_RGB) === gl.MAX;
    }),
  );
  expect(seen).toBe(true);
  expect(errors.splice(0)).toEqual([expect.stringContaining('INVALID_ENUM')]);
});

test('the first vertex provokes during our draws, and the last again after them', async () => {
  const seen = await page.evaluate(() => {
    // Browsers offer the extension only on Direct3D and Metal, so this stands in for it.
    const gl = document.createElement('canvas').getContext('webgl2') as WebGL2RenderingContext;
    let mode = 0x8e4e;
    let queries = 0;
    const extension = { provokingVertexWEBGL: (next: number) => (mode = next) };
    const atDraws: number[] = [];
    const real = {
      getExtension: gl.getExtension.bind(gl) as (name: string) => unknown,
      getParameter: gl.getParameter.bind(gl) as (name: number) => unknown,
    };
    Object.assign(gl, {
      getExtension: (name: string) =>
        name === 'WEBGL_provoking_vertex' ? extension : real.getExtension(name),
      getParameter: (name: number) =>
        name === 0x8e4f ? (queries++, mode) : real.getParameter(name),
      drawElements: () => atDraws.push(mode),
      drawArrays: () => atDraws.push(mode),
    });
    const device = harness.fx.Device.create(gl);
    const sprites = new harness.fx.SpriteRenderer(device);
    const world = new harness.fx.World();
    const after = [undefined, 0x8e4d, 0x8e4e].map((own) => {
      if (own !== undefined) {
        extension.provokingVertexWEBGL(own);
      }
      sprites.begin({});
      sprites.draw(world, 0, { frame: { rect: { x: 0, y: 0, width: 1, height: 1 } } });
      sprites.end();
      return mode;
    });
    device.dispose();
    return { atDraws, after, queries };
  });
  expect(seen).toEqual({
    atDraws: [0x8e4d, 0x8e4d, 0x8e4d],
    after: [0x8e4e, 0x8e4d, 0x8e4e],
    queries: 1,
  });
});

test("with the game's clip origin, a flattened actor lies as an idle one does", async () => {
  const [usual, ...flipped] = await page.evaluate(() =>
    harness.onStage(1, 2, (stage) => {
      const frame = { frame: { rect: { x: 0, y: 0, width: 1, height: 1 } } };
      const parts = [{ frame, placement: { pivot: { x: 0, y: 0 } } }];
      const alphas = (opacity: number): number[] => {
        const placement = { pivot: { x: 0, y: 0 }, opacity };
        const { data } = stage.render(() =>
          stage.sprites.drawParts(stage.world, 0, stage.size, parts, placement),
        );
        return [data[3], data[7]];
      };
      const before = alphas(0.6);
      const clip = stage.gl.getExtension('EXT_clip_control') as {
        clipControlEXT(origin: number, depth: number): void;
      };
      clip.clipControlEXT(0x8ca2, 0x935f);
      return [before, alphas(1), alphas(0.6)];
    }),
  );
  expect(usual).toEqual([153, 0]);
  expect(flipped).toEqual([
    [0, 255],
    [0, 153],
  ]);
});
