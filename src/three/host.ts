import { Camera, Scene, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import type { EncodingSettings } from '../gl/output/encoding.js';
import { PassContext } from '../gl/pass-context.js';
import { checkHooks } from './hooks.js';

/** Lets a pass draw to three's render targets. */
export class Host {
  readonly context: PassContext;
  readonly #nothing = new Scene();
  readonly #anyCamera = Object.assign(new Camera(), { updateProjectionMatrix() {} });
  #gamesTarget: WebGLRenderTarget | null = null;
  #face = 0;
  #level = 0;

  constructor(
    owner: string,
    readonly renderer: WebGLRenderer,
  ) {
    checkHooks(owner, renderer);
    this.context = new PassContext(owner, renderer.getContext() as WebGL2RenderingContext);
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

  /** Runs `body` in the pass's context, with `target` as its output. `keepsDepth` says that it writes only colour. */
  run(
    target: WebGLRenderTarget | null,
    encoding: Partial<EncodingSettings>,
    body: () => void,
    keepsDepth = false,
  ): void {
    const { renderer } = this;
    this.setTarget(target);
    try {
      this.context.run(encoding, body);
    } finally {
      this.setTarget(target);
    }
    if (!target || !(target.samples > 0 || target.texture.generateMipmaps)) return;

    // three resolves a target's samples, and makes its mipmaps, only at the end of a render.
    const { resolveDepthBuffer } = target;
    target.resolveDepthBuffer &&= !keepsDepth;
    renderOver(renderer, this.#nothing, this.#anyCamera);
    target.resolveDepthBuffer = resolveDepthBuffer;
  }
}

/** A render that does not clear the target, nor the counts in `renderer.info`. */
export function renderOver(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
  const { autoClear, info } = renderer;
  const { autoReset } = info;
  renderer.autoClear = info.autoReset = false;
  try {
    renderer.render(scene, camera);
  } finally {
    renderer.autoClear = autoClear;
    info.autoReset = autoReset;
  }
}
