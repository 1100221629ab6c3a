import { ZanzoError } from '../errors.js';
import type { PassContext } from '../gl/pass-context.js';
import { type FrameFacts, FramePlanner, needsBlur } from '../plan/frame-planner.js';
import { METHODS } from '../plan/methods.js';
import type { Limit, Plan } from '../plan/plan.js';
import type { Motion } from '../scene/scene-motion.js';
import type { InBetweens } from './in-betweens.js';
import { Resolver, type ResolveSettings } from './resolver.js';
import type { BlurHost } from './subframe-renderer.js';

/** The options of `MotionBlur` that an engine's game has no use for. */
export const ENGINE_SETTINGS = {
  accumulation: 'batched',
  format: 'auto',
  composite: 'replace',
  samples: 'auto',
  depth: 'auto',
  stencil: 'auto',
  keepDepth: false,
} as const;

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
  /** Milliseconds of the latest frame that was timed (NaN before the first). */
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

/** How an engine can blur a frame. */
export interface Offer extends Pick<FrameFacts, 'methods' | 'centered' | 'floor'> {
  readonly inBetweens?: InBetweens | null;
  /** Whether the frame must make do with one draw, into the output itself. Without a smear it is then sharp. */
  readonly inPlace?: boolean;
  hostFor(plan: Plan): BlurHost;
  /** After the plan is resolved. */
  finish?(plan: Plan): void;
}

/** A frame whose motion an engine's driver has measured. */
export interface EngineFrame {
  /** The wall clock when the driver began, in milliseconds. */
  readonly now: number;
  readonly delta: number;
  /** Null if the frame's target cannot take blur. */
  readonly motion: Readonly<Motion> | null;
  /** Whether one draw can be a blurred frame. */
  readonly smears: boolean;
  /** Calls `body` in the pass's context, with the frame's output bound. */
  run(body: () => void): void;
  /** It is called in there. */
  offer(motion: Readonly<Motion>): Offer;
  drawSharp(): void;
}

/** What the drivers of all engines do with a measured frame: plan it and resolve it, or else have it drawn sharp. */
export class EngineBlur {
  readonly resolver: Resolver;
  readonly #context: PassContext;
  readonly #planner: FramePlanner;
  readonly #stats: EngineStats;

  /** It keeps `stats` up to date, except for `bytes`. */
  constructor(context: PassContext, stats: EngineStats) {
    this.#context = context;
    this.#stats = stats;
    this.#planner = new FramePlanner(context.owner);
    this.resolver = new Resolver(context, this.#planner.record, true);
  }

  drawFrame(settings: ResolveSettings, frame: EngineFrame): void {
    const { now, delta, motion, smears } = frame;
    const stats = this.#stats;
    stats.motion = motion?.pixels ?? 0;
    stats.limitedBy = !motion ? 'target' : motion.cut ? 'cut' : null;
    let plan = null as Plan | null;
    try {
      if (motion && !motion.cut && needsBlur(settings, delta, motion.pixels, smears))
        frame.run(() => (plan = this.#blur(settings, frame, motion)));
    } catch (error) {
      if (!(error instanceof ZanzoError && error.code === 'allocation-failed')) throw error;
      stats.limitedBy = 'memory';
    }
    if (!plan) {
      this.#planner.rest(now);
      this.#context.resources.endFrame();
      frame.drawSharp();
    }
    stats.subframes = plan?.samples.length ?? 1;
    stats.shutter = plan ? plan.exposure / delta : 0;
    stats.inBetweens = plan !== null && METHODS[plan.method].smeared;
    stats.stillLayer = plan !== null && METHODS[plan.method].layered;
    stats.cost = this.resolver.timer.cost;
  }

  #blur(settings: ResolveSettings, frame: EngineFrame, motion: Readonly<Motion>): Plan | null {
    const { now, delta } = frame;
    const offer = frame.offer(motion);
    const { inPlace, centered, floor } = offer;
    let plan: Plan;
    do {
      const abilities = this.resolver.prepare(settings, offer.methods, offer.inBetweens ?? null);
      if (inPlace && !METHODS[abilities.methods[0]].smeared) {
        this.#stats.limitedBy = 'target';
        return null;
      }
      const mostDraws = inPlace ? 1 : abilities.mostDraws;
      const facts = { time: 0, delta, cut: false, now, motion, centered, floor, ...abilities, mostDraws };
      plan = this.#planner.plan(settings, facts);
    } while (!this.resolver.resolve(plan, settings, offer.hostFor(plan), now, null));
    offer.finish?.(plan);
    this.#stats.limitedBy = inPlace && plan.limitedBy === 'memory' ? 'target' : plan.limitedBy;
    return plan;
  }
}
