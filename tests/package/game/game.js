// A game outside the checkout: it sees only what the installed package ships.
import { mat4 } from 'gl-matrix';
import * as twgl from 'twgl.js';
import { MotionBlur } from 'zanzo';

const gl = document.querySelector('canvas').getContext('webgl2');
const program = twgl.createProgramInfo(gl, [
  `attribute vec4 position; attribute vec3 normal; uniform mat4 matrix; varying vec3 color;
  void main() { gl_Position = matrix * position; color = 0.5 + 0.5 * normal; }`,
  'precision mediump float; varying vec3 color; void main() { gl_FragColor = vec4(color, 1.0); }',
]);
const cube = twgl.primitives.createCubeBufferInfo(gl, 2);
gl.enable(gl.DEPTH_TEST);
gl.clearColor(0, 0, 0, 1);

function drawScene(time) {
  const matrix = mat4.perspective(mat4.create(), 0.8, 1, 0.1, 20);
  mat4.rotate(matrix, mat4.translate(matrix, matrix, [0, 0, -5]), time, [0.4, 1, 0.2]);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.useProgram(program.program);
  twgl.setBuffersAndAttributes(gl, program, cube);
  twgl.setUniforms(program, { matrix });
  twgl.drawBufferInfo(gl, cube);
}

function read() {
  const pixels = new Uint8Array(96 * 96 * 4);
  gl.readPixels(0, 0, 96, 96, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [...pixels];
}

const sharp = [1.625, 1.75, 1.875, 2].map((time) => read(drawScene(time)));
new MotionBlur(gl, { subframes: 4 }).render({ time: 2, delta: 1 }, (sub) => drawScene(sub.time));
window.pictures = { sharp, blurred: read() };
