import { TICKS_PER_SECOND } from "./definition";

export function toTicks(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}

/** `part` of the span `from`, as a part of the span `to`. */
export function rescale(part: number, from: number, to: number): number {
  return part === from ? to : Math.round(part * (to / from));
}

/** An actor's time as a line over real time, so that it does not depend on the frame rate. */
export class Clock {
  /** Ticks that have been advanced, whatever the controls say. */
  real = 0;
  /** Changed by `bend`. */
  rate = 1;
  private anchorReal = 0;
  private anchorTime = 0;

  get now(): number {
    return this.timeAt(this.real);
  }

  timeAt(real: number): number {
    return this.anchorTime + Math.round(Math.max(real - this.anchorReal, 0) * this.rate);
  }

  /** When the clock reached `time`, which is not in its future. */
  realAt(time: number): number {
    if (time <= this.anchorTime) return Math.min(this.anchorReal, this.real);
    return Math.min(this.anchorReal + (time - this.anchorTime) / this.rate, this.real);
  }

  /** From now on it runs at `rate`, after standing for at least `stand` ticks. */
  bend(rate: number, stand = 0): void {
    const resume = Math.max(this.real + stand, this.anchorReal);
    // Setting the same rate in every frame must not round in every frame.
    if (rate === this.rate && resume === Math.max(this.real, this.anchorReal)) return;
    this.anchorTime = this.now;
    this.anchorReal = resume;
    this.rate = rate;
  }
}
