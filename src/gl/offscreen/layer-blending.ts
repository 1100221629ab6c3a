import { offscreenInfos } from '../output/framebuffer-info.js';
import type { Interceptor } from '../state/intercept.js';
import type { StateTracker, Translation } from '../state/state-tracker.js';

/**
 * A layer's alpha must say how much it hides of what lies behind, which a game that draws on an opaque picture has no
 * need to keep right. So while a layer is bound, the factors for alpha follow from the one for the colour behind.
 */
export class LayerBlending implements Translation {
  /** While a layer is bound: sets the game's own factors again. */
  #undo: (() => void) | null = null;
  readonly #ownAlphaFactors = new Map<GLenum, GLenum>();

  constructor(readonly state: StateTracker) {}

  readonly interceptor: Interceptor<WebGL2RenderingContext> = (inner) => {
    const follow = (afterBlendFunc: boolean): void => this.#follow(afterBlendFunc);
    const own = (name: GLenum): GLenum | undefined => (this.#undo ? this.#ownAlphaFactors.get(name) : undefined);
    return {
      getParameter(name): unknown {
        return own(name) ?? inner.getParameter.call(this, name);
      },
      bindFramebuffer(target, framebuffer) {
        inner.bindFramebuffer.call(this, target, framebuffer);
        follow(false);
      },
      blendFunc(source, destination) {
        inner.blendFunc.call(this, source, destination);
        follow(true);
      },
      blendFuncSeparate(source, destination, sourceAlpha, destinationAlpha) {
        inner.blendFuncSeparate.call(this, source, destination, sourceAlpha, destinationAlpha);
        follow(true);
      },
    };
  };

  #follow(afterBlendFunc: boolean): void {
    const { state } = this;
    const { gl } = state;
    if (!state.gameCalls) return;
    if (!afterBlendFunc) this.#undo?.();
    this.#undo = null;
    if (!offscreenInfos.get(state.drawFramebuffer!)?.isLayer) return;
    const [source, destination, sourceAlpha, destinationAlpha] = state.blendFunc.values;
    const covers = destination === gl.ONE_MINUS_SRC_ALPHA;
    if (!covers && destination !== gl.ONE) return;
    this.#ownAlphaFactors.set(gl.BLEND_SRC_ALPHA, sourceAlpha).set(gl.BLEND_DST_ALPHA, destinationAlpha);
    this.#undo = state.change(() => gl.blendFuncSeparate(source, destination, covers ? gl.ONE : gl.ZERO, destination));
  }
}
