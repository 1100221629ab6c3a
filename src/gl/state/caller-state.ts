import { reversedContexts } from './depth-scope.js';

/** Everything that could alter or drop the fragments of a pass's own draws, clears and blits. */
const SWITCHES = [
  'BLEND',
  'CULL_FACE',
  'DEPTH_TEST',
  'DITHER',
  'RASTERIZER_DISCARD',
  'SAMPLE_ALPHA_TO_COVERAGE',
  'SAMPLE_COVERAGE',
  'SCISSOR_TEST',
  'STENCIL_TEST',
] as const;

type Restore = (state: CallerState, gl: WebGL2RenderingContext) => void;

const NO_MASK: readonly boolean[] = [];

/**
 * Puts the context in a neutral state for the pass's own work, and back. Switches are read each time, which is free.
 * Reading anything else waits for the GPU process, so that comes from a copy.
 */
export class CallerState {
  readonly #wasOn = SWITCHES.map(() => false);
  /** The game's depth state is mirrored while depth is reversed, so each case has its copies. */
  readonly #copies = [new Map<GLenum, unknown>(), new Map<GLenum, unknown>()];
  readonly #toUndo: Restore[] = [];
  #borrowed = false;

  constructor(readonly gl: WebGL2RenderingContext) {}

  /** Whether the switch was on when the state was last borrowed. */
  wasOn(name: (typeof SWITCHES)[number]): boolean {
    return this.#wasOn[SWITCHES.indexOf(name)];
  }

  /** The parameter as it was when first asked for. Ask before changing it. */
  copyOf<Value = number>(parameter: GLenum): Value {
    const copies = this.#copies[Number(reversedContexts.has(this.gl))];
    const value: unknown = copies.get(parameter) ?? this.gl.getParameter(parameter);
    copies.set(parameter, value);
    return value as Value;
  }

  /** Whether greater depth is nearer, by `ReversedZ` or by the game's own set-up. */
  get depthIsReversed(): boolean {
    return this.copyOf(this.gl.DEPTH_CLEAR_VALUE) === 0;
  }

  /** Whether the game masks alpha alone, which is how it keeps its canvas opaque. */
  get masksAlpha(): boolean {
    const mask = this.copyOf<boolean[]>(this.gl.COLOR_WRITEMASK);
    return mask[0] && mask[1] && mask[2] && !mask[3];
  }

  forgetCopies(): void {
    for (const copies of this.#copies) copies.clear();
  }

  borrow(): void {
    const { gl } = this;
    this.copyOf(gl.COLOR_WRITEMASK);
    this.copyOf(gl.DEPTH_WRITEMASK);
    this.#borrowed = true;
    for (let index = 0; index < SWITCHES.length; index++) {
      this.#wasOn[index] = gl.isEnabled(gl[SWITCHES[index]]);
      if (this.#wasOn[index]) gl.disable(gl[SWITCHES[index]]);
    }
    gl.colorMask(true, true, true, true);
    gl.depthMask(true);
  }

  onUndo(restore: Restore): void {
    if (!this.#toUndo.includes(restore)) this.#toUndo.push(restore);
  }

  /** Restores the colour and depth masks, and what was overridden. */
  undo(): void {
    const { gl } = this;
    // A lost context answers null.
    const color = this.copyOf<boolean[] | null>(gl.COLOR_WRITEMASK) ?? NO_MASK;
    gl.colorMask(color[0], color[1], color[2], color[3]);
    gl.depthMask(this.copyOf<boolean>(gl.DEPTH_WRITEMASK));
    while (this.#toUndo.length > 0) this.#toUndo.pop()!(this, gl);
  }

  /** Does nothing unless the state is borrowed, so it is safe after a throw. */
  giveBack(): void {
    if (!this.#borrowed) return;
    this.#borrowed = false;
    for (let index = 0; index < SWITCHES.length; index++) this.switchTo(SWITCHES[index], this.#wasOn[index]);
    this.undo();
  }

  switchTo(name: (typeof SWITCHES)[number], on: boolean): void {
    if (on) this.gl.enable(this.gl[name]);
    else this.gl.disable(this.gl[name]);
  }
}
