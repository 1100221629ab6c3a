import type { Resources, Resource } from './resources.js';
import type { Geometry } from './program.js';

/** Quads that take their attributes from arrays, one item each, at locations 0 up. */
export class Instances implements Resource, Geometry {
  bytes = 0;
  vertexArray: WebGLVertexArrayObject | null = null;
  readonly #gl: WebGL2RenderingContext;
  readonly #sizes: readonly number[];
  readonly #buffers: WebGLBuffer[] = [];
  /** Kept, to upload again after a lost context. */
  readonly #arrays: Float32Array[] = [];
  readonly #stale: boolean[] = [];
  #count = 0;

  /** `sizes` are the numbers in an item of each attribute. */
  constructor(resources: Resources, sizes: readonly number[]) {
    this.#gl = resources.gl;
    this.#sizes = sizes;
    resources.own(this);
  }

  /** An array of one item serves every quad. The first array sets their number. */
  set(location: number, array: Float32Array): void {
    this.#arrays[location] = array;
    this.#stale[location] = true;
    if (location === 0) this.#count = array.length / this.#sizes[0];
  }

  upload(): void {
    if (this.vertexArray && !this.#stale.includes(true)) return;
    const gl = this.#gl;
    const callersBuffer = gl.getParameter(gl.ARRAY_BUFFER_BINDING) as WebGLBuffer | null;
    gl.bindVertexArray((this.vertexArray ??= gl.createVertexArray()));
    this.bytes = 0;
    for (let location = 0; location < this.#arrays.length; location++) {
      const array = this.#arrays[location];
      const size = this.#sizes[location];
      gl.bindBuffer(gl.ARRAY_BUFFER, (this.#buffers[location] ??= gl.createBuffer()));
      if (this.#stale[location]) gl.bufferData(gl.ARRAY_BUFFER, array, gl.DYNAMIC_DRAW);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, 0);
      gl.vertexAttribDivisor(location, array.length === size ? this.#count || 1 : 1);
      this.bytes += array.byteLength;
    }
    this.#stale.fill(false);
    gl.bindBuffer(gl.ARRAY_BUFFER, callersBuffer);
  }

  draw(): void {
    if (this.#count > 0) this.#gl.drawArraysInstanced(this.#gl.TRIANGLE_STRIP, 0, 4, this.#count);
  }

  release(): void {
    for (const buffer of this.#buffers.splice(0)) this.#gl.deleteBuffer(buffer);
    this.#gl.deleteVertexArray(this.vertexArray);
    this.vertexArray = null;
    this.#stale.fill(true);
    this.bytes = 0;
  }
}
