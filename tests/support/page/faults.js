import { hash } from '../../../demo/world/textures.ts';
import { thrown } from './inspect.js';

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

const OPTIONAL = [
  'EXT_color_buffer_float',
  'EXT_color_buffer_half_float',
  'EXT_float_blend',
  'OES_texture_float_linear',
  'OES_draw_buffers_indexed',
  'KHR_parallel_shader_compile',
  'EXT_clip_control',
  'EXT_polygon_offset_clamp',
  'EXT_disjoint_timer_query_webgl2',
];

/** Each optional extension alone, and all of them. */
export const MISSING_EXTENSIONS = [...OPTIONAL.map((one) => [one]), OPTIONAL];

/**
 * Calls `attempt` with its first allocation refused, then its second, and so on while it makes that many. Each attempt
 * returns a function, which is called with allocations working again. Returns what those give.
 */
export function failEachAllocation(gl, attempt) {
  let untilFailure = -1;
  for (const method of ['texStorage2D', 'renderbufferStorageMultisample', 'texImage2D']) {
    // three allocates a target by an upload of no data. A target of one pixel is never drawn to.
    const allocates = (args) => method !== 'texImage2D' || (args[8] === null && args[3] > 1);
    gl[method] = (...args) =>
      (!allocates(args) || untilFailure-- !== 0) && WebGL2RenderingContext.prototype[method].apply(gl, args);
  }
  for (const outcomes = []; ;) {
    untilFailure = outcomes.length;
    const afterwards = attempt();
    if (untilFailure >= 0) return outcomes;
    outcomes.push(afterwards());
  }
}

/** Tries NaN, a negative and a huge number, and text on each option. Returns those that were not refused by name. */
export function badOptionsAccepted(pass) {
  const options = Object.keys(pass).filter((key) => Object.getOwnPropertyDescriptor(pass, key).set);
  if (options.length === 0) return 'no options were found';
  const refused = (option, value) => {
    const was = pass[option];
    const { code, message } = thrown(() => (pass[option] = value)) ?? {};
    return code === 'bad-option' && message.includes(`${option} is`) && pass[option] === was;
  };
  return options.flatMap((option) =>
    [NaN, -1, 1e30, 'x'].filter((value) => !refused(option, value)).map((value) => `${option} ${value}`),
  );
}
