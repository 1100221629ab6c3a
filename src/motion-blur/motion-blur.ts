import { demand, FUNCTION } from '../checks.js';
import type { ColorFormat } from '../gl/formats.js';
import { SceneBuffer } from '../gl/scene-buffer.js';
import { Target } from '../gl/target.js';
import { Underlay } from '../gl/underlay.js';
import { Pass } from '../pass.js';
import { checkFrame, type Frame, FrameClock } from '../shutter/frame-clock.js';
import { jitterPattern } from '../shutter/jitter.js';
import { exposureFor, MAX_SUBFRAMES, mostSubframes } from '../shutter/settings.js';
import { keySubframe, subframeOffset } from '../shutter/times.js';
import { fillWeights } from '../shutter/weights.js';
import { MOTION_BLUR_SCHEMA, type MotionBlurOptions, type MotionBlurSettings } from './settings.js';
import { ReusedSubframe, type Subframe } from './subframe.js';
import { MOST_LAYERS, SumPlan } from './sum-plan.js';
import { SumStage } from './sum-stage.js';

export type DrawSubframe = (sub: Subframe) => void;

/** What the last frame did. */
export interface MotionBlurStats {
  /** How often the draw function was called. */
  subframes: number;
  /** The exposure in seconds, and as a fraction of `delta` (0 when `delta` is 0). */
  exposure: number;
  shutter: number;
  /** Why there were fewer sub-frames than the options ask for, or null. */
  limitedBy: 'cut' | 'stop' | null;
  /** The formats and MSAA samples in use, which differ from the options where the GPU lacks something. */
  format: ColorFormat;
  sceneFormat: ColorFormat;
  samples: number;
  /** GPU memory held. */
  bytes: number;
}

const OWNER = 'MotionBlur';

/** Each option is also a property, which can be set between frames. */
export interface MotionBlur extends MotionBlurSettings {}

/** Draws the scene at several times within the shutter and shows the mean of their light. */
export class MotionBlur extends Pass<MotionBlurSettings, MotionBlurStats> {
  readonly #plan = new SumPlan();
  readonly #sum = new SumStage(this.call, this.#plan);
  readonly #scene = new SceneBuffer(this.call);
  readonly #underlay = new Underlay(this.call);
  readonly #layers = Array.from({ length: MOST_LAYERS }, () => new Target(this.call.device));
  readonly #result = new Target(this.call.device);
  readonly #clock = new FrameClock();
  readonly #sub = new ReusedSubframe();
  readonly #weights = new Float64Array(MAX_SUBFRAMES);
  #afterCut = false;

  constructor(gl: WebGL2RenderingContext, options: MotionBlurOptions = {}) {
    super(OWNER, gl, MOTION_BLUR_SCHEMA, options, {
      subframes: 0,
      exposure: 0,
      shutter: 0,
      limitedBy: null,
      format: 'rgba16ui',
      sceneFormat: 'rgba8',
      samples: 0,
      bytes: 0,
    });
  }

  /** With `keepDepth`, the depth of the sub-frame nearest to the last frame's time. */
  get depthTexture(): WebGLTexture | null {
    return this.#scene.depthTexture;
  }

  /** Draws the blurred frame into the bound framebuffer and viewport. */
  render(frame: Frame, draw: DrawSubframe): void {
    this.#run(this.#drawToDestination, frame, draw);
  }

  /**
   * Like `render`, but leaves the bound framebuffer alone and returns the picture, which stays valid until the next
   * frame. Null if nothing could be drawn: the context is lost or the viewport is empty.
   */
  renderToTexture(frame: Frame, draw: DrawSubframe): WebGLTexture | null {
    return this.#run(this.#drawToTexture, frame, draw) ? this.#result.texture : null;
  }

  /** Marks a camera cut: the next frame is sharp, so that nothing smears across it. */
  reset(): void {
    this.#clock.reset();
    this.#afterCut = true;
  }

