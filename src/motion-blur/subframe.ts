import type { SceneView } from '../gl/draw-call.js';
import type { Jittered } from '../shutter/jitter.js';

/** What the draw function gets. It is one object, reused: copy what you need to keep. */
export interface Subframe extends SceneView, Jittered {
  /** Draw the scene as it is at this time, in seconds. */
  readonly time: number;
  /** Which of the `count` slices of the exposure this is, from 0. */
  readonly index: number;
  readonly count: number;
  /** Its share of the picture. The weights of a frame sum to 1. */
  readonly weight: number;
  /** Makes this sub-frame the frame's last. The picture is the mean of those drawn, at full brightness. */
  readonly stop: () => void;
}

export class ReusedSubframe implements Subframe {
  time = 0;
  index = 0;
  count = 1;
  weight = 1;
  jitter: [number, number] = [0, 0];
  width = 0;
  height = 0;
  framebuffer!: WebGLFramebuffer;
  stopped = false;

  readonly stop = (): void => {
    this.stopped = true;
  };
}
