import { offscreenInfos } from '../output/framebuffer-info.js';
import type { Interceptor } from '../state/intercept.js';
import type { StateTracker, Translation } from '../state/state-tracker.js';

/** A pass's framebuffer, while a draw function takes it for the canvas. */
export interface CanvasLike {
  readonly framebuffer: WebGLFramebuffer | null;
  readonly drawBuffers: readonly GLenum[];
  /** Set when the game has switched its draw or read buffer off. */
  buffersOff: boolean;
  /** Calls `read` with something bound for reading that allows what the canvas does. */
  readonly asReadable: (read: () => void) => void;
}

const READERS = ['readPixels', 'copyTexImage2D', 'copyTexSubImage2D', 'copyTexSubImage3D'] as const;

/** Has the game's calls about the default framebuffer reach the stand-in. */
export class DefaultFramebuffer implements Translation {
  standIn: CanvasLike | null = null;

  constructor(readonly state: StateTracker) {}

  readonly interceptor: Interceptor<WebGL2RenderingContext> = (inner) => {
    const { state } = this;
    const { gl } = state;
    const current = (): CanvasLike | null => (state.gameCalls && this.standIn?.framebuffer ? this.standIn : null);
    const boundAs = (target: GLenum): CanvasLike | null =>
      current()?.framebuffer === (target === gl.READ_FRAMEBUFFER ? state.readFramebuffer : state.drawFramebuffer)
        ? this.standIn
        : null;
    const takenAsClear = (color: ArrayLike<number>): boolean =>
      state.gameCalls && state.writesColor && offscreenInfos.get(state.drawFramebuffer!)?.onClear?.(color) === true;
    const readers = READERS.map((name) => [
      name,
      function (this: unknown, ...call: unknown[]) {
        const read = (): void => void Reflect.apply(Reflect.get(inner, name), this, call);
        const standIn = boundAs(gl.READ_FRAMEBUFFER);
        if (standIn) standIn.asReadable(read);
        else read();
      },
    ]);
    return {
      ...(Object.fromEntries(readers) as object),
      bindFramebuffer(target, framebuffer) {
        inner.bindFramebuffer.call(this, target, framebuffer ?? current()?.framebuffer ?? null);
      },
      drawBuffers(buffers: GLenum[]) {
        const standIn = boundAs(gl.DRAW_FRAMEBUFFER);
        if (standIn && !buffers[0]) standIn.buffersOff = true;
        inner.drawBuffers.call(this, standIn && buffers[0] === gl.BACK ? standIn.drawBuffers : buffers);
      },
      readBuffer(buffer) {
        const standIn = boundAs(gl.READ_FRAMEBUFFER);
        if (standIn && !buffer) standIn.buffersOff = true;
        inner.readBuffer.call(this, standIn && buffer === gl.BACK ? gl.COLOR_ATTACHMENT0 : buffer);
      },
      invalidateFramebuffer(target, buffers: GLenum[]) {
        // The pass may still need what the game is done with, such as the depth for in-betweens.
        if (!boundAs(target)) inner.invalidateFramebuffer.call(this, target, buffers);
      },
      clear(buffers) {
        const taken = buffers & gl.COLOR_BUFFER_BIT && takenAsClear(state.clearColor.values);
        inner.clear.call(this, taken ? buffers & ~gl.COLOR_BUFFER_BIT : buffers);
      },
      clearBufferfv(buffer, index, values: Float32List, offset = 0) {
        if (buffer === gl.COLOR && index === 0 && takenAsClear(offset ? values.slice(offset) : values)) return;
        inner.clearBufferfv.call(this, buffer, index, values, offset);
      },
    };
  };
}
