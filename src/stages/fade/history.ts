/** Steps by the golden ratio spread most evenly over 0 to 1, in any run of frames. */
const GOLDEN_STEP = 0.6180339887498949;

/** A render target of any renderer. `keep` counts as a use, so that it is not freed. */
export interface HistoryPicture {
  readonly texture: unknown;
  keep(): unknown;
}

/** The last picture and the next, and the step from one to the other. */
export class History<Picture extends HistoryPicture> {
  /** Seconds from the last picture to the next. */
  elapsed = 0;
  dither = 0.5;
  /** Rectangles in pixels: the viewport, its content's place in the last picture, and that picture's viewport. */
  readonly viewport = new Float32Array(4);
  readonly from = new Float32Array(4);
  readonly lastViewport = new Float32Array(4);
  /** Whether a pixel of the next picture comes from another place in the last. */
  moved = false;
  /** Whether this frame draws the next picture over again, as no time has passed. */
  repeats = false;
  /** Which of each pair of buffers is the next. */
  side = 0;
  readonly #pictures: readonly Picture[];
  /** Whole pixels are shifted, as resampling would blur the trail more on each frame. This is the rest. */
  readonly #unshifted = [0, 0];
  #empty = true;
  #hasLast = false;

  constructor(makePicture: () => Picture) {
    this.#pictures = [makePicture(), makePicture()];
  }

  get next(): Picture {
    return this.#pictures[this.side];
  }

  get last(): Picture['texture'] | null {
    return this.#hasLast ? this.#pictures[1 - this.side].texture : null;
  }

  forget(): void {
    this.#empty = true;
  }

  advance(
    viewport: Readonly<Record<'x' | 'y' | 'width' | 'height', number>>,
    delta: number,
    shift: ArrayLike<number>,
  ): void {
    const { x, y, width, height } = viewport;
    const before = this.viewport;
    const resized = x !== before[0] || y !== before[1] || width !== before[2] || height !== before[3];
    // Drawing over the picture while paused would pile up glass and additive light.
    this.repeats = delta === 0 && !this.#empty && !resized && !shift[0] && !shift[1];
    if (!this.repeats) {
      this.#hasLast = !this.#empty;
      this.#empty = false;
      this.side = 1 - this.side;
      this.elapsed = Math.abs(delta);
      this.dither = (this.dither + GOLDEN_STEP) % 1;
      this.lastViewport.set(before);
      this.from.set(before);
      this.moved = resized;
      for (let axis = 0; axis < 2; axis++) {
        const whole = Math.round((this.#unshifted[axis] += shift[axis]));
        this.#unshifted[axis] -= whole;
        this.from[axis] -= whole;
        this.moved ||= whole !== 0;
      }
      before[0] = x;
      before[1] = y;
      before[2] = width;
      before[3] = height;
    }
    this.#pictures[1 - this.side].keep();
  }
}
