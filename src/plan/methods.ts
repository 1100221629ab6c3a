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

/** One smeared draw looks about as good as this many plain ones, and its flaws shrink with the square of the count. */
const SMEAR_GAIN = 6;
/** A mover that is smeared over a world drawn without it uncovers the true background. */
const LAYER_GAIN = 2;
/** The instants of a smear, and of a fine one. */
const INSTANTS = [16, 32];
/** What has no motion vectors is soft or see-through, so its copies show half as much. */
const SOFT = 0.5;
/** Without a budget of its own, a game gets redraws only for flaws that show in motion. */
const UNSEEN = { world: 0, movers: 0.5, shadows: 0 };
const ALL_SEEN = { world: 1, movers: 1, shadows: 1 };

/** How wrong a frame looks, as the pixels between copies that would look as wrong. `exacting` counts every flaw. */
export function errorOf({ layered, smeared, fine }: Method, draws: number, streaks: Streaks, exacting: boolean): number {
  const seen = exacting ? ALL_SEEN : UNSEEN;
  const worldDraws = layered ? 1 : draws;
  const smearError = (streak: number, count: number, share: number): number =>
    Math.max((share * streak) / (SMEAR_GAIN * count ** 2), streak / (count * INSTANTS[Number(fine)]));
  return Math.hypot(
    smeared || layered ? smearError(streaks.world, worldDraws, seen.world) : streaks.world / draws,
    smeared ? smearError(streaks.movers, draws, seen.movers / (layered ? LAYER_GAIN : 1)) : streaks.movers / draws,
    (SOFT * streaks.moversWithoutVectors) / draws,
    (SOFT * Math.max(streaks.lighting, seen.shadows * streaks.shadows)) / worldDraws,
  );
}
