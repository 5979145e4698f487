// What every benchmark page shares. A page calls `offer` with the ways in which it draws a crowd.

export interface Side {
  name: string;
  /** Updates and draws one frame. */
  frame(): void;
  /** Far slower than the others, so it gets fewer frames. */
  slow?: boolean;
  /** The sides after it are compared with it, in place of the first. */
  isBase?: boolean;
  /** If it draws into a canvas of its own. */
  gl?: Context;
}

export interface Measurement {
  name: string;
  isBase: boolean;
  /** Medians: of `frame` alone, and from its start until the pixels are there. */
  scriptMs: number;
  frameMs: number;
  /** The first decile of `frame` alone: on few cores, the GPU's process interrupts most frames. */
  calmScriptMs: number;
  drawCalls: number;
  /** The mean of the last frame's bytes, which shows what was drawn. */
  brightness: number;
}

export interface Comparison {
  renderer: string;
  results: Measurement[];
}

declare global {
  const compareSides: (actors: number, frames: number) => Promise<Comparison>;
}

type Context = WebGLRenderingContext | WebGL2RenderingContext;

let drawCalls = 0;

function countDraws(gl: Context): void {
  for (const owner of [gl, gl.getExtension('ANGLE_instanced_arrays') ?? {}]) {
    const calls = owner as Record<string, (...args: number[]) => void>;
    for (const name in calls) {
      if (/^draw(Arrays|Elements)/.test(name)) {
        const draw = calls[name].bind(owner);
        calls[name] = (...args) => {
          drawCalls++;
          draw(...args);
        };
      }
    }
  }
}

function quantile(numbers: number[], share: number): number {
  return [...numbers].sort((a, b) => a - b)[Math.floor(numbers.length * share)];
}

function brightnessOf(gl: Context): number {
  const { width, height } = gl.canvas;
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels.reduce((sum, byte, i) => sum + (i % 4 < 3 ? byte : 0), 0) / (pixels.length * 0.75);
}

/** The sides take turns, so that a busy machine slows all alike. As many frames again warm up. */
async function compare(shared: Context, sides: Side[], frames: number): Promise<Measurement[]> {
  new Set(sides.map(({ gl = shared }) => gl)).forEach(countDraws);
  const slowFrames = 5;
  const pixel = new Uint8Array(4);
  const runs = sides.map((side) => ({
    side,
    script: [] as number[],
    whole: [] as number[],
    drawCalls,
    brightness: 0,
  }));
  for (let left = 2 * frames; left > 0; left--) {
    for (const run of runs.filter(({ side }) => !side.slow || left <= slowFrames + 1)) {
      const { gl = shared } = run.side;
      await new Promise((resolve) => setTimeout(resolve));
      drawCalls = 0;
      const start = performance.now();
      run.side.frame();
      run.script.unshift(performance.now() - start);
      // Waits for the GPU, which gl.finish() does not.
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      run.whole.unshift(performance.now() - start);
      run.drawCalls = drawCalls;
      run.brightness = left === 1 ? brightnessOf(gl) : 0;
    }
  }
  return runs.map(({ side, script, whole, drawCalls, brightness }) => {
    const kept = side.slow ? Math.min(slowFrames, frames) : frames;
    const [scriptMs, frameMs] = [script, whole].map((times) => quantile(times.slice(0, kept), 0.5));
    return {
      name: side.name,
      isBase: side.isBase ?? false,
      scriptMs,
      frameMs,
      calmScriptMs: quantile(script.slice(0, kept), 0.1),
      drawCalls,
      brightness,
    };
  });
}

/** Sides draw into `gl`'s canvas. The first is the one that the others are compared with. */
export function offer(gl: Context, sidesOf: (actors: number) => Side[] | Promise<Side[]>): void {
  const info = gl.getExtension('WEBGL_debug_renderer_info');
  const renderer = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  const compareAll: typeof compareSides = async (actors, frames) => ({
    renderer,
    results: await compare(gl, await sidesOf(actors), frames),
  });
  Object.assign(window, { compareSides: compareAll });
  document.body.dataset.ready = '';
}
