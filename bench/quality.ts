import { psnr, readCanvas } from '../demo/world/pixels.js';

export function pictureOf(gl: WebGL2RenderingContext, draw: () => void): Uint8Array {
  draw();
  return readCanvas(gl);
}

/** Scores pictures over the moving pixels: those where the reference and the sharp frame differ by more than 6. */
export class Judge {
  readonly reference: Uint8Array;
  /** The score of no blur. */
  readonly sharpPsnr: number;
  readonly #moving: number[] = [];

  constructor(reference: Uint8Array, sharp: Uint8Array) {
    this.reference = reference;
    for (let at = 0; at < reference.length; at += 4) {
      let difference = 0;
      for (let channel = at; channel < at + 3; channel++) difference += Math.abs(reference[channel] - sharp[channel]);
      if (difference > 6) this.#moving.push(at);
    }
    this.sharpPsnr = this.psnr(sharp);
  }

  get movingShare(): number {
    return (4 * this.#moving.length) / this.reference.length;
  }

  psnr(picture: Uint8Array): number {
    return psnr(picture, this.reference, this.#moving);
  }
}
