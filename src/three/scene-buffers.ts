import { LinearFilter, type Texture } from 'three';
import copy from '../../glsl/copy.frag?raw';
import type { Host } from './host.js';
import type { Output } from './output.js';
import { OutputCopy, type Picture } from './output-copy.js';
import { ScreenProgram } from './screen-program.js';

/**
 * Which picture a render is kept as: that of any sub-frame, that of the one whose depth the output gets, what the output
 * held before the frame, the still layer, or none.
 */
export type Slot = 'subframe' | 'key' | 'before' | 'still' | 'unseen';

/**
 * Gives the renders of a scene as textures. Mostly the scene is rendered offscreen, which is the fastest. Where the
 * output has samples or stencil, or the render leaves some of it as it was, the scene is rendered in place and copied.
 */
export class SceneBuffers {
  inPlace = false;
  readonly #host: Host;
  readonly #slots: Partial<Record<Slot, OutputCopy>> = {};
  readonly #copy: ScreenProgram<{ color: Texture | null; depth: Texture | null }>;
  #output!: Output;

  constructor(host: Host) {
    this.#host = host;
    this.#copy = new ScreenProgram(host, copy, { color: null, depth: null });
  }

  /** `clears` says whether the render clears both colour and depth. */
  beginFrame(output: Output, clears: boolean): void {
    this.#output = output;
    this.inPlace = !clears || !output.isWhole || output.samples > 0 || output.hasStencil || !output.hasDepth;
  }

  /** Starts compiling what a render that has a `start` needs. */
  compile(output: Output): void {
    this.#copy.materialFor({ DEPTH: output.hasDepth });
  }

  /** A copy of what the output holds now. */
  copy(slot: Slot, withColor: boolean, withDepth: boolean): Picture {
    return this.#targetOf(slot).take(this.#output, withColor, withDepth);
  }

  /** Has `render` draw the scene, over a `start` if there is one. The picture is good until the slot's next use. */
  render(slot: Slot, start: Picture | null, withDepth: boolean, render: () => void): Picture {
    const host = this.#host;
    const output = this.#output;
    const bind = (): unknown =>
      this.inPlace ? output.bind() : this.#targetOf(slot).bind(output, output.color, output.depth);
    if (start) {
      Object.assign(this.#copy.uniforms, start);
      const state = { depthTest: start.depth !== null, depthFunc: host.passingDepthFunc };
      host.drawing(() => {
        bind();
        this.#copy.draw({ DEPTH: output.hasDepth }, state);
      });
    }
    bind();
    if (this.inPlace) return this.#renderInPlace(slot, withDepth, render);
    render();
    const { texture, depthTexture } = this.#targetOf(slot);
    return { color: texture, depth: depthTexture };
  }

  /** For a render that is wanted only for its side effects. */
  renderUnseen(render: () => void): void {
    const output = this.#output;
    this.#targetOf('unseen').bind({ width: 1, height: 1, viewport: output.viewport }, output.color, output.depth);
    render();
  }

  #renderInPlace(slot: Slot, withDepth: boolean, render: () => void): Picture {
    const { target } = this.#output;
    const resolvesDepth = target?.resolveDepthBuffer ?? false;
    // Nothing can read depth that three resolves into a renderbuffer.
    if (target) target.resolveDepthBuffer &&= target.depthTexture !== null;
    try {
      render();
    } finally {
      if (target) target.resolveDepthBuffer = resolvesDepth;
    }
    // Samples are drawn to in a framebuffer of their own, so the texture that three resolves them into can be read meanwhile.
    const readsResolved =
      slot === 'subframe' &&
      target !== null &&
      target.samples > 0 &&
      target.texture.magFilter === LinearFilter &&
      !this.#host.renderer.extensions.has('WEBGL_multisampled_render_to_texture');
    if (!readsResolved) return this.copy(slot, true, withDepth);
    return { color: target.texture, depth: withDepth ? this.copy(slot, false, true).depth : null };
  }

  #targetOf(slot: Slot): OutputCopy {
    return (this.#slots[slot] ??= new OutputCopy(this.#host));
  }
}
