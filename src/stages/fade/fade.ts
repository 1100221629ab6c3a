import fade from '../../../glsl/fade.frag?raw';
import { colorShader } from '../../gl/color-shader.js';
import type { PassContext } from '../../gl/pass-context.js';
import type { ColorFormat } from '../../gl/formats.js';
import type { Program } from '../../gl/program.js';
import type { History } from './history.js';
import type { FadeSettings } from '../../afterimage/settings.js';

// These lists are in the order of the constants in glsl/fade.frag.
const BASES = ['color', 'stretched', 'rendered'] as const;
const MIXES = ['blend', 'lighten', 'darken', 'add'] as const;
const PIXELS = ['all', 'replaced', 'blended'] as const;

const LEVELS: Partial<Record<ColorFormat, number>> = { rgba8: 255, 'srgb8-alpha8': 255, 'rgb10-a2': 1023 };
/** How much faster than it fades a brightening trail loses its colour. */
const WHITENING_RATE = 3;
/** No pixel lies in this rectangle. */
const NOWHERE = [-2, -2, 1, 1];

/** Fades the last picture toward a colour or an image, into the bound framebuffer. */
export class Fade {
  readonly #history: History;
  readonly #shader: Program;
  readonly #variant = {
    FINAL: false,
    BASE: 0,
    MIX: 0,
    PIXELS: 0,
    DRAW_BUFFER: 0,
    LEVELS: 0,
    MOVED: false,
    TINTED: false,
    SUBTRACTIVE: false,
    BRIGHTENING: false,
    STORES_PREMULTIPLIED: false,
  };
  readonly #uniforms;

  constructor(context: PassContext, history: History) {
    this.#history = history;
    this.#shader = colorShader(context, fade);
    this.#uniforms = {
      history: null as WebGLTexture | null,
      image: null as WebGLTexture | null,
      lastImage: null as WebGLTexture | null,
      color: new Float32Array(4),
      tint: new Float32Array([0, 0, 0, 1]),
      viewport: history.viewport,
      from: history.from,
      lastViewport: NOWHERE as ArrayLike<number>,
      halfLives: 0,
      fadedShare: 0,
      whitenedShare: 0,
      dither: 0,
      blendedAlpha: 1,
    };
  }

  /** Sets up the history's current step. Then say what it fades to, and draw. */
  prepare({ halfLife, fade, tint }: FadeSettings, mix: FadeSettings['mix'], format: ColorFormat): void {
    const history = this.#history;
    const variant = this.#variant;
    const uniforms = this.#uniforms;
    variant.MIX = MIXES.indexOf(mix);
    variant.LEVELS = LEVELS[format] ?? 0;
    variant.STORES_PREMULTIPLIED = mix === 'add';
    variant.TINTED = tint !== null;
    variant.SUBTRACTIVE = fade === 'subtractive';
    variant.BRIGHTENING = fade === 'brightening';

    if (tint) uniforms.tint.set(tint);
    uniforms.history = history.last;
    uniforms.lastViewport = history.last ? history.lastViewport : NOWHERE;
    uniforms.halfLives = halfLife > 0 ? Math.min(history.elapsed / halfLife, 1e6) : 1e6;
    // Worked out here, as 1 - 2^-x has too few digits in a shader when the fade is slow.
    uniforms.fadedShare = 1 - 2 ** -uniforms.halfLives;
    uniforms.whitenedShare = 1 - 2 ** (-WHITENING_RATE * uniforms.halfLives);
    uniforms.dither = history.dither;
  }

  towardColor(color: ArrayLike<number>): void {
    this.towardImage('color', null);
    this.#uniforms.color.set(color);
    this.#uniforms.blendedAlpha = color[3] === 0 ? 0 : 1;
  }

  /** `lastImage` is the image of the frame before, which the mix `'add'` needs. */
  towardImage(base: (typeof BASES)[number], image: WebGLTexture | null, lastImage: WebGLTexture | null = null): void {
    this.#variant.BASE = BASES.indexOf(base);
    this.#variant.MOVED = base === 'stretched' && this.#history.moved;
    this.#uniforms.image = image;
    this.#uniforms.lastImage = lastImage;
    this.#uniforms.blendedAlpha = 1;
  }

  /** The alpha, 0 or 1, that the base must have for a pixel to be among the `'blended'`. */
  get blendedAlpha(): number {
    return this.#uniforms.blendedAlpha;
  }

  draw(pixels: (typeof PIXELS)[number] = 'all', drawBuffer = 0): void {
    this.#variant.PIXELS = PIXELS.indexOf(pixels);
    this.#variant.DRAW_BUFFER = drawBuffer;
    this.#shader.draw(this.#variant, this.#uniforms);
  }
}
