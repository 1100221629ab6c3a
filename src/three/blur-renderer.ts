import { mat4 } from 'gl-matrix';
import { type Object3D, type Texture, UVMapping, type WebGLRenderTarget } from 'three';
import type { SceneView } from '../gl/pass-context.js';
import { InBetweens } from '../motion-blur/in-betweens.js';
import type { MotionBlur, MotionBlurFrame } from '../motion-blur/motion-blur.js';
import type { Subframe } from '../motion-blur/subframe.js';
import type { SceneTracker } from '../scene/scene-tracker.js';
import type { Bridge } from './bridge.js';
import { encodeAs, encodingOf } from './encodings.js';
import { MotionVectors } from './motion-vectors.js';
import type { SceneRenderer } from './scene-renderer.js';
import { ShadowRequests } from './shadow-requests.js';

/** Has three render the sub-frames of a `MotionBlur`. */
export class BlurRenderer {
  /** Whether the last frame had a still layer. */
  layered = false;
  readonly #tracker: SceneTracker<Object3D>;
  readonly #shadowRequests = new ShadowRequests();
  readonly #sceneRenderer: SceneRenderer;
  readonly #motionVectors: MotionVectors;
  readonly #inBetweens = new InBetweens({
    viewProjectionAt: (out, time) => mat4.copy(out, this.#tracker.at(time).viewProjection),
  });
  #bridge!: Bridge;
  #overPicture = false;
  #stillLayer = 0;
  #lastFramebuffer: WebGLFramebuffer | null = null;

  constructor(tracker: SceneTracker<Object3D>, sceneRenderer: SceneRenderer) {
    this.#tracker = tracker;
    this.#sceneRenderer = sceneRenderer;
    this.#motionVectors = new MotionVectors(tracker, sceneRenderer);
  }

  prepare(blur: MotionBlur, wantsInBetweens: boolean, stillLayer: number | null): void {
    const { renderer, scene, camera, clearsColor, shadowsRest } = this.#sceneRenderer;
    // Logarithmic depth, and several views in one render, cannot be turned back into positions.
    const possible = !renderer.capabilities.logarithmicDepthBuffer && !('isArrayCamera' in camera);
    const inBetweens = wantsInBetweens && possible ? this.#inBetweens : null;
    const fixedBackground = !clearsColor || (scene.background as Texture | null)?.mapping === UVMapping;
    if (blur.inBetweens !== inBetweens) blur.inBetweens = inBetweens;
    if (this.#inBetweens.fixedBackground !== fixedBackground) this.#inBetweens.fixedBackground = fixedBackground;
    this.#overPicture = !clearsColor;
    this.#stillLayer = stillLayer ?? 0;
    this.layered = stillLayer !== null && this.#tracker.canDrawOnce(this.#inStillLayer);
    this.#shadowRequests.find(this.#tracker.objects, renderer.shadowMap, shadowsRest);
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
      if (this.#lastFramebuffer && this.#shadowRequests.renew())
        this.#drawLastingShadows(output, this.#lastFramebuffer);
    } finally {
      bridge.leave();
    }
  }

  dispose(): void {
    this.#motionVectors.dispose();
  }

  /** A shadow map that is drawn on demand stays for later frames, so it must show this frame's own pose. */
  #drawLastingShadows(output: WebGLRenderTarget | null, spare: WebGLFramebuffer): void {
    // three still takes `spare` to be bound.
    this.#bridge.setTarget(output);
    this.#bridge.redirect(spare);
    this.#tracker.pose(0);
    this.#sceneRenderer.whole();
  }

  readonly #inStillLayer = (object: Object3D): boolean =>
    object.layers.isEnabled(this.#stillLayer) && this.#tracker.isStill(object);

  readonly #outsideStillLayer = (object: Object3D): boolean => !this.#inStillLayer(object);

  readonly #drawStill = ({ framebuffer }: SceneView): void => {
    if (this.#overPicture) this.#bridge.snapshot.paste();
    this.#bridge.redirect(framebuffer);
    this.#sceneRenderer.part(this.#inStillLayer, false);
    this.#bridge.settle();
  };

  readonly #drawSubframe = (sub: Subframe): void => {
    if (this.#overPicture && !this.layered) this.#bridge.snapshot.paste();
    this.#bridge.redirect((this.#lastFramebuffer = sub.framebuffer));
    this.#shadowRequests.renew();
    if (sub.before !== sub.after) {
      this.#motionVectors.render(sub);
    } else {
      this.#tracker.pose(sub.time);
      if (this.layered) this.#sceneRenderer.part(this.#outsideStillLayer, true);
      else this.#sceneRenderer.whole();
    }
    this.#bridge.settle();
  };
}
