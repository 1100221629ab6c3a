import type { PassContext } from '../gl/pass-context.js';
import { type DepthScope, reversedContexts } from '../gl/state/depth-scope.js';
import type { DepthMode } from './mode.js';

/** GL numbers its comparisons by three bits: less, equal and greater. This swaps the first and the last. */
export function mirrored(comparison: GLenum): GLenum {
  return (comparison & ~5) | ((comparison & 1) << 2) | ((comparison & 4) >> 2);
}

/** Switches clip control, the comparison and the clear value together, and back. */
export class ReversedState implements DepthScope {
  readonly gl: WebGL2RenderingContext;
  readonly #context: PassContext;
  readonly #mode: () => DepthMode;

  constructor(context: PassContext, mode: () => DepthMode) {
    this.gl = context.resources.gl;
    this.#context = context;
    this.#mode = mode;
  }

  get floatDepth(): boolean {
    return this.#mode() !== 'standard';
  }

  enter(): boolean {
    const { gl } = this;
    const { resources, state } = this.#context;
    resources.assertAlive();
    const mode = this.#mode();
    // Inside another scope, mirroring again would undo it.
    if (mode === 'standard' || reversedContexts.has(gl)) return false;
    const clip = mode === 'clip-control' && resources.capabilities.extension('EXT_clip_control');
    if (clip) {
      state.copyOf(clip.CLIP_DEPTH_MODE_EXT);
      clip.clipControlEXT(state.copyOf(clip.CLIP_ORIGIN_EXT), clip.ZERO_TO_ONE_EXT);
    }
    // The game may have set the mirrored values already.
    const comparison = state.copyOf(gl.DEPTH_FUNC);
    const clearValue = state.copyOf(gl.DEPTH_CLEAR_VALUE);
    gl.depthFunc(Math.max(comparison, mirrored(comparison)));
    gl.clearDepth(Math.min(clearValue, 1 - clearValue));
    reversedContexts.set(gl, mode);
    return true;
  }

  leave(): void {
    const { gl } = this;
    const { resources, state } = this.#context;
    const clip = reversedContexts.get(gl) === 'clip-control' && resources.capabilities.extension('EXT_clip_control');
    reversedContexts.delete(gl);
    if (clip) clip.clipControlEXT(state.copyOf(clip.CLIP_ORIGIN_EXT), state.copyOf(clip.CLIP_DEPTH_MODE_EXT));
    gl.depthFunc(state.copyOf(gl.DEPTH_FUNC));
    gl.clearDepth(state.copyOf(gl.DEPTH_CLEAR_VALUE));
  }

  syncState(): void {
    this.#context.syncState();
  }
}
