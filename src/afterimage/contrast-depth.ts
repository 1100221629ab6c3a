import contrastDepth from '../../glsl/contrast-depth.frag?raw';
import type { PassContext } from '../gl/pass-context.js';
import { type Floats, Program, type Texture } from '../gl/program.js';
import { RenderTarget } from '../gl/render-target.js';

/** Stands in for the depth that a 2D picture lacks, so that a dark object on a bright page is known to be the object. */
export class ContrastDepth {
  readonly #context: PassContext;
  readonly #program: Program<{ picture: Texture; viewport: Floats }>;
  readonly #target: RenderTarget;

  constructor(context: PassContext) {
    this.#context = context;
    this.#program = new Program(context.resources, contrastDepth);
    this.#target = new RenderTarget(context.resources);
  }

  /** Greater is nearer. Null without float targets, where the history has no room for depth either. */
  of(picture: Texture, viewport: Floats): Texture {
    const { output, resources } = this.#context;
    if (!resources.capabilities.rendersHalfFloat) return null;
    output.bind(this.#target.ensure('r16f', output).framebuffer);
    this.#program.draw({ picture, viewport }, {});
    return this.#target.texture;
  }
}
