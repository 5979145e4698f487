// The browser's XML parser and animation codecs, for SpriteFiles in src/assets/sprite_source.hpp.

import { ActorfxError } from '../../../src/error.js';
import { readImage, type Image } from '../../../src/image.js';

const maxNesting = 66;
const maxFrames = 10_000;
const maxPixels = 16384 * 16384;

/** Written as text, because an object would lose repeated keys. */
function elementJson(element: Element, depth: number): string {
  const entry = (key: string, value: string) => `${JSON.stringify(key)}:${JSON.stringify(value)}`;
  const entries = [...element.attributes].map(({ name, value }) => entry(name, value));
  if (element.children.length === 0) {
    entries.push(entry('', element.textContent));
  } else if (depth < maxNesting) {
    entries.push([...element.children].map((child) => elementJson(child, depth + 1)).join());
  }
  return `${JSON.stringify(element.tagName)}:{${entries.join()}}`;
}

/** XML as the JSON of the tree that src/assets/data_tree.hpp describes. */
export function xmlToJson(utf8: Uint8Array): string {
  const xml = new DOMParser().parseFromString(new TextDecoder().decode(utf8).trim(), 'text/xml');
  if (xml.querySelector('parsererror') !== null) {
    throw new ActorfxError('this is not valid XML', 'Export the atlas again');
  }
  return `{${elementJson(xml.documentElement, 0)}}`;
}

export interface Animation {
  /** 0 loops for ever. */
  plays: number;
  frames: { image: Image; seconds: number }[];
}

/** The media type of a file that may be animated. */
export function animatedType(bytes: Uint8Array): string | undefined {
  const head = new TextDecoder('latin1').decode(bytes.subarray(0, 1 << 20));
  if (head.startsWith('GIF8')) {
    return 'image/gif';
  }
  if (head.startsWith('WEBPVP8X', 8) && ((bytes[20] ?? 0) & 2) !== 0) {
    return 'image/webp';
  }
  return head.startsWith('PNG', 1) && /acTL|IDAT/.exec(head)?.[0] === 'acTL'
    ? 'image/png'
    : undefined;
}

export async function decodeAnimation(data: Uint8Array, type: string): Promise<Animation> {
  if (typeof ImageDecoder === 'undefined') {
    throw new ActorfxError(
      'this browser gives no frames of a GIF or of another animated image',
      'Use Chrome, Edge or Firefox, or export a sheet or numbered images',
    );
  }
  const decoder = new ImageDecoder({ data, type, colorSpaceConversion: 'none' });
  try {
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { frameCount = 1, repetitionCount = 0 } = decoder.tracks.selectedTrack ?? {};
    const frames: Animation['frames'] = [];
    for (let frameIndex = 0; frameIndex < Math.max(frameCount, 1); ++frameIndex) {
      const { image } = await decoder.decode({ frameIndex });
      try {
        if (frameCount > maxFrames || frameCount * image.codedWidth * image.codedHeight > maxPixels) {
          throw new ActorfxError(
            'it has more than 10,000 frames, or they do not fit an image of 16384x16384',
            'Shorten it, or scale it down',
          );
        }
        // As on the command line, a delay this short is one that was never set.
        const seconds = (image.duration ?? 0) / 1e6;
        frames.push({ image: readImage(image), seconds: seconds < 0.0105 ? 0.1 : seconds });
      } finally {
        image.close();
      }
    }
    return { plays: Number.isFinite(repetitionCount) ? repetitionCount + 1 : 0, frames };
  } catch (error) {
    throw error instanceof ActorfxError
      ? error
      : new ActorfxError('it is damaged or cut short', 'Save it again from its source');
  } finally {
    decoder.close();
  }
}
