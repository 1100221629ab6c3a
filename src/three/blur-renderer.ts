import { mat4 } from 'gl-matrix';
import { type Object3D, type Texture, UVMapping } from 'three';
import type { Bounds } from '../gl/output/bounds.js';
import { InBetweens } from '../motion-blur/in-betweens.js';
import type { Subframe } from '../motion-blur/subframe.js';
import type { BlurHost, SubframeRenderer } from '../motion-blur/subframe-renderer.js';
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
    const { renderer, scene, camera, keeps } = this.#sceneRenderer;
    // Logarithmic depth, and several views in one render, cannot be turned back into positions.
    if (renderer.capabilities.logarithmicDepthBuffer || 'isArrayCamera' in camera) return null;
    const fixedBackground = keeps.color || (scene.background as Texture | null)?.mapping === UVMapping;
    if (this.#inBetweens.fixedBackground !== fixedBackground) this.#inBetweens.fixedBackground = fixedBackground;
    return this.#inBetweens;
  }

  /** `streak` is the longest in the frame. Objects outside `stillLayer` count as movers. */
  hostFor(plan: Plan, delta: number, streak: number, stillLayer: number | null, inPlace: boolean): BlurHost {
    const sceneRenderer = this.#sceneRenderer;
    const { renderer, keeps, shadowsRest, viewport } = sceneRenderer;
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
      keeps,
      inPlace: inPlace && smeared,
    };
  }

  /** After the plan is resolved. */
  finish({ whole }: Plan, subframes: SubframeRenderer): void {
    const sceneRenderer = this.#sceneRenderer;
    const { layers } = this.#tracker;
    const drawMore = (time: number, shown: boolean, render: () => void): void =>
      subframes.drawMore(({ framebuffer }) => {
        this.#tracker.pose(time);
        sceneRenderer.into(framebuffer, render);
      }, shown);
    if (layers.hasOverlay)
      drawMore(whole.time, true, () => sceneRenderer.part((object) => layers.of(object) === 'overlay'));
    // A shadow map that is drawn on demand stays for later frames, so it must show this frame's own pose.
    if (this.#shadowRequests.renew()) drawMore(0, false, () => sceneRenderer.whole());
  }

  dispose(): void {
    this.#motionVectors.dispose();
  }
}
