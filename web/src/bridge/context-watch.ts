import type { GlContext } from './webgl.js';

/** Keeps a C++ Device in step with its context, whichever of our calls and its events is first. */
export class ContextWatch {
  private lost = false;

  constructor(
    private readonly context: GlContext,
    private readonly device: { lost(): void; restored(): void },
  ) {
    context.gl.canvas.addEventListener('webglcontextlost', this.onLost);
  }

  /** Call it before each use of the device. */
  update(): void {
    if (this.context.gl.isContextLost()) {
      this.lose();
    } else if (this.lost) {
      this.device.restored();
      this.lost = false;
    }
  }

  stop(): void {
    this.context.gl.canvas.removeEventListener('webglcontextlost', this.onLost);
  }

  private lose(): void {
    if (!this.lost) {
      this.lost = true;
      this.device.lost();
      this.context.forget();
    }
  }

  private readonly onLost = (event: Event): void => {
    // A browser restores only a context whose loss was handled.
    event.preventDefault();
    this.lose();
  };
}
