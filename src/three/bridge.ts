import {
  Camera,
  LessEqualDepth,
  NormalBlending,
  Scene,
  SRGBColorSpace,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import type { EncodingSettings } from '../gl/encoding.js';
import { Transfer } from './transfer.js';

/** The same way in that three's WebXR support takes, to draw into a framebuffer that three did not make. */
interface Internals {
  setRenderTargetFramebuffer(target: WebGLRenderTarget, framebuffer: WebGLFramebuffer): void;
}

type Target = WebGLRenderTarget & { isXRRenderTarget?: boolean };

/** Whether three tone-maps and encodes what it draws to `target`. Null is the canvas. */
function takesDisplayValues(target: Target | null): boolean {
  return target === null || target.isXRRenderTarget === true;
}

/** The encoding of a pass that lets three draw what it would have drawn to `target`. */
export function inputFor(target: WebGLRenderTarget | null): EncodingSettings['input'] {
  // The core keeps values above 1 where the destination can hold them.
  return takesDisplayValues(target) ? 'display' : 'linear';
}

export function outputFor(renderer: WebGLRenderer, target: WebGLRenderTarget | null): EncodingSettings['output'] {
  return takesDisplayValues(target) && renderer.outputColorSpace === SRGBColorSpace ? 'display' : 'linear';
}

/** The GL texture of a target that three has drawn to. */
export function textureOf(renderer: WebGLRenderer, target: WebGLRenderTarget): WebGLTexture {
  return (renderer.properties.get(target.texture) as { __webglTexture: WebGLTexture }).__webglTexture;
}

/** Lets a core pass and three share a context: three draws into the pass's framebuffers, and its state cache stays true. */
export class Bridge {
  readonly gl: WebGL2RenderingContext;
  readonly transfer: Transfer;
  readonly #proxy: Target = new WebGLRenderTarget(1, 1);
  readonly #nothing = new Scene();
  readonly #anyCamera = new Camera();
  #target: WebGLRenderTarget | null = null;

  constructor(
    owner: string,
    readonly renderer: WebGLRenderer,
  ) {
    this.gl = renderer.getContext() as WebGL2RenderingContext;
    this.transfer = new Transfer(owner, this.gl);
    Object.assign(this.#anyCamera, { updateProjectionMatrix() {} });
  }

  /** Binds `target` for a core pass. `leave` must follow. */
  enter(target: WebGLRenderTarget | null): void {
    const { renderer, gl } = this;
    const proxy = this.#proxy;
    renderer.setRenderTarget((this.#target = target));
    this.settle();

    proxy.isXRRenderTarget = takesDisplayValues(target);
    proxy.texture.colorSpace = target ? target.texture.colorSpace : renderer.outputColorSpace;
    proxy.width = target?.width ?? gl.drawingBufferWidth;
    proxy.height = target?.height ?? gl.drawingBufferHeight;
    renderer.getCurrentViewport(proxy.viewport);
    proxy.scissorTest = target?.scissorTest ?? renderer.getScissorTest();
    if (target) proxy.scissor.copy(target.scissor);
    else renderer.getScissor(proxy.scissor).multiplyScalar(renderer.getPixelRatio()).round();
  }

  /** In a core pass's callback: makes its framebuffer three's render target. Call `settle` after drawing. */
  redirect(framebuffer: WebGLFramebuffer): void {
    (this.renderer as unknown as Internals).setRenderTargetFramebuffer(this.#proxy, framebuffer);
    this.renderer.setRenderTarget(this.#proxy);
  }

  /** A core pass restores some state from a copy, so three must always hand it over with the same values. */
  settle(): void {
    const { state } = this.renderer;
    state.buffers.color.setMask(true);
    state.buffers.depth.setMask(true);
    state.buffers.depth.setFunc(LessEqualDepth);
    state.buffers.stencil.setMask(0xff);
    (state.setBlending as (blending: number) => void)(NormalBlending);
  }

  leave(): void {
    const { renderer } = this;
    renderer.setRenderTarget(this.#target);
    if (this.#target && this.#target.samples > 0) {
      // three resolves a multisampled target only at the end of a render.
      const { autoClear, info } = renderer;
      const { autoReset } = info;
      renderer.autoClear = info.autoReset = false;
      renderer.render(this.#nothing, this.#anyCamera);
      renderer.autoClear = autoClear;
      info.autoReset = autoReset;
    }
  }
}
