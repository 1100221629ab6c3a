import type { SceneView } from '../gl/offscreen/offscreen-scene.js';
import type { Jittered } from '../time/jitter.js';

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
