import * as twgl from 'twgl.js';
import { readCanvas } from '../demo/world/pixels.js';
import { compile, FULL_SCREEN } from '../demo/world/program.js';
import { DECODE, ENCODE } from './baselines.js';

const ADD = `uniform highp sampler2D picture, sum;
  uniform float weight;
  uniform bool last;
  out vec4 color;
  void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec3 c = texelFetch(picture, at, 0).rgb;
    c = texelFetch(sum, at, 0).rgb + weight * ${DECODE};
    color = vec4(last ? ${ENCODE} : c, 1.0);
  }`;

/** Runs `work` on the canvas's framebuffer, and puts back what it changes, since an engine caches its GL state. */
function behindEngine<Result>(gl: WebGL2RenderingContext, work: () => Result): Result {
  const switches = [gl.BLEND, gl.CULL_FACE, gl.SCISSOR_TEST].filter((name) => gl.isEnabled(name));
  const program = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
  const vertices = gl.getParameter(gl.VERTEX_ARRAY_BINDING) as WebGLVertexArrayObject | null;
  const framebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  const unit = gl.getParameter(gl.ACTIVE_TEXTURE) as GLenum;
  for (const name of switches) gl.disable(name);
  gl.bindVertexArray(null);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  const result = work();
  for (const name of switches) gl.enable(name);
  gl.useProgram(program);
  gl.bindVertexArray(vertices);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.activeTexture(unit);
  return result;
}

/**
 * The linear-light mean of what an engine draws to the whole canvas at `count` times from -0.5 to 0.5. It is summed in
 * 32-bit floats on the GPU, and read back once.
 */
export function canvasMean(gl: WebGL2RenderingContext, draw: (time: number) => void, count: number): Uint8Array {
  gl.getExtension('EXT_color_buffer_float');
  const { width, height } = gl.canvas;
  // No engine reaches the last texture units, so their bindings need not be put back.
  const pictureUnit = (gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) as number) - 1;
  const sumUnit = pictureUnit - 1;
  const bind = (unit: number, texture: WebGLTexture): void => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
  };
  const makeTarget = (format: GLenum): { texture: WebGLTexture; framebuffer: WebGLFramebuffer } => {
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    bind(sumUnit, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    twgl.setTextureParameters(gl, texture, { minMag: gl.NEAREST });
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return { texture, framebuffer };
  };
  const { program } = behindEngine(gl, () => compile(gl, FULL_SCREEN, ADD));
  const targets = behindEngine(gl, () => [gl.RGBA32F, gl.RGBA32F, gl.RGB8, gl.RGBA8].map(makeTarget));
  const [, , picture, mean] = targets;

  for (let index = 0; index < count; index++) {
    draw((index + 0.5) / count - 0.5);
    const last = index === count - 1;
    behindEngine(gl, () => {
      bind(sumUnit, targets[index % 2].texture);
      bind(pictureUnit, picture.texture);
      gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
      gl.bindFramebuffer(gl.FRAMEBUFFER, (last ? mean : targets[1 - (index % 2)]).framebuffer);
      gl.useProgram(program);
      for (const [name, value] of Object.entries({ picture: pictureUnit, sum: sumUnit, last: Number(last) })) {
        gl.uniform1i(gl.getUniformLocation(program, name), value);
      }
      gl.uniform1f(gl.getUniformLocation(program, 'weight'), 1 / count);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    });
  }

  return behindEngine(gl, () => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, mean.framebuffer);
    const pixels = readCanvas(gl);
    for (const { texture, framebuffer } of targets) {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteTexture(texture);
    }
    gl.deleteProgram(program);
    return pixels;
  });
}
