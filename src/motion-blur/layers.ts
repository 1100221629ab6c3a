import { type Bounds, narrowTo, STRIPS } from '../gl/output/bounds.js';
import type { PassContext, DrawScene } from '../gl/pass-context.js';
import { OffscreenScene } from '../gl/offscreen/offscreen-scene.js';
import { RenderTarget } from '../gl/render-target.js';
import { SceneCopy } from '../gl/offscreen/scene-copy.js';
import type { MotionBlurSettings } from './settings.js';
import { MOST_LAYERS, Batching } from '../stages/accumulate/batching.js';
import { Accumulator } from '../stages/accumulate/accumulator.js';

/** The buffers that sub-frames are drawn into, and their way into the sum. */
export class Layers {
  readonly plan = new Batching();
  readonly scene: OffscreenScene;
  readonly #context: PassContext;
  readonly #sum: Accumulator;
  readonly #targets: readonly RenderTarget[];
  readonly #outerPicture: SceneCopy;
  readonly #still: SceneCopy;
  readonly #stillView = { framebuffer: null! as WebGLFramebuffer };
  /** What each sub-frame starts from, if not from nothing. */
  #start: SceneCopy | null = null;
  #result: RenderTarget | null = null;

  constructor(context: PassContext) {
    this.#context = context;
    this.scene = new OffscreenScene(context);
    this.#sum = new Accumulator(context, this.plan);
    this.#targets = Array.from({ length: MOST_LAYERS }, () => new RenderTarget(context.resources));
    this.#outerPicture = new SceneCopy(context);
    this.#still = new SceneCopy(context);
  }

  /** Begins a frame of up to `capacity` sub-frames, which goes to `result` or else to the destination. */
  prepare(settings: MotionBlurSettings, capacity: number, result: RenderTarget | null): void {
    const { output, resources, encoding } = this.#context;
    const { plan, scene } = this;
    plan.update(settings, capacity, encoding, resources.capabilities);
    scene.prepare(settings, plan.over);
    for (let index = 0; index < plan.layers; index++) scene.adopt(this.#targets[index]);
    const { UNCLAMPED, LINEAR_OUTPUT } = encoding;
    this.#result = result && result.ensure(UNCLAMPED ? 'rgba16f' : LINEAR_OUTPUT ? 'srgb8-alpha8' : 'rgba8', output);

    // Replacing another pass's picture would wipe its trails, so each sub-frame starts from a copy of it.
    scene.info.holdsPicture = output.info.holdsPicture && !plan.over;
    this.#start = scene.info.holdsPicture ? this.#outerPicture : null;
    this.#start?.capture(output.framebuffer, output.info);
    this.#sum.begin(this.#start && this.#start.texture);
  }

  /** Draws what stands still, and leaves only `bounds` to the sub-frames. Returns whether that has any pixels. */
  drawStill(draw: DrawScene, bounds: Bounds | undefined, keepDepth: boolean): boolean {
    const { output } = this.#context;
    const { scene } = this;
    const [target] = this.#targets;
    this.#stillView.framebuffer = this.open();
    this.#context.drawScene(draw, this.#stillView);
    scene.close(target);
    if (keepDepth) scene.keepDepth(this.#stillView.framebuffer);

    for (const strip of STRIPS) {
      if (!bounds || !narrowTo(output, bounds, strip)) continue;
      this.#sum.add(target.texture, 1);
      this.finish();
    }
    const anyPixels = !bounds || narrowTo(output, bounds);
    this.#still.capture(scene.framebufferFor(target), scene.info);
    this.#start = this.#still;
    scene.info.holdsPicture = true;
    return anyPixels;
  }

  /** Frees the next sub-frame's target, and returns it. */
  next(): RenderTarget {
    this.#sum.makeRoom();
    return this.#current;
  }

  get #current(): RenderTarget {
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
