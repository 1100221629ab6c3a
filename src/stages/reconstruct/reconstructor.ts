import type { PassContext } from '../../gl/pass-context.js';
import { RenderTarget } from '../../gl/render-target.js';
import type { Plan, Sample } from '../../plan/plan.js';
import type { Accumulator } from '../accumulate/accumulator.js';
import type { AccumulationSettings } from '../accumulate/settings.js';
import type { BlurStage, SubframeImage, SubframeNeeds } from '../blur-stage.js';
import { MotionField } from './motion-field.js';
import type { InBetweensSettings } from './settings.js';
import { type Drawn, SliceStage } from './slice-stage.js';

/** A slice needs its own draw and the two beside it, so memory does not grow with the count. */
const WINDOW = 3;

/** Reconstructs each slice of the exposure once the draw after it is there, and hands it to the accumulator. */
export class Reconstructor implements BlurStage {
  /** Set it before a frame. */
  settings!: InBetweensSettings;
  readonly #context: PassContext;
  readonly #accumulator: Accumulator;
  readonly #field: MotionField;
  readonly #stage: SliceStage;
  readonly #draws: readonly Drawn[];
  readonly #slices: RenderTarget[] = [];
  #needs!: SubframeNeeds;
  #drawn = 0;

  constructor(context: PassContext, accumulator: Accumulator) {
    this.#context = context;
    this.#accumulator = accumulator;
    this.#field = new MotionField(context);
    this.#stage = new SliceStage(context);
    this.#draws = Array.from({ length: WINDOW }, () => ({
      colors: null,
      motions: new RenderTarget(context.resources),
      weight: 0,
      weightSlope: 0,
    }));
  }

  /** The first call starts compiling. */
  isReady({ composite }: AccumulationSettings): boolean {
    return this.#stage.isCompiled(composite === 'over');
  }

  begin(plan: Plan, settings: AccumulationSettings & { spacing: number }, target: RenderTarget | null): SubframeNeeds {
    const { covers } = (this.#needs = this.#accumulator.begin(plan, settings, target));
    this.#stage.prepare(this.settings.instants, settings.spacing, covers);
    this.#drawn = 0;
    return { imagesHeld: WINDOW, motion: true, covers };
  }

  add(image: SubframeImage, { before, time, after, weight, weightSlope }: Sample): void {
    const draw = this.#draws[this.#drawn % WINDOW];
    draw.colors = image.color;
    draw.weight = weight;
    draw.weightSlope = weightSlope;
    this.#field.placeCamera(this.settings, before, time, after);
    draw.motions.ensure('rgba16f', this.#context.output);
    this.#field.draw(draw.motions, image.depth, image.motionVectors, image.multisampled);
    if (++this.#drawn > 1) this.#reconstruct(this.#drawn - 2);
  }

  finish(): void {
    this.#reconstruct(this.#drawn - 1);
    this.#accumulator.finish();
  }

  #reconstruct(index: number): void {
    const { encoding, output, resources } = this.#context;
    const draws = this.#draws;
    const own = draws[index % WINDOW];
    const earlier = index > 0 ? draws[(index - 1) % WINDOW] : null;
    const later = index + 1 < this.#drawn ? draws[(index + 1) % WINDOW] : null;
    const slice = (this.#slices[index % this.#needs.imagesHeld] ??= new RenderTarget(resources));
    slice.ensure(encoding.sceneFormat(this.#needs.covers), output);
    if (this.settings.showMotion) this.#stage.drawMotion(slice, own);
    else this.#stage.draw(slice, earlier, own, later);
    this.#accumulator.add({ color: slice.texture, outerPicture: null }, { weight: own.weight, last: !later });
  }
}
