// What people type into a field, in whichever spelling their keyboard and country give.

/** Full-width letters and the full stop are what a Chinese input method types. */
const plain = (typed: string) =>
  typed
    .normalize('NFKC')
    .replace(/[\s'_]/g, '')
    .replaceAll('。', '.')
    .replace(/[−–]/g, '-');

/** A point or a comma is the decimal sign. Of both, the last is, and the other groups digits. */
export function parseNumber(typed: string): number | undefined {
  const text = plain(typed)
    .replace(/,(?=\d{3}.*\.)|\.(?=\d{3}.*,)/g, '')
    .replace(',', '.');
  const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text);
  return isNumber ? Number(text) : undefined;
}

export interface Limits {
  min: number;
  max: number;
  isWhole?: boolean | undefined;
}

export type Judgement =
  | { verdict: 'taken' | 'clamped'; value: number }
  | { verdict: 'no number' | 'not whole'; value?: undefined };

export function judgeNumber(typed: string, { min, max, isWhole }: Limits): Judgement {
  const number = parseNumber(typed);
  if (number === undefined) {
    return { verdict: 'no number' };
  }
  const value = Math.min(Math.max(number, min), max);
  if (isWhole && !Number.isInteger(value)) {
    return { verdict: 'not whole' };
  }
  return { verdict: value === number ? 'taken' : 'clamped', value };
}

/** Three, four, six or eight digits, with or without `#`. */
export function parseHex(typed: string): string | undefined {
  const digits = /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(plain(typed))?.[1];
  return digits && `#${digits}`;
}
