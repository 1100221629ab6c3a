import { offscreenInfos } from '../output/framebuffer-info.js';
import type { PassContext } from '../pass-context.js';
import { RenderTarget } from '../render-target.js';
import { DefaultFramebuffer, type CanvasLike } from './default-framebuffer.js';
import { FIRST_BUFFER } from './draw-buffers.js';

/** Has a pass's framebuffer take the place of the canvas, for the length of a draw function. */
export class StandIn implements CanvasLike {
  framebuffer: WebGLFramebuffer | null = null;
  drawBuffers = FIRST_BUFFER;
  buffersOff = false;
  readonly #context: PassContext;
  readonly #resolved: RenderTarget;
  readonly #bytes: RenderTarget;

  constructor(context: PassContext) {
    this.#context = context;
    this.#resolved = new RenderTarget(context.resources);
    this.#bytes = new RenderTarget(context.resources);
  }

  /** Calls `draw` under the game's own state, with `framebuffer` bound. */
  around<View>(framebuffer: WebGLFramebuffer | null, draw: (view: View) => unknown, view: View): unknown {
    const { output, state } = this.#context;
    const redirect = state.translation(DefaultFramebuffer);
    const outer = redirect.standIn;
    this.framebuffer = framebuffer;
    state.giveBack();
    output.bindForScene(framebuffer);
    redirect.standIn = this;
    try {
      return draw(view);
    } finally {
      redirect.standIn = outer;
    }
  }

  /** After the draw function, as the pass needs the buffers that the game may have switched off. */
  switchBuffersOn(): void {
    const { gl } = this.#context;
    if (!this.buffersOff) return;
    this.buffersOff = false;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.drawBuffers(this.drawBuffers);
    gl.readBuffer(gl.COLOR_ATTACHMENT0);
  }

  /** A canvas can be read with MSAA too, and as bytes. */
  asReadable(read: () => void): void {
    const { gl, output, state } = this.#context;
    const info = offscreenInfos.get(this.framebuffer!);
    const converts = info?.format === 'rgba16f' && !info.unclamped;
    if (!info?.samples && !converts) return read();
    const { drawFramebuffer } = state;
    let { framebuffer } = this;
    const copyTo = (target: RenderTarget): void => {
      output.blit(framebuffer, target.framebuffer, gl.COLOR_BUFFER_BIT, output.visible);
      framebuffer = target.framebuffer;
    };
    state.borrow();
    if (info.samples) copyTo(this.#resolved.ensure(info.format!, output));
    if (converts) copyTo(this.#bytes.ensure('rgba8', output));
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, drawFramebuffer);
    state.giveBack();
    read();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.framebuffer);
  }
}
