import type { Object3D } from 'three';
import { METHODS } from '../plan/methods.js';
import { keepDeadline, type Plan } from '../plan/plan.js';
import { Look } from '../scene/scene-graph.js';
import type { SceneTracker } from '../scene/scene-tracker.js';
import type { Host } from './host.js';
import type { Output } from './output.js';
import type { Picture } from './output-copy.js';
import { RunningAverage } from './running-average.js';
import { SceneBuffers } from './scene-buffers.js';
import { SceneRenderer } from './scene-renderer.js';
import { ShadowRequests } from './shadow-requests.js';
import { Smear } from './smear.js';
import { sliceOf, VelocityBuffer } from './velocity-buffer.js';

/** What a plan is drawn with. */
export interface BlurFrame {
  readonly output: Output;
  /** What is drawn once, over the finished blur. */
  readonly overlay: ReadonlySet<Object3D>;
  /** Under a layered method, the objects outside this layer of three count as movers. */
  readonly stillLayer: number | null;
  /** Milliseconds that the frame has taken the CPU so far, or 0 if it is not timed. */
  elapsed(): number;
}

/** Draws the samples of a plan. By default there is one, at the frame's own time, and nothing is posed. */
export class BlurRenderer {
  readonly sceneRenderer: SceneRenderer;
  readonly buffers: SceneBuffers;
  readonly velocities: VelocityBuffer;
  readonly smear: Smear;
  readonly average: RunningAverage;
  readonly #host: Host;
  readonly #tracker: SceneTracker<Object3D>;
  readonly #shadowRequests = new ShadowRequests();

  constructor(host: Host, tracker: SceneTracker<Object3D>) {
    this.#host = host;
    this.#tracker = tracker;
    this.sceneRenderer = new SceneRenderer(host);
    this.buffers = new SceneBuffers(host);
    this.velocities = new VelocityBuffer(host, tracker);
    this.smear = new Smear(host);
    this.average = new RunningAverage(host);
  }

  draw(plan: Plan, frame: BlurFrame): void {
    const { sceneRenderer, buffers } = this;
    const { output, overlay } = frame;
    const host = this.#host;
    const tracker = this.#tracker;
    const { layered, smeared } = METHODS[plan.method];
    const { keeps } = sceneRenderer;
    const average = plan.count > 1 || !smeared ? this.average : null;
    const isMover = (object: Object3D): boolean => this.#isMover(object, frame);
    const isPosed = average !== null || plan.whole.time !== 0;
    sceneRenderer.shadowsRest = !isPosed || tracker.motion.shadowsRest;
    this.#shadowRequests.find(tracker.active, host.renderer.shadowMap, sceneRenderer.shadowsRest);
    buffers.beginFrame(output, !keeps.color && !keeps.depth);
    average?.beginFrame(output, plan.count);

    // What the game drew before the pass lies under every sub-frame, and does not move with the camera.
    const restores = average !== null && (keeps.color || keeps.depth);
    const marksEarlier = smeared && keeps.depth && tracker.viewMoves;
    const before = restores || marksEarlier ? buffers.copy('before', restores, true) : null;
    const still = layered ? this.#renderStillLayer(plan, frame, isMover) : null;

    let keyDepth: Picture['depth'] = null;
    for (const [step, sample] of plan.samples.entries()) {
      const slice = smeared ? sliceOf(tracker, sample) : null;
      tracker.pose(sample.time);

      const start = still ?? (restores && step > 0 ? before : null);
      const picture = buffers.render(
        sample.key && !sample.last ? 'key' : 'subframe',
        start,
        smeared || sample.key,
        () => {
          if (still) return sceneRenderer.part(isMover);
          this.#shadowRequests.renew();
          sceneRenderer.whole(overlay);
        },
      );
      if (sample.key) keyDepth = picture.depth;
      if (!smeared) keepDeadline(plan, step + 1, frame.elapsed());

      host.drawing(() => {
        if (!slice) average!.add(picture.color, sample.weight);
        else {
          const velocities = this.velocities.draw(
            slice,
            picture.depth,
            marksEarlier ? before!.depth : null,
            overlay,
            this.smear.moverTiles,
          );
          const cameras = slice.instants.map(({ viewProjection }) => viewProjection);
          const background = still?.color ?? null;
          this.smear.draw({ picture, sample, velocities, cameras, background }, average, buffers.inPlace);
        }
        if (sample.last) average?.show(keyDepth);
      });
    }
    this.#finish(plan, frame, average !== null);
  }

  #isMover(object: Object3D, { overlay, stillLayer }: BlurFrame): boolean {
    const tracked = this.#tracker.find(object);
    if (!tracked || overlay.has(object)) return false;
    // All that is see-through is redrawn, so that it keeps its order.
    const isRedrawn = tracked.look & Look.LATE || (tracked.moves && tracked.look & Look.OPAQUE);
    return Boolean(isRedrawn) || (stillLayer !== null && !object.layers.isEnabled(stillLayer));
  }

  /** The movers' shadows are in it, as they are at the middle of the exposure. */
  #renderStillLayer({ whole }: Plan, { overlay }: BlurFrame, isMover: (object: Object3D) => boolean): Picture {
    this.#tracker.pose(whole.time);
    return this.buffers.render('still', null, true, () => this.sceneRenderer.whole(overlay, isMover));
  }

  #finish({ whole }: Plan, { output, overlay }: BlurFrame, wroteDepth: boolean): void {
    const { sceneRenderer, buffers } = this;
    output.bind();
    if (overlay.size === 0) this.#host.resolve(wroteDepth);
    else {
      this.#tracker.pose(whole.time);
      sceneRenderer.part((object) => overlay.has(object));
    }
    // A shadow map that is drawn on demand stays for later frames, so it must show this frame's own pose.
    if (!this.#shadowRequests.renew()) return;
    this.#tracker.pose(0);
    buffers.renderUnseen(() => sceneRenderer.whole());
  }
}
