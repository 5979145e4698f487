// Gives the tests, which run inside the page, the built package and a small stage.

import * as actorfx from 'actorfx';

import { loseAndRestore, readCanvas } from '../../support/in-page';
import { pixelAt, type Picture } from '../../support/pictures';
import { drawOnWebGl1 } from '../../support/webgl1';

/** A game's canvas, with a world, a device and a sprite renderer. */
class TestStage {
  readonly canvas = document.createElement('canvas');
  readonly gl: WebGL2RenderingContext;
  readonly device: actorfx.Device;
  readonly sprites: actorfx.SpriteRenderer;
  readonly world = new actorfx.World();

  constructor(readonly size: actorfx.Size) {
    Object.assign(this.canvas, size);
    this.gl = this.canvas.getContext('webgl2', { antialias: false }) as WebGL2RenderingContext;
    this.device = actorfx.Device.create(this.gl);
    this.sprites = new actorfx.SpriteRenderer(this.device);
  }

  /** Clears to these bytes, draws between begin and end, and reads the canvas. */
  render(draw: () => void, pass: actorfx.SpritePass = {}, background = [0, 0, 0, 0]): Picture {
    this.clear(background);
    this.sprites.begin({ size: this.size, ...pass });
    draw();
    this.sprites.end();
    return this.read();
  }

  clear(background = [0, 0, 0, 0]): void {
    const { gl } = this;
    gl.clearBufferfv(
      gl.COLOR,
      0,
      background.map((byte) => byte / 255),
    );
    gl.clear(gl.DEPTH_BUFFER_BIT);
  }

  read(): Picture {
    return readCanvas(this.gl);
  }

  /** Loses the context, runs `meanwhile`, and restores it. */
  async loseAndRestore(meanwhile: () => void): Promise<void> {
    await loseAndRestore(this.gl, meanwhile);
  }

  close(): void {
    this.device.dispose();
    this.gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
}

const globals = {
  fx: actorfx,
  pixelAt,
  drawOnWebGl1,
  /** Browsers allow only a few contexts, so each stage is closed after its test. */
  async onStage<T>(
    width: number,
    height: number,
    use: (stage: TestStage) => T | Promise<T>,
  ): Promise<T> {
    const stage = new TestStage({ width, height });
    try {
      return await use(stage);
    } finally {
      stage.close();
    }
  },
  /** A frame that changes all the state that a device can: a whole actor with depth, and a mesh. */
  busyFrame({ world, sprites, device, size }: TestStage): () => void {
    const actor = world.spawn(actorfx.parseMaterial('effects.outline.amount = 1'));
    const parts = [{ frame: { frame: { rect: { x: 0, y: 0, width: 4, height: 4 } } } }];
    const meshes = new actorfx.MeshRenderer(device);
    const cube = meshes.createMesh('cube');
    const camera = actorfx.makeCamera({
      position: { x: 2, y: 2, z: 4 },
      target: { x: 0, y: 0, z: 0 },
      aspect: 1,
    });
    return () => {
      sprites.begin({ size, depthTest: 'inFront', depthWrite: true });
      sprites.drawParts(world, actor, size, parts, { blend: 'screen' });
      sprites.end();
      meshes.begin({ size, camera });
      meshes.draw(world, actor, cube);
      meshes.end();
    };
  },
  /** The message of the ActorfxError that `work` throws, or "" if it throws none. */
  async failure(work: () => unknown): Promise<string> {
    try {
      await work();
      return '';
    } catch (error) {
      if (error instanceof actorfx.ActorfxError) {
        return error.message;
      }
      throw error;
    }
  },
};

declare global {
  const harness: typeof globals;
}

await actorfx.init();
Object.assign(window, { harness: globals });
document.body.dataset.ready = '';
