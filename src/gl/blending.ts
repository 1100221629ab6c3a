import type { CallerState } from './caller-state.js';

const PARAMETERS = [
  'BLEND_EQUATION_RGB',
  'BLEND_EQUATION_ALPHA',
  'BLEND_SRC_RGB',
  'BLEND_DST_RGB',
  'BLEND_SRC_ALPHA',
  'BLEND_DST_ALPHA',
] as const;

/** Switches to premultiplied "over" blending. Follow it with `restoreBlendFunction`. */
export function blendOver(gl: WebGL2RenderingContext, state: CallerState): void {
  for (const name of PARAMETERS) state.copyOf(gl[name]);
  gl.enable(gl.BLEND);
  gl.blendEquation(gl.FUNC_ADD);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}

export function restoreBlendFunction(gl: WebGL2RenderingContext, state: CallerState): void {
  gl.blendEquationSeparate(state.copyOf(gl.BLEND_EQUATION_RGB), state.copyOf(gl.BLEND_EQUATION_ALPHA));
  gl.blendFuncSeparate(
    state.copyOf(gl.BLEND_SRC_RGB),
    state.copyOf(gl.BLEND_DST_RGB),
    state.copyOf(gl.BLEND_SRC_ALPHA),
    state.copyOf(gl.BLEND_DST_ALPHA),
  );
}
