import type { DrawScene } from '../gl/offscreen/offscreen-scene.js';
import type { SceneSettings } from '../gl/offscreen/settings.js';
import type { Bounds } from '../gl/output/bounds.js';
import type { PassContext } from '../gl/pass-context.js';
import type { RenderTarget } from '../gl/render-target.js';
import { FrameTimer } from '../gl/timers/frame-timer.js';
import type { OnMeasured } from '../gl/timers/query-timer.js';
import type { Plan, Work } from '../plan/plan.js';
import type { PlanSettings } from '../plan/settings.js';
import { Accumulator } from '../stages/accumulate/accumulator.js';
import type { AccumulationSettings } from '../stages/accumulate/settings.js';
import type { Reconstructor } from '../stages/reconstruct/reconstructor.js';
import type { InBetweens } from './in-betweens.js';
import type { DrawSubframe } from './subframe.js';
import { SubframeRenderer } from './subframe-renderer.js';

export type ResolveSettings = PlanSettings & AccumulationSettings & SceneSettings;

/** How a game or an engine draws the samples of a plan. */
export interface BlurHost {
  readonly draw: DrawSubframe;
  readonly drawStill?: DrawScene;
  /** With `drawStill`: the window pixels that `draw` stays inside. */
  readonly bounds?: Bounds;
  /** Whether it draws over what the output shows, without a clear. */
  readonly overOutput?: boolean;
}

/** Carries plans out, and times them. */
export class Resolver {
  readonly timer: FrameTimer<Work>;
  readonly subframes: SubframeRenderer;
  readonly accumulator: Accumulator;
  readonly #context: PassContext;
  #reconstructor?: Reconstructor;

  constructor(context: PassContext, onMeasured: OnMeasured<Work>) {
    this.#context = context;
    this.timer = new FrameTimer(context.resources, onMeasured);
    this.subframes = new SubframeRenderer(context);
    this.accumulator = new Accumulator(context);
  }

  /** Begins a frame. Returns what the planner must know of the stages. */
  prepare(settings: ResolveSettings, inBetweens: InBetweens | null): { instants: number; ready: boolean } {
    const { output, resources } = this.#context;
    this.timer.collect();
    // A picture that the sub-frames start from has no motion vectors, and would be smeared again on every frame.
    if (!inBetweens || output.info.holdsPicture || !resources.capabilities.rendersHalfFloat)
      return { instants: 0, ready: false };
    const reconstructor = (this.#reconstructor ??= inBetweens.makeStage(this.#context, this.accumulator));
    reconstructor.settings = inBetweens;
    return { instants: inBetweens.instants, ready: settings.subframes === 'auto' && reconstructor.isReady(settings) };
  }

  /** Draws the frame into `target`, or else into the output. */
  resolve(plan: Plan, settings: ResolveSettings, host: BlurHost, target: RenderTarget | null = null): void {
    const { timer, subframes } = this;
    const stage = { accumulate: this.accumulator, reconstruct: this.#reconstructor! }[plan.method];
    const hasDeadline = plan.method === 'accumulate' && settings.accumulation !== 'additive';
    timer.measure(plan.budget === Infinity ? null : settings.timerQueries ? 'query' : 'fence', () => {
      subframes.begin(plan, stage.begin(plan, settings, target), settings, host.overOutput);
      const still = host.drawStill && subframes.drawStill(host.drawStill, host.bounds);
      if (still && host.bounds) this.accumulator.showAround(host.bounds, still);
      for (const sample of plan.samples) {
        const image = subframes.draw(host.draw, sample);
        if (hasDeadline) subframes.keepDeadline(timer.elapsed, settings.minSubframes);
        stage.add(image, sample);
      }
      stage.finish();
      return { method: plan.method, draws: plan.samples.length };
    });
  }
}
