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
  /** Whether a smear takes twice the instants. */
  readonly fine: boolean;
}

export const METHODS = {
  /** With one draw, this is the cheapest blur. */
  smear: { layered: false, smeared: true, fine: false },
  fineSmear: { layered: false, smeared: true, fine: true },
  smearMovers: { layered: true, smeared: true, fine: true },
  accumulateMovers: { layered: true, smeared: false, fine: true },
  accumulate: { layered: false, smeared: false, fine: false },
} as const satisfies Record<string, Method>;

export type MethodName = keyof typeof METHODS;

export const FINE_INSTANTS = 24;
/** One smeared draw looks about as good as this many plain ones. */
const SMEAR_GAIN = 6;
/** What has no motion vectors is soft or see-through, so its copies show half as much. */
const SOFT = 0.5;
/** Pixels. Against a world that streaks this much, a mover's background is not missed. */
const STREAKING = 4;

/** How much of each flaw counts. A mover's is less over a world that was drawn without it, or that streaks. */
const EVERY_FLAW = { world: 1, movers: 1, moversOverWorld: 0.8, moversOverStreaks: 1, instants: 1, shadows: 1 };
const FLAWS_THAT_SHOW = {
  world: 0,
  movers: 0.4,
  moversOverWorld: 0.15,
  moversOverStreaks: 0.15,
  instants: 0.4,
  shadows: 0,
};

/** How wrong a frame looks, as the pixels between copies that would look as wrong. `exacting` counts every flaw. */
export function errorOf(method: Method, draws: number, streaks: Streaks, exacting: boolean): number {
  const { layered, smeared, fine } = method;
  const seen = exacting ? EVERY_FLAW : FLAWS_THAT_SHOW;
  const worldDraws = layered ? 1 : draws;
  const perInstant = seen.instants / (fine ? FINE_INSTANTS : FINE_INSTANTS / 2);
  const ofMovers = streaks.world > STREAKING ? seen.moversOverStreaks : layered ? seen.moversOverWorld : seen.movers;
  // A smear's flaws come from what is uncovered, or from the gaps between its instants.
  const world = streaks.world * (smeared || layered ? Math.max(seen.world / SMEAR_GAIN, perInstant) : 1);
  const movers = streaks.movers * (smeared ? Math.max(ofMovers / SMEAR_GAIN, perInstant) : 1);
  const withoutVectors = SOFT * streaks.moversWithoutVectors;
  const lighting = SOFT * Math.max(streaks.lighting, seen.shadows * streaks.shadows);
  return Math.sqrt((world ** 2 + lighting ** 2) / worldDraws ** 2 + (movers ** 2 + withoutVectors ** 2) / draws ** 2);
}
