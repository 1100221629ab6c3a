import { Difference } from './difference.js';
import { find, say } from './dom.js';
import type { Settings } from './settings.js';
import type { Side, Size } from './side.js';

const LOUPE_ZOOM = 3;

/** Lays the sides out, alone, side by side, as a wipe or as their difference, and labels what it shows. */
export class Stage {
  readonly #settings: Settings;
  readonly #left: Side;
  readonly #right: Side;
  readonly #difference: Difference;

  constructor(settings: Settings, left: Side, right: Side) {
    this.#settings = settings;
    this.#left = left;
    this.#right = right;
    this.#difference = new Difference(left.canvas, right.canvas);

    const stage = find('#stage');
    const moveDivider = ({ buttons, clientX }: PointerEvent): void => {
      if (!buttons || settings.app.view !== 'wipe') return;
      const { x, width } = stage.getBoundingClientRect();
      settings.app.split = Number(Math.min(Math.max((clientX - x) / width, 0), 1).toFixed(3));
    };
    stage.addEventListener('pointerdown', moveDivider);
    stage.addEventListener('pointermove', moveDivider);
  }

  /** Those that are shown. */
  get sides(): Side[] {
    return this.#settings.app.view === 'single' ? [this.#right] : [this.#left, this.#right];
  }

  /** The pixels that each side has room for. */
  get size(): Size {
    const { clientWidth, clientHeight } = this.#right.canvas;
    const toPixels = (length: number): number => Math.max(Math.round(length * Math.min(devicePixelRatio, 2)), 1);
    return [toPixels(clientWidth), toPixels(clientHeight)];
  }

  followSettings(): void {
    const { view, split, differenceGain, paused } = this.#settings.app;
    const { dataset, style } = document.body;
    dataset.view = view;
    style.setProperty('--split', `${100 * split}%`);
    style.setProperty('--gain', String(differenceGain));
    const subject = view === 'wipe' ? 'Loupe: difference' : 'Difference of left and right';
    say('#difference figcaption', `${subject} × ${differenceGain}`);
    say('#pause', paused ? 'Play' : 'Pause');
  }

  /** Brings all that is derived from the pictures up to date. */
  report(frameTime: number | null): void {
    const { view, paused } = this.#settings.app;
    for (const side of this.sides) side.report();
    if (view === 'difference') this.#difference.draw(find('#difference canvas'));
    if (view === 'wipe') this.#drawLoupe();
    say('#frame-time', paused ? 'Paused' : frameTime === null ? '' : `${frameTime.toFixed(1)} ms a frame`);
    say('#psnr', view === 'single' ? '' : paused ? this.#likeness() : 'Pause to measure the PSNR');
  }

  /** The loupe looks at the middle of the divider. */
  #drawLoupe(): void {
    const loupe = find<HTMLCanvasElement>('#difference canvas');
    const { width, height, clientWidth } = this.#right.canvas;
    const side = Math.ceil((loupe.clientWidth * width) / clientWidth / LOUPE_ZOOM) || 1;
    const [x, y] = [this.#settings.app.split * width, height / 2].map((middle) => Math.round(middle - side / 2));
    this.#difference.draw(loupe, [x, y, side, side]);
  }

  #likeness(): string {
    const psnr = this.#difference.psnr();
    return psnr === Infinity ? 'The sides are identical' : `PSNR ${psnr.toFixed(1)} dB: higher is more alike`;
  }
}
