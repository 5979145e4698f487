export type Ease = (t: number) => number;

function bounceOut(t: number): number {
  const arc = (centre: number, floor: number) => 7.5625 * (t - centre / 2.75) ** 2 + floor;
  if (t < 1 / 2.75) return arc(0, 0);
  if (t < 2 / 2.75) return arc(1.5, 0.75);
  return t < 2.5 / 2.75 ? arc(2.25, 0.9375) : arc(2.625, 0.984375);
}

/** Penner's curves. The halves of his in_out_back and in_out_elastic have constants of their own. */
const families: Record<string, (t: number, half: boolean) => number> = {
  sine: (t) => 1 - Math.cos((t * Math.PI) / 2),
  quad: (t) => t ** 2,
  cubic: (t) => t ** 3,
  quart: (t) => t ** 4,
  quint: (t) => t ** 5,
  expo: (t) => 2 ** (10 * t - 10),
  circ: (t) => 1 - Math.sqrt(1 - t * t),
  back: (t, half) => {
    const overshoot = half ? 1.70158 * 1.525 : 1.70158;
    return t * t * ((overshoot + 1) * t - overshoot);
  },
  elastic: (t, half) => 2 ** (10 * t - 10) * Math.cos(((t - 1) * 2 * Math.PI) / (half ? 0.45 : 0.3)),
  bounce: (t) => 1 - bounceOut(1 - t),
};

const eases: Record<string, Ease> = {
  linear: (t) => t,
  step: () => 0,
  smoothstep: (t) => t * t * (3 - 2 * t),
};
for (const name of Object.keys(families)) {
  const curve = families[name];
  eases[`in_${name}`] = (t) => curve(t, false);
  eases[`out_${name}`] = (t) => 1 - curve(1 - t, false);
  eases[`in_out_${name}`] = (t) =>
    t < 0.5 ? curve(2 * t, true) / 2 : 1 - curve(2 - 2 * t, true) / 2;
}

/** Maps 0 to 0 and 1 to 1. `back` and `elastic` overshoot in between. */
export function applyEase(name: string, t: number): number {
  if (t <= 0) return 0;
  return t >= 1 ? 1 : eases[name](t);
}
