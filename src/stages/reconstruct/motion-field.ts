import { mat4 } from 'gl-matrix';
import gatherMotion from '../../../glsl/reconstruct/gather-motion.frag?raw';
import motion from '../../../glsl/chunks/motion-common.glsl?raw';
import { ZanzoError } from '../../errors.js';
import type { PassContext } from '../../gl/pass-context.js';
import { Program } from '../../gl/program.js';
import type { RenderTarget } from '../../gl/render-target.js';
import { newMatrix } from '../../scene/matrix.js';
import type { InBetweensSettings } from './settings.js';

const now = newMatrix();
const inverse = newMatrix();
const then = newMatrix();

/** Joins a draw's depth, the camera's motion and the objects' own into one image of motion and nearness. */
export class MotionField {
  readonly #context: PassContext;
  readonly #shader: Program<object, { DEPTH: boolean; REVERSED: boolean; MULTISAMPLED: boolean }>;
  readonly #variant = { DEPTH: true, REVERSED: false, MULTISAMPLED: false };
  readonly #uniforms = {
    depths: null as WebGLTexture | null,
    objectMotion: null as WebGLTexture | null,
    toBefore: new Float32Array(16),
    toAfter: new Float32Array(16),
    viewport: new Float32Array(4),
    cameraMoves: false,
    fixedBackground: false,
  };

  constructor(context: PassContext) {
    this.#context = context;
    this.#shader = new Program(context.resources, motion + gatherMotion);
  }

  placeCamera(
    { viewProjectionAt, fixedBackground }: InBetweensSettings,
    before: number,
    time: number,
    after: number,
  ): void {
    const uniforms = this.#uniforms;
    uniforms.cameraMoves = false;
    uniforms.fixedBackground = fixedBackground;
    if (!viewProjectionAt) return;
    viewProjectionAt(now, time);
    if (!mat4.invert(inverse, now)) {
      throw new ZanzoError('bad-argument', 'InBetweens: viewProjectionAt wrote a matrix that has no inverse.');
    }
    for (let end = 0; end < 2; end++) {
      viewProjectionAt(then, end ? after : before);
      uniforms.cameraMoves ||= !mat4.exactEquals(then, now);
      mat4.multiply(end ? uniforms.toAfter : uniforms.toBefore, then, inverse);
    }
  }

  draw(
    into: RenderTarget,
    depths: WebGLTexture | null,
    objectMotion: WebGLTexture | null,
    multisampled: boolean,
  ): void {
    const { output, state } = this.#context;
    const uniforms = this.#uniforms;
    const { x, y, width, height } = output.viewport;
    uniforms.viewport[0] = x;
    uniforms.viewport[1] = y;
    uniforms.viewport[2] = width;
    uniforms.viewport[3] = height;
    uniforms.depths = depths;
    uniforms.objectMotion = objectMotion;
    this.#variant.REVERSED = state.depthIsReversed;
    this.#variant.DEPTH = depths !== null;
    this.#variant.MULTISAMPLED = multisampled;
    output.bind(into.framebuffer);
    this.#shader.draw(uniforms, this.#variant);
  }
}
