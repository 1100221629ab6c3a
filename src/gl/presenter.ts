import present from '../../glsl/present.frag?raw';
import { colorShader } from './color-shader.js';
import type { PassContext } from './pass-context.js';
import type { Program } from './program.js';

/** The one pass that takes a finished picture to the destination. Its fields are the uniforms of glsl/present.frag. */
export class Presenter {
  picture: WebGLTexture | null = null;
  /** What shows through the picture. */
  under: WebGLTexture | null = null;
  /** Where alpha comes from, for a picture whose format has too little. */
  scene: WebGLTexture | null = null;
  leastAlpha = 0;
  readonly #context: PassContext;
  readonly #shader: Program;
  readonly #variant = { FINAL: true, SKIP_EMPTY: false, UNDER: false, ALPHA_FROM_SCENE: false };

  constructor(context: PassContext) {
    this.#context = context;
    this.#shader = colorShader(context, present);
  }

  show(picture: WebGLTexture | null): void {
    this.picture = picture;
    this.#variant.UNDER = this.under !== null;
    this.#variant.ALPHA_FROM_SCENE = this.scene !== null;
    this.#context.drawOutput(this.#shader, this.#variant, this);
  }
}
