import type { MethodName } from './methods.js';

export type Limit = 'budget' | 'maxSubframes' | 'memory' | 'deadline' | 'cut' | 'stop';

/** One sub-frame to draw. */
export interface Sample {
  /** Which slice of the exposure it stands for, from 0. */
  index: number;
  /** In seconds: when it is drawn, and the ends of the slice that it is smeared over. */
  time: number;
  before: number;
  after: number;
  /** Its share of the picture, and by which share the shutter's weight rises from the slice's middle to its end. */
  weight: number;
  weightSlope: number;
  /** Whether it is the nearest to the frame's own time. */
  key: boolean;
  last: boolean;
}

/** What to draw for one frame. The next plan reuses its samples. */
export interface Plan {
  readonly method: MethodName;
  /** The slices of the exposure. */
  readonly count: number;
  /** The draws that no deadline takes away. */
  readonly fewest: number;
  /** In the order of drawing: one for each slice, unless the frame has ended early. */
  readonly samples: Sample[];
  /** One sample for the whole exposure, drawn at its middle: a layered method's world. */
  readonly whole: Sample;
  /** In seconds, negative while time runs backwards. */
  readonly exposure: number;
  /** Milliseconds that the frame may take. Infinity says that it need not be measured. */
  readonly budget: number;
  limitedBy: Limit | null;
}

/** What a frame did, for when its cost is known. */
export interface Work {
  readonly method: MethodName;
  readonly draws: number;
  /** The viewport's area. */
  readonly pixels: number;
}

/** Ends the frame if one more sample, like the `drawn` ones that took the CPU `elapsed` milliseconds, would overrun the budget. */
export function keepDeadline(plan: Plan, drawn: number, elapsed: number): void {
  if (drawn >= plan.fewest && (elapsed * (drawn + 1)) / drawn > plan.budget) endEarly(plan, drawn, 'deadline');
}

/** Makes the frame end after `drawn` samples. It waits for the curve to let light in, or the picture would be black. */
export function endEarly(plan: Plan, drawn: number, reason: Limit): void {
  const { samples } = plan;
  if (drawn === samples.length || samples.findIndex(({ weight }) => weight > 0) >= drawn) return;
  samples.length = drawn;
  samples[drawn - 1].last = true;
  plan.limitedBy = reason;
}
