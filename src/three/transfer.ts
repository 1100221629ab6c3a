import { Copier } from '../gl/copier.js';
import { DrawCall } from '../gl/draw-call.js';
import type { EncodingSettings } from '../gl/encoding.js';
import { Presenter } from '../gl/presenter.js';

const NO_SETTINGS = {};

/** The copies that a composer expects of a pass, and that the core's passes do not make. */
export class Transfer {
  readonly #call: DrawCall;
  readonly #copier: Copier;
  readonly #presenter: Presenter;

  constructor(owner: string, gl: WebGL2RenderingContext) {
    this.#call = new DrawCall(owner, gl);
    this.#copier = new Copier(this.#call);
    this.#presenter = new Presenter(this.#call);
  }

  writeDepth(depth: WebGLTexture): void {
    this.#call.run(NO_SETTINGS, this.#writeDepth, depth);
  }

  show(picture: WebGLTexture, encoding: EncodingSettings): void {
    this.#call.run(encoding, this.#show, picture);
  }

  dispose(): void {
    this.#call.device.dispose();
  }

  readonly #writeDepth = (depth: WebGLTexture): void => {
    this.#call.state.switchTo('SCISSOR_TEST', this.#call.scissored);
    this.#copier.draw(null, depth);
  };

  readonly #show = (picture: WebGLTexture): void => this.#presenter.show(picture);
}
