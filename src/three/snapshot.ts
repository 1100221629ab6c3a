import { copyBackdrop } from '../gl/backdrop.js';
import { Copier } from '../gl/copy.js';
import { PassContext } from '../gl/pass-context.js';
import { RenderTarget } from '../gl/render-target.js';

const NO_SETTINGS = {};

/** A copy of the bound framebuffer's colour. */
export class Snapshot {
  readonly copy: RenderTarget;
  readonly context: PassContext;
  readonly #copier: Copier;

  constructor(owner: string, gl: WebGL2RenderingContext) {
    this.context = new PassContext(owner, gl);
    this.copy = new RenderTarget(this.context.resources);
    this.#copier = new Copier(this.context);
  }

  /** Null if there is nothing to copy. */
  take(): WebGLTexture | null {
    return this.context.run(NO_SETTINGS, copyBackdrop, this.context, this.copy) ? this.copy.texture : null;
  }

  paste(): void {
    this.context.run(NO_SETTINGS, this.#paste, null);
  }

  readonly #paste = (): void => {
    this.context.state.switchTo('SCISSOR_TEST', this.context.scissored);
    this.#copier.draw(this.copy.keep().texture, null);
  };
}
