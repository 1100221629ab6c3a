/** How far things move while the shutter is open, in pixels. */
export interface Streaks {
  /** What stands still in the world, by the camera's motion. */
  readonly world: number;
  /** Movers, with motion vectors and without. */
  readonly movers: number;
  readonly moversWithoutVectors: number;
  /** What changes the look of the world itself: moving lights and reflections, and moving shadows. */
  readonly lighting: number;
  readonly shadows: number;
}

/** A frame is a world and its movers. A method says how each is drawn. */
export interface Method {
  /** Whether the world is drawn once, and only the movers for each sample. */
  readonly layered: boolean;
  /** Whether each draw is smeared over its slice of the exposure. */
  readonly smeared: boolean;
}

export const METHODS = {
  /** With one draw, this is the cheapest blur. */
  smear: { layered: false, smeared: true },
  smearMovers: { layered: true, smeared: true },
  accumulateMovers: { layered: true, smeared: false },
  accumulate: { layered: false, smeared: false },
} as const satisfies Record<string, Method>;

export type MethodName = keyof typeof METHODS;

/** One smeared draw looks about as good as this many plain ones. */
const SMEAR_GAIN = 6;
/** A mover's smear has this share of the error over a world that was drawn without it, since that shows what it uncovers. */
const OVER_WORLD = 0.8;
/** What has no velocities is soft or see-through, so its copies show half as much. */
const SOFT = 0.5;

/** How wrong a frame looks, as the pixels between copies that would look as wrong. */
export function errorOf({ layered, smeared }: Method, draws: number, streaks: Streaks): number {
  const world = streaks.world / (smeared || layered ? SMEAR_GAIN : 1);
  const movers = streaks.movers * (smeared ? (layered ? OVER_WORLD : 1) / SMEAR_GAIN : 1);
  const lighting = SOFT * Math.max(streaks.lighting, streaks.shadows);
  const ofWorld = Math.hypot(world, lighting) / (layered ? 1 : draws);
  return Math.hypot(ofWorld, Math.hypot(movers, SOFT * streaks.moversWithoutVectors) / draws);
}
