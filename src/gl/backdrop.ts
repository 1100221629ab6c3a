import { ZanzoError } from '../errors.js';
import type { PassContext } from './pass-context.js';
import type { RenderTarget } from './render-target.js';

/** Copies what the destination shows now into `copy`. */
export function copyBackdrop(
  { output, resources: { gl, owner } }: PassContext,
  copy: RenderTarget,
): WebGLTexture | null {
  const { framebuffer, info, visible } = output;
  if (!info.format)
    throw new ZanzoError('wrong-framebuffer', `${owner}: cannot read this framebuffer's colour format.`);
  copy.ensure(info.format, output);
  if (framebuffer) {
    output.blit(framebuffer, copy.framebuffer, gl.COLOR_BUFFER_BIT, visible);
  } else {
    // A resolving blit needs the canvas's exact format, which the browser hides. This copy does not.
    const { left, bottom, right, top } = visible;
    const callers = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.bindTexture(gl.TEXTURE_2D, copy.texture);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, left, bottom, left, bottom, right - left, top - bottom);
    gl.bindTexture(gl.TEXTURE_2D, callers);
  }
  return copy.texture;
}
