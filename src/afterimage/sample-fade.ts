import type { OffscreenScene } from '../gl/offscreen/offscreen-scene.js';
import type { PassContext } from '../gl/pass-context.js';
import { blendOver } from '../gl/state/draw-state.js';
import type { Fade } from '../stages/fade/fade.js';

/**
 * Fades a multisampled picture where it lies. Writing the resolved history back would give an edge's empty samples some
 * of the object's colour on each frame, until a still object had lost its antialiasing. Only blending can treat samples
 * apart.
 */
export class SampleFade {
  readonly #context: PassContext;
  readonly #scene: OffscreenScene;
  /** The samples that the last frame was drawn into. */
  #drawn: WebGLRenderbuffer | null = null;

  constructor(context: PassContext, scene: OffscreenScene) {
    this.#context = context;
    this.#scene = scene;
  }

  /** Draws the fade into the scene's bound framebuffer: sample by sample if `wanted` and possible. */
  draw(fade: Fade, wanted: boolean): void {
    const { gl } = this.#context;
    const { format, samples } = this.#scene.info;
    const holdsLastPicture = this.#drawn === this.#scene.multisampledColor.handle;
    this.#drawn = this.#scene.multisampledColor.handle;
    if (!wanted || !holdsLastPicture || !samples || format !== 'rgba16f') return fade.draw();

    fade.draw('replaced');
    blendOver(gl);
    gl.blendFuncSeparate(
      gl.ONE,
      gl.ONE_MINUS_SRC_ALPHA,
      fade.uniforms.blendedAlpha ? gl.ONE : gl.ZERO,
      gl.ONE_MINUS_SRC_ALPHA,
    );
    fade.draw('blended');
  }
}
