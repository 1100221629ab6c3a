import { mat4 } from 'gl-matrix';
import * as twgl from 'twgl.js';
import type { Points } from 'zanzo';
import { compile } from './program.js';
import { hash } from './textures.js';

const DEPTH = 100;
/** PointStreaks' default size of 2 px, as a standard deviation. */
const DEVIATION = 2 / 2.355;

/** Stars that fly past the camera, by a hundredth of the field's depth in a unit of time. */
export class StarField {
  readonly points: Required<Omit<Points, 'sizes'>>;
  readonly #gl: WebGL2RenderingContext;
  readonly #program: twgl.ProgramInfo;
  readonly #stars: twgl.VertexArrayInfo;

  constructor(gl: WebGL2RenderingContext, count: number) {
    this.#gl = gl;
    const positions = new Float32Array(3 * count).map(
      (_, at) => [80, 45, DEPTH][at % 3] * (hash(at) - (at % 3 === 2 ? 1 : 0.5)),
    );
    const colors = new Float32Array(4 * count).map(
      (_, at) => (0.35 + 0.65 * hash(~(at >> 2)) ** 3) * (0.75 + 0.25 * hash(at + 1e7)),
    );
    this.points = { positions, colors, velocities: new Float32Array([0, 0, 1]), time: 0 };
    this.#program = compile(
      gl,
      `in vec3 position; in vec4 tint; uniform mat4 viewProjection; uniform float time; out vec3 light;
      void main() {
        gl_Position = viewProjection * vec4(position + vec3(0.0, 0.0, time), 1.0);
        gl_PointSize = 5.0;
        light = pow((tint.rgb + 0.055) / 1.055, vec3(2.4));
      }`,
      `in vec3 light; out vec4 color;
      void main() {
        vec2 place = (gl_PointCoord - 0.5) * ${(5 / DEVIATION).toFixed(4)};
        color = vec4(light * exp(-0.5 * dot(place, place)), 0.0);
      }`,
    );
    const arrays = { position: positions, tint: { numComponents: 4, data: colors } };
    this.#stars = twgl.createVertexArrayInfo(gl, this.#program, twgl.createBufferInfoFromArrays(gl, arrays));
  }

  readonly viewProjectionAt = (out: mat4): mat4 =>
    mat4.perspective(out, 0.8, this.#gl.drawingBufferWidth / this.#gl.drawingBufferHeight, 0.1, 2 * DEPTH);

  /** Sends the stars that have passed the camera to the back. */
  recycle(time: number): void {
    const { positions } = this.points;
    const travel = time - this.points.time;
    for (let z = 2; z < positions.length; z += 3)
      positions[z] = ((((positions[z] + travel) % DEPTH) + DEPTH) % DEPTH) - DEPTH;
    this.points.time = time;
  }

  clear(): void {
    this.#gl.clearColor(0, 0, 0, 1);
    this.#gl.clear(this.#gl.COLOR_BUFFER_BIT | this.#gl.DEPTH_BUFFER_BIT);
  }

  /** The stars as they were made, as ordinary points in linear light. */
  drawSharp(time: number): void {
    const gl = this.#gl;
    const viewProjection = mat4.create();
    this.viewProjectionAt(viewProjection);
    this.clear();
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE);
    gl.useProgram(this.#program.program);
    twgl.setUniforms(this.#program, { viewProjection, time });
    gl.bindVertexArray(this.#stars.vertexArrayObject!);
    twgl.drawBufferInfo(gl, this.#stars, gl.POINTS);
    gl.bindVertexArray(null);
    gl.disable(gl.BLEND);
  }
}
