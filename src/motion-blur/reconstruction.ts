import type { PassContext } from '../gl/pass-context.js';
import type { Layers } from './layers.js';
import type { MotionBlurSettings } from './settings.js';

/** Draws a frame's sub-frames in the place of `Layers`, and gives it the mean over each one's slice of the shutter. */
export interface Reconstruction {
  /** Under a budget: whether its shaders, which `prepare` starts to compile, can be used without a freeze. */
  readonly ready: boolean;
  /** Also for a frame that does not use it, so that its buffers are kept. */
  prepare(settings: MotionBlurSettings, budgeted: boolean): void;
  /** Returns the framebuffer to draw into. The slices come in order of time. */
  open(before: number, time: number, after: number): WebGLFramebuffer;
  withMotion<Result>(draw: () => Result): Result;
  /** `weightSlope` is how much the shutter's weight rises from the slice's middle to its end, as a share. */
  close(weight: number, weightSlope: number, keepDepth: boolean): void;
  finish(): void;
}

/** How each `InBetweens` joins a pass. Looking it up here keeps that class out of a game that does not use it. */
export const reconstructors = new WeakMap<object, new (context: PassContext, layers: Layers) => Reconstruction>();
