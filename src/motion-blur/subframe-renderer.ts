import { Attachment } from '../gl/attachment.js';
import { BOTH_BUFFERS, FIRST_BUFFER } from '../gl/offscreen/draw-buffers.js';
import { type DrawScene, OffscreenScene } from '../gl/offscreen/offscreen-scene.js';
import { SceneCopy } from '../gl/offscreen/scene-copy.js';
import type { SceneSettings } from '../gl/offscreen/settings.js';
import { type Bounds, narrowTo } from '../gl/output/bounds.js';
import type { PassContext } from '../gl/pass-context.js';
import { RenderTarget } from '../gl/render-target.js';
import { endEarly, type Plan, type Sample } from '../plan/plan.js';
import type { SubframeImage, SubframeNeeds } from '../stages/blur-stage.js';
import { jitterPattern } from '../time/jitter.js';
import type { DrawSubframe } from './subframe.js';

/** Has a draw function render the samples of a plan, and gives each as textures. */
export class SubframeRenderer {
  readonly scene: OffscreenScene;
  readonly #context: PassContext;
  /** Those without motion vectors, and those with. */
  readonly #targets: [RenderTarget[], RenderTarget[]] = [[], []];
  readonly #motionVectors: Attachment;
  readonly #outerPicture: SceneCopy;
  readonly #still: SceneCopy;
  readonly #image: SubframeImage = {
    color: null,
    depth: null,
    motionVectors: null,
    multisampled: false,
    outerPicture: null,
  };
  readonly #sub = {
    time: 0,
    before: 0,
    after: 0,
    index: 0,
    count: 1,
    weight: 1,
    jitter: [0, 0] as [number, number],
    width: 0,
    height: 0,
    withMotion: <Result>(draw: () => Result): Result => this.#withMotion(draw),
    stop: (): void => void (this.#stopped = true),
  };
  #plan!: Plan;
  #needs!: SubframeNeeds;
  /** What each sub-frame starts from, if not from nothing. */
  #start: SceneCopy | null = null;
  #drawn = 0;
  #wantsDepth = false;
  #stopped = false;
  #writesMotion = false;

  constructor(context: PassContext) {
    this.#context = context;
    this.scene = new OffscreenScene(context);
    this.#motionVectors = new Attachment(context.resources);
    this.#outerPicture = new SceneCopy(context);
    this.#still = new SceneCopy(context);
  }

  /** With `overOutput`, each sub-frame starts from the colour that the output shows now. */
  begin(plan: Plan, needs: SubframeNeeds, settings: SceneSettings, overOutput = false): void {
    const { output } = this.#context;
    const { scene } = this;
    this.#plan = plan;
    this.#needs = needs;
    this.#wantsDepth = settings.keepDepth;
    this.#stopped = false;
    this.#drawn = 0;
    this.#sub.count = plan.count;
    this.#sub.width = output.viewport.width;
    this.#sub.height = output.viewport.height;
    scene.prepare(settings, needs.covers);
    // Replacing another pass's picture would wipe its trails, so each sub-frame starts from a copy of it.
    scene.info.holdsPicture = output.info.holdsPicture && !needs.covers;
    this.#start = scene.info.holdsPicture ? this.#outerPicture.capture(output) : null;
    this.#image.outerPicture = this.#start && this.#start.texture;
    if (overOutput) this.#start ??= this.#outerPicture.captureOutputColor();
  }

  /** Draws what stands still. The sub-frames start from it, and cover only `bounds`. */
  drawStill(draw: DrawScene, bounds?: Bounds): SubframeImage {
    const { scene } = this;
    this.#open();
    scene.draw(draw);
    this.#image.color = scene.close(this.#wantsDepth);
    if (bounds && !narrowTo(this.#context.output, bounds)) this.#plan.samples.length = 0;
    this.#start = this.#still.capture(scene);
    scene.info.holdsPicture = true;
    return this.#image;
  }

  draw(draw: DrawSubframe, sample: Sample): SubframeImage {
    const { scene } = this;
    const image = this.#image;
    const sub = this.#sub;
    const jitter = jitterPattern(sub.count);
    sub.index = sample.index;
    sub.time = sample.time;
    sub.before = sample.before;
    sub.after = sample.after;
    sub.weight = sample.weight;
    sub.jitter[0] = jitter[2 * sample.index];
    sub.jitter[1] = jitter[2 * sample.index + 1];
    this.#open();
    scene.draw(draw, sub);
    this.#drawn++;
    if (this.#stopped) endEarly(this.#plan, this.#drawn, 'stop');

    image.color = scene.close(this.#wantsDepth && (sample.key || sample.last));
    if (sample.key) this.#wantsDepth = false;
    image.depth = this.#needs.motion ? scene.readDepth() : null;
    image.motionVectors = this.#motionVectors.handle;
    image.multisampled = scene.info.samples > 0;
    return image;
  }

  /** Ends the frame if one more sub-frame like those that took the CPU `elapsed` milliseconds would overrun the budget. */
  keepDeadline(elapsed: number, fewest: number): void {
    const drawn = this.#drawn;
    if (drawn >= fewest && (elapsed * (drawn + 1)) / drawn > this.#plan.budget) endEarly(this.#plan, drawn, 'deadline');
  }

  #open(): void {
    const { gl, resources } = this.#context;
    const { scene } = this;
    const { imagesHeld, motion } = this.#needs;
    const target = (this.#targets[Number(motion)][this.#drawn % imagesHeld] ??= new RenderTarget(
      resources,
      undefined,
      this.#motionVectors,
    ));
    scene.open(target, motion ? 'rgba16f' : null);
    if (motion) {
      gl.drawBuffers(BOTH_BUFFERS);
      scene.clearColor(1);
      // A shader that left an enabled buffer unwritten would not draw at all.
      gl.drawBuffers(FIRST_BUFFER);
    }
    if (this.#start) return this.#start.pasteInto(scene);
    scene.clearColor();
    scene.clearDepthAndStencil();
  }

  #withMotion<Result>(draw: () => Result): Result {
    const { gl, resources } = this.#context;
    const isBound = (): boolean => gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) === this.scene.framebuffer;
    // The same code may draw a shadow map, or into a nested pass, which have no place for motion.
    if (!this.#needs.motion || this.#writesMotion || !isBound()) return draw();
    this.#writesMotion = true;
    gl.drawBuffers(BOTH_BUFFERS);
    resources.capabilities.extension('OES_draw_buffers_indexed')?.disableiOES(gl.BLEND, 1);
    try {
      return draw();
    } finally {
      this.#writesMotion = false;
      if (gl.isEnabled(gl.BLEND)) gl.enable(gl.BLEND);
      if (isBound()) gl.drawBuffers(FIRST_BUFFER);
    }
  }
}
