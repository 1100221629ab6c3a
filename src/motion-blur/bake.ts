import { validate, FINITE, FUNCTION, OBJECT, POSITIVE, wholeBetween } from '../checks.js';
import { PassContext } from '../gl/pass-context.js';
import { RenderTarget } from '../gl/render-target.js';
import { MotionBlur } from './motion-blur.js';
import type { MotionBlurOptions } from './settings.js';
import type { DrawSubframe } from './subframe.js';

export interface BakeOptions extends Pick<
  MotionBlurOptions,
  'curve' | 'phase' | 'input' | 'samples' | 'stencil' | 'reversedZ'
> {
  width: number;
  height: number;
  /** Seconds that the shutter is open. */
  exposure: number;
  /** Default 0. */
  time?: number;
  /** Default 256. */
  subframes?: number;
}

const OWNER = 'bake';
const SIDE = wholeBetween(1, 65536);
const SUBFRAMES = wholeBetween(1, 1024);

/**
 * Blurs an object once, over nothing, into a new texture with premultiplied alpha, which is yours to delete. It is null
 * if the context is lost.
 */
export function bake(gl: WebGL2RenderingContext, options: BakeOptions, draw: DrawSubframe): WebGLTexture | null {
  validate(OWNER, 'options', options, OBJECT, 'bad-option');
  const { width, height, time = 0, subframes = 256, ...more } = options;
  validate(OWNER, 'width', width, SIDE, 'bad-option');
  validate(OWNER, 'height', height, SIDE, 'bad-option');
  validate(OWNER, 'exposure', more.exposure, POSITIVE, 'bad-option');
  validate(OWNER, 'time', time, FINITE, 'bad-option');
  validate(OWNER, 'subframes', subframes, SUBFRAMES, 'bad-option');
  validate(OWNER, 'draw', draw, FUNCTION);

  const blur = new MotionBlur(gl, { ...more, subframes, depth: true });
  const { resources, output, state } = new PassContext(OWNER, gl);
  const target = new RenderTarget(resources);
  const restoreScissor = state.change(() => gl.disable(gl.SCISSOR_TEST));
  try {
    output.read();
    const hdr = blur.input === 'hdr' && resources.capabilities.rendersHalfFloat;
    state.borrow();
    target.ensure(hdr ? 'rgba16f' : blur.input === 'display' ? 'rgba8' : 'srgb8-alpha8', { width, height });
    state.giveBack();
    gl.viewport(0, 0, width, height);
    blur.render({ time, delta: more.exposure }, draw);
    return gl.isContextLost() ? null : target.image.handOver();
  } catch (error) {
    if (gl.isContextLost()) return null;
    throw error;
  } finally {
    state.giveBack();
    output.restore();
    restoreScissor();
    blur.dispose();
    resources.dispose();
  }
}
