import { ZanzoError } from '../errors.js';
import { FORMATS } from '../gl/formats.js';
import type { SceneSettings } from '../gl/offscreen/settings.js';
import { narrowTo, STRIPS } from '../gl/output/bounds.js';
import type { PassContext } from '../gl/pass-context.js';
import type { RenderTarget } from '../gl/render-target.js';
import { FrameTimer } from '../timers/frame-timer.js';
import type { OnMeasured } from '../timers/query-timer.js';
import { MemoryLimit } from '../plan/memory-limit.js';
import { type MethodName, METHODS } from '../plan/methods.js';
import { keepDeadline, type Plan, type Work } from '../plan/plan.js';
import type { PlanSettings } from '../plan/settings.js';
import { Accumulator } from '../stages/accumulate/accumulator.js';
import type { AccumulationSettings } from '../stages/accumulate/settings.js';
import type { FlatWorld } from '../stages/flat-world.js';
import type { Smear } from '../stages/smear/smear.js';
import type { InBetweens } from './in-betweens.js';
import { type BlurHost, SubframeRenderer } from './subframe-renderer.js';

export type ResolveSettings = PlanSettings & AccumulationSettings & SceneSettings;

/** What the stages can do in a frame. */
export interface Abilities {
  readonly methods: readonly MethodName[];
  readonly mostDraws: number;
  readonly pixels: number;
}

const WHOLE = { index: 0, weight: 1, last: true };

/** Carries plans out, and times them. */
export class Resolver {
  readonly timer: FrameTimer<Work>;
  readonly subframes: SubframeRenderer;
  readonly accumulator: Accumulator;
  readonly #context: PassContext;
  readonly #memory = new MemoryLimit();
  readonly #forEngine: boolean;
  #smear?: Smear;
  #canSmear = false;

  /** An engine's frames give way to a cheaper method even under a fixed count. */
  constructor(context: PassContext, onMeasured: OnMeasured<Work>, forEngine = false) {
    this.#forEngine = forEngine;
    this.#context = context;
    this.timer = new FrameTimer(context.resources, onMeasured);
    this.subframes = new SubframeRenderer(context);
    this.accumulator = new Accumulator(context);
  }

  /** Begins a frame. Of the methods that the host `offers`, it returns those that the GPU can do now. */
  prepare(settings: ResolveSettings, offers: readonly MethodName[], inBetweens: InBetweens | null): Abilities {
    const { output, resources } = this.#context;
    const { scene } = this.subframes;
    const covers = settings.composite === 'over';
    const auto = settings.subframes === 'auto';
    const pixels = output.viewport.width * output.viewport.height;
    this.timer.collect();
    scene.prepare(settings, covers);

    // A picture that the sub-frames start from has no motion vectors, and would be smeared again on every frame.
    this.#canSmear = !!inBetweens && !output.info.holdsPicture && resources.capabilities.rendersHalfFloat;
    this.#canSmear &&= this.#memory.allowsSmear;
    if (this.#canSmear) {
      const smear = (this.#smear ??= inBetweens!.makeStage(this.#context, this.accumulator));
      smear.prepare(inBetweens!, scene.info, covers);
      // Without a budget, a frame waits for the shaders, so that pictures repeat.
      this.#canSmear = smear.isReady() || !auto || settings.budget === Infinity;
    }
    const methods = offers.filter((name) => this.#canSmear || !METHODS[name].smeared);
    const image = { bytes: FORMATS[scene.info.format].bytes, samples: scene.info.samples };
    const usable = this.#memory.fit(methods, auto ? output.width * output.height : 0, image);
    return { methods: auto ? usable.methods : usable.methods.slice(0, 1), mostDraws: usable.mostDraws, pixels };
  }

  /**
   * Draws the frame into `target`, or else into the output. `startedAt` is when the pass began to work on it. Returns
   * false if the GPU had too little memory for it and there is a cheaper way: prepare and plan again.
   */
  resolve(
    plan: Plan,
    settings: ResolveSettings,
    host: BlurHost,
    startedAt: number,
    target: RenderTarget | null,
  ): boolean {
    const { timer, subframes } = this;
    const { output, resources } = this.#context;
    const { layered, smeared } = METHODS[plan.method];
    const stage = smeared ? this.#smear! : this.accumulator;
    const room = this.#memory.roomFor(plan.method);
    const frame = { settings, target, room, tiles: host.flatWorld?.covered };
    const hasDeadline = !smeared && settings.accumulation !== 'additive';
    try {
      timer.measure(plan.budget === Infinity ? null : settings.timerQueries ? 'query' : 'fence', startedAt, () => {
        if (layered && !smeared && this.#canSmear) this.#smear!.begin(plan, frame);
        subframes.begin(plan, settings, host, stage.begin(plan, frame));
        if (host.flatWorld) this.#drawFlatWorld(plan, settings, host.flatWorld);
        else if (layered) this.#drawWorld(plan, host);
        for (const [step, sample] of plan.samples.entries()) {
          const image = subframes.draw(sample, smeared);
          if (hasDeadline) keepDeadline(plan, step + 1, timer.elapsed);
          stage.add(image, sample);
        }
        stage.finish();
        return {
          method: plan.method,
          draws: plan.samples.length,
          pixels: output.viewport.width * output.viewport.height,
        };
      });
    } catch (error) {
      const refused = error instanceof ZanzoError && error.code === 'allocation-failed';
      if (!refused || !(settings.subframes === 'auto' || this.#forEngine) || !this.#memory.lower(plan)) throw error;
      resources.releaseImages(0);
      Object.assign(output.region, output.visible);
      return false;
    }
    if (this.#memory.isLow) plan.limitedBy = 'memory';
    if (resources.bytes > this.#memory.mostBytes) resources.releaseImages(1);
    return true;
  }

  /** Shows the world outside the movers' tiles, and leaves those to them. */
  #drawFlatWorld(plan: Plan, settings: ResolveSettings, world: FlatWorld): void {
    this.subframes.drawWorld(false);
    if (!world.show(plan, settings)) plan.samples.length = 0;
  }

  /** Shows the world around the movers' bounds, and leaves what is inside to them. */
  #drawWorld(plan: Plan, { bounds }: BlurHost): void {
    const { output } = this.#context;
    const { subframes, accumulator } = this;
    const smear = this.#canSmear && this.#smear!.cameraMoves(plan.whole) ? this.#smear! : null;
    const image = subframes.drawWorld(smear !== null);
    smear?.read(image, plan.whole);
    for (const strip of STRIPS) {
      if (!bounds || !narrowTo(output, bounds, strip)) continue;
      if (smear) smear.show(WHOLE, true);
      else accumulator.add(image, WHOLE);
      accumulator.finish();
    }
    if (bounds && !narrowTo(output, bounds)) plan.samples.length = 0;
    const background = subframes.keepWorld();
    smear?.drawInto(background);
  }
}
