import { type Texture, UnsignedInt248Type, UnsignedIntType } from 'three';
import type { Host } from './host.js';
import type { Output } from './output.js';
import { type DepthLayout, Target } from './target.js';

/** A rendered picture. It has no depth if the output has none, or has it in a format that cannot be copied. */
export interface Picture {
  readonly color: Texture | null;
  readonly depth: Texture | null;
}

/** A blit needs the exact format, and a browser does not say whether its canvas has stencil bits beside the depth. */
const CANVAS_DEPTHS: readonly DepthLayout[] = [
  { type: UnsignedInt248Type, stencil: true },
  { type: UnsignedIntType, stencil: false },
];

const canvasDepths = new WeakMap<Host, DepthLayout | null>();

/** A target that can also take a copy of what the output holds, with its samples resolved. */
export class OutputCopy extends Target {
  readonly #host: Host;

  constructor(host: Host) {
    super(host);
    this.#host = host;
  }

  /** Leaves the output bound. */
  take(output: Output, withColor: boolean, withDepth: boolean): Picture {
    const { gl, renderer } = this.#host;
    const depth = withDepth && output.hasDepth ? this.#depthLayoutOf(output) : null;
    // A resolving blit needs the canvas's exact colour format, which the browser hides. three's copy does not.
    const blitsColor = withColor && output.target !== null;
    this.#blit(output, depth, (blitsColor ? gl.COLOR_BUFFER_BIT : 0) | (depth ? gl.DEPTH_BUFFER_BIT : 0));
    if (withColor && !blitsColor) renderer.copyFramebufferToTexture(this.texture as never);
    return { color: withColor ? this.texture : null, depth: this.depthTexture };
  }

  #depthLayoutOf(output: Output): DepthLayout | null {
    const host = this.#host;
    const { gl } = host;
    if (output.target) return output.depth;
    // Only GL's error tells which format fits. Reading that stalls, so the answer is kept.
    const fits = (layout: DepthLayout): boolean => {
      gl.getError();
      this.#blit(output, layout, gl.DEPTH_BUFFER_BIT);
      return gl.getError() === gl.NO_ERROR;
    };
    if (!canvasDepths.has(host)) canvasDepths.set(host, CANVAS_DEPTHS.find(fits) ?? null);
    return canvasDepths.get(host)!;
  }

  /** three has no call that copies depth out of a canvas or a renderbuffer. The bindings end as three believes them to be. */
  #blit(output: Output, depth: DepthLayout | null, buffers: GLbitfield): void {
    const { gl } = this.#host;
    const { left, bottom, right, top } = output.region;
    const bound = (): WebGLFramebuffer | null =>
      gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    this.bind(output, output.color, depth);
    const to = bound();
    output.bind();
    if (!buffers) return;
    const from = bound();
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to);
    gl.blitFramebuffer(left, bottom, right, top, left, bottom, right, top, buffers, gl.NEAREST);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, from);
  }
}
