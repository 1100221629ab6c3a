import { Attachment } from '../../gl/attachment.js';
import { BOTH_BUFFERS, FIRST_BUFFER } from '../../gl/offscreen/draw-buffers.js';
import type { PassContext } from '../../gl/pass-context.js';
import { OffscreenScene } from '../../gl/offscreen/offscreen-scene.js';
import { RenderTarget } from '../../gl/render-target.js';
import type { Layers } from '../../motion-blur/layers.js';
import type { Reconstruction } from '../../motion-blur/reconstruction.js';
import type { MotionBlurSettings } from '../../motion-blur/settings.js';
import type { InBetweensSettings } from '../../motion-blur/in-betweens.js';
import { MotionField } from './motion-field.js';
import { type Drawn, SliceStage } from './slice-stage.js';

/** A slice needs its own draw and the two beside it, so memory does not grow with the count. */
const WINDOW = 3;

/** Keeps the last three draws of a frame, and reconstructs each slice once the draw after it is there. */
export class SliceReconstruction implements Reconstruction {
  ready = false;
  readonly #context: PassContext;
  readonly #layers: Layers;
  readonly #scene: OffscreenScene;
  readonly #field: MotionField;
  readonly #stage: SliceStage;
  readonly #draws: readonly Drawn[];
  #settings!: InBetweensSettings;
  #drawn = 0;
  #framebuffer: WebGLFramebuffer | null = null;
  #writesMotion = false;

  constructor(context: PassContext, layers: Layers) {
    const { resources } = context;
    const objectMotion = new Attachment(resources);
    this.#context = context;
    this.#layers = layers;
    this.#scene = new OffscreenScene(context, layers.scene);
    this.#field = new MotionField(context);
    this.#stage = new SliceStage(context);
    this.#draws = Array.from({ length: WINDOW }, () => ({
      colors: new RenderTarget(resources, undefined, objectMotion),
      motions: new RenderTarget(resources),
      weight: 0,
      weightSlope: 0,
    }));
  }

  prepare({ spacing, inBetweens }: MotionBlurSettings, budgeted: boolean): void {
    this.#settings = inBetweens!;
    const { plan, scene } = this.#layers;
    this.#scene.prepare(scene.info, plan.over);
    for (const { colors, motions } of this.#draws) {
      this.#scene.adopt(colors, 'rgba16f');
      motions.ensure('rgba16f', this.#context.output);
    }
    this.#scene.prepareToReadDepth();
    this.#stage.prepare(this.#settings.instants, spacing, plan.over);
    this.ready = budgeted && this.#stage.isCompiled();
    this.#drawn = 0;
  }

  open(before: number, time: number, after: number): WebGLFramebuffer {
    const { gl } = this.#context.resources;
    this.#field.placeCamera(this.#settings, before, time, after);
    this.#framebuffer = this.#scene.open(this.#draws[this.#drawn % WINDOW].colors);
    gl.drawBuffers(BOTH_BUFFERS);
    this.#scene.clearColor(2);
    this.#scene.clearDepthAndStencil();
    // A shader that left an enabled buffer unwritten would not draw at all.
    gl.drawBuffers(FIRST_BUFFER);
    this.#writesMotion = false;
    return this.#framebuffer;
  }

  withMotion<Result>(draw: () => Result): Result {
    const { gl, capabilities } = this.#context.resources;
    // The same code may draw a shadow map, or into a nested pass, which have no place for motion.
    if (this.#writesMotion || gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) !== this.#framebuffer) return draw();
    this.#writesMotion = true;
    gl.drawBuffers(BOTH_BUFFERS);
    capabilities.extension('OES_draw_buffers_indexed')?.disableiOES(gl.BLEND, 1);
    try {
      return draw();
    } finally {
      this.#writesMotion = false;
      if (gl.isEnabled(gl.BLEND)) gl.enable(gl.BLEND);
      if (gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) === this.#framebuffer) gl.drawBuffers(FIRST_BUFFER);
    }
  }

  close(weight: number, weightSlope: number, keepDepth: boolean): void {
    const scene = this.#scene;
    const draw = this.#draws[this.#drawn % WINDOW];
    draw.weight = weight;
    draw.weightSlope = weightSlope;
    scene.close(draw.colors);
    if (keepDepth) this.#layers.scene.keepDepth(this.#framebuffer);
    this.#field.draw(draw.motions, scene.readDepth(draw.colors), draw.colors.second.handle, scene.info.samples > 0);
    if (++this.#drawn > 1) this.#reconstruct(this.#drawn - 2);
  }

  finish(): void {
    this.#reconstruct(this.#drawn - 1);
    this.#layers.finish();
  }

  #reconstruct(index: number): void {
    const draws = this.#draws;
    const own = draws[index % WINDOW];
    const earlier = index > 0 ? draws[(index - 1) % WINDOW] : null;
    const later = index + 1 < this.#drawn ? draws[(index + 1) % WINDOW] : null;
    if (this.#settings.showMotion) this.#stage.drawMotion(this.#layers.next(), own);
    else this.#stage.draw(this.#layers.next(), earlier, own, later);
    this.#layers.add(own.weight);
  }
}
