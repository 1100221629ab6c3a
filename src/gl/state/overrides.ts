import type { CallerState } from './caller-state.js';

// State that cannot be read without a stall, and that only some passes must change. Each lasts until `state.undo()`.

const BLEND_PARAMETERS = [
  'BLEND_EQUATION_RGB',
  'BLEND_EQUATION_ALPHA',
  'BLEND_SRC_RGB',
  'BLEND_DST_RGB',
  'BLEND_SRC_ALPHA',
  'BLEND_DST_ALPHA',
] as const;

/** Switches to premultiplied "over" blending. */
export function blendOver(state: CallerState): void {
  const { gl } = state;
  for (let index = 0; index < BLEND_PARAMETERS.length; index++) state.copyOf(gl[BLEND_PARAMETERS[index]]);
  state.onUndo(restoreBlendFunction);
  gl.enable(gl.BLEND);
  gl.blendEquation(gl.FUNC_ADD);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}

function restoreBlendFunction(state: CallerState, gl: WebGL2RenderingContext): void {
  gl.blendEquationSeparate(state.copyOf(gl.BLEND_EQUATION_RGB), state.copyOf(gl.BLEND_EQUATION_ALPHA));
  gl.blendFuncSeparate(
    state.copyOf(gl.BLEND_SRC_RGB),
    state.copyOf(gl.BLEND_DST_RGB),
    state.copyOf(gl.BLEND_SRC_ALPHA),
    state.copyOf(gl.BLEND_DST_ALPHA),
  );
}

export function testDepth(state: CallerState, comparison: GLenum): void {
  const { gl } = state;
  state.copyOf(gl.DEPTH_FUNC);
  state.onUndo(restoreDepthFunction);
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(comparison);
}

function restoreDepthFunction(state: CallerState, gl: WebGL2RenderingContext): void {
  gl.depthFunc(state.copyOf(gl.DEPTH_FUNC));
}

export function openStencilMask(state: CallerState): void {
  const { gl } = state;
  state.copyOf(gl.STENCIL_WRITEMASK);
  state.copyOf(gl.STENCIL_BACK_WRITEMASK);
  state.onUndo(restoreStencilMask);
  gl.stencilMask(0xff);
}

function restoreStencilMask(state: CallerState, gl: WebGL2RenderingContext): void {
  gl.stencilMaskSeparate(gl.FRONT, state.copyOf(gl.STENCIL_WRITEMASK));
  gl.stencilMaskSeparate(gl.BACK, state.copyOf(gl.STENCIL_BACK_WRITEMASK));
}
