import { between, validate, FUNCTION } from '../checks.js';
import { BOUNDS, type Bounds } from '../gl/output/bounds.js';
import type { DrawScene } from '../gl/pass-context.js';
import type { ColorFormat } from '../gl/formats.js';
import { RenderTarget } from '../gl/render-target.js';
import { Pass } from '../pass.js';
import { checkFrame, type Frame, FrameClock } from '../time/frame-clock.js';
import { type Limit, Schedule } from '../plan/schedule.js';
import { mostSubframes } from '../time/settings.js';
import { Governor, type Timer } from '../gl/timers/frame-timer.js';
import { Layers } from './layers.js';
import { type Reconstruction, reconstructors } from './reconstruction.js';
import { MOTION_BLUR_SCHEMA, type MotionBlurOptions, type MotionBlurSettings } from './settings.js';
import { type DrawSubframe, ReusedSubframe } from './subframe.js';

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
  timer: Timer | null;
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

/** Each option is also a property, which can be set between frames. */
export interface MotionBlur extends MotionBlurSettings {}

/** Draws the scene at several times within the shutter and shows the mean of their light. */
export class MotionBlur extends Pass<MotionBlurSettings, MotionBlurStats> {
  readonly #layers = new Layers(this.context);
  readonly #result = new RenderTarget(this.context.resources);
  readonly #governor = new Governor(this.context.resources);
  readonly #clock = new FrameClock(OWNER);
  readonly #schedule = new Schedule();
  readonly #sub = new ReusedSubframe();
  #reconstruction?: Reconstruction;
  /** The most sub-frames that `'auto'` has had, rounded up. Buffers sized for it need not follow each change. */
  #autoCapacity = 1;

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
    return this.#layers.scene.depthTexture;
  }

  /**
   * Draws the blurred frame into the bound framebuffer and viewport. With `drawStill`, that is called once for all that
   * stands still, with its clear, and `draw` draws only the moving objects, and must not clear.
   */
  render(frame: MotionBlurFrame, draw: DrawSubframe, drawStill?: DrawScene): void {
    this.#run(this.#drawToDestination, frame, draw, drawStill);
  }

  /**
   * Like `render`, but leaves the bound framebuffer alone and returns the picture, which stays valid until the next
   * frame. Null if nothing could be drawn: the context is lost or the viewport is empty.
   */
  renderToTexture(frame: MotionBlurFrame, draw: DrawSubframe, drawStill?: DrawScene): WebGLTexture | null {
    return this.#run(this.#drawToTexture, frame, draw, drawStill) ? this.#result.texture : null;
  }

  /** Marks a camera cut: the next frame is sharp, so that nothing smears across it. */
  reset(): void {
    this.#clock.reset();
  }

  #run(body: MotionBlur['render'], frame: MotionBlurFrame, draw: DrawSubframe, drawStill?: DrawScene): boolean {
    checkFrame(OWNER, frame);
    if (frame.motion !== undefined) validate(OWNER, 'motion', frame.motion, MOTION);
    if (frame.unmarkedMotion !== undefined) validate(OWNER, 'unmarkedMotion', frame.unmarkedMotion, MOTION);
    if (frame.bounds !== undefined) validate(OWNER, 'bounds', frame.bounds, BOUNDS);
    validate(OWNER, 'draw', draw, FUNCTION);
    if (drawStill !== undefined) validate(OWNER, 'drawStill', drawStill, FUNCTION);
    return this.context.run(this.settings, body, frame, draw, drawStill);
  }

  readonly #drawToDestination: MotionBlur['render'] = (frame, draw, drawStill) => {
    this.#drawFrame(frame, draw, drawStill, null);
  };

  readonly #drawToTexture: MotionBlur['render'] = (frame, draw, drawStill) => {
    this.#drawFrame(frame, draw, drawStill, this.#result);
  };

  #drawFrame(
    frame: MotionBlurFrame,
    draw: DrawSubframe,
    drawStill: DrawScene | undefined,
    result: RenderTarget | null,
  ): void {
    const { settings, report } = this;
    const layers = this.#layers;
    const schedule = this.#schedule;
    const governor = this.#governor;
    const auto = settings.subframes === 'auto';
    const delta = this.#clock.advance(frame);
    schedule.request(settings, delta, frame.motion, this.#clock.cut, frame.unmarkedMotion);
    const available = this.#findReconstruction(drawStill);
    const budget = auto ? settings.budget : Infinity;
    // Without a budget, a frame waits for the shaders, so that pictures repeat.
    const usable = available && (available.ready || budget === Infinity);
    const affordable = governor.plan(
      budget,
      schedule.wanted,
      usable ? schedule.slicesWanted : Infinity,
      settings.maxSubframes,
    );
    const reconstruction = (auto ? governor.slices : schedule.exposure !== 0) ? available : null;
    schedule.settle(OWNER, settings, affordable, reconstruction ? settings.inBetweens!.instants : 0);

    const rounded = 2 ** Math.ceil(Math.log2(schedule.count));
    this.#autoCapacity = auto ? Math.min(Math.max(this.#autoCapacity, rounded), settings.maxSubframes) : 1;
    // Not sized for this frame alone, so that a pause or a cut frees and makes nothing.
    layers.prepare(settings, auto ? this.#autoCapacity : mostSubframes(settings), result);
    available?.prepare(settings, budget < Infinity);

    let drawn = 0;
    governor.begin(settings);
    try {
      const anythingMoves = !drawStill || layers.drawStill(drawStill, frame.bounds, settings.keepDepth);
      if (anythingMoves) {
        drawn = this.#drawSubframes(frame.time, draw, settings, reconstruction);
        (reconstruction ?? layers).finish();
      }
    } finally {
      governor.end(drawn);
    }

    report.subframes = drawn;
    report.exposure = Math.abs(schedule.exposure);
    report.shutter = delta === 0 ? 0 : schedule.exposure / delta;
    report.inBetweens = reconstruction !== null;
    report.limitedBy = schedule.limitedBy;
    report.timer = governor.timer;
    report.cost = governor.cost;
    report.format = layers.plan.sumFormat;
    report.sceneFormat = layers.plan.layerFormat;
    report.samples = layers.scene.info.samples;
  }

  /** Null without the option, and for frames that in-betweens cannot serve. */
  #findReconstruction(drawStill: DrawScene | undefined): Reconstruction | null {
    const { inBetweens, context } = this;
    // A picture that the sub-frames start from has no motion data, and would be smeared again on every frame.
    if (!inBetweens || drawStill || context.output.info.holdsPicture) return null;
    if (!context.resources.capabilities.rendersHalfFloat) return null;
    return (this.#reconstruction ??= new (reconstructors.get(inBetweens)!)(context, this.#layers));
  }

  #drawSubframes(
    time: number,
    draw: DrawSubframe,
    settings: MotionBlurSettings,
    reconstruction: Reconstruction | null,
  ): number {
    const schedule = this.#schedule;
    const layers = this.#layers;
    const sub = this.#sub;
    const { count, key } = schedule;
    const hasDeadline = settings.accumulation !== 'additive' && !reconstruction;
    let drawn = 0;
    let lit = false;
    let keyDrawn = false;
    sub.beginFrame(count, this.context.output.viewport, reconstruction);
    for (;;) {
      const index = schedule.indexAt(drawn++);
      sub.beginSubframe(index, time + schedule.offsetOf(index), schedule.halfSlice, schedule.weightOf(index));
      sub.framebuffer = reconstruction ? reconstruction.open(sub.before, sub.time, sub.after) : layers.open();
      this.context.drawScene(draw, sub);
      lit ||= sub.weight > 0;
      const keepDepth = settings.keepDepth && (index === key || (sub.stopped && !keyDrawn));
      if (reconstruction) reconstruction.close(sub.weight, schedule.weightSlopeOf(index), keepDepth);
      else layers.close(sub.weight, keepDepth);
      keyDrawn ||= index === key;
      if (drawn === count) return drawn;

      const late = hasDeadline && drawn >= settings.minSubframes && this.#governor.pastDeadline(drawn);
      // An early end waits for the curve to let light in, or the picture would be black.
      if (lit && (sub.stopped || late)) {
        schedule.limitedBy = sub.stopped ? 'stop' : 'deadline';
        return drawn;
      }
    }
  }
}
