// What every benchmark page shares. A page calls `offer` with the ways in which it draws a crowd.

export interface Side {
  /**
   * Sides of one name are copies, and their frames are pooled. Where its objects happen to lie in
   * memory makes one copy of a scene up to a third slower than the next.
   */
  name: string;
  /** Updates and draws one frame. They are numbered from 1, and a slow side skips most. */
  frame(number: number): void;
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

/** What the sides of one name have given so far. Times are in ms, one for each frame. */
interface Run {
  script: number[];
  whole: number[];
  drawCalls: number;
  brightness: number;
}

type Context = WebGLRenderingContext | WebGL2RenderingContext;

/** For each measured frame. A function that runs once a frame takes hundreds to be compiled. */
const warmUpFrames = 10;
const slowFrames = 5;

let drawCalls = 0;
let isDrawing = true;

function countDraws(gl: Context): void {
  for (const owner of [gl, gl.getExtension('ANGLE_instanced_arrays') ?? {}]) {
    const calls = owner as Record<string, (...args: number[]) => void>;
    for (const name in calls) {
      if (/^draw(Arrays|Elements)/.test(name)) {
        const draw = calls[name].bind(owner);
        calls[name] = (...args) => {
          drawCalls++;
          if (isDrawing) {
            draw(...args);
          }
        };
      }
    }
  }
}

function median(numbers: number[]): number {
  return [...numbers].sort((a, b) => a - b)[Math.floor(numbers.length / 2)];
}

function brightnessOf(gl: Context): number {
  const { width, height } = gl.canvas;
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels.reduce((sum, byte, i) => sum + (i % 4 < 3 ? byte : 0), 0) / (pixels.length * 0.75);
}

const pixel = new Uint8Array(4);

/** Waits for the GPU, which gl.finish() does not. */
function finish(gl: Context): void {
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
}

/** Runs all of the sides' script, but leaves out the draws, which take long in software. */
function warmUp(shared: Context, sides: Side[], frames: number): void {
  isDrawing = false;
  for (let left = frames; left > 0; left--) {
    for (const side of sides.filter(({ slow }) => !slow || left <= slowFrames)) {
      side.frame(frames - left + 1);
      finish(side.gl ?? shared);
    }
  }
  isDrawing = true;
}

/** The sides take turns, so that a busy machine slows all alike. */
async function compare(shared: Context, sides: Side[], frames: number): Promise<Measurement[]> {
  new Set(sides.map(({ gl = shared }) => gl)).forEach(countDraws);
  warmUp(shared, sides, warmUpFrames * frames);
  const runs = new Map<string, Run>(
    sides.map(({ name }) => [name, { script: [], whole: [], drawCalls: 0, brightness: 0 }]),
  );
  for (let left = frames; left > 0; left--) {
    for (const side of sides.filter(({ slow }) => !slow || left <= slowFrames)) {
      const { name, gl = shared } = side;
      const run = runs.get(name) as Run;
      await new Promise((resolve) => setTimeout(resolve));
      drawCalls = 0;
      const start = performance.now();
      side.frame((warmUpFrames + 1) * frames - left + 1);
      run.script.push(performance.now() - start);
      finish(gl);
      run.whole.push(performance.now() - start);
      run.drawCalls = drawCalls;
      run.brightness = left === 1 ? brightnessOf(gl) : 0;
    }
  }
  return [...runs].map(([name, { script, whole, drawCalls, brightness }]) => ({
    name,
    isBase: sides.some((side) => side.name === name && side.isBase === true),
    scriptMs: median(script),
    frameMs: median(whole),
    drawCalls,
    brightness,
  }));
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
