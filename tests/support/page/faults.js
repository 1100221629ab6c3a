import { hash } from '../../../demo/world/textures.ts';

const SWITCHES = `BLEND CULL_FACE DEPTH_TEST DITHER POLYGON_OFFSET_FILL RASTERIZER_DISCARD SAMPLE_ALPHA_TO_COVERAGE
  SAMPLE_COVERAGE SCISSOR_TEST STENCIL_TEST`.split(/\s+/);

export function seeded(seed) {
  let calls = 0;
  const next = () => hash(1000 * seed + calls++);
  return { next, flip: () => next() < 0.5, pick: (list) => list[Math.floor(next() * list.length)] };
}

/** Leaves the context in a state that a careless game might. */
export function scramble(gl, seed) {
  const { next, flip, pick } = seeded(seed);
  for (const name of SWITCHES) gl[flip() ? 'enable' : 'disable'](gl[name]);
  gl.scissor(pick([0, 3]), pick([0, 5]), pick([0, 2, 9]), 4);
  gl.colorMask(flip(), flip(), flip(), flip());
  gl.depthMask(flip());
  gl.stencilMask(pick([0, 1, 255]));
  gl.blendFunc(pick([gl.ZERO, gl.DST_COLOR]), pick([gl.ONE, gl.SRC_ALPHA]));
  gl.blendEquation(pick([gl.FUNC_ADD, gl.FUNC_SUBTRACT, gl.MAX]));
  gl.cullFace(pick([gl.FRONT, gl.BACK, gl.FRONT_AND_BACK]));
  gl.frontFace(pick([gl.CW, gl.CCW]));
  gl.depthFunc(pick([gl.NEVER, gl.EQUAL, gl.GREATER]));
  gl.stencilFunc(pick([gl.NEVER, gl.NOTEQUAL]), 0, 255);
  gl.sampleCoverage(next(), flip());
  gl.clearColor(next(), next(), next(), next());
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flip());
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, flip());
  gl.pixelStorei(gl.UNPACK_ROW_LENGTH, pick([0, 3]));
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, flip() ? gl.createBuffer() : null);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bindVertexArray(flip() ? gl.createVertexArray() : null);
  // Enabled with no buffer, which fails any draw that uses this vertex array.
  gl.enableVertexAttribArray(0);
  for (let unit = 0; unit < 12; unit++) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, flip() ? gl.createTexture() : null);
    gl.bindSampler(unit, flip() ? gl.createSampler() : null);
  }
  gl.activeTexture(gl.TEXTURE0 + pick([0, 3, 15]));
}

/** Undoes what `scramble` did to drawing, as a game does before it draws. */
export function tidy(gl) {
  for (const name of SWITCHES) gl.disable(gl[name]);
  gl.colorMask(true, true, true, true);
  gl.disableVertexAttribArray(0);
}

/** In a task of its own: the test driver's calls are exempt from the page's policy. */
export function tryEval() {
  return new Promise((resolve) => setTimeout(resolve)).then(() => new Function('')).catch((error) => error.name);
}
