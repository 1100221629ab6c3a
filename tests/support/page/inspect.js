const SWITCHES = `BLEND CULL_FACE DEPTH_TEST DITHER POLYGON_OFFSET_FILL RASTERIZER_DISCARD SAMPLE_ALPHA_TO_COVERAGE
  SAMPLE_COVERAGE SCISSOR_TEST STENCIL_TEST`.split(/\s+/);

/** Reading one of these is a round trip to Chrome's GPU process. */
const SLOW_PARAMETERS = `BLEND_COLOR BLEND_SRC_RGB BLEND_DST_RGB BLEND_SRC_ALPHA BLEND_DST_ALPHA BLEND_EQUATION_RGB
  BLEND_EQUATION_ALPHA COLOR_CLEAR_VALUE COLOR_WRITEMASK DEPTH_CLEAR_VALUE DEPTH_FUNC DEPTH_WRITEMASK SCISSOR_BOX
  STENCIL_WRITEMASK STENCIL_BACK_WRITEMASK POLYGON_OFFSET_FACTOR POLYGON_OFFSET_UNITS SAMPLES`.split(/\s+/);

const BINDINGS = `ACTIVE_TEXTURE ARRAY_BUFFER_BINDING CURRENT_PROGRAM DRAW_FRAMEBUFFER_BINDING READ_FRAMEBUFFER_BINDING
  PIXEL_UNPACK_BUFFER_BINDING RENDERBUFFER_BINDING VERTEX_ARRAY_BINDING VIEWPORT UNPACK_FLIP_Y_WEBGL`.split(/\s+/);

const ids = new Map();

function plain(value) {
  if (value === null || typeof value !== 'object') return value;
  if (value.length !== undefined) return [...value];
  if (!ids.has(value)) ids.set(value, `object ${ids.size}`);
  return ids.get(value);
}

export function glState(gl) {
  const state = {};
  for (const name of SWITCHES) state[name] = gl.isEnabled(gl[name]);
  for (const name of [...SLOW_PARAMETERS, ...BINDINGS]) state[name] = plain(gl.getParameter(gl[name]));
  for (let unit = 0; unit < 16; unit++) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    state[`unit ${unit}`] = [gl.TEXTURE_BINDING_2D, gl.SAMPLER_BINDING].map((name) => plain(gl.getParameter(name)));
  }
  gl.activeTexture(state.ACTIVE_TEXTURE);
  return state;
}

const KINDS = [
  'Buffer',
  'Framebuffer',
  'Program',
  'Query',
  'Renderbuffer',
  'Sampler',
  'Shader',
  'Texture',
  'VertexArray',
];
const WAITS = ['getError', 'checkFramebufferStatus', 'finish', 'readPixels', 'getProgramParameter', 'clientWaitSync'];

/** From now on, tracks the objects that `gl` makes and the calls that would stall it. */
export function watch(gl) {
  const seen = { made: 0, live: new Set(), stalls: [], draws: 0 };
  const after = (method, note) => {
    const original = gl[method].bind(gl);
    gl[method] = (...args) => {
      const result = original(...args);
      note(result, ...args);
      return result;
    };
  };
  for (const [create, remove] of [
    ...KINDS.map((kind) => [`create${kind}`, `delete${kind}`]),
    ['fenceSync', 'deleteSync'],
  ]) {
    after(create, (object) => {
      if (create !== 'fenceSync') seen.made++;
      seen.live.add(object);
    });
    after(remove, (_, object) => seen.live.delete(object));
  }
  for (const method of WAITS) after(method, () => seen.stalls.push(method));
  after('getParameter', (_, asked) => seen.stalls.push(...SLOW_PARAMETERS.filter((name) => gl[name] === asked)));
  after('drawArrays', () => seen.draws++);
  return seen;
}

/** The error that `action` throws, in a form that can leave the page. */
export function thrown(action) {
  try {
    action();
  } catch (error) {
    return { typed: error instanceof zanzo.ZanzoError, code: error.code, message: error.message };
  }
  return null;
}

export const nextTask = () => new Promise((resolve) => setTimeout(resolve));
export const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

/** Calls `whileLost` with the function that loses the context, and resolves once it is restored. */
export async function loseAndRestore(gl, whileLost = (lose) => lose()) {
  const event = (name) =>
    new Promise((resolve) => gl.canvas.addEventListener(name, (e) => resolve(e.preventDefault()), { once: true }));
  const extension = gl.getExtension('WEBGL_lose_context');
  const lost = event('webglcontextlost');
  whileLost(() => gl.isContextLost() || extension.loseContext());
  await lost;
  await nextTask();
  const restored = event('webglcontextrestored');
  extension.restoreContext();
  await restored;
}

/** From now on, lists the arguments of each call of these methods. */
export function record(gl, ...methods) {
  const calls = [];
  for (const method of methods) {
    const original = gl[method].bind(gl);
    gl[method] = (...args) => (calls.push(args), original(...args));
  }
  return calls;
}
