import { createProgramInfo, type ProgramInfo } from 'twgl.js';

const HEADER = '#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n';

/** The attribute locations of every mesh, so that one vertex array serves all programs. */
export const ATTRIBUTES = ['position', 'normal', 'texcoord'];

/** The vertex shader of a full-screen pass: draw three vertices. It gives the fragment shader `uv`. */
export const FULL_SCREEN = `out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}`;

export function compile(gl: WebGL2RenderingContext, vertex: string, fragment: string): ProgramInfo {
  return createProgramInfo(gl, [HEADER + vertex, HEADER + fragment], {
    attribLocations: Object.fromEntries(ATTRIBUTES.map((name, location) => [name, location])),
    errorCallback(message: string) {
      throw new Error(message);
    },
  });
}
