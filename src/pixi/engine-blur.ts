import { ZanzoError } from '../errors.js';
import type { PassContext } from '../gl/pass-context.js';
import { Resolver, type ResolveSettings } from '../motion-blur/resolver.js';
import type { BlurHost } from '../motion-blur/subframe-renderer.js';
import { type FrameFacts, FramePlanner, needsBlur } from '../plan/frame-planner.js';
import type { Plan } from '../plan/plan.js';
import { type EngineStats, reportPlan } from '../plan/stats.js';
import type { Motion } from '../scene/scene-motion.js';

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

/** How an engine can blur a frame. */
export interface Offer extends Pick<FrameFacts, 'methods' | 'centered' | 'floor'> {
  readonly host: BlurHost;
}

/** A frame whose motion an engine's driver has measured. */
export interface EngineFrame {
  /** The wall clock when the driver began, in milliseconds. */
  readonly now: number;
  readonly delta: number;
  /** Null if the frame's target cannot take blur. */
  readonly motion: Readonly<Motion> | null;
  /** Calls `body` in the pass's context, with the frame's output bound. */
  run(body: () => void): void;
  /** Called inside `run`, so the output framebuffer is bound. */
  offer(): Offer;
  drawSharp(): void;
}

/** Plans and resolves a measured frame, or else has it drawn sharp. */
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
    const { now, delta, motion } = frame;
    const stats = this.#stats;
    stats.motion = motion?.pixels ?? 0;
    stats.limitedBy = !motion ? 'target' : motion.cut ? 'cut' : null;
    let plan = null as Plan | null;
    try {
      if (motion && !motion.cut && needsBlur(settings, delta, motion.pixels, false))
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
    reportPlan(stats, plan, delta);
    stats.cost = this.resolver.timer.cost;
  }

  #blur(settings: ResolveSettings, frame: EngineFrame, motion: Readonly<Motion>): Plan {
    const { now, delta } = frame;
    const { methods, centered, floor, host } = frame.offer();
    let plan: Plan;
    do {
      const abilities = this.resolver.prepare(settings, methods, null);
      plan = this.#planner.plan(settings, { time: 0, delta, cut: false, now, motion, centered, floor, ...abilities });
    } while (!this.resolver.resolve(plan, settings, host, now, null));
    this.#stats.limitedBy = plan.limitedBy;
    return plan;
  }
}
