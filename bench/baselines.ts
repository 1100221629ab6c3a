import * as twgl from 'twgl.js';
import { compile, FULL_SCREEN } from '../demo/world/program.js';
import { Judge, pictureOf } from './quality.js';

// What zanzo is measured against. None of this uses zanzo, so that it can also be the reference for its pictures.

export type DrawAt = (time: number) => void;

const REFERENCE_SUBFRAMES = 256;

export const DECODE = 'mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045)))';
export const ENCODE = 'mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThan(c, vec3(0.0031308)))';

/** A full-screen pass that writes `expression` of the source's colour `c`. */
export function screenPass(gl: WebGL2RenderingContext, expression: string): (source: WebGLTexture) => void {
  const program = compile(
    gl,
    FULL_SCREEN,
    `uniform sampler2D source;
    out vec4 color;
    void main() {
      vec4 texel = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
      vec3 c = texel.rgb;
      color = vec4(${expression}, texel.a);
    }`,
  );
  return (source) => {
    gl.disable(gl.DEPTH_TEST);
    gl.useProgram(program.program);
    twgl.setUniforms(program, { source });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}

/** A target with depth, multisampled like the canvas. Returns a function that draws into it and gives its texture. */
function sceneTarget(gl: WebGL2RenderingContext, format: GLenum): (draw: DrawAt, time: number) => WebGLTexture {
  const samples = gl.getParameter(gl.SAMPLES) as number;
  const color = { internalFormat: format, minMag: gl.NEAREST };
  const depth = { format: gl.DEPTH_COMPONENT24, samples };
  const resolved = twgl.createFramebufferInfo(gl, samples ? [color] : [color, depth]);
  const drawn = samples ? twgl.createFramebufferInfo(gl, [{ format, samples }, depth]) : resolved;
  const { width, height } = resolved;
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  return (draw, time) => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, drawn.framebuffer);
    draw(time);
    if (samples) {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved.framebuffer);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    }
    return resolved.attachments[0];
  };
}

/** Draws `count` sub-frames of the exposure from -0.5 to 0.5. */
export type Loop = (draw: DrawAt, count: number) => void;

/** What a careful programmer writes by hand: draw as the game did, blend at 1/n in linear light, encode to the canvas. */
export function plainLoop(gl: WebGL2RenderingContext, sumFormat: GLenum = gl.RGBA16F, linearScene = false): Loop {
  gl.getExtension('EXT_color_buffer_float');
  gl.getExtension('EXT_float_blend');
  // Linear light would band in 8 bits, and a reference, summed in 32, must not round its sub-frames.
  const drawScene = sceneTarget(gl, linearScene || sumFormat === gl.RGBA32F ? gl.RGBA16F : gl.RGBA8);
  const sum = twgl.createFramebufferInfo(gl, [{ internalFormat: sumFormat, minMag: gl.NEAREST }]);
  const decode = screenPass(gl, linearScene ? 'c' : DECODE);
  const encode = screenPass(gl, ENCODE);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  return (draw, count) => {
    for (let index = 0; index < count; index++) {
      const scene = drawScene(draw, (index + 0.5) / count - 0.5);
      gl.bindFramebuffer(gl.FRAMEBUFFER, sum.framebuffer);
      gl.enable(gl.BLEND);
      gl.blendColor(0, 0, 0, 1 / (index + 1));
      gl.blendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA);
      decode(scene);
      gl.disable(gl.BLEND);
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    encode(sum.attachments[0]);
  };
}

/** The work that no exact method can skip: the draws, their resolves, and one pass to the canvas. */
export function floorLoop(gl: WebGL2RenderingContext): Loop {
  const drawScene = sceneTarget(gl, gl.RGBA8);
  const copy = screenPass(gl, 'c');
  return (draw, count) => {
    for (let index = 1; index < count; index++) drawScene(draw, index / count - 0.5);
    const last = drawScene(draw, 0.5);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    copy(last);
  };
}

/** Makes judges whose reference is the mean of 256 sub-frames, summed in 32-bit floats. */
export function judgeMaker(gl: WebGL2RenderingContext, linearScene = false): (draw: DrawAt) => Judge {
  const loop = plainLoop(gl, gl.RGBA32F, linearScene);
  return (draw) =>
    new Judge(
      pictureOf(gl, () => loop(draw, REFERENCE_SUBFRAMES)),
      pictureOf(gl, () => loop(draw, 1)),
    );
}

/** The fewest sub-frames with which a method reaches `psnr`. */
export function countToReach(psnr: number, psnrWith: (count: number) => number): number {
  let [tooFew, enough] = [0, REFERENCE_SUBFRAMES];
  while (enough - tooFew > 1) {
    const count = Math.min((tooFew + enough) >> 1, 2 * tooFew + 16);
    if (psnrWith(count) >= psnr) enough = count;
    else tooFew = count;
  }
  return enough;
}

/** The frame and options with which a zanzo pass covers the same exposure as the loops. */
export const FRAME = { time: 0, delta: 1 };
export const SAME_EXPOSURE = { shutter: 1, phase: 'center' } as const;
