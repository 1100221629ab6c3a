import { Camera, LessEqualDepth, NormalBlending, Scene, type WebGLRenderer, WebGLRenderTarget } from 'three';
import { offscreenInfos } from '../gl/output/framebuffer-info.js';
import { type FlaggedTarget, takesDisplayValues } from './encodings.js';
import { Snapshot } from './snapshot.js';
import { Transfer } from './transfer.js';

/** The same way in that three's WebXR support takes, to draw into a framebuffer that three did not make. */
interface Internals {
  setRenderTargetFramebuffer(target: WebGLRenderTarget, framebuffer: WebGLFramebuffer): void;
}

/** The GL texture of a target that three has drawn to. */
export function textureOf(renderer: WebGLRenderer, target: WebGLRenderTarget): WebGLTexture {
  return (renderer.properties.get(target.texture) as { __webglTexture: WebGLTexture }).__webglTexture;
}

/** Lets a core pass and three share a context: three draws into the pass's framebuffers, and its state cache stays true. */
export class Bridge {
  readonly gl: WebGL2RenderingContext;
  readonly transfer: Transfer;
  readonly snapshot: Snapshot;
  readonly #resolved: Snapshot;
  readonly #proxy: FlaggedTarget = new WebGLRenderTarget(1, 1);
  readonly #nothing = new Scene();
  readonly #anyCamera = new Camera();
  #target: WebGLRenderTarget | null = null;
  #gamesTarget: WebGLRenderTarget | null = null;
  #face = 0;
  #level = 0;
  #threesCopy!: WebGLRenderer['copyFramebufferToTexture'];

  constructor(
    owner: string,
    readonly renderer: WebGLRenderer,
  ) {
    this.gl = renderer.getContext() as WebGL2RenderingContext;
    this.transfer = new Transfer(owner, this.gl);
    this.snapshot = new Snapshot(owner, this.gl);
    this.#resolved = new Snapshot(owner, this.gl);
    Object.assign(this.#anyCamera, { updateProjectionMatrix() {} });
  }

  get bytes(): number {
    return this.snapshot.context.resources.bytes + this.#resolved.context.resources.bytes;
  }

  /** Begins a frame, and returns the target that the game has set. */
  begin(): WebGLRenderTarget | null {
    this.#face = this.renderer.getActiveCubeFace();
    this.#level = this.renderer.getActiveMipmapLevel();
    return (this.#gamesTarget = this.renderer.getRenderTarget());
  }

  setTarget(target: WebGLRenderTarget | null): void {
    if (target === this.#gamesTarget) this.renderer.setRenderTarget(target, this.#face, this.#level);
    else this.renderer.setRenderTarget(target);
  }

  dispose(): void {
    this.transfer.dispose();
    this.snapshot.context.resources.dispose();
    this.#resolved.context.resources.dispose();
  }

  /** Binds `target` for a core pass. `leave` must follow. */
  enter(target: WebGLRenderTarget | null): void {
    const { renderer, gl } = this;
    const proxy = this.#proxy;
    this.setTarget((this.#target = target));
    this.#threesCopy = Reflect.get(renderer, 'copyFramebufferToTexture');
    renderer.copyFramebufferToTexture = this.#copyResolved;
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
    renderer.copyFramebufferToTexture = this.#threesCopy;
    this.setTarget(this.#target);
    if (this.#target && (this.#target.samples > 0 || this.#target.texture.generateMipmaps)) {
      // three resolves a target's samples, and makes its mipmaps, only at the end of a render.
      const { autoClear, info } = renderer;
      const { autoReset } = info;
      renderer.autoClear = info.autoReset = false;
      renderer.render(this.#nothing, this.#anyCamera);
      renderer.autoClear = autoClear;
      info.autoReset = autoReset;
    }
  }

  /** Lens flares copy from the framebuffer. A multisampled canvas allows that, and a multisampled framebuffer does not. */
  readonly #copyResolved: WebGLRenderer['copyFramebufferToTexture'] = (...args) => {
    const { gl, renderer } = this;
    const framebuffer = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer;
    if (offscreenInfos.get(framebuffer)?.samples) {
      this.settle();
      this.#resolved.take();
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#resolved.copy.framebuffer);
    }
    this.#threesCopy.apply(renderer, args);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  };
}
