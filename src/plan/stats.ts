import { METHODS } from './methods.js';
import type { Limit, Plan } from './plan.js';

/** What the last frame did. */
export interface EngineStats {
  /** How often the scene, or only what moves in it, was drawn. */
  subframes: number;
  /** The open fraction of the frame. It is 0 for a sharp one. */
  shutter: number;
  /** Whether the instants between the draws were reconstructed. */
  inBetweens: boolean;
  /** Whether the world was drawn once, and only the movers for each sub-frame. */
  stillLayer: boolean;
  /** Why there were fewer sub-frames than the options and the motion ask for, or null. */
  limitedBy: Limit | 'target' | null;
  /** Pixels that the fastest point moved since the last frame. */
  motion: number;
  /** Milliseconds of the latest frame that was timed. Only a finite budget times frames, and until then it is NaN. */
  cost: number;
  /** GPU memory held. */
  bytes: number;
}

export const NO_STATS: Readonly<EngineStats> = {
  subframes: 0,
  shutter: 0,
  inBetweens: false,
  stillLayer: false,
  limitedBy: null,
  motion: 0,
  cost: NaN,
  bytes: 0,
};

/** Notes what a frame of `delta` seconds drew. Without a plan, it was one sharp render. */
export function reportPlan(stats: EngineStats, plan: Plan | null, delta: number): void {
  stats.subframes = plan?.samples.length ?? 1;
  stats.shutter = plan ? plan.exposure / delta : 0;
  stats.inBetweens = plan !== null && METHODS[plan.method].smeared;
  stats.stillLayer = plan !== null && METHODS[plan.method].layered;
}
