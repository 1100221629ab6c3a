import { type Method, METHODS } from './methods.js';
import type { Work } from './plan.js';
import { RobustMean } from './robust-mean.js';

/** What a smear costs beside a draw of the scene, and the movers' share of that draw. */
interface Shares {
  readonly smear: number;
  readonly movers: number;
}

/** Only a frame's sum can be measured, so two kinds of scene are fitted to it, and the dearer answer holds. */
const LIGHT_SCENE: Shares = { smear: 1, movers: 0.15 };
const HEAVY_SCENE: Shares = { smear: 0.05, movers: 0.4 };
/** In draws: a second layer is one more render call and one more copy. */
const LAYER = 0.1;
/** Milliseconds of a fence's range that count. The rest is a page that was too busy to look. */
const WIDEST_RANGE = 2.5;
/** A frame that took no time was read on a clock that a browser has made coarse, to steps of this many milliseconds. */
const COARSE_STEP = 17;
/** For this many readings, as such a clock can keep in step with the frames for long, and read a whole step each time. */
const COARSE_MEMORY = 600;

/** What a frame costs in draws of the scene, without measuring. */
export function relativeCost({ layered, smeared }: Method, draws: number, shares = LIGHT_SCENE): number {
  const { smear } = shares;
  const draw = 1 + (smeared ? smear : 0);
  return layered ? LAYER + 1 + smear + shares.movers * (draws * draw - 1) : draws * draw;
}

/** Predicts what any frame would cost from what the latest ones did. It keeps nothing for a method that is not in use. */
export class CostModel {
  /** Milliseconds for a draw, if the scene is of either kind. */
  readonly #light = new RobustMean();
  readonly #heavy = new RobustMean();
  #pixels = Infinity;
  #lastPixels = 0;
  #sinceZero = Infinity;

  /** Whether the clock has of late been too coarse to time a frame. */
  get coarse(): boolean {
    return this.#sinceZero < COARSE_MEMORY;
  }

  /** Milliseconds that such a frame seldom exceeds. Infinity until three frames are measured. */
  estimate(method: Method, draws: number, pixels: number): number {
    const light = this.#light.high * relativeCost(method, draws, LIGHT_SCENE);
    const heavy = this.#heavy.high * relativeCost(method, draws, HEAVY_SCENE);
    // More pixels may cost more in proportion, and fewer need not cost less.
    return Math.max(light, heavy) * Math.max(pixels / this.#pixels, 1);
  }

  record({ method, draws, pixels }: Work, least: number, most: number): void {
    const cost = least + Math.min(most > 0 ? most - least : Infinity, WIDEST_RANGE) / 2;
    this.#sinceZero = most > 0 ? this.#sinceZero + 1 : 0;
    const doubt = most > 0 ? 0 : COARSE_STEP;
    const light = relativeCost(METHODS[method], draws, LIGHT_SCENE);
    const heavy = relativeCost(METHODS[method], draws, HEAVY_SCENE);
    this.#light.add(cost / light, doubt / light);
    this.#heavy.add(cost / heavy, doubt / heavy);
    // Of two views that take turns, the larger sets the level.
    this.#pixels = Math.max(pixels, this.#lastPixels);
    this.#lastPixels = pixels;
  }
}
