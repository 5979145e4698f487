const [markerStart, imageStart, scanStart, exifSegment] = [0xff, 0xd8, 0xda, 0xe1];

/**
 * A copy in which a JPEG's EXIF segment is unreadable. The command line and games take pixels as
 * they are stored, and a browser cannot be told not to turn them.
 */
export function withoutExif(file: Uint8Array): Uint8Array<ArrayBuffer> {
  const bytes = file.slice();
  if (bytes[0] === markerStart && bytes[1] === imageStart) {
    for (let at = 2; bytes[at] === markerStart && bytes[at + 1] !== scanStart;) {
      const end = at + 2 + (bytes[at + 2] ?? 0) * 256 + (bytes[at + 3] ?? 0);
      if (bytes[at + 1] === exifSegment) {
        bytes.fill(0, at + 4, end);
      }
      at = end;
    }
  }
  return bytes;
}
