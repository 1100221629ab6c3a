import { Copier } from '../gl/copy.js';
import { PassContext } from '../gl/pass-context.js';
import type { EncodingSettings } from '../gl/output/encoding.js';
import { Presenter } from '../gl/presenter.js';

const NO_SETTINGS = {};

/** The copies that a composer expects of a pass, and that the core's passes do not make. */
export class Transfer {
  readonly #context: PassContext;
  readonly #copier: Copier;
  readonly #presenter: Presenter;

  constructor(owner: string, gl: WebGL2RenderingContext) {
    this.#context = new PassContext(owner, gl);
    this.#copier = new Copier(this.#context);
    this.#presenter = new Presenter(this.#context);
  }

  writeDepth(depth: WebGLTexture): void {
    this.#context.run(NO_SETTINGS, this.#writeDepth, depth);
  }

  show(picture: WebGLTexture, encoding: EncodingSettings): void {
    this.#context.run(encoding, this.#show, picture);
  }

  dispose(): void {
    this.#context.resources.dispose();
  }

  readonly #writeDepth = (depth: WebGLTexture): void => {
    this.#context.state.switchTo('SCISSOR_TEST', this.#context.scissored);
    this.#copier.draw(null, depth);
  };

  readonly #show = (picture: WebGLTexture): void => this.#presenter.show(picture);
}
