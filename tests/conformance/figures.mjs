// What every row is drawn on, as plain data that each column reads.

export const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

const cell = 96;
const amounts = [0, 0.3, 0.65, 1];

/** One picture: a line of actors, of which the first is an idle bystander. */
export const stage = {
  width: cell * amounts.length,
  height: cell,
  seconds: 0.37,
  actors: amounts.map((amount, i) => ({ amount, seed: i + 2, x: cell * (i + 0.5), y: cell / 2 })),
};

function imageOf(width, height, texel) {
  const texels = Array.from({ length: width * height }, (_, i) => texel(i % width, Math.floor(i / width)));
  return { width, height, pixels: texels.flat().map(Math.round) };
}

/** 28x24 texels: an ellipse that touches all four sides, with a smooth edge and a bite out of it. */
function body(x, y) {
  const outside = Math.max((Math.hypot((x - 13.5) / 14, (y - 11.5) / 12) - 1) * 13, 5 - Math.hypot(x - 23, y - 5));
  return [50 + 7 * x, 230 - 7 * y, 90 + 2 * (x + y), 255 * Math.min(Math.max(0.5 - outside, 0), 1)];
}

const whole = {
  image: imageOf(28, 24, body),
  frame: { rect: { x: 0, y: 0, width: 28, height: 24 }, rotated: false, trimX: 0, trimY: 0, size: { width: 28, height: 24 } },
};

/** Trimmed, turned and packed against magenta, which must never show. */
const packed = {
  image: imageOf(32, 32, (x, y) => (x < 3 || x >= 27 || y < 2 || y >= 30 ? [255, 0, 255, 255] : body(y - 2, 26 - x))),
  frame: { rect: { x: 3, y: 2, width: 28, height: 24 }, rotated: true, trimX: 5, trimY: 2, size: { width: 36, height: 32 } },
};

/**
 * Anticlockwise triangles of a ball one unit wide: position, normal and uv for each vertex. Its image
 * is projected from the front, so it is nowhere minified and no target's mipmaps matter.
 */
function ball(rings, sectors) {
  const vertex = (sector, ring) => {
    const [around, down] = [(2 * Math.PI * (sector % sectors)) / sectors, (Math.PI * ring) / rings];
    const radius = ring % rings === 0 ? 0 : Math.sin(down);
    const normal = [-radius * Math.sin(around), Math.cos(down), -radius * Math.cos(around)];
    return [...normal.map((n) => n / 2), ...normal, 0.5 + normal[0] / 2, 0.5 - normal[1] / 2];
  };
  return Array.from({ length: rings * sectors }, (_, i) => {
    const [s, r] = [i % sectors, Math.floor(i / sectors)];
    return [vertex(s, r), vertex(s, r + 1), vertex(s + 1, r), vertex(s + 1, r), vertex(s, r + 1), vertex(s + 1, r + 1)];
  }).flat(2);
}

/** From 12 units away, where a unit is 60 pixels; depth runs from 8 to 16. */
const projection = [1440 / stage.width, 0, 0, 0, 0, 1440 / stage.height, 0, 0, 0, 0, -3, -1, 0, 0, -32, 0];
const plain = { target: 'sprite', filter: 'linear', scale: 2, rotation: 0, tint: [1, 1, 1, 1], opacity: 1 };

export const figures = [
  { ...plain, name: 'whole', ...whole },
  { ...plain, name: 'atlas', ...packed, scale: 1, rotation: 90, opacity: 0.8 },
  { ...plain, name: 'nearest', ...packed, filter: 'nearest' },
  { ...plain, name: 'tinted', ...packed, scale: 1.7, rotation: 20, tint: [1, 0.6, 0.8, 0.9] },
  {
    // Unlit, as each target has its own lighting. The runtime shades the inside of a cut by `inside`.
    name: 'mesh',
    target: 'mesh',
    image: imageOf(32, 32, (x, y) => [140 + 90 * Math.sin((x * Math.PI) / 16), 130 + 80 * Math.cos((y * Math.PI) / 16), 110, 255]),
    vertices: ball(16, 32),
    inside: 0.4,
    projection,
    // Each actor's place in view space.
    transforms: stage.actors.map(({ x }) => [...identity.slice(0, 12), (x - stage.width / 2) / 60, 0, -12, 1]),
  },
];

export function figuresOf(row) {
  return figures.filter(({ target }) => row.targets.includes(target));
}
