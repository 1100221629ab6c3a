import { mat4 } from 'gl-matrix';
import { type Object3D, type Texture, UVMapping } from 'three';
import type { Bounds } from '../gl/output/bounds.js';
import type { Offer } from '../motion-blur/engine-blur.js';
import { InBetweens } from '../motion-blur/in-betweens.js';
import type { Subframe } from '../motion-blur/subframe.js';
import type { BlurHost, SubframeRenderer } from '../motion-blur/subframe-renderer.js';
import { FINE_INSTANTS, type MethodName, METHODS } from '../plan/methods.js';
import type { Plan } from '../plan/plan.js';
import type { PlanSettings } from '../plan/settings.js';
import type { Motion } from '../scene/scene-motion.js';
import type { SceneTracker } from '../scene/scene-tracker.js';
import type { Layer } from '../scene/tracked-object.js';
import { exposureFor } from '../time/settings.js';
import { MotionVectors } from './motion-vectors.js';
import type { SceneRenderer } from './scene-renderer.js';
import { ShadowRequests } from './shadow-requests.js';

type Settings = PlanSettings & { stillLayer: number | null };

function methodsFor({ subframes, stillLayer }: Settings, motion: Motion, inPlace: boolean): MethodName[] {
  if (inPlace) return ['smear', 'accumulate'];
  if (subframes === 'auto')
    return (Object.keys(METHODS) as MethodName[]).filter((name) => motion.hasLayers || !METHODS[name].layered);
  // A fixed count is exact, so it takes the still layer only where that changes nothing.
  const worldRests = motion.hasLayers && motion.world + motion.lighting + motion.shadows === 0;
  return stillLayer !== null && worldRests ? ['smearMovers', 'accumulateMovers'] : ['smear', 'accumulate'];
}

/** Has three render the samples of a plan. */
export class BlurRenderer {
  readonly #tracker: SceneTracker<Object3D>;
  readonly #sceneRenderer: SceneRenderer;
  readonly #subframes: SubframeRenderer;
  readonly #motionVectors: MotionVectors;
  readonly #shadowRequests = new ShadowRequests();
  readonly #inBetweens = new InBetweens({
    instants: FINE_INSTANTS,
    viewProjectionAt: (out, time) => mat4.copy(out, this.#tracker.at(time).viewProjection),
  });

  constructor(tracker: SceneTracker<Object3D>, sceneRenderer: SceneRenderer, subframes: SubframeRenderer) {
    this.#subframes = subframes;
    this.#tracker = tracker;
    this.#sceneRenderer = sceneRenderer;
    this.#motionVectors = new MotionVectors(tracker, sceneRenderer);
  }

  offer(settings: Settings, motion: Motion, smears: boolean): Offer {
    const { delta } = this.#tracker.view;
    const streak = Math.abs((motion.pixels * exposureFor(settings, delta)) / delta) || 0;
    const oneWillDo = settings.subframes === 'auto' ? settings.minSubframes === 1 : settings.subframes === 1;
    // One draw can go into the output itself, whose stencil cannot be copied.
    const inPlace = smears && oneWillDo && this.#sceneRenderer.sharesStencil && this.#subframes.outputDepth.isPossible;
    return {
      methods: methodsFor(settings, motion, inPlace),
      inBetweens: smears ? this.#usableInBetweens() : null,
      inPlace,
      hostFor: (plan) => this.#hostFor(plan, delta, streak, settings.stillLayer, inPlace),
      finish: (plan) => this.#finish(plan),
    };
  }

  dispose(): void {
    this.#motionVectors.dispose();
  }

  /** Null for a frame that they cannot serve. */
  #usableInBetweens(): InBetweens | null {
    const { renderer, scene, camera, keeps } = this.#sceneRenderer;
    // Logarithmic depth, and several views in one render, cannot be turned back into positions.
    if (renderer.capabilities.logarithmicDepthBuffer || 'isArrayCamera' in camera) return null;
    const fixedBackground = keeps.color || (scene.background as Texture | null)?.mapping === UVMapping;
    if (this.#inBetweens.fixedBackground !== fixedBackground) this.#inBetweens.fixedBackground = fixedBackground;
    return this.#inBetweens;
  }

  /** `streak` is the longest in the frame. Objects outside `stillLayer` count as movers. */
  #hostFor(plan: Plan, delta: number, streak: number, stillLayer: number | null, inPlace: boolean): BlurHost {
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
      inPlace,
    };
  }

  #finish({ whole }: Plan): void {
    const sceneRenderer = this.#sceneRenderer;
    const { layers } = this.#tracker;
    const drawMore = (time: number, shown: boolean, render: () => void): void =>
      this.#subframes.drawMore(({ framebuffer }) => {
        this.#tracker.pose(time);
        sceneRenderer.into(framebuffer, render);
      }, shown);
    if (layers.hasOverlay)
      drawMore(whole.time, true, () => sceneRenderer.part((object) => layers.of(object) === 'overlay'));
    // A shadow map that is drawn on demand stays for later frames, so it must show this frame's own pose.
    if (this.#shadowRequests.renew()) drawMore(0, false, () => sceneRenderer.whole());
  }
}
