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

const ZERO = [0];

interface WriteMasks {
  readonly color: readonly boolean[];
  readonly depth: boolean;
  readonly stencil: number;
  readonly stencilBack: number;
}

/**
 * Puts the context in a neutral state for the pass's own work, and back. Switches are read each time, which is free.
 * Reading a write mask waits for the GPU process, so masks come from a copy.
 */
export class CallerState {
  readonly #gl: WebGL2RenderingContext;
  readonly #wasOn = SWITCHES.map(() => false);
  #masks: WriteMasks | null = null;
  #borrowed: WriteMasks | null = null;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Whether the scissor test was on when the state was last borrowed. */
  get scissored(): boolean {
    return this.#wasOn[SWITCHES.indexOf('SCISSOR_TEST')];
  }

  forgetCopy(): void {
    this.#masks = null;
  }

  borrow(): void {
    const gl = this.#gl;
    this.#borrowed = this.#masks ??= {
      color: (gl.getParameter(gl.COLOR_WRITEMASK) as boolean[] | null) ?? [],
      depth: gl.getParameter(gl.DEPTH_WRITEMASK) as boolean,
      stencil: gl.getParameter(gl.STENCIL_WRITEMASK) as number,
      stencilBack: gl.getParameter(gl.STENCIL_BACK_WRITEMASK) as number,
    };
    for (let index = 0; index < SWITCHES.length; index++) {
      this.#wasOn[index] = gl.isEnabled(gl[SWITCHES[index]]);
      if (this.#wasOn[index]) gl.disable(gl[SWITCHES[index]]);
    }
    gl.colorMask(true, true, true, true);
    gl.depthMask(true);
  }

  /** Does nothing unless the state is borrowed, so it is safe after a throw. */
  giveBack(): void {
    if (!this.#borrowed) return;
    const gl = this.#gl;
    const { color, depth } = this.#borrowed;
    this.#borrowed = null;
    for (let index = 0; index < SWITCHES.length; index++) if (this.#wasOn[index]) gl.enable(gl[SWITCHES[index]]);
    gl.colorMask(color[0], color[1], color[2], color[3]);
    gl.depthMask(depth);
  }

  /** Clears the bound framebuffer's stencil while the state is borrowed. */
  clearStencil(): void {
    const gl = this.#gl;
    const { stencil, stencilBack } = this.#borrowed!;
    gl.stencilMask(0xff);
    gl.clearBufferiv(gl.STENCIL, 0, ZERO);
    gl.stencilMaskSeparate(gl.FRONT, stencil);
    gl.stencilMaskSeparate(gl.BACK, stencilBack);
  }
}
