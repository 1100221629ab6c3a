import type { PassContext } from '../gl/pass-context.js';
import { type DepthScope, reversedContexts } from '../gl/state/depth-scope.js';
import { DepthMirror } from './mirror.js';
import type { DepthMode } from './mode.js';

/** Switches clip control and the meaning of the game's depth state together, and back. */
export class ReversedState implements DepthScope {
  readonly gl: WebGL2RenderingContext;
  readonly #context: PassContext;
  readonly #mode: () => DepthMode;

  constructor(context: PassContext, mode: () => DepthMode) {
    this.gl = context.gl;
    this.#context = context;
    this.#mode = mode;
  }

  get floatDepth(): boolean {
    return this.#mode() !== 'standard';
  }

  enter(): (() => void) | null {
    const { gl, resources, state } = this.#context;
    resources.assertAlive();
    const mode = this.#mode();
    if (mode === 'standard' || reversedContexts.has(gl)) return null;
    const clip = mode === 'clip-control' && !state.zeroToOneDepth && state.capabilities.extension('EXT_clip_control');
    const mirror = state.translation(DepthMirror);
    if (clip) clip.clipControlEXT(state.clipOrigin, clip.ZERO_TO_ONE_EXT);
    mirror.enter();
    reversedContexts.set(gl, mode);
    return () => {
      reversedContexts.delete(gl);
      mirror.leave();
      if (clip) clip.clipControlEXT(state.clipOrigin, clip.NEGATIVE_ONE_TO_ONE_EXT);
    };
  }
}
