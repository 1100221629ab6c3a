import { psnr } from '../world/pixels.js';

/** The difference of two canvases of the same size. */
export class Difference {
  readonly #left: HTMLCanvasElement;
  readonly #right: HTMLCanvasElement;

  constructor(left: HTMLCanvasElement, right: HTMLCanvasElement) {
    this.#left = left;
    this.#right = right;
  }

  /** Gives `target` the size of an area of the pictures, and draws the difference there. */
  draw(
    target: HTMLCanvasElement,
    [x, y, width, height] = [0, 0, this.#right.width, this.#right.height],
  ): CanvasRenderingContext2D {
    if (target.width !== width || target.height !== height) Object.assign(target, { width, height });
    const context = target.getContext('2d', { alpha: false })!;
    context.globalCompositeOperation = 'copy';
    context.drawImage(this.#left, -x, -y, this.#right.width, this.#right.height);
    context.globalCompositeOperation = 'difference';
    context.drawImage(this.#right, -x, -y);
    return context;
  }

  /** Over all pixels. It reads them back, which stalls. */
  psnr(): number {
    const context = this.draw(document.createElement('canvas'));
    const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    return psnr(new Uint8Array(data.buffer), new Uint8Array(data.length));
  }
}
