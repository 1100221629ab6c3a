import { copyBackdrop } from '../gl/backdrop.js';
import { Copier } from '../gl/copier.js';
import { DrawCall } from '../gl/draw-call.js';
import { Target } from '../gl/target.js';

const NO_SETTINGS = {};

/** A copy of the bound framebuffer's colour. */
export class Snapshot {
  readonly copy: Target;
  readonly call: DrawCall;
  readonly #copier: Copier;

  constructor(owner: string, gl: WebGL2RenderingContext) {
    this.call = new DrawCall(owner, gl);
    this.copy = new Target(this.call.device);
    this.#copier = new Copier(this.call);
  }

  /** Null if there is nothing to copy. */
  take(): WebGLTexture | null {
    return this.call.run(NO_SETTINGS, copyBackdrop, this.call, this.copy) ? this.copy.texture : null;
  }

  paste(): void {
    this.call.run(NO_SETTINGS, this.#paste, null);
  }

  readonly #paste = (): void => {
    this.call.state.switchTo('SCISSOR_TEST', this.call.scissored);
    this.#copier.draw(this.copy.keep().texture, null);
  };
}
