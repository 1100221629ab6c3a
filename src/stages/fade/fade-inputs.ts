import type { History, HistoryPicture } from './history.js';
import type { FadeSettings } from './settings.js';

// These lists are in the order of the constants in glsl/fade.frag.
const BASES = ['color', 'stretched', 'rendered'] as const;
const MIXES = ['blend', 'lighten', 'darken', 'add', 'behind'] as const;
export const PIXELS = ['all', 'replaced', 'blended'] as const;

/** How much faster than it fades a brightening trail loses its colour. */
const WHITENING_RATE = 3;
/** More than any trail outlasts, and still a finite number in a shader. */
const MOST_HALF_LIVES = 1e6;
/** No pixel lies in this rectangle. */
const NOWHERE = [-2, -2, 1, 1];

type Floats = ArrayLike<number>;

export type FadeUniforms<Texture> = Record<'history' | 'image' | 'lastImage' | 'depth', Texture | null> &
  Record<'color' | 'tint' | 'viewport' | 'from' | 'lastViewport', Floats> &
  Record<'halfLives' | 'fadedShare' | 'whitenedShare' | 'dither' | 'blendedAlpha' | 'aligned', number>;

/** The defines and uniforms of glsl/fade.frag, whoever draws it. It fades the last picture toward a colour or an image. */
export class FadeInputs<Picture extends HistoryPicture, Texture = Picture['texture']> {
  readonly #history: History<Picture>;
  readonly defines = {
    BASE: 0,
    MIX: 0,
    PIXELS: 0,
    LEVELS: 0,
    DEPTH: 0,
    MULTISAMPLED: false,
    MOVED: false,
    IN_PLACE: false,
    TINTED: false,
    SUBTRACTIVE: false,
    BRIGHTENING: false,
    STORES_PREMULTIPLIED: false,
  };
  readonly uniforms: FadeUniforms<Texture> = {
    history: null,
    image: null,
    lastImage: null,
    depth: null,
    color: NOWHERE,
    tint: NOWHERE,
    viewport: NOWHERE,
    from: NOWHERE,
    lastViewport: NOWHERE,
    aligned: 0,
    halfLives: 0,
    fadedShare: 0,
    whitenedShare: 0,
    dither: 0,
    // The alpha, 0 or 1, that the base must have for a pixel to be among the `'blended'`.
    blendedAlpha: 1,
  };

  constructor(history: History<Picture>) {
    this.#history = history;
  }

  /** Sets up the history's current step. `levels` is the largest value of a fixed-point history, or 0 for floats. */
  prepare({ halfLife, fade, tint, mix }: FadeSettings, levels: number): void {
    const history = this.#history;
    const defines = this.defines;
    const uniforms = this.uniforms;
    defines.MIX = MIXES.indexOf(mix);
    defines.LEVELS = levels;
    defines.STORES_PREMULTIPLIED = mix === 'add';
    defines.TINTED = tint !== null;
    defines.SUBTRACTIVE = fade === 'subtractive';
    defines.BRIGHTENING = fade === 'brightening';

    this.useDepth(null);
    if (tint) uniforms.tint = [...tint, 1];
    uniforms.viewport = history.viewport;
    uniforms.from = history.from;
    uniforms.history = history.last as Texture | null;
    uniforms.lastViewport = history.last ? history.lastViewport : NOWHERE;
    uniforms.aligned = Number(history.last !== null && !history.moved);
    uniforms.halfLives = halfLife > 0 ? Math.min(history.elapsed / halfLife, MOST_HALF_LIVES) : MOST_HALF_LIVES;
    // Worked out here, as 1 - 2^-x has too few digits in a shader when the fade is slow.
    uniforms.fadedShare = 1 - 2 ** -uniforms.halfLives;
    uniforms.whitenedShare = 1 - 2 ** (-WHITENING_RATE * uniforms.halfLives);
    uniforms.dither = history.dither;
  }

  /** The new frame's depth, by which the mix `'behind'` tells an object that arrives from one that leaves. */
  useDepth(depth: Texture | null, reversed = false, samples = 0): void {
    this.uniforms.depth = depth;
    this.defines.DEPTH = depth ? (reversed ? 2 : 1) : 0;
    this.defines.MULTISAMPLED = samples > 0;
  }

  towardColor(color: Floats): void {
    this.towardImage('color', null);
    this.uniforms.color = color;
    this.uniforms.blendedAlpha = color[3] === 0 ? 0 : 1;
  }

  /** `lastImage` is the image of the frame before, which the mix `'add'` needs. `inPlace` marks the pixels that equal `image`. */
  towardImage(
    base: (typeof BASES)[number],
    image: Texture | null,
    lastImage: Texture | null = null,
    inPlace = false,
  ): void {
    this.defines.IN_PLACE = inPlace;
    this.defines.BASE = BASES.indexOf(base);
    this.defines.MOVED = base === 'stretched' && this.#history.moved;
    this.uniforms.image = image;
    this.uniforms.lastImage = lastImage;
    this.uniforms.blendedAlpha = 1;
  }
}
