import type { PassContext } from '../gl/pass-context.js';
import type { OffscreenScene } from '../gl/offscreen/offscreen-scene.js';
import { RenderTarget } from '../gl/render-target.js';
import type { Fade } from '../stages/fade/fade.js';

/** Every WebGL2 context has this many draw buffers and more, and games hardly blend into the fourth. */
const DRAW_BUFFER = 3;

/**
 * Fades a multisampled picture where it lies. Writing the resolved history back would give an edge's empty samples some
 * of the object's colour on each frame, until a still object had lost its antialiasing. Only blending can treat samples
 * apart, and it is done on a draw buffer of its own so that the game's blend function is never touched.
 */
export class SampleFade {
  readonly #context: PassContext;
  readonly #scene: OffscreenScene;
  readonly #target: RenderTarget;
  /** The samples that the last frame was drawn into. */
  #drawn: WebGLRenderbuffer | null = null;

  constructor(context: PassContext, scene: OffscreenScene) {
    this.#context = context;
    this.#scene = scene;
    this.#target = new RenderTarget(context.resources, scene.multisampledColor, undefined, DRAW_BUFFER);
  }

  /** Draws the fade into the scene's bound framebuffer: sample by sample if `wanted` and possible. */
  draw(fade: Fade, wanted: boolean): void {
    const { output, resources } = this.#context;
    const { format, samples } = this.#scene.info;
    const holdsLastPicture = this.#drawn === this.#scene.multisampledColor.handle;
    this.#drawn = this.#scene.multisampledColor.handle;
    const indexed = samples && format === 'rgba16f' && resources.capabilities.extension('OES_draw_buffers_indexed');
    if (!wanted || !holdsLastPicture || !indexed) return fade.draw();

    const { gl } = resources;
    fade.draw('replaced');
    output.bind(this.#target.ensure(format, output, { samples }).framebuffer);
    indexed.enableiOES(gl.BLEND, DRAW_BUFFER);
    indexed.blendEquationiOES(DRAW_BUFFER, gl.FUNC_ADD);
    const alphaFactor = fade.blendedAlpha ? gl.ONE : gl.ZERO;
    indexed.blendFuncSeparateiOES(DRAW_BUFFER, gl.ONE, gl.ONE_MINUS_SRC_ALPHA, alphaFactor, gl.ONE_MINUS_SRC_ALPHA);
    fade.draw('blended', DRAW_BUFFER);
    gl.disable(gl.BLEND);
  }
}
