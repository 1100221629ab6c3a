import type { PassContext } from '../gl/pass-context.js';
import type { Rgba } from '../stages/fade/settings.js';

/** Under a translucent clear, the fade takes the place of the draw function's own clear, and goes toward its colour. */
export class GamesClear {
  /** Of the clear since `begin`, if there was one. The next frame fades toward it. */
  color: Rgba | null = null;
  readonly #context: PassContext;
  #fadedPixels = 0;
  #hasTrails = false;

  constructor(context: PassContext) {
    this.#context = context;
  }

  /** Before the draw function. Without trails, the clear is left to happen, so that a first frame has its colour too. */
  begin(hasTrails: boolean): void {
    this.color = null;
    this.#hasTrails = hasTrails;
    this.#fadedPixels = this.#reachedPixels();
  }

  readonly onClear = (color: ArrayLike<number>): boolean => {
    // A clear of a smaller box, as behind a minimap, is part of the scene.
    if (this.#reachedPixels() < this.#fadedPixels) return false;
    this.color = [color[0], color[1], color[2], color[3]];
    return this.#hasTrails;
  };

  #reachedPixels(): number {
    const { gl, output, state } = this.#context;
    const { left, bottom, right, top } = state.isOn(gl.SCISSOR_TEST) ? output.scissoredRegion : output.region;
    return (right - left) * (top - bottom);
  }
}
