import type { Interceptor } from '../gl/state/intercept.js';
import type { StateTracker, Translation } from '../gl/state/state-tracker.js';

/** GL numbers its comparisons by three bits: less, equal and greater. This swaps the first and the last. */
export function mirrored(comparison: GLenum): GLenum {
  return (comparison & ~5) | ((comparison & 1) << 2) | ((comparison & 4) >> 2);
}

/**
 * Turns a game's usual depth state into its reverse, call by call. A game whose clear value is 0 has reversed it by
 * itself, and is left alone.
 */
export class DepthMirror implements Translation {
  /** A comparison that `ReversedZ` has just given the game. It is mirrored already. */
  given: GLenum | null = null;
  /** Whether the depth test is by such a comparison, and whether that was set since `enter`. */
  #testsByGiven = false;
  #setInside = false;
  #entered = false;
  #mirrors = false;

  constructor(readonly state: StateTracker) {}

  enter(): void {
    // In `gl.depthFunc(depth.comparison(…))`, the method is looked up before this object is first made.
    if (this.given === this.state.depthFunc.value) this.state.gl.depthFunc(this.given);
    this.#entered = true;
    this.state.gl.clearDepth(this.state.clearDepth.value);
  }

  leave(): void {
    const { gl, clearDepth } = this.state;
    this.#entered = false;
    // Outside, it must mean what it meant inside.
    this.#testsByGiven &&= !this.#setInside;
    gl.clearDepth(this.#mirrors ? 1 - clearDepth.value : clearDepth.value);
  }

  readonly interceptor: Interceptor<WebGL2RenderingContext> = (inner) => {
    const { state } = this;
    const { gl } = state;
    const mirrors = (): boolean => this.#mirrors && state.gameCalls;
    const takeComparison = (comparison: GLenum): GLenum => {
      if (!state.gameCalls) return comparison;
      this.#testsByGiven = comparison === this.given;
      this.#setInside = this.#entered;
      this.given = null;
      return this.#mirrors && !this.#testsByGiven ? mirrored(comparison) : comparison;
    };
    const followClearValue = (depth: number): void => {
      if (!state.gameCalls || this.#mirrors === (this.#entered && depth !== 0)) return;
      this.#mirrors = !this.#mirrors;
      const [factor, units, clamp] = state.polygonOffset.values;
      state.change(() => {
        if (!this.#testsByGiven) gl.depthFunc(mirrored(state.depthFunc.value));
        state.setPolygonOffset(0 - factor, 0 - units, 0 - clamp);
      });
      if (state.clearedDepth !== null) state.clearedDepth = 1 - state.clearedDepth;
    };
    const clamps = state.capabilities.extension('EXT_polygon_offset_clamp');
    if (clamps) {
      state.intercept(clamps, (inner) => ({
        polygonOffsetClampEXT(factor, units, clamp) {
          if (mirrors()) inner.polygonOffsetClampEXT.call(this, 0 - factor, 0 - units, 0 - clamp);
          else inner.polygonOffsetClampEXT.call(this, factor, units, clamp);
        },
      }));
    }
    return {
      clearDepth(depth) {
        followClearValue(depth);
        inner.clearDepth.call(this, mirrors() ? 1 - depth : depth);
      },
      clearBufferfv(buffer, index, values: Float32List, offset = 0) {
        if (buffer === gl.DEPTH && mirrors()) inner.clearBufferfv.call(this, buffer, index, [1 - values[offset]], 0);
        else inner.clearBufferfv.call(this, buffer, index, values, offset);
      },
      clearBufferfi(buffer, index, depth, stencil) {
        inner.clearBufferfi.call(this, buffer, index, mirrors() ? 1 - depth : depth, stencil);
      },
      depthFunc(comparison) {
        inner.depthFunc.call(this, takeComparison(comparison));
      },
      polygonOffset(factor, units) {
        if (mirrors()) inner.polygonOffset.call(this, 0 - factor, 0 - units);
        else inner.polygonOffset.call(this, factor, units);
      },
      // A game that reads a value to set it again later must get its own.
      getParameter(name): unknown {
        const value = inner.getParameter.call(this, name) as number;
        if (!mirrors()) return value;
        if (name === gl.POLYGON_OFFSET_FACTOR || name === gl.POLYGON_OFFSET_UNITS) return 0 - value;
        return name === gl.DEPTH_FUNC ? mirrored(value) : name === gl.DEPTH_CLEAR_VALUE ? 1 - value : value;
      },
    };
  };
}
