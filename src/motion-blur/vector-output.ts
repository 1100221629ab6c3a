import { BOTH_BUFFERS, FIRST_BUFFER } from '../gl/offscreen/draw-buffers.js';
import type { OffscreenScene } from '../gl/offscreen/offscreen-scene.js';
import type { Interceptor } from '../gl/state/intercept.js';
import type { StateTracker, Translation } from '../gl/state/state-tracker.js';

/** Lets the game's shaders write motion vectors to a scene's second image, where its blending must not reach. */
export class VectorOutput implements Translation {
  #scene: OffscreenScene | null = null;

  constructor(readonly state: StateTracker) {}

  /** `scene` is bound. */
  around<Result>(scene: OffscreenScene, draw: () => Result): Result {
    const { state } = this;
    const { gl } = state;
    const outer = this.#scene;
    this.#scene = scene;
    scene.useDrawBuffers(BOTH_BUFFERS);
    this.#keepBlendingOut();
    try {
      return draw();
    } finally {
      this.#scene = outer;
      if (state.isOn(gl.BLEND)) gl.enable(gl.BLEND);
      scene.useDrawBuffers(FIRST_BUFFER);
    }
  }

  readonly interceptor: Interceptor<WebGL2RenderingContext> = (inner) => {
    const { BLEND } = this.state.gl;
    const keepBlendingOut = (): void => this.#keepBlendingOut();
    return {
      enable(cap) {
        inner.enable.call(this, cap);
        if (cap === BLEND) keepBlendingOut();
      },
      disable(cap) {
        inner.disable.call(this, cap);
        if (cap === BLEND) keepBlendingOut();
      },
    };
  };

  #keepBlendingOut(): void {
    const { state } = this;
    if (!this.#scene || !state.gameCalls) return;
    const blends = state.isOn(state.gl.BLEND);
    const indexed = state.capabilities.extension('OES_draw_buffers_indexed');
    // Without the extension, what is blended gives no vectors, which is better than wrong ones.
    if (!indexed) this.#scene.useDrawBuffers(blends ? FIRST_BUFFER : BOTH_BUFFERS);
    else if (blends) indexed.disableiOES(state.gl.BLEND, 1);
  }
}
