import type { TimerExtension } from '../timers/timer-context.js';
import { type Format, internalFormat } from './formats.js';

interface Extensions {
  EXT_clip_control: {
    readonly CLIP_ORIGIN_EXT: GLenum;
    readonly CLIP_DEPTH_MODE_EXT: GLenum;
    readonly NEGATIVE_ONE_TO_ONE_EXT: GLenum;
    readonly ZERO_TO_ONE_EXT: GLenum;
    clipControlEXT(origin: GLenum, depthMode: GLenum): void;
  };
  EXT_disjoint_timer_query_webgl2: TimerExtension;
  EXT_polygon_offset_clamp: {
    readonly POLYGON_OFFSET_CLAMP_EXT: GLenum;
    polygonOffsetClampEXT(factor: number, units: number, clamp: number): void;
  };
  EXT_color_buffer_float: EXT_color_buffer_float;
  EXT_color_buffer_half_float: EXT_color_buffer_half_float;
  EXT_float_blend: EXT_float_blend;
  KHR_parallel_shader_compile: KHR_parallel_shader_compile;
  OES_draw_buffers_indexed: OES_draw_buffers_indexed;
}

/** What a context can do. Each fact is asked for when it is first needed, as some of the questions stall. */
export class Capabilities {
  readonly #gl: WebGL2RenderingContext;
  readonly #mostSamples: Partial<Record<Format, number>> = {};
  readonly #extensions = new Map<string, unknown>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Enables the extension. Null if the context lacks it. */
  extension<Name extends keyof Extensions>(name: Name): Extensions[Name] | null {
    // A lost context answers null, which must not be remembered.
    if (this.#gl.isContextLost()) return null;
    if (!this.#extensions.has(name)) this.#extensions.set(name, this.#gl.getExtension(name));
    return this.#extensions.get(name) as Extensions[Name] | null;
  }

  get rendersFloat(): boolean {
    return this.extension('EXT_color_buffer_float') !== null;
  }

  get rendersHalfFloat(): boolean {
    return this.rendersFloat || this.extension('EXT_color_buffer_half_float') !== null;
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
