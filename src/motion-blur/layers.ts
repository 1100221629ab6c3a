import { type Bounds, narrowTo, STRIPS } from '../gl/bounds.js';
import type { DrawCall, DrawScene } from '../gl/draw-call.js';
import { SceneBuffer } from '../gl/scene-buffer.js';
import { Target } from '../gl/target.js';
import { Underlay } from '../gl/underlay.js';
import type { MotionBlurSettings } from './settings.js';
import { MOST_LAYERS, SumPlan } from './sum-plan.js';
import { SumStage } from './sum-stage.js';

/** The buffers that sub-frames are drawn into, and their way into the sum. */
export class Layers {
  readonly plan = new SumPlan();
  readonly scene: SceneBuffer;
  readonly #call: DrawCall;
  readonly #sum: SumStage;
  readonly #targets: readonly Target[];
  readonly #outerPicture: Underlay;
  readonly #still: Underlay;
  readonly #stillView = { framebuffer: null! as WebGLFramebuffer };
  /** What each sub-frame starts from, if not from nothing. */
  #start: Underlay | null = null;
  #result: Target | null = null;

  constructor(call: DrawCall) {
    this.#call = call;
    this.scene = new SceneBuffer(call);
    this.#sum = new SumStage(call, this.plan);
    this.#targets = Array.from({ length: MOST_LAYERS }, () => new Target(call.device));
    this.#outerPicture = new Underlay(call);
    this.#still = new Underlay(call);
  }

  /** Begins a frame of up to `capacity` sub-frames, which goes to `result` or else to the destination. */
  prepare(settings: MotionBlurSettings, capacity: number, result: Target | null): void {
    const { destination, device, encoding } = this.#call;
    const { plan, scene } = this;
    plan.update(settings, capacity, encoding, device.capabilities);
    scene.prepare(settings, plan.over);
    for (let index = 0; index < plan.layers; index++) scene.adopt(this.#targets[index]);
    const { UNCLAMPED, LINEAR_OUTPUT } = encoding;
    this.#result =
      result && result.ensure(UNCLAMPED ? 'rgba16f' : LINEAR_OUTPUT ? 'srgb8-alpha8' : 'rgba8', destination);

    // Replacing another pass's picture would wipe its trails, so each sub-frame starts from a copy of it.
    scene.surface.holdsPicture = destination.surface.holdsPicture && !plan.over;
    this.#start = scene.surface.holdsPicture ? this.#outerPicture : null;
    this.#start?.capture(destination.framebuffer, destination.surface);
    this.#sum.begin(this.#start && this.#start.texture);
  }

  /** Draws what stands still, and leaves only `bounds` to the sub-frames. Returns whether that has any pixels. */
  drawStill(draw: DrawScene, bounds: Bounds | undefined, keepDepth: boolean): boolean {
    const { destination } = this.#call;
    const { scene } = this;
    const [target] = this.#targets;
    this.#stillView.framebuffer = this.open();
    this.#call.drawScene(draw, this.#stillView);
    scene.close(target);
    if (keepDepth) scene.keepDepth(this.#stillView.framebuffer);

    for (const strip of STRIPS) {
      if (!bounds || !narrowTo(destination, bounds, strip)) continue;
      this.#sum.add(target.texture, 1);
      this.finish();
    }
    const anyPixels = !bounds || narrowTo(destination, bounds);
    this.#still.capture(scene.framebufferFor(target), scene.surface);
    this.#start = this.#still;
    scene.surface.holdsPicture = true;
    return anyPixels;
  }

  /** Frees the next sub-frame's target, and returns it. */
  next(): Target {
    this.#sum.makeRoom();
    return this.#current;
  }

  get #current(): Target {
    return this.#targets[this.#sum.waiting];
  }

  /** Returns the framebuffer to draw the next sub-frame into. */
  open(): WebGLFramebuffer {
    const target = this.next();
    return this.#start ? this.#start.openIn(this.scene, target) : this.scene.openBlank(target);
  }

  close(weight: number, keepDepth: boolean): void {
    const target = this.#current;
    this.scene.close(target);
    if (keepDepth) this.scene.keepDepth(this.scene.framebufferFor(target));
    this.add(weight);
  }

  /** Adds what the next target holds to the sum. */
  add(weight: number): void {
    this.#sum.add(this.#current.texture, weight);
  }

  finish(): void {
    this.#sum.finish(this.#result);
  }
}
