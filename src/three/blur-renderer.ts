import { mat4 } from 'gl-matrix';
import { type Object3D, type Texture, UVMapping } from 'three';
import type { OffscreenScene } from '../gl/offscreen/offscreen-scene.js';
import type { Bounds } from '../gl/output/bounds.js';
import { InBetweens } from '../motion-blur/in-betweens.js';
import type { Subframe } from '../motion-blur/subframe.js';
import type { BlurHost } from '../motion-blur/subframe-renderer.js';
import { FINE_INSTANTS, METHODS } from '../plan/methods.js';
import type { Plan } from '../plan/plan.js';
import type { SceneTracker } from '../scene/scene-tracker.js';
import type { Layer } from '../scene/tracked-object.js';
import { MotionVectors } from './motion-vectors.js';
import type { SceneRenderer } from './scene-renderer.js';
import { ShadowRequests } from './shadow-requests.js';

/** Has three render the samples of a plan. */
export class BlurRenderer {
  readonly #tracker: SceneTracker<Object3D>;
  readonly #sceneRenderer: SceneRenderer;
  readonly #motionVectors: MotionVectors;
  readonly #shadowRequests = new ShadowRequests();
  readonly #inBetweens = new InBetweens({
    instants: FINE_INSTANTS,
    viewProjectionAt: (out, time) => mat4.copy(out, this.#tracker.at(time).viewProjection),
  });

  constructor(tracker: SceneTracker<Object3D>, sceneRenderer: SceneRenderer) {
    this.#tracker = tracker;
    this.#sceneRenderer = sceneRenderer;
    this.#motionVectors = new MotionVectors(tracker, sceneRenderer);
  }

  /** Null for a frame that they cannot serve. */
  get inBetweens(): InBetweens | null {
    const { renderer, scene, camera, clearsColor } = this.#sceneRenderer;
    // Logarithmic depth, and several views in one render, cannot be turned back into positions.
    if (renderer.capabilities.logarithmicDepthBuffer || 'isArrayCamera' in camera) return null;
    const fixedBackground = !clearsColor || (scene.background as Texture | null)?.mapping === UVMapping;
    if (this.#inBetweens.fixedBackground !== fixedBackground) this.#inBetweens.fixedBackground = fixedBackground;
    return this.#inBetweens;
  }

  /** `streak` is the longest in the frame. Objects outside `stillLayer` count as movers. */
  hostFor(plan: Plan, delta: number, streak: number, stillLayer: number | null): BlurHost {
    const sceneRenderer = this.#sceneRenderer;
    const { renderer, clearsColor, shadowsRest, viewport } = sceneRenderer;
    const { layers, active } = this.#tracker;
    const { layered, smeared } = METHODS[plan.method];
    const { before, after } = plan.whole;
    layers.sort({
      movers: layered,
      alsoMoves: stillLayer === null ? undefined : (object) => !object.layers.isEnabled(stillLayer),
      overlay: layered ? 'pinned' : smeared ? 'carried' : 'none',
    });
    this.#shadowRequests.find(active, renderer.shadowMap, shadowsRest);

    let drawn: Layer = 'world';
    const drawLayer = (layer: Layer) => (sub: Subframe) =>
      sceneRenderer.into(sub.framebuffer, () => {
        this.#tracker.pose(sub.time);
        if ((drawn = layer) === 'movers') return sceneRenderer.part((object) => layers.of(object) === layer);
        this.#shadowRequests.renew();
        if (layered || layers.hasOverlay) sceneRenderer.without((object) => layers.of(object) !== layer);
        else sceneRenderer.whole();
      });
    return {
      draw: drawLayer(layered ? 'movers' : 'world'),
      drawWorld: drawLayer('world'),
      bounds: layered
        ? (layers.boundMovers(before, after, streak, viewport.toArray()) as unknown as Bounds)
        : undefined,
      drawVectors: (sub, depth) =>
        sceneRenderer.into(sub.framebuffer, () => this.#motionVectors.draw(sub, depth, drawn, delta)),
      overOutput: !clearsColor,
    };
  }

  /** A shadow map that is drawn on demand stays for later frames, so it must show this frame's own pose. */
  drawLastingShadows(spare: OffscreenScene): void {
    if (!this.#shadowRequests.renew()) return;
    this.#tracker.pose(0);
    spare.draw(({ framebuffer }) => this.#sceneRenderer.into(framebuffer, () => this.#sceneRenderer.whole()));
  }

  /** Straight into the output, whose depth is the frame's. */
  drawOverlay({ whole }: Plan): void {
    const { layers } = this.#tracker;
    if (!layers.hasOverlay) return;
    this.#tracker.pose(whole.time);
    this.#sceneRenderer.part((object) => layers.of(object) === 'overlay');
  }

  dispose(): void {
    this.#motionVectors.dispose();
  }
}
