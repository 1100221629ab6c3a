import { type Texture, UVMapping, type WebGLRenderTarget } from 'three';
import type { SceneView } from '../gl/pass-context.js';
import { InBetweens } from '../motion-blur/in-betweens.js';
import type { MotionBlur, MotionBlurFrame } from '../motion-blur/motion-blur.js';
import type { Subframe } from '../motion-blur/subframe.js';
import type { Bridge } from './bridge.js';
import { viewProjectionOf } from './camera-view.js';
import { encodeAs, encodingOf } from './encodings.js';
import type { Lights } from './lights.js';
import { MotionData } from './motion-data.js';
import type { SceneMemory } from './scene-memory.js';
import type { SceneRenderer } from './scene-renderer.js';
import { StillLayer } from './still-layer.js';

/** Has three render the sub-frames of a `MotionBlur`. */
export class BlurRenderer {
  /** Whether the last frame had a still layer. */
  layered = false;
  readonly #memory: SceneMemory;
  readonly #lights: Lights;
  readonly #sceneRenderer: SceneRenderer;
  readonly #still: StillLayer;
  readonly #motionData: MotionData;
  readonly #inBetweens = new InBetweens({
    viewProjectionAt: (out, time) => {
      this.#memory.pose(time);
      viewProjectionOf(out, this.#sceneRenderer.camera);
    },
  });
  #bridge!: Bridge;
  #overPicture = false;
  #lastFramebuffer: WebGLFramebuffer | null = null;

  constructor(memory: SceneMemory, lights: Lights, sceneRenderer: SceneRenderer) {
    this.#memory = memory;
    this.#lights = lights;
    this.#sceneRenderer = sceneRenderer;
    this.#still = new StillLayer(memory);
    this.#motionData = new MotionData(memory, sceneRenderer);
  }

  prepare(blur: MotionBlur, wantsInBetweens: boolean, stillLayer: number | null): void {
    const { renderer, scene, camera, clearsColor } = this.#sceneRenderer;
    // Logarithmic depth, and several views in one render, cannot be turned back into positions.
    const possible = !renderer.capabilities.logarithmicDepthBuffer && !('isArrayCamera' in camera);
    const inBetweens = wantsInBetweens && possible ? this.#inBetweens : null;
    const fixedBackground = !clearsColor || (scene.background as Texture | null)?.mapping === UVMapping;
    if (blur.inBetweens !== inBetweens) blur.inBetweens = inBetweens;
    if (this.#inBetweens.fixedBackground !== fixedBackground) this.#inBetweens.fixedBackground = fixedBackground;
    this.#overPicture = !clearsColor;
    this.layered = stillLayer !== null && this.#still.choose(stillLayer, camera, renderer);
  }

  render(bridge: Bridge, blur: MotionBlur, frame: MotionBlurFrame, output: WebGLRenderTarget | null): void {
    this.#bridge = bridge;
    encodeAs(blur, encodingOf(output));
    this.#lastFramebuffer = null;
    bridge.enter(output);
    try {
      if (this.#overPicture) bridge.snapshot.take();
      blur.render(frame, this.#drawSubframe, this.layered ? this.#drawStill : undefined);
      if (blur.depthTexture) bridge.transfer.writeDepth(blur.depthTexture);
      if (this.#lastFramebuffer && this.#lights.renewRequests())
        this.#drawLastingShadows(output, this.#lastFramebuffer);
    } finally {
      bridge.leave();
    }
  }

  dispose(): void {
    this.#motionData.dispose();
  }

  /** A shadow map that is drawn on demand stays for later frames, so it must show this frame's own pose. */
  #drawLastingShadows(output: WebGLRenderTarget | null, spare: WebGLFramebuffer): void {
    // three still takes `spare` to be bound.
    this.#bridge.setTarget(output);
    this.#bridge.redirect(spare);
    this.#memory.pose(0);
    this.#sceneRenderer.whole();
  }

  readonly #drawStill = ({ framebuffer }: SceneView): void => {
    if (this.#overPicture) this.#bridge.snapshot.paste();
    this.#bridge.redirect(framebuffer);
    this.#sceneRenderer.part(this.#still.has, false);
    this.#bridge.settle();
  };

  readonly #drawSubframe = (sub: Subframe): void => {
    if (this.#overPicture && !this.layered) this.#bridge.snapshot.paste();
    this.#bridge.redirect((this.#lastFramebuffer = sub.framebuffer));
    this.#lights.renewRequests();
    if (sub.before !== sub.after) {
      this.#motionData.render(sub);
    } else {
      this.#memory.pose(sub.time);
      if (this.layered) this.#sceneRenderer.part(this.#still.lacks, true);
      else this.#sceneRenderer.whole();
    }
    this.#bridge.settle();
  };
}
