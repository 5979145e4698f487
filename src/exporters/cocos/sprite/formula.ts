import type { Material } from "cc";
import type { Formula } from "./definition";

const RADIANS = Math.PI / 180;

/** Each takes as many numbers as it has parameters. */
const operations: Record<string, (a: number, b: number, c: number) => number | boolean> = {
  negate: (a) => -a,
  "!": (a) => a === 0,
  abs: (a) => Math.abs(a),
  sqrt: (a) => Math.sqrt(a),
  sin: (a) => Math.sin(a * RADIANS),
  cos: (a) => Math.cos(a * RADIANS),
  "||": (a, b) => a !== 0 || b !== 0,
  "&&": (a, b) => a !== 0 && b !== 0,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  min: (a, b) => Math.min(a, b),
  max: (a, b) => Math.max(a, b),
  "?": (a, b, c) => (a !== 0 ? b : c),
};

/** From 0 to `most`, for an actor with these values and a frame of that size. */
export function evaluate(
  formula: Formula,
  values: Float32Array,
  material: Material,
  size: number[],
  most: number,
): number {
  const stack: number[] = [];
  for (const step of formula) {
    if (typeof step === "number") {
      stack.push(step);
    } else if (step === "size.x" || step === "size.y") {
      stack.push(size[step === "size.x" ? 0 : 1]);
    } else if (typeof step === "string") {
      const [a, b, c] = stack.splice(-operations[step].length);
      stack.push(Number(operations[step](a, b, c)));
    } else if ("offset" in step) {
      stack.push(values[step.offset]);
    } else {
      // It may have been tuned in the material panel.
      const tuned = material.getProperty(step.property, 0);
      stack.push(typeof tuned === "number" ? tuned : step.value);
    }
  }
  return Number.isFinite(stack[0]) ? Math.min(Math.max(Math.fround(stack[0]), 0), most) : 0;
}