  #run(body: (frame: Frame, draw: DrawSubframe) => void, frame: Frame, draw: DrawSubframe): boolean {
    checkFrame(OWNER, frame);
    demand(OWNER, 'draw', draw, FUNCTION);
    this.call.useDepthOf(this.reversedZ);
    return this.call.run(body, frame, draw, undefined);
  }

  readonly #drawToDestination = (frame: Frame, draw: DrawSubframe): void => {
    this.#expose(frame, draw);
    this.#sum.finish(null);
  };

  readonly #drawToTexture = (frame: Frame, draw: DrawSubframe): void => {
    this.#expose(frame, draw);
    const { UNCLAMPED, LINEAR_OUTPUT } = this.#plan.encoding;
    const format = UNCLAMPED ? 'rgba16f' : LINEAR_OUTPUT ? 'srgb8-alpha8' : 'rgba8';
    this.#sum.finish(this.#result.ensure(format, this.call.destination));
  };

  #expose(frame: Frame, draw: DrawSubframe): void {
    const settings = this.settings;
    const { time } = frame;
    const delta = this.#clock.advance(frame);
    const cut = this.#afterCut;
    const exposure = cut ? 0 : exposureFor(settings, delta);
    const count = exposure === 0 ? 1 : mostSubframes(settings);
    fillWeights(OWNER, this.#weights, settings.curve, count);
    this.#prepareBuffers(settings);
    this.#afterCut = false;

    const sub = this.#sub;
    const jitter = jitterPattern(count);
    const key = keySubframe(settings.phase, count);
    sub.count = count;
    sub.width = this.call.destination.viewport.width;
    sub.height = this.call.destination.viewport.height;
    sub.stopped = false;
    let drawn = 0;
    let lit = false;
    // A stop waits for the curve to let light in, or the picture would be black.
    while (drawn < count && !(sub.stopped && lit)) {
      const index = (sub.index = drawn++);
      sub.time = time + exposure * subframeOffset(settings.phase, index, count);
      sub.weight = this.#weights[index];
      sub.jitter[0] = jitter[2 * index];
      sub.jitter[1] = jitter[2 * index + 1];
      lit ||= sub.weight > 0;
      this.#drawSubframe(draw, key);
    }

    const stats = this.report;
    stats.subframes = drawn;
    stats.exposure = Math.abs(exposure);
    stats.shutter = delta === 0 ? 0 : exposure / delta;
    stats.limitedBy = cut ? 'cut' : drawn < count ? 'stop' : null;
    stats.format = this.#plan.sumFormat;
    stats.sceneFormat = this.#plan.layerFormat;
    stats.samples = this.#scene.surface.samples;
  }

  /** Sized for the options and not for this frame, so that a pause or a cut frees and makes nothing. */
  #prepareBuffers(settings: MotionBlurSettings): void {
    const { destination, device } = this.call;
    const plan = this.#plan;
    plan.update(settings, mostSubframes(settings), destination.surface, device.capabilities);
    this.#scene.prepare(settings, plan.encoding, plan.over);
    // Replacing another pass's picture would wipe its trails, so each sub-frame starts from a copy of it.
    const overPicture = (this.#scene.surface.holdsPicture = destination.surface.holdsPicture && !plan.over);
    if (overPicture) this.#underlay.capture(destination.framebuffer, destination.surface);
    for (let index = 0; index < plan.layers; index++) this.#scene.adopt(this.#layers[index]);
    this.#sum.begin(overPicture ? this.#underlay.texture : null);
  }

  #drawSubframe(draw: DrawSubframe, key: number): void {
    const sub = this.#sub;
    this.#sum.makeRoom();
    const layer = this.#layers[this.#sum.waiting];
    const scene = this.#scene;
    sub.framebuffer = scene.surface.holdsPicture ? this.#underlay.openIn(scene, layer) : scene.openBlank(layer);
    this.call.drawScene(draw, sub);
    scene.close(layer);
    if (this.settings.keepDepth && (sub.index === key || (sub.stopped && sub.index < key))) scene.keepDepth(layer);
    this.#sum.add(layer.texture, sub.weight);
  }
}
