import type { Container } from 'pixi.js';
import type { PassContext } from '../gl/pass-context.js';
import type { BlurHost } from '../motion-blur/subframe-renderer.js';
import type { FlatTracker } from '../scene/flat/flat-tracker.js';
import { FlatWorld } from '../stages/flat-world.js';
import type { Offer } from './engine-blur.js';
import type { PixiFrame } from './frame-loop.js';
import { updateWorldTransforms } from './hooks.js';
import { LevelGroups } from './level-groups.js';

/** A redraw of the movers alone is cheap, so more of them are granted whatever the budget. */
const IN_LAYERS = { methods: ['accumulateMovers'], floor: 6 } as const;
const WHOLE = { methods: ['accumulate'], floor: 2 } as const;

const clears = ({ renderer, options }: PixiFrame): boolean =>
  Boolean(options.clear ?? renderer.background.clearBeforeRender);

/** A back buffer would not hold the world that the movers are drawn over. */
export const allowsLayers = (frame: PixiFrame): boolean => clears(frame) && !frame.renderer.backBuffer.useBackBuffer;

/** Has PixiJS render the samples of a plan. It takes the pass's framebuffer for its canvas. */
export class StageRenderer {
  readonly groups = new LevelGroups();
  readonly #tracker: FlatTracker<Container>;
  readonly #flatWorld: FlatWorld;
  #hidden: readonly Container[] = [];
  #hasDrawn = false;

  constructor(context: PassContext, tracker: FlatTracker<Container>) {
    this.#tracker = tracker;
    this.#flatWorld = new FlatWorld(context, tracker);
  }

  offer(frame: PixiFrame, layered: boolean): Offer {
    const host = layered ? this.#inLayers(frame) : this.#whole(frame);
    this.#hasDrawn = true;
    return { ...(layered ? IN_LAYERS : WHOLE), centered: true, host };
  }

  /** Leaves the scene as the game had it. */
  restore(root: Container): void {
    try {
      this.#tracker.restore();
      // While the world is still hidden, so that the engine passes over it.
      if (this.#hasDrawn) updateWorldTransforms(root);
    } finally {
      this.#hasDrawn = false;
      this.#hide([]);
    }
  }

  #whole(frame: PixiFrame): BlurHost {
    const { options, render } = frame;
    return {
      draw: ({ time }) => {
        this.#tracker.pose(time);
        render({ ...options });
      },
      keepsColor: !clears(frame),
    };
  }

  #inLayers({ options, render, survey }: PixiFrame): BlurHost {
    const tracker = this.#tracker;
    const { outsideWorld, outsideMovers } = tracker.layers;
    for (const branch of outsideMovers) {
      const tracked = branch.children.length > 0 && tracker.find(branch);
      if (tracked) this.groups.offer(branch, tracked.size, options.container, survey);
    }
    return {
      flatWorld: this.#flatWorld,
      drawWorld: () => {
        this.#hide(outsideWorld);
        render({ ...options });
      },
      draw: ({ time }) => {
        this.#hide(outsideMovers);
        tracker.poseRedrawn(time);
        render({ ...options, clear: false });
      },
    };
  }

  #hide(objects: readonly Container[]): void {
    if (objects === this.#hidden) return;
    for (const object of this.#hidden) object.renderable = true;
    for (const object of (this.#hidden = objects)) object.renderable = false;
  }
}
