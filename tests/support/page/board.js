import * as twgl from 'twgl.js';
import { compile } from '../../../demo/world/program.ts';

const VERTEX = `uniform vec4 box;
uniform float depth, angle;
uniform vec2 viewport;
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 corner = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * ((uv - 0.5) * box.zw) + box.xy + 0.5 * box.zw;
  gl_Position = vec4(corner / viewport * 2.0 - 1.0, depth * 2.0 - 1.0, 1.0);
}`;

const open = [];

/** Returns the GL errors that the test's contexts were left with. */
export function closeContexts() {
  return open.splice(0).flatMap((gl) => {
    const error = gl.isContextLost() ? 0 : gl.getError();
    gl.getExtension('WEBGL_lose_context')?.loseContext();
    gl.canvas.remove?.();
    return error ? [error] : [];
  });
}

/** A canvas with a tiny game's worth of drawing. `hide` lists extensions that its context pretends to lack. */
export function board(width, height, { hide = [], ...attributes } = {}) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const gl = canvas.getContext('webgl2', { antialias: false, ...attributes });
  const getExtension = gl.getExtension.bind(gl);
  gl.getExtension = (name) => (hide.includes(name) ? null : getExtension(name));
  open.push(gl);

  const programs = new Map();
  canvas.addEventListener('webglcontextlost', () => programs.clear());

  /** `paint` is a colour, or a GLSL expression of `uv`, `gl_FragCoord` and the sampler `image`. */
  function rect(box, paint, { depth = 0.5, angle = 0, image = null } = {}) {
    if (gl.isContextLost()) return;
    const expression = typeof paint === 'string' ? paint : 'color';
    if (!programs.has(expression)) {
      const inputs = 'in vec2 uv; uniform vec4 color; uniform sampler2D image; out vec4 painted;';
      programs.set(expression, compile(gl, VERTEX, `${inputs} void main() { painted = ${expression}; }`));
    }
    const viewport = [...gl.getParameter(gl.VIEWPORT)].slice(2);
    gl.useProgram(programs.get(expression).program);
    twgl.setUniforms(programs.get(expression), { box, depth, angle, viewport, image, color: paint });
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  function clear(color = [0, 0, 0, 1]) {
    gl.clearColor(...color);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
  }

  function read(x = 0, y = 0, across = canvas.width, up = canvas.height) {
    const pixels = new Uint8Array(across * up * 4);
    gl.readPixels(x, y, across, up, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return [...pixels];
  }

  return {
    gl,
    canvas,
    rect,
    clear,
    read,
    pixel: (x, y) => read(x, y, 1, 1),
    fill: (paint, options) => rect([0, 0, canvas.width, canvas.height], paint, options),
    /** The red channel of a row. */
    row: (y = 0) => read(0, y, canvas.width, 1).filter((_, at) => at % 4 === 0),
    /** What `draw` leaves on a canvas that is as blank as at the start of a frame. */
    picture(draw) {
      clear([0, 0, 0, 0]);
      draw();
      return read();
    },
    floatPixel(x, y) {
      const pixel = new Float32Array(4);
      gl.readPixels(x, y, 1, 1, gl.RGBA, gl.FLOAT, pixel);
      return [...pixel];
    },
    /** Makes and binds a framebuffer of the canvas's size. */
    target(internalFormat, ...more) {
      gl.getExtension('EXT_color_buffer_float');
      return twgl.createFramebufferInfo(gl, [{ internalFormat, minMag: gl.NEAREST }, ...more]);
    },
    resize(newWidth, newHeight) {
      Object.assign(canvas, { width: newWidth, height: newHeight });
      gl.viewport(0, 0, newWidth, newHeight);
    },
  };
}

/** A grey ramp with one level for each column. */
export const RAMP = 'vec4(vec3(floor(gl_FragCoord.x) / 255.0), 1.0)';
export const WHITE = [1, 1, 1, 1];
export const BLACK = [0, 0, 0, 1];
