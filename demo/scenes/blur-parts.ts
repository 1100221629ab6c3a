import { choice, type Control, slider } from '../app/controls.js';
import type { View } from '../app/scene.js';

// What the scenes with motion blur have in common.

/** A time and not a share of the frame, so that the streaks are as long at 144 Hz as at 60. */
export const exposureControl = (initial: number): Control<number> => slider(initial, 0, 100, 1, 'ms');

export const BUDGET = { budget: { ...choice('auto', ['auto', 1, 4, 12, 30, Infinity]), unit: 'ms' } };

export const OFF_AND_ON = {
  name: 'Blur off and on',
  left: ['Motion blur off', { exposure: 0 }],
  right: ['Motion blur on'],
} as const;

interface BlurStats {
  readonly subframes: number;
  readonly inBetweens: boolean;
  readonly limitedBy: string | null;
}

export function describeBlur({ subframes, inBetweens }: BlurStats): string {
  return `${subframes} ${subframes === 1 ? 'draw' : 'draws'}${inBetweens ? ' with in-betweens' : ' a frame'}`;
}

/** Milliseconds for which a limit must last, or be gone, to be told. Every pass starts with one draw. */
const PATIENCE = 1500;
const OVER_BUDGET =
  'The time budget limits the blur on this machine. For the full blur, choose a larger budget in Controls.';
const LIMITS: Readonly<Record<string, string | undefined>> = {
  budget: OVER_BUDGET,
  deadline: OVER_BUDGET,
  memory: 'GPU memory limits the blur. Make the window smaller.',
};

/** The parts of a view that follow from its blur's stats. */
export function reportOn(stats: () => BlurStats): Required<Pick<View, 'status' | 'limit'>> {
  let limitedFor = 0;
  let told: string | undefined;
  return {
    status: () => describeBlur(stats()),
    limit({ interval }) {
      const limit = LIMITS[stats().limitedBy ?? ''];
      const change = limit ? (interval ?? 0) : -(interval ?? PATIENCE);
      limitedFor = Math.min(Math.max(limitedFor + change, 0), PATIENCE);
      if (limitedFor === 0) told = undefined;
      if (limitedFor === PATIENCE) told = limit;
      return told;
    },
  };
}
