import type { Picture } from './pictures';

type Context = WebGLRenderingContext | WebGL2RenderingContext;

/** The bound framebuffer's bytes as stored, over the size of the canvas. */
export function readCanvas(gl: Context): Picture {
  const { width, height } = gl.canvas;
  const stored = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, stored);
  const data = new Uint8Array(stored.length);
  for (let y = 0; y < height; y++) {
    data.set(stored.subarray(y * width * 4, (y + 1) * width * 4), (height - 1 - y) * width * 4);
  }
  return { width, height, data };
}

/** `meanwhile` runs twice: before the page has been told of the loss, and after. */
export async function loseAndRestore(gl: Context, meanwhile: () => void): Promise<void> {
  const extension = gl.getExtension('WEBGL_lose_context');
  const after = (event: string): Promise<unknown> =>
    new Promise((resolve) => {
      gl.canvas.addEventListener(event, () => setTimeout(resolve), { once: true });
    });
  const lost = after('webglcontextlost');
  extension?.loseContext();
  meanwhile();
  await lost;
  meanwhile();
  const restored = after('webglcontextrestored');
  extension?.restoreContext();
  await restored;
}
