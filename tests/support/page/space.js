import { mat4 } from 'gl-matrix';
import * as twgl from 'twgl.js';
import { motionChunks } from 'zanzo';
import { reversedZIn } from '../../../demo/world/depth-lab.ts';
import { compile } from '../../../demo/world/program.ts';
import { board } from './board.js';

/** A board with a `ReversedZ` in `mode`, and quads in view space drawn by one shader for every mode. */
export function space(mode, size = 32, attributes = {}) {
  const surface = board(size, size, attributes);
  const { gl } = surface;
  const depth = reversedZIn(gl, mode);
  const projection = depth.perspective(mat4.create(), 1, 1, 0.1, 1000);
  const programs = new Map();
  gl.canvas.addEventListener('webglcontextlost', () => programs.clear());

  /**
   * `center` is in view space, `tilt` turns the quad about the x axis, and `sky` puts it on the far plane. `code` may
   * set `paint` from `viewPosition`, or replace the output with `outputs` and its own call. Given the matrices
   * `before` and `after`, it writes motion data.
   */
  function quad(center, half, paint, { tilt = 0, sky = false, code = '', outputs, matrix = projection, ...more } = {}) {
    const moves = more.before !== undefined;
    const key = code + outputs + moves;
    if (!programs.has(key)) {
      const vertex = `${depth.glsl.vertex} ${moves ? motionChunks.vertex : ''} uniform mat4 matrix, before, after; uniform vec3 center; uniform float size, tilt; uniform bool sky;
        out vec3 viewPosition;
        void main() {
          vec2 corner = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * size;
          viewPosition = center + vec3(corner.x, corner.y * cos(tilt), -corner.y * sin(tilt));
          gl_Position = matrix * vec4(viewPosition, 1.0);
          if (sky) gl_Position.z = ZANZO_FAR_Z * gl_Position.w;
          ${moves ? 'zanzoMotion(before * vec4(viewPosition, 1.0), after * vec4(viewPosition, 1.0));' : ''}
          zanzoDepth();
        }`;
      const fragment = `${depth.glsl.fragment} ${depth.glsl.read} ${moves ? motionChunks.fragment : ''}
        ${outputs ?? 'layout(location = 0) out vec4 painted;'}
        in vec3 viewPosition; uniform vec4 color; uniform sampler2D image; uniform mat4 other;
        void main() { zanzoDepth(); ${moves ? 'zanzoMotion();' : ''} vec4 paint = color; ${code}; ${outputs ? '' : 'painted = paint;'} }`;
      programs.set(key, compile(gl, vertex, fragment));
    }
    gl.useProgram(programs.get(key).program);
    twgl.setUniforms(programs.get(key), { matrix, center, size: half, tilt, sky, color: paint, ...more });
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  gl.enable(gl.DEPTH_TEST);
  return { ...surface, depth, projection, quad };
}

export const [RED, GREEN, BLUE] = [
  [1, 0, 0, 1],
  [0, 1, 0, 1],
  [0, 0, 1, 1],
];
