import type { Texture } from '../gl/program.js';
import type { RenderTarget } from '../gl/render-target.js';
import type { Plan, Sample } from '../plan/plan.js';
import type { AccumulationSettings } from './accumulate/settings.js';

/** A drawn sub-frame. It is one object, reused. */
export interface SubframeImage {
  color: Texture;
  /** Only for a stage that needs motion, and good until the next sub-frame is drawn. */
  depth: Texture;
  motionVectors: Texture;
  multisampled: boolean;
  /** A copy of the picture of the pass around this one, if the sub-frame was drawn over that. */
  outerPicture: Texture;
}

/** What a stage asks of whoever draws its sub-frames. */
export interface SubframeNeeds {
  /** A colour texture must stay as it is until this many have been added, itself included. */
  readonly imagesHeld: number;
  readonly motion: boolean;
  /** Whether alpha is coverage, even if the output is opaque. */
  readonly covers: boolean;
}

/** Turns the sub-frames of a plan into one picture, in `target` or else in the output. */
export interface BlurStage {
  begin(plan: Plan, settings: AccumulationSettings & { spacing: number }, target: RenderTarget | null): SubframeNeeds;
  add(image: SubframeImage, sample: Sample): void;
  finish(): void;
}
