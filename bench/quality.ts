import { psnr, readCanvas } from '../demo/world/pixels.js';

export function pictureOf(gl: WebGL2RenderingContext, draw: () => void): Uint8Array {
  draw();
  return readCanvas(gl);
}

/** The linear-light mean of 256 pictures from -0.5 to 0.5, worked out on the CPU, for an engine that owns its context. */
export function meanOfPictures(gl: WebGL2RenderingContext, draw: (time: number) => void): Uint8Array {
  const lightOf = Float32Array.from({ length: 256 }, (_, level) =>
    level < 11 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4,
  );
  const sum = new Float32Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
  for (let index = 0; index < 256; index++) {
    const picture = pictureOf(gl, () => draw((index + 0.5) / 256 - 0.5));
    for (let at = 0; at < sum.length; at++) sum[at] += lightOf[picture[at]];
  }
  return new Uint8Array(
    sum.map((total) => 0.5 + 255 * (total < 0.8 ? (total / 256) * 12.92 : 1.055 * (total / 256) ** (1 / 2.4) - 0.055)),
  );
}

/** Scores pictures over the moving pixels: those where the reference and the sharp frame differ by more than 6. */
export class Judge {
  readonly #reference: Uint8Array;
  readonly #moving: number[] = [];

  constructor(reference: Uint8Array, sharp: Uint8Array) {
    this.#reference = reference;
    for (let at = 0; at < reference.length; at += 4) {
      let difference = 0;
      for (let channel = at; channel < at + 3; channel++) difference += Math.abs(reference[channel] - sharp[channel]);
      if (difference > 6) this.#moving.push(at);
    }
  }

  get movingShare(): number {
    return (4 * this.#moving.length) / this.#reference.length;
  }

  psnr(picture: Uint8Array): number {
    return psnr(picture, this.#reference, this.#moving);
  }
}
