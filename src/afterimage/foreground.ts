import foreground from '../../glsl/foreground.frag?raw';
import type { PassContext } from '../gl/pass-context.js';
import { type Floats, Program, type Texture } from '../gl/program.js';
import { RenderTarget } from '../gl/render-target.js';
import type { History } from '../stages/fade/history.js';

/** 8-bit levels a second. An object can cover a pixel for half a second before it spoils the background there. */
const LEARNING_RATE = 30;

interface Uniforms extends Record<'viewport' | 'from' | 'lastViewport', Floats> {
  picture: Texture;
  last: Texture;
  pace: number;
}

/** Tells the objects of a flat picture from its background, which the mix `'behind'` otherwise does by depth. */
export class Foreground {
  readonly #context: PassContext;
  readonly #program: Program<Uniforms, { REMEMBERS: boolean }>;
  /** They take turns, as the history's pictures do. */
  readonly #targets: readonly RenderTarget[];

  constructor(context: PassContext) {
    const { resources } = (this.#context = context);
    this.#program = new Program(resources, foreground);
    this.#targets = [new RenderTarget(resources), new RenderTarget(resources)];
  }

  /** A reversed depth, for the picture that `history` is about to take in. */
  depthOf(picture: Texture, history: History<RenderTarget>): Texture {
    const { output } = this.#context;
    const { viewport, from, lastViewport, side } = history;
    const last = history.last && this.#targets[1 - side].keep().texture;
    const pace = Math.floor(LEARNING_RATE * history.elapsed + history.dither) / 255;
    output.bind(this.#targets[side].ensure('rgba8', output).framebuffer);
    this.#program.draw({ picture, last, viewport, from, lastViewport, pace }, { REMEMBERS: last !== null });
    return this.#targets[side].texture;
  }
}
