import { ZanzoError } from '../../errors.js';
import type { Resources } from '../resources.js';
import type { ColorFormat, DepthFormat } from '../formats.js';

/** What a scene drawn into a framebuffer can rely on. A pass gives its callback the same. */
export interface FramebufferInfo {
  /** Null for a format that no pass can copy. */
  format: ColorFormat | null;
  alpha: 'premultiplied' | 'straight' | 'opaque';
  /** Whether it is known to take linear light. */
  linear: boolean;
  /** Whether the scene's values survive outside 0 to 1. */
  unclamped: boolean;
  /** Whether it holds a picture that the scene is meant to draw over, as under a translucent clear. */
  holdsPicture: boolean;
  /** Is told of the game's colour clears, and returns true for one that the picture has made needless. */
  onClear?: (color: ArrayLike<number>) => boolean;
  /** Whether it will be laid over another picture, by its alpha. */
  isLayer?: boolean;
  samples: number;
  depth: boolean;
  floatDepth: boolean;
  stencil: boolean;
}

export function depthFormatOf({ depth, stencil, floatDepth }: FramebufferInfo): DepthFormat | null {
  if (!depth) return stencil ? 'stencil8' : null;
  if (floatDepth) return stencil ? 'depth32f-stencil8' : 'depth32f';
  return stencil ? 'depth24-stencil8' : 'depth24';
}

/** The framebuffers that passes hand to callbacks, so that a nested pass learns about them without asking GL. */
export const offscreenInfos = new WeakMap<WebGLFramebuffer, FramebufferInfo>();

const FORMAT_BY_RED_AND_ALPHA_BITS: Readonly<Record<string, ColorFormat | undefined>> = {
  '5,0': 'rgb565',
  '8,0': 'rgb8',
  '8,8': 'rgba8',
  '10,2': 'rgb10-a2',
  '11,0': 'r11g11b10f',
  '16,16': 'rgba16f',
  '32,32': 'rgba32f',
};

/** Asks GL about the bound draw framebuffer. This stalls, so keep the answer. */
export function readFramebufferInfo({ gl, owner }: Resources, framebuffer: WebGLFramebuffer | null): FramebufferInfo {
  if (gl.checkFramebufferStatus(gl.DRAW_FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) {
    throw new ZanzoError('wrong-framebuffer', `${owner}: the bound framebuffer is incomplete.`);
  }
  const read = (name: GLenum): number => gl.getParameter(name) as number;
  const colorBuffer = framebuffer ? gl.COLOR_ATTACHMENT0 : gl.BACK;
  const encoding: unknown = gl.getFramebufferAttachmentParameter(
    gl.DRAW_FRAMEBUFFER,
    colorBuffer,
    gl.FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING,
  );
  // A canvas may have buffers behind it that the page did not ask for and cannot use.
  const canvas = framebuffer ? null : gl.getContextAttributes();
  const redBits = read(gl.RED_BITS);
  const alphaBits = canvas?.alpha === false ? 0 : read(gl.ALPHA_BITS);
  return {
    format: encoding === gl.SRGB ? 'srgb8-alpha8' : (FORMAT_BY_RED_AND_ALPHA_BITS[`${redBits},${alphaBits}`] ?? null),
    alpha: alphaBits === 0 ? 'opaque' : canvas?.premultipliedAlpha === false ? 'straight' : 'premultiplied',
    linear: encoding === gl.SRGB,
    unclamped: redBits > 10,
    holdsPicture: false,
    samples: read(gl.SAMPLES),
    depth: canvas?.depth ?? read(gl.DEPTH_BITS) > 0,
    floatDepth: !canvas && read(gl.DEPTH_BITS) === 32,
    stencil: canvas?.stencil ?? read(gl.STENCIL_BITS) > 0,
  };
}
