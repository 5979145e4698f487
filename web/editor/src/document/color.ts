/** A colour as a material writes it: an sRGB string, or three or four linear numbers. */
export type WrittenColor = string | number[];

const decode = (c: number) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
const encode = (c: number) => (c <= 0.0031308 ? c * 12.92 : 1.055 * c ** (1 / 2.4) - 0.055);

/** Linear red, green, blue and alpha. */
export function linearOf(color: WrittenColor): number[] {
  if (typeof color !== 'string') {
    return color.length === 3 ? [...color, 1] : color;
  }
  const digits = color.length <= 5 ? color.slice(1).replace(/./g, '$&$&') : color.slice(1);
  const bytes = digits.padEnd(8, 'f').match(/../g) ?? [];
  return bytes.map((byte, index) =>
    index < 3 ? decode(parseInt(byte, 16) / 255) : parseInt(byte, 16) / 255,
  );
}

/** `#rrggbb`, with alpha unless it is 1. Light above 1 is clipped. */
export function hexOf(color: WrittenColor): string {
  const hex = linearOf(color).map((c, index) => {
    const clipped = Math.min(Math.max(c, 0), 1);
    return Math.round((index < 3 ? encode(clipped) : clipped) * 255)
      .toString(16)
      .padStart(2, '0');
  });
  return `#${hex.join('').replace(/(?<=^.{6})ff$/, '')}`;
}

export interface SplitColor {
  hex: string;
  intensity: number;
}

/**
 * Splits a colour into what a picker can show and the factor by which it is brighter than that.
 * Many splits give one colour, so one that the user `chose` is kept while it gives this one.
 */
export function splitIntensity(color: WrittenColor, chose?: SplitColor): SplitColor {
  if (chose && String(withIntensity(chose.hex, chose.intensity)) === String(color)) {
    return chose;
  }
  const linear = linearOf(color);
  const intensity = Math.max(1, ...linear.slice(0, 3));
  return { hex: hexOf(linear.map((c, index) => (index < 3 ? c / intensity : c))), intensity };
}

export function withIntensity(hex: string, intensity: number): WrittenColor {
  return intensity <= 1
    ? hexOf(hex)
    : linearOf(hex).map((c, index) => Number((index < 3 ? c * intensity : c).toFixed(4)));
}
