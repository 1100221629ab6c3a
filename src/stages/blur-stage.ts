import type { Geometry, Texture } from '../gl/program.js';
import type { RenderTarget } from '../gl/render-target.js';
import type { Plan, Sample } from '../plan/plan.js';
import type { AccumulationSettings } from './accumulate/settings.js';

/** A drawn sub-frame. It is one object, reused. */
export interface SubframeImage {
  color: Texture;
  /** Only where they were asked for, and good until the next sub-frame is drawn. */
  depth: Texture;
  motionVectors: Texture;
  /** The world without its movers, if they were drawn over that. */
  background: Texture;
  /** A copy of the picture of the pass around this one, if the sub-frame was drawn over that. */
  outerPicture: Texture;
}

export interface StageFrame {
  readonly settings: AccumulationSettings & { spacing: number };
  /** Where the picture goes. Null is the output. */
  readonly target: RenderTarget | null;
  /** The bytes a pixel that sub-frames and their sums may take. */
  readonly room: number;
  /** The rectangles, as glsl/rectangles.vert takes them, outside which the output has its picture already. */
  readonly tiles?: Geometry;
}

/** Turns the sub-frames of a plan into one picture. */
export interface BlurStage {
  /** Returns how many colour textures it holds at once: one must stay as it is until that many more are added. */
  begin(plan: Plan, frame: StageFrame): number;
  add(image: SubframeImage, sample: Sample): void;
  finish(): void;
}
