import { ActorfxError } from './error.js';

/** RGBA, 8 bits a channel, straight alpha, top row first, no padding between rows. */
export interface Image {
  width: number;
  height: number;
  pixels: Uint8Array | Uint8ClampedArray;
}

/** Pixels, or anything loaded that WebGL can upload: an image element, a bitmap, a canvas. */
export type ImageSource = Image | TexImageSource;

const maxSide = 16384;
let reader: WebGL2RenderingContext | null = null;

function sizeOf(source: TexImageSource): [number, number] {
  if ('naturalWidth' in source) {
    return [source.naturalWidth, source.naturalHeight];
  }
  if ('videoWidth' in source) {
    return [source.videoWidth, source.videoHeight];
  }
  return 'displayWidth' in source
    ? [source.displayWidth, source.displayHeight]
    : [source.width, source.height];
}

/**
 * @internal
 * Goes through a WebGL context of its own. A 2D canvas would premultiply, and so change the colour
 * of faint texels and the values of a noise image.
 */
export function readImage(source: ImageSource): Image {
  if ('pixels' in source) {
    return source;
  }
  if ('data' in source) {
    return { width: source.width, height: source.height, pixels: source.data };
  }
  if (reader === null || reader.isContextLost()) {
    const canvas =
      typeof document === 'undefined'
        ? new OffscreenCanvas(1, 1)
        : Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
    reader = canvas.getContext('webgl2') as WebGL2RenderingContext | null;
  }
  const gl = reader;
  if (gl === null) {
    throw new ActorfxError('this browser gives no WebGL2 context', 'Turn on hardware acceleration');
  }
  const [width, height] = sizeOf(source);
  const limit = Math.min(maxSide, gl.getParameter(gl.MAX_TEXTURE_SIZE) as number);
  if (!(width > 0 && height > 0)) {
    throw new ActorfxError('the image has no pixels', 'Wait until it has loaded');
  }
  if (Math.max(width, height) > limit) {
    throw new ActorfxError(
      `the image is ${String(width)}x${String(height)}`,
      `Keep each side within ${String(limit)} pixels`,
    );
  }
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  try {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    const pixels = new Uint8Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return { width, height, pixels };
  } finally {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
  }
}

/** @internal The bytes as stored in the file, whatever its gamma or colour profile says. */
export async function decodeImage(file: Blob, name: string): Promise<Image> {
  const bitmap = await createImageBitmap(file, {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  }).catch(() => {
    throw new ActorfxError('it is damaged, or not an image', 'Save it as PNG, JPEG or WebP', name);
  });
  try {
    return readImage(bitmap);
  } catch (error) {
    throw error instanceof ActorfxError ? new ActorfxError(error.cause, error.cure, name) : error;
  } finally {
    bitmap.close();
  }
}
