import type { SceneView } from '../gl/pass-context.js';
import { type Jittered, jitterPattern } from '../time/jitter.js';
import type { Reconstruction } from './reconstruction.js';

/** What the draw function gets. It is one object, reused: copy what you need to keep. */
export interface Subframe extends SceneView, Jittered {
  /** Draw the scene as it is at this time, in seconds. */
  readonly time: number;
  /** Which of the `count` slices of the exposure this is, from 0. */
  readonly index: number;
  readonly count: number;
  /** Its share of the picture. The weights of a frame sum to 1. */
  readonly weight: number;
  /** With in-betweens: the ends of its slice of the exposure, for `zanzoMotion`. Otherwise both are `time`. */
  readonly before: number;
  readonly after: number;
  /** Wrap the draws whose shaders call `zanzoMotion` in this. Without in-betweens it only calls `draw`. */
  readonly withMotion: <Result>(draw: () => Result) => Result;
  /** Makes this sub-frame the frame's last. The picture is the mean of those drawn, at full brightness. */
  readonly stop: () => void;
}

export type DrawSubframe = (sub: Subframe) => void;

export class ReusedSubframe implements Subframe {
  time = 0;
  before = 0;
  after = 0;
  index = 0;
  count = 1;
  weight = 1;
  jitter: [number, number] = [0, 0];
  width = 0;
  height = 0;
  framebuffer!: WebGLFramebuffer;
  stopped = false;
  #reconstruction: Reconstruction | null = null;

  beginFrame(
    count: number,
    { width, height }: { width: number; height: number },
    reconstruction: Reconstruction | null,
  ): void {
    this.#reconstruction = reconstruction;
    this.count = count;
    this.width = width;
    this.height = height;
    this.stopped = false;
  }

  beginSubframe(index: number, time: number, halfSlice: number, weight: number): void {
    this.index = index;
    this.time = time;
    this.weight = weight;
    this.before = time - halfSlice;
    this.after = time + halfSlice;
    this.jitter[0] = jitterPattern(this.count)[2 * index];
    this.jitter[1] = jitterPattern(this.count)[2 * index + 1];
  }

  readonly withMotion = <Result>(draw: () => Result): Result =>
    this.#reconstruction ? this.#reconstruction.withMotion(draw) : draw();

  readonly stop = (): void => {
    this.stopped = true;
  };
}
