import { between, FUNCTION, validate } from '../checks.js';
import type { ColorFormat } from '../gl/formats.js';
import { BOUNDS, type Bounds } from '../gl/output/bounds.js';
import { RenderTarget } from '../gl/render-target.js';
import type { TimerKind } from '../timers/frame-timer.js';
import { Pass } from '../pass.js';
import { FramePlanner } from '../plan/frame-planner.js';
import { type MethodName, METHODS } from '../plan/methods.js';
import type { Limit, Plan } from '../plan/plan.js';
import { checkFrame, type Frame, FrameClock } from '../time/frame-clock.js';
import { Resolver } from './resolver.js';
import { MOTION_BLUR_SCHEMA, type MotionBlurOptions, type MotionBlurSettings } from './settings.js';
import type { DrawSubframe } from './subframe.js';

export interface MotionBlurFrame extends Frame {
  /** Pixels that the fastest point travels during `delta`. `subframes: 'auto'` follows it. */
  motion?: number;
  /** With in-betweens: the same for what has no motion data, which needs real draws. Default 0. */
  unmarkedMotion?: number;
  /** With a still layer: the window pixels that the moving objects stay inside for the whole exposure. */
  bounds?: Bounds;
}

/** What the last frame did. */
export interface MotionBlurStats {
  /** How often the draw function was called. */
  subframes: number;
  /** The exposure in seconds, and as a fraction of `delta` (0 when `delta` is 0). */
  exposure: number;
  shutter: number;
  /** Whether the instants between the draws were reconstructed. */
  inBetweens: boolean;
  /** Why there were fewer sub-frames than the options and the motion ask for, or null. */
  limitedBy: Limit | null;
  /** How frames are timed for the budget, and the milliseconds of the latest that was (NaN before the first). */
  timer: TimerKind | null;
  cost: number;
  /** The formats and MSAA samples in use, which differ from the options where the GPU lacks something. */
  format: ColorFormat;
  sceneFormat: ColorFormat;
  samples: number;
  /** GPU memory held. */
  bytes: number;
}

const OWNER = 'MotionBlur';
const MOTION = between(0, Number.MAX_VALUE, 'pixels');

const WHOLE_METHODS: readonly MethodName[] = ['smear', 'accumulate'];
const LAYERED_METHODS: readonly MethodName[] = ['smearMovers', 'accumulateMovers'];

/** Each option is also a property, which can be set between frames. */
export interface MotionBlur extends MotionBlurSettings {}

/** Draws the scene at several times within the shutter and shows the mean of their light. */
export class MotionBlur extends Pass<MotionBlurSettings, MotionBlurStats> {
  readonly #clock = new FrameClock(OWNER);
  readonly #planner = new FramePlanner(OWNER);
  readonly #resolver = new Resolver(this.context, this.#planner.record);
  readonly #result = new RenderTarget(this.context.resources);

  constructor(gl: WebGL2RenderingContext, options: MotionBlurOptions = {}) {
    super(OWNER, gl, MOTION_BLUR_SCHEMA, options, {
      subframes: 0,
      exposure: 0,
      shutter: 0,
      inBetweens: false,
      limitedBy: null,
      timer: null,
      cost: NaN,
      format: 'rgba16ui',
      sceneFormat: 'rgba8',
      samples: 0,
      bytes: 0,
    });
  }

  /** With `keepDepth`, the depth of the sub-frame nearest to the last frame's time. */
  get depthTexture(): WebGLTexture | null {
    return this.#resolver.subframes.scene.depthTexture;
  }

  /**
   * Draws the blurred frame into the bound framebuffer and viewport. With `drawStill`, that is called once for all that
   * stands still, with its clear, and `draw` draws only the moving objects, and must not clear.
   */
  render(frame: MotionBlurFrame, draw: DrawSubframe, drawStill?: DrawSubframe): void {
    this.#run(null, frame, draw, drawStill);
  }

  /**
   * Like `render`, but leaves the bound framebuffer alone and returns the picture, which stays valid until the next
   * frame. Null if nothing could be drawn: the context is lost or the viewport is empty.
   */
  renderToTexture(frame: MotionBlurFrame, draw: DrawSubframe, drawStill?: DrawSubframe): WebGLTexture | null {
    return this.#run(this.#result, frame, draw, drawStill) ? this.#result.texture : null;
  }

  /** Marks a camera cut: the next frame is sharp, so that nothing smears across it. */
  reset(): void {
    this.#clock.reset();
  }

  #run(target: RenderTarget | null, frame: MotionBlurFrame, draw: DrawSubframe, drawStill?: DrawSubframe): boolean {
    checkFrame(OWNER, frame);
    if (frame.motion !== undefined) validate(OWNER, 'motion', frame.motion, MOTION);
    if (frame.unmarkedMotion !== undefined) validate(OWNER, 'unmarkedMotion', frame.unmarkedMotion, MOTION);
    if (frame.bounds !== undefined) validate(OWNER, 'bounds', frame.bounds, BOUNDS);
    validate(OWNER, 'draw', draw, FUNCTION);
    if (drawStill !== undefined) validate(OWNER, 'drawStill', drawStill, FUNCTION);
    return this.context.run(this.settings, () => this.#drawFrame(target, frame, draw, drawStill));
  }

  #drawFrame(target: RenderTarget | null, frame: MotionBlurFrame, draw: DrawSubframe, drawStill?: DrawSubframe): void {
    const { settings, report } = this;
    const { time, motion: pixels, unmarkedMotion = 0, bounds } = frame;
    const resolver = this.#resolver;
    const now = performance.now();
    const delta = this.#clock.advance(frame, now);
    const motion =
      pixels === undefined
        ? pixels
        : { world: 0, movers: pixels, moversWithoutVectors: unmarkedMotion, lighting: 0, shadows: 0 };
    const offers = drawStill ? LAYERED_METHODS : WHOLE_METHODS;
    let plan: Plan;
    do {
      const { methods, mostDraws, pixels } = resolver.prepare(settings, offers, settings.inBetweens);
      plan = this.#planner.plan(settings, {
        time,
        delta,
        cut: this.#clock.cut,
        now,
        motion,
        methods,
        mostDraws,
        pixels,
      });
    } while (!resolver.resolve(plan, settings, { draw, drawWorld: drawStill, bounds }, now, target));

    report.subframes = plan.samples.length;
    report.exposure = Math.abs(plan.exposure);
    report.shutter = delta === 0 ? 0 : plan.exposure / delta;
    report.inBetweens = METHODS[plan.method].smeared;
    report.limitedBy = plan.limitedBy;
    report.timer = resolver.timer.kind;
    report.cost = resolver.timer.cost;
    report.format = resolver.accumulator.format;
    report.sceneFormat = resolver.subframes.scene.info.format;
    report.samples = resolver.subframes.scene.info.samples;
  }
}
