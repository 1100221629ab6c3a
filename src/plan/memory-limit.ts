import { type MethodName, METHODS } from './methods.js';
import type { Plan } from './plan.js';

/** What `'auto'` may add to the cheapest blur, at any size. */
const MOST_ADDED_BYTES = 128e6;
/** Of a pixel: two running sums, depth, and what a smear needs besides colour and depth. */
const SUM_BYTES = 16;
const DEPTH_BYTES = 4;
const SMEAR_BYTES = 16;
/** Frames after which what the GPU refused is tried again. */
const RETRY_FRAMES = 600;

/** Keeps frames within the memory that they may take, and within what the GPU has given. */
export class MemoryLimit {
  /** Beyond this, what earlier frames used is not kept for later ones. */
  mostBytes = Infinity;
  /** What the GPU has refused: more than one draw, or even one with a smear. */
  #refused: 'draws' | 'smear' | null = null;
  #framesSince = 0;
  #room = Infinity;
  #imageBytes = 0;

  get isLow(): boolean {
    return this.#refused !== null;
  }

  get allowsSmear(): boolean {
    return this.#refused !== 'smear';
  }

  /** Begins a frame, whose images have `pixels` of `scene.bytes` each. With 0 pixels, only the GPU sets a limit. */
  fit(
    methods: MethodName[],
    pixels: number,
    scene: { bytes: number; samples: number },
  ): { methods: MethodName[]; mostDraws: number } {
    if (this.#framesSince++ > RETRY_FRAMES) this.#refused = null;
    const imageBytes = (this.#imageBytes = scene.bytes);
    const cheapest = (imageBytes + DEPTH_BYTES) * (1 + scene.samples) + SMEAR_BYTES;
    this.mostBytes = pixels ? MOST_ADDED_BYTES + pixels * cheapest : Infinity;
    this.#room = this.#refused
      ? 0
      : MOST_ADDED_BYTES / pixels + (METHODS[methods[0]].smeared ? 0 : SMEAR_BYTES + imageBytes);
    const usable = methods.filter((name, index) => index === 0 || this.roomFor(name) >= 2 * imageBytes);
    const room = Math.min(...usable.map((name) => this.roomFor(name)));
    const mostDraws = room >= SUM_BYTES + imageBytes ? Infinity : Math.max(Math.floor(room / imageBytes), 1);
    return { methods: usable, mostDraws };
  }

  /** The bytes a pixel that a method's sub-frames and sums may take. */
  roomFor(method: MethodName): number {
    return this.#room - (METHODS[method].layered ? this.#imageBytes + DEPTH_BYTES : 0);
  }

  /** After the GPU has refused a plan. Returns false if there is nothing cheaper. */
  lower({ method, count }: Plan): boolean {
    const { smeared, layered } = METHODS[method];
    this.#framesSince = 0;
    if (!this.#refused && (count > 1 || layered)) this.#refused = 'draws';
    else if (smeared) this.#refused = 'smear';
    else return false;
    return true;
  }
}
