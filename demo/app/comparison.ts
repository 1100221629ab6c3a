import * as twgl from 'twgl.js';
import { psnr, readCanvas } from '../world/pixels.js';
import { compile, FULL_SCREEN } from '../world/program.js';
import comparison from './comparison.frag?raw';
import type { Settings } from './settings.js';

/** Shows two pictures of the canvas as a wipe or as their difference. */
export class Comparison {
  /** Of the left picture against the right, over all pixels. */
  psnr = NaN;
  #leftPixels: Uint8Array = new Uint8Array();
  readonly #gl: WebGL2RenderingContext;
  readonly #program: twgl.ProgramInfo;
  readonly #sides: Record<'left' | 'right', WebGLTexture>;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#program = compile(gl, FULL_SCREEN, comparison);
    const blank = (): WebGLTexture => twgl.createTexture(gl, { minMag: gl.NEAREST, width: 1, height: 1 });
    this.#sides = { left: blank(), right: blank() };
  }

  capture(side: 'left' | 'right', measures: boolean): void {
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, this.#sides[side]);
    gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, 0);
    if (!measures) return;
    if (side === 'left') this.#leftPixels = readCanvas(gl);
    else this.psnr = psnr(this.#leftPixels, readCanvas(gl));
  }

  show({ view, split, gain }: Settings['app']): void {
    const gl = this.#gl;
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.BLEND);
    gl.useProgram(this.#program.program);
    twgl.setUniforms(this.#program, { ...this.#sides, split, gain, onlyDifference: view === 'difference' });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}
