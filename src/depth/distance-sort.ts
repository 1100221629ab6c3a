import { validate, type Check } from '../checks.js';

const DISTANCE: Check = { allowed: 'a number', accepts: (value) => typeof value === 'number' && !Number.isNaN(value) };

/**
 * A stable sort that leaves no garbage, as a comparator sort would. Each distance is packed above its item's index in
 * one 64-bit integer, and those are sorted natively.
 */
export class DistanceSort {
  #keys = new BigUint64Array(0);
  #words = new Uint32Array(0);
  #floats = new Float32Array(0);
  #used = this.#keys;

  /** `direction` is 1 for front to back, and -1 for back to front. */
  sort<Item>(items: readonly Item[], distanceOf: (item: Item) => number, direction: 1 | -1): void {
    if (items.length > this.#keys.length) {
      this.#used = this.#keys = new BigUint64Array(2 * items.length);
      this.#words = new Uint32Array(this.#keys.buffer);
      this.#floats = new Float32Array(this.#keys.buffer);
    }
    if (items.length !== this.#used.length) this.#used = this.#keys.subarray(0, items.length);

    for (let index = 0; index < items.length; index++) {
      const distance = distanceOf(items[index]);
      validate('DrawOrder', 'a distance', distance, DISTANCE);
      // Adding 0 turns -0 into 0. Flipping these bits makes floats sort as integers.
      this.#floats[2 * index + 1] = direction * distance + 0;
      this.#words[2 * index + 1] ^= this.#words[2 * index + 1] >>> 31 ? 0xffffffff : 0x80000000;
      this.#words[2 * index] = index;
    }
    this.#used.sort();
  }

  indexAt(rank: number): number {
    return this.#words[2 * rank];
  }
}
