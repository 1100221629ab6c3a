import { type Format, internalFormat } from './formats.js';

/** What a context can do. Each fact is asked for when it is first needed, as some of the questions stall. */
export class Capabilities {
  readonly #gl: WebGL2RenderingContext;
  readonly #mostSamples: Partial<Record<Format, number>> = {};
  #float?: boolean;
  #halfFloat?: boolean;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  get rendersFloat(): boolean {
    return (this.#float ??= this.#gl.getExtension('EXT_color_buffer_float') !== null);
  }

  get rendersHalfFloat(): boolean {
    return (this.#halfFloat ??= this.rendersFloat || this.#gl.getExtension('EXT_color_buffer_half_float') !== null);
  }

  get largestSize(): number {
    const gl = this.#gl;
    return Math.min(
      gl.getParameter(gl.MAX_TEXTURE_SIZE) as number,
      gl.getParameter(gl.MAX_RENDERBUFFER_SIZE) as number,
    );
  }

  mostSamples(format: Format): number {
    const gl = this.#gl;
    return (this.#mostSamples[format] ??=
      (gl.getInternalformatParameter(gl.RENDERBUFFER, internalFormat(gl, format), gl.SAMPLES) as Int32Array)[0] ?? 0);
  }
}
