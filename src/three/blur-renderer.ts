import { mat4 } from 'gl-matrix';
import { type Object3D, type Texture, UVMapping } from 'three';
import { CopyProgram } from '../gl/copy.js';
import type { OffscreenScene, SceneView } from '../gl/offscreen/offscreen-scene.js';
import type { PassContext } from '../gl/pass-context.js';
import { InBetweens } from '../motion-blur/in-betweens.js';
import type { BlurHost } from '../motion-blur/resolver.js';
import type { Subframe } from '../motion-blur/subframe.js';
import type { SceneTracker } from '../scene/scene-tracker.js';
import { MotionVectors } from './motion-vectors.js';
import type { SceneRenderer } from './scene-renderer.js';
import { ShadowRequests } from './shadow-requests.js';

/** Has three render the samples of a plan. */
export class BlurRenderer {
  readonly #context: PassContext;
  readonly #tracker: SceneTracker<Object3D>;
  readonly #sceneRenderer: SceneRenderer;
  readonly #motionVectors: MotionVectors;
  readonly #copy: CopyProgram;
  readonly #shadowRequests = new ShadowRequests();
  readonly #inBetweens = new InBetweens({
    viewProjectionAt: (out, time) => mat4.copy(out, this.#tracker.at(time).viewProjection),
  });
  /** Null in a frame that has none. */
  #stillLayer: number | null = null;

  constructor(context: PassContext, tracker: SceneTracker<Object3D>, sceneRenderer: SceneRenderer) {
    this.#context = context;
    this.#tracker = tracker;
    this.#sceneRenderer = sceneRenderer;
    this.#motionVectors = new MotionVectors(tracker, sceneRenderer);
    this.#copy = new CopyProgram(context);
  }

  /** After `begin`. Null for a frame that they cannot serve. */
  get inBetweens(): InBetweens | null {
    const { renderer, scene, camera, clearsColor } = this.#sceneRenderer;
    // Logarithmic depth, and several views in one render, cannot be turned back into positions.
    if (this.#stillLayer !== null || renderer.capabilities.logarithmicDepthBuffer || 'isArrayCamera' in camera)
      return null;
    const fixedBackground = !clearsColor || (scene.background as Texture | null)?.mapping === UVMapping;
    if (this.#inBetweens.fixedBackground !== fixedBackground) this.#inBetweens.fixedBackground = fixedBackground;
    return this.#inBetweens;
  }

  begin(stillLayer: number | null): BlurHost {
    const { renderer, clearsColor, shadowsRest } = this.#sceneRenderer;
    this.#stillLayer = stillLayer;
    if (stillLayer !== null && !this.#tracker.canDrawOnce(this.#inStillLayer)) this.#stillLayer = null;
    this.#shadowRequests.find(this.#tracker.objects, renderer.shadowMap, shadowsRest);
    return {
      draw: this.#draw,
      drawStill: this.#stillLayer === null ? undefined : this.#drawStill,
      overOutput: !clearsColor,
    };
  }

  /** Leaves what a plain render would have left besides its colour. */
  finish(scene: OffscreenScene): void {
    const { output, state, scissored } = this.#context;
    output.bind(output.framebuffer);
    state.switchTo('SCISSOR_TEST', scissored);
    if (scene.depthTexture) this.#copy.draw(null, scene.depthTexture);
    // A shadow map that is drawn on demand stays for later frames, so it must show this frame's own pose.
    if (!this.#shadowRequests.renew()) return;
    this.#tracker.pose(0);
    scene.draw(({ framebuffer }) => this.#sceneRenderer.into(framebuffer, () => this.#sceneRenderer.whole()));
  }

  dispose(): void {
    this.#motionVectors.dispose();
  }

  readonly #inStillLayer = (object: Object3D): boolean =>
    object.layers.isEnabled(this.#stillLayer!) && this.#tracker.isStill(object);

  readonly #drawStill = ({ framebuffer }: SceneView): void =>
    this.#sceneRenderer.into(framebuffer, () => this.#sceneRenderer.part(this.#inStillLayer, false));

  readonly #draw = (sub: Subframe): void =>
    this.#sceneRenderer.into(sub.framebuffer, () => {
      this.#shadowRequests.renew();
      if (sub.before !== sub.after) return this.#motionVectors.render(sub);
      this.#tracker.pose(sub.time);
      if (this.#stillLayer === null) this.#sceneRenderer.whole();
      else this.#sceneRenderer.part((object) => !this.#inStillLayer(object), true);
    });
}
